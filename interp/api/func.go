package api

import (
	lua "github.com/yuin/gopher-lua"
)

// Func is the declaration of a function or method.
type Func struct {
	Name    string // "step"
	Path    string // "life.new", or "grid:step"
	Doc     string
	Params  []Param
	Results []Result
	Example string
	Value   *lua.LFunction

	label    string // how errors name it
	class    *Class // of a method
	registry *Registry
	body     func(*Call) error
}

func (r *Registry) declare(name, doc string, clauses []Clause) *Func {
	f := &Func{Name: name, Path: name, Doc: doc, label: name, registry: r}
	f.Params = make([]Param, 0, countParams(clauses)) // growing it would take a quarter of start-up's memory
	Group(clauses).apply(f)
	f.Value = r.L.NewFunction(f.invoke)
	return f
}

func countParams(clauses []Clause) (n int) {
	for _, clause := range clauses {
		switch clause := clause.(type) {
		case Param:
			n++
		case Group:
			n += countParams(clause)
		}
	}
	return n
}

func funcNames(funcs []*Func) []string {
	names := make([]string, len(funcs))
	for i, f := range funcs {
		names[i] = f.Name
	}
	return names
}

// Positional lists the parameters that are passed by position.
func (f *Func) Positional() []Param { return f.filter(Param.IsPositional) }

// Options lists the parameters that are passed in the trailing table.
func (f *Func) Options() []Param { return f.filter(func(p Param) bool { return p.option }) }

func (f *Func) filter(keep func(Param) bool) (kept []Param) {
	for _, p := range f.Params {
		if keep(p) {
			kept = append(kept, p)
		}
	}
	return kept
}

// Clause is one part of a declaration.
type Clause interface{ apply(*Func) }

// Group is several clauses that declarations share.
type Group []Clause

func (g Group) apply(f *Func) {
	for _, clause := range g {
		clause.apply(f)
	}
}

// Example is Lua that shows a function in use.
type Example string

func (e Example) apply(f *Func) { f.Example = string(e) }

// Result describes one value that a function returns.
type Result struct{ Type, Name string }

// Returns declares results of a LuaLS type, such as "integer", "Point[]" or
// "{length: integer}?": one for each name, or one if there are none.
func Returns(luaType string, names ...string) Clause {
	if len(names) == 0 {
		return Result{Type: luaType}
	}
	results := make(Group, len(names))
	for i, name := range names {
		results[i] = Result{luaType, name}
	}
	return results
}

func (r Result) apply(f *Func) { f.Results = append(f.Results, r) }

// Param is a positional parameter, an option, or both.
type Param struct {
	Name, Doc string
	Required  bool
	Variadic  bool
	Fallback  lua.LValue // nil if it has no default
	Traits

	positional, option bool
	convert            func(c *Call, v lua.LValue, into *argument) error
}

// IsPositional reports whether the parameter can be passed by position.
func (p Param) IsPositional() bool { return p.positional }

func (p Param) apply(f *Func) { f.Params = append(f.Params, p) }

func newParam[T any](name string, kind Kind[T]) Param {
	p := Param{Name: name, Traits: kind.Traits}
	switch convert := any(kind.Convert).(type) {
	case func(*Call, lua.LValue) (int, error):
		p.convert = func(c *Call, v lua.LValue, into *argument) (err error) {
			into.converted = inWhole
			into.whole, err = convert(c, v)
			return err
		}
	case func(*Call, lua.LValue) (float64, error):
		p.convert = func(c *Call, v lua.LValue, into *argument) (err error) {
			into.converted = inNumber
			into.number, err = convert(c, v)
			return err
		}
	case func(*Call, lua.LValue) (T, error):
		p.convert = func(c *Call, v lua.LValue, into *argument) (err error) {
			into.converted, err = convert(c, v)
			return err
		}
	}
	return p
}

// Arg declares a required positional parameter.
func Arg[T any](name string, kind Kind[T]) Param {
	p := Optional(name, kind)
	p.Required = true
	return p
}

// Optional declares a positional parameter that may be nil or left out. If the
// function has options, their table may stand in its place.
func Optional[T any](name string, kind Kind[T]) Param {
	p := newParam(name, kind)
	p.positional = true
	return p
}

// Rest declares that any number of further arguments may follow, unread.
func Rest(name string) Param {
	p := Optional(name, Any)
	p.Variadic = true
	return p
}

// Option declares a field of the trailing table of options.
func Option[T any](name string, kind Kind[T], doc string) Param {
	return newParam(name, kind).OrOption(doc)
}

// OrOption lets a positional parameter be given as an option instead.
func (p Param) OrOption(doc string) Param {
	p.option, p.Doc = true, doc
	return p
}

// Default gives the value to use when the parameter is left out.
func (p Param) Default(v lua.LValue) Param {
	p.Fallback = v
	return p
}

// Needed makes an option required.
func (p Param) Needed() Param {
	p.Required = true
	return p
}
