package api

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A fileKind says what a file holds. It is one of these, or else the name of the
// library that reads and writes it: "life", "maze", "csv".
type fileKind string

const (
	anyFile    fileKind = ""
	scriptFile fileKind = "script"
	logFile    fileKind = "log"
)

// library is the kind of the files that the called function reads and writes:
// its module's name, or the first word of its type's.
func (c *Call) library() fileKind {
	if c.f.class != nil {
		first, _, _ := strings.Cut(c.f.class.Name, " ")
		return fileKind(first)
	}
	module, _, _ := strings.Cut(c.f.Path, ".")
	return fileKind(module)
}

// inUse is the files that this process has read, and those that its command line
// says it will write. It is what keeps an output from replacing an input.
var inUse = fileUses{inputs: map[uint64]input{}}

type fileUses struct {
	mu      sync.Mutex
	inputs  map[uint64]input // by fileKey
	planned []plannedOutput
}

type input struct {
	info    fs.FileInfo
	kinds   []fileKind
	growing bool // it is the log of a running job
}

type plannedOutput struct {
	target
	option string
	kind   fileKind
}

// unchanged tells a file from a later one that was given its number.
func unchanged(was, is fs.FileInfo) bool {
	return os.SameFile(was, is) && was.Size() == is.Size() && was.ModTime().Equal(is.ModTime())
}

func (u *fileUses) noteInput(kind fileKind, file *os.File, growing bool) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	kinds := u.kindsOf(info)
	if !slices.Contains(kinds, kind) {
		kinds = append(slices.Clone(kinds), kind)
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.inputs[fileKey(info)] = input{info, kinds, growing}
}

// kindsOf lists what a file has been read as.
func (u *fileUses) kindsOf(info fs.FileInfo) []fileKind {
	u.mu.Lock()
	defer u.mu.Unlock()
	known, found := u.inputs[fileKey(info)]
	if found && (unchanged(known.info, info) || known.growing && os.SameFile(known.info, info)) {
		return known.kinds
	}
	return nil
}

func (u *fileUses) mayWrite(kind fileKind, out target) error {
	if out.old == nil || !out.old.Mode().IsRegular() {
		return nil
	}
	kinds := u.kindsOf(out.old)
	switch {
	case kind != logFile && (slices.Contains(kinds, logFile) || out.isLog()):
		return errors.New("it is a job's log, and will not be overwritten")
	case kind == anyFile || slices.Contains(kinds, kind):
		return nil
	case kind != scriptFile && (slices.Contains(kinds, scriptFile) || out.isScript()):
		return errScript
	case len(kinds) > 0:
		return fmt.Errorf("it was read as a %s file, and will not be overwritten by another kind", kinds[0])
	}
	return nil
}

var errScript = errors.New("it is a script, and will not be overwritten")

// scriptExtensions are those of the languages that bots are usually written in.
var scriptExtensions = strings.Fields(".lua .py .js .ts .rb .pl .sh .jl .c .cc .cpp .go .java .rs")

// isScript goes by the name, or by a first line that names an interpreter.
func (out target) isScript() bool {
	named := func(path string) bool { return slices.Contains(scriptExtensions, strings.ToLower(filepath.Ext(path))) }
	return out.replacesFile() && (named(out.name) || named(out.path) || out.beginsWith("#!/"))
}

// isLog knows the log of any run by its header.
func (out target) isLog() bool { return out.replacesFile() && out.beginsWith(`{"format":"gridsh-log"`) }

func (out target) replacesFile() bool { return out.old != nil && !out.inPlace && out.stream == nil }

func (out target) beginsWith(prefix string) bool {
	file, err := os.Open(out.path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(prefix))))
	return string(start) == prefix
}

// is reports whether another target is this one, and this one is still to be written.
func (out target) is(other target) bool {
	if out.inPlace || out.stream != nil {
		return false
	}
	if out.old == nil || other.old == nil {
		return out.path == other.path
	}
	return unchanged(out.old, other.old)
}

// mayUse refuses an input or a log that the command line has also named as an output of another kind.
func (u *fileUses) mayUse(kind fileKind, name string) error {
	u.mu.Lock()
	planned := u.planned
	u.mu.Unlock()
	if len(planned) == 0 {
		return nil
	}
	used, err := findTarget(nil, name)
	if err != nil {
		return nil //nolint:nilerr // opening the file gives the error
	}
	for _, out := range planned {
		mayReplace := out.kind == kind || out.kind == anyFile && kind != logFile && kind != scriptFile
		if mayReplace || !out.is(used) {
			continue
		}
		if kind == logFile {
			return fmt.Errorf("it is the log, and %s would overwrite it", out.option)
		}
		if out.old != nil {
			return fmt.Errorf("it is an input, and %s would overwrite it", out.option)
		}
	}
	return nil
}

// PlannedOutput is a file that an option of the command line says to write.
type PlannedOutput struct {
	Option string // "--out"
	Path   string
	Kind   string // the library that will write it, such as "maze", or "" if that is not known
}

// PlanOutputs checks, before any work, that a command's outputs can be written
// and are different files. From then on, one of them is refused as an input of
// another kind, or as a log.
func (r *Registry) PlanOutputs(outputs []PlannedOutput) error {
	var planned []plannedOutput
	for _, o := range outputs {
		out, err := findTarget(r.Terminal, o.Path)
		if err == nil {
			err = checkPlanned(fileKind(o.Kind), out, planned)
		}
		if err != nil {
			return fmt.Errorf("%s %w", o.Option, FileError(o.Path, err))
		}
		planned = append(planned, plannedOutput{out, o.Option, fileKind(o.Kind)})
	}
	inUse.mu.Lock()
	defer inUse.mu.Unlock()
	inUse.planned = planned
	return nil
}

func checkPlanned(kind fileKind, out target, others []plannedOutput) error {
	for _, other := range others {
		if other.is(out) {
			return fmt.Errorf("it is also the file of %s", other.option)
		}
	}
	if kind != scriptFile && out.isScript() {
		return errScript
	}
	if err := inUse.mayWrite(kind, out); err != nil {
		return err
	}
	return out.rehearse()
}

// OpenLog opens a job's log, with the flags of os.OpenFile. It follows links as
// Call.Save does, and refuses a script, an input or an output of the command.
// No output replaces the log, during the job or after it. Close it with done.
func OpenLog(path string, flags int) (file *os.File, done func(), err error) {
	file, err = openLog(path, flags)
	if err != nil {
		return nil, nil, FileError(path, err)
	}
	inUse.noteInput(logFile, file, true)
	return file, func() {
		inUse.noteInput(logFile, file, false)
		_ = file.Close()
	}, nil
}

func openLog(path string, flags int) (*os.File, error) {
	if err := inUse.mayUse(logFile, path); err != nil {
		return nil, err
	}
	if flags == os.O_RDONLY {
		return os.Open(path)
	}
	log, err := findTarget(nil, path)
	if err != nil {
		return nil, err
	}
	if log.old != nil && !log.old.Mode().IsRegular() {
		return nil, errors.New("a log must be an ordinary file")
	}
	if log.isScript() {
		return nil, errScript
	}
	return os.OpenFile(log.path, flags, 0o666)
}
