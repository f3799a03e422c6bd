package api

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Class describes a type of object, whatever its Go type.
type Class struct {
	Name    string // "life grid"
	Doc     string
	Methods []*Func // operators too, under their metamethods' names
	Fields  []Result

	registry  *Registry
	goType    reflect.Type
	methods   *lua.LTable
	metatable *lua.LTable
	lazy      []lazyField
	drawn     *drawnField
	view      *view
	copy      func(*Call, any) (any, error)
}

// Identifier is the class's name in LuaLS types: "life.Grid" for "life grid".
func (class *Class) Identifier() string {
	module, _, _ := strings.Cut(class.Name, " ")
	noun := class.Noun()
	return module + "." + strings.ToUpper(noun[:1]) + noun[1:]
}

// Noun is the last word of the name, which stands for an object in signatures.
func (class *Class) Noun() string { return class.Name[strings.LastIndexByte(class.Name, ' ')+1:] }

// object is the Go side of a Lua object.
type object struct {
	class *Class
	value any
	uses  uint64 // how often value has been looked at, and so may have changed
}

// ProtectsMetatable tells lua51 that getmetatable does not give out an object's metatable, so that its __index may be cached.
func (*object) ProtectsMetatable() {}

// objectOf returns the object behind a userdata or a record, or nil.
func objectOf(v lua.LValue) *object {
	if table, ok := v.(*lua.LTable); ok {
		if metatable, ok := table.Metatable.(*lua.LTable); ok {
			o := objectIn(metatable.RawGetString(recordKey))
			if o != nil && o.class.drawn != nil {
				o.class.checkDrawn(table, metatable)
			}
			return o
		}
	}
	return objectIn(v)
}

// objectIn returns the object behind a userdata, or nil.
func objectIn(v lua.LValue) *object {
	if userdata, ok := v.(*lua.LUserData); ok {
		if o, ok := userdata.Value.(*object); ok {
			o.uses++
			return o
		}
	}
	return nil
}

// As returns the Go value behind an object, if it is a T. T may be an interface.
func As[T any](v lua.LValue) (value T, ok bool) {
	o := objectOf(v)
	if o == nil {
		return value, false
	}
	value, err := valueAs[T](o.class, o.value)
	return value, err == nil
}

// ClassOf returns an object's class, or nil for any other value.
func ClassOf(v lua.LValue) *Class {
	if o := objectOf(v); o != nil {
		return o.class
	}
	return nil
}

// Object is the kind of an object whose Go value is a T, which may be an
// interface. It needs no Type at hand, so one library can take another's objects.
func Object[T any](want, luaType string) Kind[T] {
	return NewKind(want, luaType, func(_ *Call, v lua.LValue) (value T, err error) {
		o := objectOf(v)
		if o == nil {
			return value, ErrKind
		}
		return valueAs[T](o.class, o.value)
	})
}

// Type is a class whose objects hold a T. If T has the method String, that is
// its tostring; if it has Caption, that one line stands for it inside tables.
type Type[T any] struct{ class *Class }

// NewType declares a class. Its name begins with its module's, and ends with
// the word that signatures use: "life grid", "maze route", "maze".
func NewType[T any](r *Registry, name, doc string) Type[T] {
	L := r.L
	class := &Class{Name: name, Doc: doc, registry: r, goType: reflect.TypeFor[T](), methods: L.CreateTable(0, 1)}
	class.methods.Metatable = Table(Field{"__index", L.NewFunction(class.missing)})
	class.metatable = Table(
		Field{"__index", class.methods},
		Field{"__newindex", L.NewFunction(class.refuseField)},
		Field{"__tostring", L.NewFunction(objectString)},
		Field{"__metatable", lua.LString(name)},
	)
	class.copy = func(_ *Call, value any) (any, error) {
		if mutable, ok := value.(interface{ Clone() T }); ok {
			return mutable.Clone(), nil
		}
		return value, nil
	}
	r.classes = append(r.classes, class)
	r.byGoType[class.goType] = class
	return Type[T]{class}
}

// TypeOf returns the class that an earlier library declared for T.
func TypeOf[T any](r *Registry) Type[T] {
	class := r.byGoType[reflect.TypeFor[T]()]
	if class == nil {
		panic(fmt.Sprintf("no Lua type is declared for %v", reflect.TypeFor[T]()))
	}
	return Type[T]{class}
}

// Class is the type's name in LuaLS's notation, for Returns.
func (t Type[T]) Class() string { return t.class.Identifier() }

// Kind is the kind of a parameter that takes an object of this type.
func (t Type[T]) Kind() Kind[T] { return Object[T](withArticle(t.class.Name), t.Class()) }

// New makes a Lua object.
func (t Type[T]) New(value T) lua.LValue { return t.class.wrap(value) }

func (class *Class) wrap(value any) *lua.LUserData {
	if class.view != nil {
		value = class.view.wrap(value)
	}
	return &lua.LUserData{Value: &object{class: class, value: value}, Env: class.registry.L.Env, Metatable: class.metatable}
}

// Method starts the declaration of a method. A metamethod's name, such as
// "__add", declares an operator.
func (t Type[T]) Method(name, doc string, clauses ...Clause) MethodDeclaration[T] {
	class := t.class
	f := class.registry.declare(name, doc, clauses)
	f.Path, f.class = class.Noun()+":"+name, class
	class.Methods = append(class.Methods, f)
	if symbol := f.Operator(); symbol != "" {
		f.label = symbol
		class.metatable.RawSetString(name, f.Value)
	} else {
		class.methods.RawSetString(name, f.Value)
	}
	return MethodDeclaration[T]{f}
}

// Operator is how a metamethod is written in Lua, or "" for any other function.
func (f *Func) Operator() string {
	if !strings.HasPrefix(f.Name, "__") {
		return ""
	}
	return map[string]string{"__add": "+", "__sub": "-", "__mul": "*", "__eq": "==", "__len": "#", "__tostring": "tostring"}[f.Name]
}

// MethodDeclaration is a method that lacks only its body.
type MethodDeclaration[T any] struct{ f *Func }

// Do gives the method its body.
func (d MethodDeclaration[T]) Do(body func(*Call, T) error) {
	d.f.body = func(c *Call) error {
		self, err := valueAs[T](d.f.class, c.self)
		if err != nil {
			return err
		}
		return body(c, self)
	}
}

// Change is Do for a method that changes its object, and so returns it.
func (d MethodDeclaration[T]) Change(body func(*Call, T) error) {
	d.f.Results = []Result{{Type: d.f.class.Identifier()}}
	d.Do(func(c *Call, self T) error {
		if err := body(c, self); err != nil {
			return err
		}
		return c.Return(c.L.Get(1))
	})
}

// CopyWith says how to copy a value into this type's Lua state from another, for
// use on another goroutine. The default is T's Clone method if it has one, and
// else to share the value, which must then be safe to read concurrently.
func (t Type[T]) CopyWith(duplicate func(*Call, T) (T, error)) {
	t.class.copy = func(c *Call, value any) (any, error) { return duplicate(c, value.(T)) }
}

// Adopt copies an object of any state into c's own. For a record it returns an
// empty one, whose fields are the caller's to copy.
func (c *Call) Adopt(v lua.LValue) (lua.LValue, error) {
	o := objectOf(v)
	class := c.Registry.byGoType[o.class.goType]
	value, err := class.copy(c, o.value)
	if err != nil {
		return nil, err
	}
	if v.Type() == lua.LTTable {
		return class.record(value, Table()), nil
	}
	return class.wrap(value), nil
}

// Preserve copies the Go value of one of the state's objects, and returns the
// way to give the object that value again, as often as wanted.
func (c *Call) Preserve(v lua.LValue) (restore func(*Call) error, err error) {
	o := objectOf(v)
	saved, err := o.class.copy(c, o.value)
	unchangedAt := o.uses
	return func(c *Call) error {
		if o.uses == unchangedAt {
			return nil
		}
		value, err := o.class.copy(c, saved)
		if err == nil {
			o.uses++
			o.value, unchangedAt = value, o.uses
		}
		return err
	}, err
}

// Caption is the line that stands for an object where there is no room to draw it.
func Caption(v lua.LValue) string {
	if captioned, ok := As[interface{ Caption() string }](v); ok {
		return captioned.Caption()
	}
	return ClassOf(v).Name
}

// SlowString says that T's String method may take long. So that Ctrl-C need not
// wait for it, tostring then awaits the String of a copy, which must be cheap.
func (t Type[T]) SlowString() {
	t.class.metatable.RawSetString("__tostring", t.class.registry.L.NewFunction(func(L *lua.LState) int {
		o := objectOf(L.Get(1))
		if o == nil || o.class != t.class {
			return objectString(L)
		}
		text, c := "", &Call{L: L, Registry: t.class.registry}
		value, err := t.class.copy(c, o.value)
		if err == nil {
			text, err = Await(c.Context(), value.(fmt.Stringer).String)
		}
		if err != nil {
			raise(L, "tostring", err)
		}
		L.Push(lua.LString(text))
		return 1
	}))
}

func objectString(L *lua.LState) int {
	v := L.Get(1)
	if stringer, ok := As[fmt.Stringer](v); ok {
		L.Push(lua.LString(stringer.String()))
	} else {
		L.Push(lua.LString(Caption(v)))
	}
	return 1
}

// MethodNames lists the methods that are called by name.
func (class *Class) MethodNames() []string {
	return slices.DeleteFunc(funcNames(class.Methods), func(name string) bool { return strings.HasPrefix(name, "__") })
}
