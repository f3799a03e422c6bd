// Package gollylib gives Lua the functions of Golly's scripting interface, over gridsh's worlds.
//
// They keep Golly's names, coordinates and conventions for arguments, so they are not declared
// through package api, and are in neither help nor the reference. Nothing is made until a
// script requires the module.
package gollylib

import (
	"fmt"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// fullName is the module's name that a user's own golly.lua does not hide.
const fullName = "gridsh.golly"

// These are keys of Lua's registry.
const registryKey, sessionKey = "gridsh.golly.registry", "gridsh.golly.session"

// A session is what Golly's window holds.
type session struct {
	registry *api.Registry
	store    *plane.Store
	started  time.Time

	layers    []*layer
	*layer    // the current one
	clipboard string

	gollyFolder, ownFolder string            // Golly's installation and gridsh's settings, or ""
	folders                map[string]string // those of getdir that have been chosen or made

	settings
	screen
	script
}

// A function is one of Golly's. It pushes its results and gives their number.
type function struct {
	name string
	run  func(call) int
}

func functions() []function {
	return slices.Concat(
		arrayFunctions(), cellFunctions(), runningFunctions(), ruleFunctions(), fileFunctions(), folderFunctions(),
		selectionFunctions(), clipboardFunctions(), layerFunctions(), colorFunctions(), viewFunctions(), screenFunctions(),
		settingFunctions(), questionFunctions(), eventFunctions(), processFunctions(), bridgeFunctions(),
	)
}

// Declare lets require find the module, and Golly's own modules, after everything of the user's.
func Declare(r *api.Registry) {
	r.L.G.Registry.RawSetString(registryKey, &lua.LUserData{Value: r, Env: r.L.Env, Metatable: lua.LNil})
	loaders := loaded(r.L).RawGetString("package").(*lua.LTable).RawGetString("loaders").(*lua.LTable)
	lua51.Set(loaders, api.Int(lua51.Length(loaders)+1), portable(r.L, findModule))
}

func findModule(L *lua.LState) int {
	name := lua.LVAsString(L.Get(1))
	family, _, _ := strings.Cut(name, ".")
	switch {
	case name == "golly" || name == fullName:
		return give(L, portable(L, giveModule))
	case family == "gplus" || family == "oplus":
		module(L) // they call golly()
		return give(L, installedModule(L, name))
	}
	return 0
}

// portable makes a function that package snapshot may copy to a sweep's workers.
func portable(L *lua.LState, f lua.LGFunction) *lua.LFunction {
	return L.NewClosure(f, api.Str("portable"))
}

func loaded(L *lua.LState) *lua.LTable { return L.G.Registry.RawGetString("_LOADED").(*lua.LTable) }

func giveModule(L *lua.LState) int { return give(L, module(L)) }

// module returns the table of functions, and at first also sets the global golly, unless that is in use.
func module(L *lua.LState) *lua.LTable {
	if table, ok := loaded(L).RawGetString(fullName).(*lua.LTable); ok {
		return table
	}
	table := api.Table()
	for _, f := range functions() {
		heedsEscape := f.name != "continue" && f.name != "check" && f.name != "exit"
		table.RawSetString(f.name, portable(L, func(L *lua.LState) int {
			c := call{sessionOf(L), L, f.name, L.GetTop()}
			if c.watching && heedsEscape {
				c.checkEscape()
			}
			return f.run(c)
		}))
	}
	// The table can be called, so that it still serves gplus after golly = require("golly").
	table.Metatable = api.Table(api.F("__call", portable(L, giveModule)))
	if L.G.Global.RawGetString("golly") == lua.LNil {
		L.G.Global.RawSetString("golly", portable(L, giveModule))
	}
	loaded(L).RawSetString(fullName, table)
	return table
}

// sessionOf returns the state's session, which it makes if need be. That is kept as Lua data,
// so it is forgotten when a sweep takes its state back for the next row.
func sessionOf(L *lua.LState) *session {
	if kept, ok := L.G.Registry.RawGetString(sessionKey).(*lua.LUserData); ok {
		if s, ok := kept.Value.(*session); ok {
			return s
		}
	}
	r := L.G.Registry.RawGetString(registryKey).(*lua.LUserData).Value.(*api.Registry)
	s := &session{
		registry: r, store: lifelib.Store(r.BareCall(L, "life")), started: time.Now(), settings: defaultSettings(),
		gollyFolder: installation(), ownFolder: fullPath(api.ConfigFolder()), folders: map[string]string{},
	}
	s.layer = call{session: s, L: L}.firstLayer()
	s.layers = []*layer{s.layer}
	L.G.Registry.RawSetString(sessionKey, &lua.LUserData{Value: s, Env: L.Env, Metatable: lua.LNil})
	return s
}

// installedModule returns the chunk of one of Golly's modules, or else what require should add to its error.
func installedModule(L *lua.LState, name string) lua.LValue {
	folder := installation()
	if folder == "" {
		return api.Str("\n\t" + name + " is part of Golly, which was not found; install Golly, or set GOLLY_DIR to its folder")
	}
	path := moduleFile(folder, name)
	if path == "" {
		return api.Str(fmt.Sprintf("\n\tno such module in the Golly in '%s'", folder))
	}
	chunk, err := lua51.LoadFile(L, path)
	if err != nil {
		lua51.Raise(L, err)
	}
	return chunk
}
