package duellib

import (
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

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// An entrant is a bot as it was given. One of builtIn, function, file and
// words is set.
type entrant struct {
	builtIn  string
	function *lua.LFunction
	file     *sandbox.File
	words    []string

	label       string // what it is called if it has no path, or was given a name
	path        string // the file that it is named after
	name        string // unlike any other's in the run; see nameAll
	fingerprint string // changes when the bot does
	broken      error  // why it cannot play at all
}

// A command is an external program's command line.
type command struct{ words []string }

// Caption shows the command line.
func (c *command) Caption() string {
	return sandbox.OneLine(commandPrefix + strings.Join(c.words, " "))
}

const (
	commandPrefix = "cmd:"
	botType       = "string|(fun(game: duel.Game): string)|duel.Command"
)

func botKind() api.Kind[*entrant] {
	return api.NewKind("a bot (a built-in's name, a function, a .lua file or a duel.command)", botType, toEntrant).Suggesting(bots.Names)
}

func (l *library) declareBots(r *api.Registry) {
	commands := api.NewType[*command](r, "duel command", "An external program that plays as a bot.")

	l.module.Func("command", "A bot that is an external program, run with your own rights. Each turn it reads a line of JSON and writes a direction.",
		api.Arg("words", api.ListOf(api.Text)),
		api.Returns(commands.Class()),
		api.Example(`duel.command{"python3", "bot.py"}`),
	).Do(func(c *api.Call) error {
		words := api.Get[[]string](c, "words")
		if len(words) == 0 || words[0] == "" {
			return errors.New("the list must begin with a program")
		}
		return c.Return(commands.New(&command{words}))
	})

	l.module.Func("bots", "The names of the built-in bots.",
		api.Returns("string[]"),
		api.Example(`duel.bots()`),
	).Do(func(c *api.Call) error { return c.Return(api.List(bots.Names(), api.Str)) })
}

// toEntrant fails only for what is no bot at all. One that merely cannot be
// loaded comes back marked as broken, so that all such can be listed together.
func toEntrant(c *api.Call, v lua.LValue) (*entrant, error) {
	if cmd, ok := api.As[*command](v); ok {
		return programEntrant(cmd.words), nil
	}
	switch v := v.(type) {
	case *lua.LFunction:
		return functionEntrant(c.L, v), nil
	case lua.LString:
		return namedEntrant(string(v))
	}
	return nil, api.ErrKind
}

func namedEntrant(text string) (*entrant, error) {
	if line, ok := strings.CutPrefix(text, commandPrefix); ok {
		if filepath.Separator == '\\' {
			line = strings.ReplaceAll(line, `\`, `\\`) // part of a path there, not an escape
		}
		words, err := shlex.Split(line)
		if err != nil || len(words) == 0 {
			return nil, fmt.Errorf("%s is not a command line such as 'cmd:python3 bot.py'", api.Quote(text))
		}
		return programEntrant(words), nil
	}
	name := api.Fold(text)
	switch {
	case slices.Contains(bots.Names(), name):
		return &entrant{builtIn: name, label: name, fingerprint: "built-in " + name}, nil
	case strings.EqualFold(filepath.Ext(text), ".lua"):
		return fileEntrant(text), nil
	case strings.ContainsAny(text, `./\`):
		why := fmt.Errorf("%s is not a .lua file; a program is entered as a command, such as 'cmd:python3 bot.py'", api.Quote(text))
		return &entrant{path: text, broken: why}, nil
	}
	return nil, api.Unknown("bot", text, bots.Names())
}

func fileEntrant(path string) *entrant {
	file, err := sandbox.ReadFile(path)
	if err != nil {
		return &entrant{path: path, broken: err}
	}
	return &entrant{file: file, path: path, fingerprint: fmt.Sprintf("file %x", sha256.Sum256(file.Source))}
}

// programEntrant is named after the first argument that is a file, as in
// "python3 bot.py", or else after the program. Its fingerprint takes in every
// file that the command line names, but not an interpreter found on the PATH,
// which may well differ between the machines that share a tournament.
func programEntrant(words []string) *entrant {
	e := &entrant{words: words}
	hash := sha256.New()
	for i, word := range words {
		if i == 0 && filepath.Base(word) == word || sandbox.CheckRegular(word) != nil {
			fmt.Fprintf(hash, "%q", word)
			continue
		}
		_, err := api.ReadFile(word, func(r io.Reader) (int64, error) { return io.Copy(hash, r) })
		if i > 0 && e.path == "" {
			e.path, e.broken = word, err
		}
	}
	if e.path == "" {
		e.path = words[0]
	}
	e.fingerprint = fmt.Sprintf("command %x", hash.Sum(nil))
	scripts := []string{".py", ".js", ".rb", ".pl", ".sh", ".lua", ".jl"}
	if len(words) > 1 && slices.Contains(scripts, filepath.Ext(words[1])) {
		e.path, e.broken = words[1], sandbox.CheckRegular(words[1])
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		e.broken = api.FileError(words[0], errors.Unwrap(err))
	}
	return e
}

// functionEntrant is named after the global variable that holds it, if any.
// Its fingerprint covers its own code, though not what that code calls.
func functionEntrant(L *lua.LState, fn *lua.LFunction) *entrant {
	e := &entrant{function: fn, label: "function"}
	for key, v := range lua51.Pairs(L.G.Global) {
		if v == lua.LValue(fn) && key.Type() == lua.LTString {
			e.label = key.String()
			break
		}
	}
	e.fingerprint = "source " + lua51.Fingerprint(fn)
	return e
}

// toEntrants takes a list of bots, followed by any that are given by name.
func toEntrants(c *api.Call, v lua.LValue) ([]*entrant, error) {
	table, ok := v.(*lua.LTable)
	if !ok {
		return nil, api.ErrKind
	}
	var entrants []*entrant
	for _, key := range api.SortedKeys(table) {
		if key.Type() != lua.LTString && key != api.Int(len(entrants)+1) {
			return nil, fmt.Errorf("the list of bots has a gap at %d", len(entrants)+1)
		}
		e, err := botKind().Check(c, "bot "+sandbox.OneLine(key.String()), lua51.Get(table, key))
		if err != nil {
			return nil, err
		}
		if name, ok := key.(lua.LString); ok {
			e.label, e.path = string(name), ""
		}
		entrants = append(entrants, e)
	}
	return entrants, nil
}
