package prompt

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/google/shlex"

	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/dump"
	"github.com/gridsh/gridsh/interp/internal/editor"
	"github.com/gridsh/gridsh/interp/lua51"
)

func readSource(path string) ([]byte, error) {
	return api.ReadFile(path, lua51.ReadScript)
}

// load runs a file whose top-level locals are to outlive it.
func (s *session) load(path string) error {
	source, err := readSource(path)
	if err != nil {
		return err
	}
	text := string(textutil.Decode(source))
	environment, err := dump.Environment(s.shell.Registry, text)
	if err != nil {
		return api.FileError(path, err)
	}
	proto, err := lua51.CompileInteractive(source, path)
	if err != nil {
		return err
	}
	// The file's own text goes into the transcript: dofile would hide its locals.
	text = strings.TrimSpace(withoutShebang(text))
	return s.record(&evaluated{name: path, text: text, isFile: true}, func() error {
		_, err := s.call(proto, environment)
		return err
	})
}

// dump writes the variables as a script that load restores.
func (s *session) dump(path string) error {
	var lost []string
	err := s.shell.SaveScript(path, func(w io.Writer) error {
		var script string
		err := s.inLua(func(c *api.Call) (err error) {
			script, lost, err = dump.Script(c, s.variables())
			return err
		})
		if err == nil {
			_, err = io.WriteString(w, script)
		}
		return err
	})
	if err == nil {
		for _, loss := range lost {
			s.warn(loss)
		}
	}
	return err
}

func (s *session) edit(chunkName, path string) error {
	if path != "" {
		if err := s.runEditor(path); err != nil {
			return err
		}
		return s.load(path)
	}
	file, err := os.CreateTemp("", "gridsh-*.lua")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintln(file, s.previous)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := s.runEditor(file.Name()); err != nil {
		return err
	}
	source, err := readSource(file.Name())
	text := strings.TrimSpace(string(textutil.Decode(source)))
	if err != nil || text == "" {
		return err
	}
	if s.canEdit() {
		s.editor.Remember(text)
		fmt.Fprintln(s.out, editor.Echo(s.out, text))
	}
	return s.runAll(chunkName, text)
}

func (s *session) runEditor(path string) error {
	if runtime.GOOS == "js" {
		return errors.New(".edit needs a process, which a web page cannot start; use the editor beside the terminal")
	}
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	setting := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), fallback)
	words := []string{setting}
	if _, err := exec.LookPath(setting); err != nil {
		if split, _ := shlex.Split(setting); len(split) > 0 {
			words = split
		}
	}
	_ = s.out.Flush() // the next write reports a failure
	program := exec.Command(words[0], append(words[1:], path)...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := program.Run(); err != nil {
		return fmt.Errorf("the editor %s failed, so nothing was run: %w", api.Quote(setting), err)
	}
	return nil
}
