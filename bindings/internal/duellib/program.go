package duellib

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/duellib/programbot"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A command is an external program's command line.
type command struct{ programbot.Command }

// Caption shows the command line.
func (c *command) Caption() string {
	text := commandPrefix + strings.Join(c.Words, " ")
	if c.Dir != "" {
		text += " in " + c.Dir
	}
	return sandbox.OneLine(text)
}

const commandPrefix = "cmd:"

func (l *library) declareCommands(r *api.Registry) {
	commands := api.NewType[*command](r, "duel command", "An external program that plays as a bot.")

	l.module.Func("command", "A bot that is an external program, run with your own rights. Each turn it reads a line of JSON and writes a direction.",
		api.Arg("words", api.NewKind("a list, each item a string", "string[]", toCommand)),
		api.Option("dir", api.Path, "the folder in which it starts; this may also stand among the words"),
		api.Returns(commands.Class()),
		api.Example(`duel.command({"python3", "bot.py"}, {dir = "class/ada"})`),
	).Do(func(c *api.Call) error {
		cmd := api.Get[*command](c, "words")
		if len(cmd.Words) == 0 || cmd.Words[0] == "" {
			return errors.New("the list must begin with a program")
		}
		cmd.Dir = cmp.Or(c.String("dir"), cmd.Dir)
		return c.Return(commands.New(cmd))
	})
}

// toCommand takes a list of words, which may have the field dir.
func toCommand(c *api.Call, v lua.LValue) (cmd *command, err error) {
	table, ok := v.(*lua.LTable)
	if !ok {
		return nil, api.ErrKind
	}
	cmd = new(command)
	words := api.Table()
	for key, value := range lua51.Pairs(table) {
		if key != lua.LString("dir") {
			lua51.Set(words, key, value)
		} else if cmd.Dir, err = api.Path.Check(c, "dir", value); err != nil {
			return nil, err
		}
	}
	cmd.Words, err = api.ListOf(api.Text).Convert(c, words)
	return cmd, err
}

// splitCommand finds the words of a command line as a shell would, or none.
func splitCommand(line string) []string {
	if filepath.Separator == '\\' {
		line = strings.ReplaceAll(line, `\`, `\\`) // part of a path there, not an escape
	}
	words, err := shlex.Split(line)
	if err != nil {
		return nil
	}
	return words
}

// programEntrant is named after the first argument that is a file, as in
// "python3 bot.py", or else after the program. Its fingerprint takes in every
// file that the command line names, but not an interpreter found on the PATH,
// which may well differ between the machines that share a tournament.
func programEntrant(cmd programbot.Command) *entrant {
	e, words := &entrant{program: &cmd}, cmd.Words
	inDir := func(word string) string {
		if cmd.Dir == "" || filepath.IsAbs(word) {
			return word
		}
		return cmd.Dir + string(filepath.Separator) + word
	}
	program := words[0]
	onPath := filepath.Base(program) == program
	if !onPath {
		program = inDir(program)
	}
	hash := sha256.New()
	for i, word := range words {
		if i == 0 && onPath || sandbox.CheckRegular(inDir(word)) != nil {
			fmt.Fprintf(hash, "%q", word)
			continue
		}
		_, err := api.ReadFile(inDir(word), func(r io.Reader) (int64, error) { return io.Copy(hash, r) })
		if i > 0 && e.path == "" {
			e.path, e.broken = inDir(word), err
		}
	}
	e.path = cmp.Or(e.path, program)
	e.fingerprint = fmt.Sprintf("command %x", hash.Sum(nil))
	scripts := []string{".py", ".js", ".rb", ".pl", ".sh", ".lua", ".jl"}
	if len(words) > 1 && slices.Contains(scripts, filepath.Ext(words[1])) {
		e.path, e.broken = inDir(words[1]), sandbox.CheckRegular(inDir(words[1]))
	}
	if _, err := exec.LookPath(program); err != nil {
		e.broken = api.FileError(words[0], errors.Unwrap(err))
	}
	if cmd.Dir != "" && !isFolder(cmd.Dir) {
		e.broken = fmt.Errorf("%s: no such folder", cmd.Dir)
	}
	if err := supervisor.Available(); err != nil {
		e.broken = fmt.Errorf("a program as a bot: %w", err)
	}
	return e
}
