package prompt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/google/shlex"

	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/editor"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
)

func readSource(path string) ([]byte, error) {
	return api.ReadFile(path, lua51.ReadScript)
}

// runFile runs a file whose top-level locals are to outlive it, and returns what it ran.
func (s *session) runFile(path string) (source []byte, err error) {
	if source, err = readSource(path); err != nil {
		return nil, err
	}
	proto, err := lua51.CompileInteractive(source, path)
	if err != nil {
		return nil, err
	}
	return source, s.shell.Interruptible(func(ctx context.Context) error {
		_, err := lua51.Call(ctx, s.shell.L, s.shell.L.NewFunctionFromProto(proto))
		return err
	})
}

func (s *session) load(path string) error {
	source, err := s.runFile(path)
	if err != nil {
		return err
	}
	// The file's own text goes into the transcript: dofile would hide its locals.
	for _, statement := range syntax.Split(withoutShebang(string(textutil.Decode(source))), unfinishedStatement) {
		s.transcript = append(s.transcript, evaluated{text: statement.Text})
	}
	return nil
}

func (s *session) save(path string) error {
	usesLast := slices.ContainsFunc(s.transcript, func(e evaluated) bool {
		return slices.ContainsFunc(syntax.Code(e.text), func(t syntax.Token) bool { return t.Text == "_" })
	})
	return s.shell.SaveScript(path, func(w io.Writer) error {
		for _, e := range s.transcript {
			switch tokens := syntax.Code(e.text); {
			case len(tokens) == 0:
			case tokens[0].Text == "return" && e.hadResult:
				fmt.Fprintln(w, "_ ="+e.text[tokens[0].End():])
			case tokens[0].Text == "return":
			case e.expression || e.hadResult && usesLast:
				fmt.Fprintln(w, "_ =", e.text)
			case tokens[0].Text == "(": // which Lua would join to the line before
				fmt.Fprintf(w, "do %s\nend\n", e.text)
			default:
				fmt.Fprintln(w, e.text)
			}
		}
		return nil
	})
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
	text := strings.TrimSpace(string(source))
	if err != nil || text == "" {
		return err
	}
	if s.editor != nil {
		s.editor.Remember(text)
		fmt.Fprintln(s.out, editor.Echo(s.out, text))
	}
	return s.runAll(chunkName, text)
}

func (s *session) runEditor(path string) error {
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
