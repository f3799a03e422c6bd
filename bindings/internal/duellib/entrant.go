package duellib

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/duellib/programbot"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// An entrant is a bot as it was given. One of builtIn, function, file, program
// and human is set, unless it is broken.
type entrant struct {
	builtIn  string
	function *lua.LFunction
	file     *sandbox.File
	program  *programbot.Command
	human    bool

	folder   bool // it was entered as one
	opponent bool // it is one of those that every other plays

	label       string // what it is called if it has no path, or was given a name
	path        string // the file that it is named after
	name        string // unlike any other's in the run; see nameAll
	fingerprint string // changes when the bot does
	broken      error  // why it cannot play at all
}

const botType = "string|(fun(game: duel.Game): string)|duel.Command"

func botKind() api.Kind[*entrant] {
	return api.NewKind("a bot (a built-in's name, a function, a .lua file, a folder or a duel.command)", botType, toEntrant).Suggesting(bots.Names)
}

func entrantsKind() api.Kind[[]*entrant] {
	return api.NewKind("a list of bots", "table<integer|string, "+botType+">", toEntrants)
}

func (l *library) declareBots() {
	l.module.Func("bots", "The names of the built-in bots.",
		api.Returns("string[]"),
		api.Example(`duel.bots()`),
	).Do(func(c *api.Call) error { return c.Return(api.List(bots.Names(), api.Str)) })
}

// toEntrant fails only for what is no bot at all. One that merely cannot be
// loaded comes back marked as broken, so that all such can be listed together.
func toEntrant(c *api.Call, v lua.LValue) (*entrant, error) {
	if cmd, ok := api.As[*command](v); ok {
		return programEntrant(cmd.Command), nil
	}
	switch v := v.(type) {
	case *lua.LFunction:
		return functionEntrant(c.L, v), nil
	case lua.LString:
		return namedEntrant(c.Context(), string(v))
	}
	return nil, api.ErrKind
}

func namedEntrant(ctx context.Context, text string) (*entrant, error) {
	if line, ok := strings.CutPrefix(text, commandPrefix); ok {
		words := splitCommand(line)
		if len(words) == 0 {
			return nil, fmt.Errorf("%s is not a command line such as 'cmd:python3 bot.py'", api.Quote(text))
		}
		return programEntrant(programbot.Command{Words: words}), nil
	}
	name := api.Fold(text)
	switch {
	case slices.Contains(bots.Names(), name):
		return &entrant{builtIn: name, label: name, fingerprint: "built-in " + name}, nil
	case name == humanName:
		return &entrant{human: true, label: name}, nil
	case isFolder(text):
		return folderEntrant(ctx, filepath.Clean(text)), nil
	case strings.EqualFold(filepath.Ext(text), ".lua"):
		return fileEntrant(text), nil
	case text != "" && os.IsPathSeparator(text[len(text)-1]):
		return &entrant{path: text, folder: true, broken: fmt.Errorf("%s: no such folder", text)}, nil
	case filepath.Ext(text) == "" && strings.ContainsAny(text, `/\`) && isMissing(text):
		return &entrant{path: text, broken: fmt.Errorf("%s: no such file or folder", text)}, nil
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
	e.fingerprint = sourceMark + lua51.Fingerprint(fn)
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
