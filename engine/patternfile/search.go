package patternfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/engine/internal/rulefile"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/engine/world"
)

// sharedSuffix makes the name of the file from which the rules Foo-bar and Foo-baz take their colours: Foo-shared.
const sharedSuffix = "-shared"

// A search is for one name.
type search struct {
	Library
	ctx  context.Context //nolint:containedctx // a search lasts for one call
	name string
	near vicinity
	look *rulefile.File // the first file met that has no transitions, and so only changes how the rule looks
}

// run returns nil and no error if there is no such rule.
func (s *search) run() (rule *world.Rule, err error) {
	inFolders := func(folders ...fs.FS) func() (*world.Rule, error) {
		return func() (*world.Rule, error) { return s.inFolders(folders) }
	}
	places := [...]func() (*world.Rule, error){
		s.inOwnFile, inFolders(s.near.archive), s.amongDefined, inFolders(s.near.beside), inFolders(s.Folders...),
		s.amongBuiltIn, inFolders(s.Installed...),
	}
	for _, place := range places {
		if rule, err = place(); rule != nil || err != nil {
			break
		}
	}
	return rule, err
}

func (s *search) inOwnFile() (*world.Rule, error) {
	for _, file := range s.near.own {
		if !strings.EqualFold(file.Name, s.name) {
			continue
		}
		if rule, err := s.use(file, file.Name); rule != nil || err != nil {
			return rule, err
		}
	}
	return nil, nil
}

func (s *search) amongDefined() (*world.Rule, error) {
	name := s.name
	if _, exact := s.Defined[name]; !exact {
		names := slices.Sorted(maps.Keys(s.Defined))
		i := slices.IndexFunc(names, func(defined string) bool { return textutil.Fold(defined) == textutil.Fold(name) })
		if i < 0 {
			return nil, nil
		}
		name = names[i]
	}
	text := s.Defined[name]
	rule, err := compileOnce(name, text, func() (*world.Rule, error) { return firstOf(text).Compile(s.ctx, name) })
	if err != nil && s.ctx.Err() == nil {
		return nil, fmt.Errorf("line %w", err)
	}
	return rule, err
}

func firstOf(text string) rulefile.File {
	return append(rulefile.Split(text, 1), rulefile.File{})[0]
}

func (s *search) amongBuiltIn() (*world.Rule, error) {
	rule, found := rules.Builtin(s.name)
	if !found {
		rule, found = communityRule(s.name)
	}
	if found && s.look != nil {
		rule = s.look.Dress(rule)
	}
	return rule, nil
}

func (s *search) inFolders(folders []fs.FS) (*world.Rule, error) {
	for _, folder := range folders {
		for _, extension := range [...]string{".rule", ".table", ".tree"} {
			fileName, text, err := readIn(s.ctx, folder, s.name, extension)
			var rule *world.Rule
			if err == nil && fileName != "" {
				file := firstOf(text)
				if extension != ".rule" {
					file = rulefile.Bare("@"+strings.ToUpper(extension[1:]), text)
				}
				rule, err = s.use(file, fileName[:len(fileName)-len(extension)])
			}
			if err == nil && rule == nil && fileName != "" && !strings.Contains(text, "@") {
				err = textfile.Errorf(1, 0, "it is not a rule file, which has an @RULE line and then a @TABLE or a @TREE")
			}
			if err != nil {
				return nil, faultIn(folder, fileName, err)
			}
			if rule != nil {
				return rule, nil
			}
		}
	}
	return nil, nil
}

// faultIn puts the path of a rule file in front of an error.
func faultIn(folder fs.FS, name string, err error) error {
	if path, ok := folder.(fmt.Stringer); ok {
		name = strings.TrimPrefix(strings.TrimSuffix(path.String(), "/")+"/", "./") + name
	}
	if fault, located := errors.AsType[*textfile.Error](err); located {
		return fmt.Errorf("%s:%s: %w", textutil.Clean(name), fault.Position(), fault.Err)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: %w", textutil.Clean(name), err)
}

// use compiles a file, or notes its look if that is all it has.
func (s *search) use(file rulefile.File, name string) (*world.Rule, error) {
	if !file.HasTransitions() {
		if s.look == nil {
			s.look = &file
		}
		return nil, nil
	}
	if s.look != nil {
		file = file.WithLookOf(*s.look)
	}
	if cut := strings.LastIndexByte(name, '-'); cut > 0 && !file.HasColors() {
		for _, folder := range slices.Concat([]fs.FS{s.near.archive, s.near.beside}, s.Folders, s.Installed) {
			if _, text, _ := readIn(s.ctx, folder, name[:cut]+sharedSuffix, ".rule"); text != "" {
				file = file.WithLookOf(firstOf(text).WithLookOf(file))
				break
			}
		}
	}
	return compileOnce(name, file.Text(name), func() (*world.Rule, error) { return file.Compile(s.ctx, name) })
}

// readIn returns the name and the text of a folder's regular file, or "" if it has none. Case does not matter,
// since it does not on the systems where most patterns are written.
func readIn(ctx context.Context, folder fs.FS, name, extension string) (fileName, text string, err error) {
	if folder == nil || !isFileName(name) {
		return "", "", nil
	}
	fileName = name + extension
	info, err := fs.Stat(folder, fileName)
	if _, isArchive := folder.(archive); isArchive && err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fileName, "", err
	}
	if err != nil && extension == ".rule" {
		entries, _ := fs.ReadDir(folder, ".")
		if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), fileName) }); i >= 0 {
			fileName = entries[i].Name()
			info, err = fs.Stat(folder, fileName)
		}
	}
	if err != nil || !info.Mode().IsRegular() {
		return "", "", nil //nolint:nilerr // the search goes on
	}
	file, err := folder.Open(fileName)
	if err != nil {
		return fileName, "", err
	}
	defer file.Close()
	data, err := textfile.Read(ctx, file)
	return fileName, string(data), err
}

// compiled keeps the latest rules by their text, so that a loop or a sweep's workers compile each once.
var compiled struct {
	sync.Mutex
	rules map[[2]string]*world.Rule
	bytes int
}

func compileOnce(name, text string, compile func() (*world.Rule, error)) (*world.Rule, error) {
	const mostRules, mostBytes = 32, 16 << 20
	key := [2]string{name, text}
	compiled.Lock()
	rule := compiled.rules[key]
	compiled.Unlock()
	if rule != nil {
		return rule, nil
	}
	rule, err := compile()
	if err != nil {
		return nil, err
	}
	compiled.Lock()
	defer compiled.Unlock()
	if compiled.rules == nil || len(compiled.rules) >= mostRules || compiled.bytes > mostBytes {
		compiled.rules, compiled.bytes = map[[2]string]*world.Rule{}, 0
	}
	compiled.rules[key], compiled.bytes = rule, compiled.bytes+len(text)
	return rule, nil
}
