package api

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridsh/gridsh/interp/term"
)

// Save is the one way to write an output.
//
// A file is replaced only once the new one is complete and on disk, and keeps
// its mode and owner. A link is followed, even to a file that is yet to be made.
// A device, a pipe or a standard stream is written in place, in order with print.
// Save refuses to replace a script, a log, or a file that another library has read.
//
// All that is checked before write is called. Its writer is buffered and keeps
// its first error, so write may ignore those of single writes.
func (c *Call) Save(path string, write func(io.Writer) error) error {
	return FileError(path, save(c.Registry.Terminal, c.library(), path, write))
}

// SaveScript is Call.Save for a Lua script, which may replace another.
func (r *Registry) SaveScript(path string, write func(io.Writer) error) error {
	return FileError(path, save(r.Terminal, scriptFile, path, write))
}

// WriteFile is Call.Save for code that has no call. It does not know what it
// writes, so the only file that it refuses to replace is a log.
func WriteFile(path string, write func(io.Writer) error) error {
	return FileError(path, save(nil, anyFile, path, write))
}

// A target is what the path of an output leads to.
type target struct {
	name    string      // as it was given
	path    string      // absolute, and with no links in it, unless inPlace
	old     fs.FileInfo // nil if there is no such file yet
	inPlace bool        // it is no ordinary file, or else stands for an open descriptor
	stream  *term.Output
}

func findTarget(t *term.Terminal, name string) (target, error) {
	found := target{name: name, path: name}
	if filesForbidden.Load() {
		return found, errForbidden
	}
	old, err := os.Stat(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return found, err
	}
	if err == nil {
		if old.IsDir() {
			return found, errors.New("is a directory")
		}
		if t != nil {
			found.stream = t.OutputTo(old)
		}
		found.old, found.inPlace = old, !old.Mode().IsRegular()
	}
	if found.inPlace {
		return found, nil
	}
	found.path, found.inPlace, err = followLinks(name)
	return found, err
}

// followLinks is filepath.EvalSymlinks for a file that need not exist. It stops
// at the name of an open descriptor, such as /dev/fd/3.
func followLinks(path string) (final string, isDescriptor bool, err error) {
	const mostLinks = 255
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err = filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", false, err
		}
		folder, err = filepath.Abs(folder)
		if err != nil {
			return "", false, err
		}
		path = filepath.Join(folder, name)
		if folder == "/dev/fd" || strings.HasPrefix(folder, "/proc/") && filepath.Base(folder) == "fd" {
			return path, true, nil
		}
		next, notLink := os.Readlink(path)
		if notLink != nil {
			return path, false, nil
		}
		if !filepath.IsAbs(next) {
			next = folder + string(filepath.Separator) + next // Join would cancel a ".." against a link
		}
		path = next
	}
	return "", false, errors.New("too many links")
}

func save(t *term.Terminal, kind fileKind, name string, write func(io.Writer) error) error {
	out, err := findTarget(t, name)
	if err != nil {
		return err
	}
	if err := inUse.mayWrite(kind, out); err != nil {
		return err
	}
	if out.stream != nil {
		return writeBuffered(out.stream, write)
	}
	if !out.inPlace {
		return out.replace(write)
	}
	if t != nil {
		_ = t.Out.Flush() // the next print reports a failure
	}
	file, err := os.OpenFile(out.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return writeBuffered(file, write)
}

func (out target) replace(write func(io.Writer) error) error {
	file, err := out.createTemporary()
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if out.old != nil {
		keepOwner(file, out.old)
		_ = file.Chmod(out.old.Mode().Perm()) // some file systems have no modes
	}
	if err := writeBuffered(file, write); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), out.path)
}

// rehearse fails as replace would before it writes.
func (out target) rehearse() error {
	if out.inPlace || out.stream != nil { // opening a pipe would end its reader's input
		return nil
	}
	file, err := out.createTemporary()
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

func (out target) createTemporary() (*os.File, error) {
	if out.old != nil { // renaming would ignore that it is read-only
		old, err := os.OpenFile(out.path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		_ = old.Close()
	}
	name := filepath.Join(filepath.Dir(out.path), fmt.Sprintf(".gridsh-%016x.tmp", rand.Uint64()))
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func writeBuffered(w io.Writer, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(w, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
