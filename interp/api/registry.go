package api

import (
	"io"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// Library declares some functions and types. It runs once for each Lua state,
// at start-up, so it must be quick.
type Library func(*Registry)

// Registry is one Lua state and everything declared in it. Like the state, it
// belongs to one goroutine at a time.
type Registry struct {
	L        *lua.LState
	Terminal *term.Terminal // nil in a sandbox
	Random   lua51.Random   // the shell's generator, which math.random uses too

	// Draw shows a value as a picture, and reports whether it is one that can be drawn.
	Draw func(c *Call, v lua.LValue) (bool, error)
	// Results, if set, is the metatable given to the plain tables that declared functions return.
	Results *lua.LTable

	spawned   bool
	scriptDir string
	libraries []Library
	builtins  []Builtin
	modules   []*Module
	classes   []*Class
	byGoType  map[reflect.Type]*Class
	shared    map[reflect.Type]any
	idle      []*Call
}

// New makes a Lua state on the terminal's streams, with the libraries in it.
func New(t *term.Terminal, random lua51.Random, libraries ...Library) *Registry {
	return newOn(t.In, t, random, libraries)
}

func newOn(stdin io.Reader, t *term.Terminal, random lua51.Random, libraries []Library) *Registry {
	r := Attach(lua51.New(lua51.Options{Stdin: stdin, Stdout: t.Out, Stderr: t.Err, Random: random}), t, random, libraries...)
	r.recordBuiltins()
	return r
}

// Attach declares the libraries in a state made elsewhere, such as a sandbox.
func Attach(L *lua.LState, t *term.Terminal, random lua51.Random, libraries ...Library) *Registry {
	r := &Registry{L: L, Terminal: t, Random: random, libraries: libraries, byGoType: map[reflect.Type]*Class{}, shared: map[reflect.Type]any{}}
	for _, declare := range libraries {
		declare(r)
	}
	return r
}

// Spawn makes another state with the same libraries, for another goroutine.
// It shares r's outputs, and has no input.
func (r *Registry) Spawn(random lua51.Random) *Registry {
	spawned := newOn(strings.NewReader(""), r.Terminal, random, r.libraries)
	spawned.spawned = true
	spawned.SetScriptDir(r.scriptDir)
	return spawned
}

// SetScriptDir makes require search a folder first, here and in states spawned later.
func (r *Registry) SetScriptDir(dir string) {
	r.scriptDir = dir
	lua51.SetScriptDir(r.L, dir)
}

// HasInput reports whether the state may read the terminal, which only one can.
func (r *Registry) HasInput() bool { return r.Terminal != nil && !r.spawned }

// Shared returns the state's one value of type T, at first zero, through which
// libraries share what belongs to a single Lua state.
func Shared[T any](r *Registry) *T {
	key := reflect.TypeFor[T]()
	if r.shared[key] == nil {
		r.shared[key] = new(T)
	}
	return r.shared[key].(*T)
}

// Modules lists the modules in the order of declaration.
func (r *Registry) Modules() []*Module { return r.modules }

// Classes lists the types of object in the order of declaration.
func (r *Registry) Classes() []*Class { return r.classes }

// Funcs lists every declared function and method.
func (r *Registry) Funcs() []*Func {
	var funcs []*Func
	for _, m := range r.modules {
		funcs = append(funcs, m.Funcs...)
	}
	for _, class := range r.classes {
		funcs = append(funcs, class.Methods...)
	}
	return funcs
}

// FuncOf returns the declaration behind a Lua value, or nil.
func (r *Registry) FuncOf(v lua.LValue) *Func {
	for _, f := range r.Funcs() {
		if lua.LValue(f.Value) == v {
			return f
		}
	}
	return nil
}

// Module is a global table of functions, which require returns too.
type Module struct {
	Name, Doc string
	Funcs     []*Func
	Table     *lua.LTable
	// Uses sorts functions by what they are for, for help: a heading, and their names set apart by ", ".
	Uses     [][2]string
	registry *Registry
}

// Globals is the module of functions that stand alone. Its name is empty.
func (r *Registry) Globals() *Module { return r.Module("", "Functions that need no module.") }

// Module returns the module of that name, declaring it if this is the first
// mention. A library that only adds to a module leaves doc empty.
func (r *Registry) Module(name, doc string) *Module {
	for _, m := range r.modules {
		if m.Name == name {
			if doc != "" {
				m.Doc = doc
			}
			return m
		}
	}
	m := &Module{Name: name, Doc: doc, Table: r.L.G.Global, registry: r}
	r.modules = append(r.modules, m)
	if name == "" {
		return m
	}
	m.Table = r.L.NewTable()
	m.Table.Metatable = Table(Field{"__index", r.L.NewFunction(m.missing)})
	r.L.SetGlobal(name, m.Table)
	if library, ok := r.L.GetGlobal("package").(*lua.LTable); ok {
		if loaded, ok := library.RawGetString("loaded").(*lua.LTable); ok {
			loaded.RawSetString(name, m.Table)
		}
	}
	return m
}

// missing raises for what looks like a slip of the finger. Any other absent
// name is nil, so that a script can test for a function.
func (m *Module) missing(L *lua.LState) int {
	if name, ok := L.Get(2).(lua.LString); ok {
		if hint := Suggest(string(name), funcNames(m.Funcs)); hint != "" {
			raisef(L, "%s has no function %s%s", m.Name, Quote(string(name)), hint)
		}
	}
	return 0
}

// Func starts the declaration of a function, which Do completes.
func (m *Module) Func(name, doc string, clauses ...Clause) Declaration {
	f := m.registry.declare(name, doc, clauses)
	if m.Name != "" {
		f.Path = m.Name + "." + name
	}
	f.label = f.Path
	m.Funcs = append(m.Funcs, f)
	m.Table.RawSetString(name, f.Value)
	return Declaration{f}
}

// Declaration is a function that lacks only its body.
type Declaration struct{ f *Func }

// Do gives the function its body.
func (d Declaration) Do(body func(*Call) error) { d.f.body = body }
