package prompt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/editor"
	"github.com/gridsh/gridsh/interp/internal/notice"
)

// Run reads and evaluates entries until the input ends. On a terminal it shows
// the banner first; piped input is evaluated as if typed, without prompts.
func Run(shell *interp.Shell, banner string) error {
	s, err := newSession(shell)
	if err != nil {
		return err
	}
	if shell.Terminal.In.IsTerminal() {
		fmt.Fprintln(shell.Terminal.Err, banner)
	}
	if err := s.startUp(); err != nil {
		return err
	}
	return s.converse(editor.Request{})
}

// converse evaluates entries until the input ends, or one of them ends the session.
func (s *session) converse(request editor.Request) error {
	for {
		entry, err := s.read(request)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			_, err = s.enter(entry.Text)
		case errors.Is(err, editor.ErrCancelled), errors.Is(err, interp.ErrInterrupted) && s.shell.Terminal.In.IsTerminal():
			err = nil
		}
		if err == nil {
			err = s.out.Flush()
		}
		if err != nil {
			return err
		}
	}
}

func newSession(shell *interp.Shell) (s *session, err error) {
	t := shell.Terminal
	s = &session{sharedState: sharedStateOf(shell), shell: shell, out: t.Out}
	s.watch(shell.Registry)
	s.inherited = s.variableNames()
	if t.Interactive() && s.editor == nil {
		history := editor.OpenHistory(configFile("history.jsonl"), func(err error) {
			s.warn("the history will not be kept: " + err.Error())
		})
		s.editor, err = editor.New(t, history)
	}
	return s, err
}

func (s *session) canEdit() bool { return s.editor != nil && s.shell.Terminal.Interactive() }

func (s *session) warn(message string) {
	s.shell.Terminal.FreshLine()
	notice.Warn(s.shell.Terminal, message)
}

// configFile is the path of a file in the user's config folder, or "" if there is no such folder.
func configFile(name string) string {
	folder := api.ConfigFolder()
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, name)
}

func (s *session) startUp() error {
	path := configFile("init.lua")
	if _, err := os.Stat(path); err != nil {
		return nil
	}
	err := s.load(path)
	if len(s.transcript) > 0 {
		s.startUpFile, s.transcript = s.transcript[0], nil
		s.startUpNames = slices.DeleteFunc(s.variableNames(), func(name string) bool { return slices.Contains(s.inherited, name) })
	}
	if err != nil && !endsSession(err) {
		s.shell.Report("", err)
		return nil
	}
	return err
}

func (s *session) read(request editor.Request) (entry editor.Entry, err error) {
	err = s.shell.Interruptible(func(ctx context.Context) (err error) {
		if s.canEdit() {
			s.editor.Unfinished = func(text string) bool { return s.unfinished(text + "\n") }
			s.editor.Complete = s.complete
			entry, err = s.editor.Read(ctx, request)
		} else {
			entry.Text, err = s.readPlain(ctx, cmp.Or(request.Prompt, editor.FirstPrompt))
		}
		return err
	})
	return entry, err
}

// readPlain reads an entry without editing. It reads no further than the
// entry's end, since what follows may be meant for io.read.
func (s *session) readPlain(ctx context.Context, prompt string) (string, error) {
	var entry strings.Builder
	for inCells := false; ; prompt = editor.ContinuationPrompt {
		line, err := s.readLine(ctx, prompt)
		entry.WriteString(line)
		if err != nil && (!errors.Is(err, io.EOF) || entry.Len() == 0) {
			return "", err
		}
		if err == nil && inCells && continuesCells(line) { // so that a long pattern is not scanned again for each line
			continue
		}
		text := entry.String()
		p := s.cutPasted(text)
		if p.text != "" && p.rest != "" {
			text, s.unread = p.text, p.rest
		} else if err == nil && s.unfinished(text) {
			inCells = p.hasCells
			continue
		}
		return strings.TrimRight(text, "\r\n"), nil
	}
}

func (s *session) readLine(ctx context.Context, prompt string) (string, error) {
	if line := s.unread; line != "" {
		s.unread = ""
		return line, nil
	}
	t := s.shell.Terminal
	if t.In.IsTerminal() {
		fmt.Fprint(t.Err, prompt)
	}
	line, err := t.In.ReadLine(ctx)
	if err == nil && t.In.IsTerminal() && t.Err.IsTerminal() {
		fmt.Fprint(t.Err, "\r") // the echo has ended the prompt's line, so FreshLine need not
	}
	return string(textutil.Decode([]byte(line))), err
}
