package lua51

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const separator = string(filepath.Separator)

// SetScriptDir makes require look for modules in dir before it tries package.path. An empty dir undoes that.
func SetScriptDir(L *lua.LState, dir string) { threadOf(L).shared.scriptDir = dir }

// modules is the package library of one state.
type modules struct {
	table   *lua.LTable // package
	loaded  *lua.LTable
	loading lua.LValue // stands in loaded for a module that has not finished
}

func (t *thread) openPackage() {
	m := &modules{loaded: t.CreateTable(0, 16), loading: t.NewUserData()}
	m.table = t.open("package", library{
		{"seeall", packageSeeall},
		{"loadlib", func(t *thread) int {
			return t.give(lua.LNil, lua.LString("modules written in C cannot be loaded"), lua.LString("absent"))
		}},
	})
	t.install(t.G.Global, library{{"require", m.require}, {"module", m.module}, {"dofile", baseDofile}, {"loadfile", baseLoadfile}})

	loaders := t.CreateTable(3, 0)
	loaders.Append(t.function(m.findPreloaded))
	loaders.Append(t.function(m.findFile))
	loaders.Append(t.function(lastResort("utf8", t.G.Global.RawGetString("utf8"))))
	usual := filepath.FromSlash("./?.lua;./?/init.lua")
	m.table.RawSetString("path", lua.LString(strings.ReplaceAll(cmp.Or(os.Getenv("LUA_PATH"), usual), ";;", ";"+usual+";")))
	m.table.RawSetString("cpath", lua.LString(""))
	m.table.RawSetString("config", lua.LString(separator+"\n;\n?\n!\n-"))
	m.table.RawSetString("loaders", loaders)
	m.table.RawSetString("loaded", m.loaded)
	m.table.RawSetString("preload", t.CreateTable(0, 8))
	t.G.Registry.RawSetString("_LOADED", m.loaded)
	for _, name := range [...]string{"_G", "coroutine", "debug", "io", "math", "os", "package", "string", "table"} {
		m.loaded.RawSetString(name, t.G.Global.RawGetString(name))
	}
}

// lastResort makes a loader for a library that Lua 5.1 lacks. It comes after a user's own module of that name.
func lastResort(name string, library lua.LValue) builtin {
	return func(t *thread) int {
		if t.checkString(1) != name {
			return 0
		}
		return t.give(t.function(func(t *thread) int { return t.give(library) }))
	}
}

func (m *modules) require(t *thread) int {
	name := t.checkString(1)
	if module := t.GetField(m.loaded, name); module == m.loading {
		t.fail("loop or previous error loading module '%s'", name)
	} else if lua.LVAsBool(module) {
		return t.give(module)
	}
	loader := m.find(t, name)
	m.loaded.RawSetString(name, m.loading)
	// A module that fails is forgotten, so that at the prompt it can be mended and required again.
	finished := false
	defer func() {
		if !finished {
			m.loaded.RawSetString(name, lua.LNil)
		}
	}()
	module := t.apply(loader, lua.LString(name))
	if isNil(module) {
		if module = m.loaded.RawGetString(name); module == m.loading {
			module = lua.LTrue
		}
	}
	m.loaded.RawSetString(name, module)
	finished = true
	return t.give(module)
}

func (m *modules) subtable(t *thread, name string) *lua.LTable {
	table, ok := t.GetField(m.table, name).(*lua.LTable)
	if !ok {
		t.fail("'package.%s' must be a table", name)
	}
	return table
}

func (m *modules) find(t *thread, name string) *lua.LFunction {
	loaders, tried := m.subtable(t, "loaders"), ""
	for i := 1; !isNil(Item(loaders, i)); i++ {
		found := t.apply(Item(loaders, i), lua.LString(name))
		if loader, ok := found.(*lua.LFunction); ok {
			return loader
		}
		places, _ := asString(found)
		tried += places
	}
	t.fail("module '%s' not found:%s", name, tried)
	return nil
}

func (m *modules) findPreloaded(t *thread) int {
	name := t.checkString(1)
	if loader := t.GetField(m.subtable(t, "preload"), name); !isNil(loader) {
		return t.give(loader)
	}
	return t.giveString("\n\tno field package.preload['" + name + "']")
}

func (m *modules) findFile(t *thread) int {
	name := t.checkString(1)
	templates, ok := asString(t.GetField(m.table, "path"))
	if !ok {
		t.fail("'package.path' must be a string")
	}
	stem := strings.ReplaceAll(name, ".", separator)
	var paths []string
	if dir := t.shared.scriptDir; dir != "" {
		paths = []string{filepath.Join(dir, stem+".lua"), filepath.Join(dir, stem, "init.lua")}
	}
	for template := range strings.FieldsFuncSeq(templates, func(r rune) bool { return r == ';' }) {
		paths = append(paths, strings.ReplaceAll(template, "?", stem))
	}
	var tried strings.Builder
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			tried.WriteString("\n\tno file '" + path + "'")
			continue
		}
		loader, err := LoadFile(t.LState, path)
		if err != nil {
			t.poll()
			t.fail("error loading module '%s' from file '%s':\n\t%v", name, path, err)
		}
		return t.give(loader)
	}
	return t.giveString(tried.String())
}

func (m *modules) module(t *thread) int {
	name := t.checkString(1)
	table, ok := m.loaded.RawGetString(name).(*lua.LTable)
	if !ok {
		if table, ok = t.FindTable(t.Env, name, 1).(*lua.LTable); !ok {
			t.fail("name conflict for module '%s'", name)
		}
		m.loaded.RawSetString(name, table)
	}
	if isNil(t.GetField(table, "_NAME")) {
		t.SetField(table, "_M", table)
		t.SetField(table, "_NAME", lua.LString(name))
		t.SetField(table, "_PACKAGE", lua.LString(name[:strings.LastIndex(name, ".")+1]))
	}
	caller := t.Frame().Parent
	if caller == nil || caller.Fn.IsG {
		t.fail("'module' not called from a Lua function")
	}
	caller.Fn.Env = table
	for n := 2; n <= t.GetTop(); n++ {
		t.apply(t.Get(n), table)
	}
	return 0
}

func packageSeeall(t *thread) int {
	module := t.checkTable(1)
	if isNil(module.Metatable) {
		module.Metatable = t.CreateTable(0, 1)
	}
	t.SetField(module.Metatable, "__index", t.Env)
	return 0
}
