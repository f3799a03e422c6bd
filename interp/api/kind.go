package api

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
)

// Kind is what a parameter accepts, and how that becomes a T.
type Kind[T any] struct {
	Traits
	// Convert returns ErrKind for a value that is not what Want describes. Any
	// other error reaches the user as it is, so it names the value.
	Convert func(*Call, lua.LValue) (T, error)
}

// Traits is what errors, help and completion know of a kind.
type Traits struct {
	Want      string          // completes "must be ...": "a whole number"
	Type      string          // in LuaLS's notation: "integer"
	Choices   func() []string // the strings to complete, if any
	Closed    bool            // nothing but Choices is accepted
	IsPath    bool            // file names are completed
	AllowsNil bool            // a required parameter may be nil

	span *span // of a numeric kind
}

// ErrKind is what Convert returns for a value of the wrong kind.
var ErrKind = errors.New("wrong kind of value")

// NewKind makes a kind from what it wants, its LuaLS type and its conversion.
func NewKind[T any](want, luaType string, convert func(*Call, lua.LValue) (T, error)) Kind[T] {
	return Kind[T]{Traits{Want: want, Type: luaType}, convert}
}

// Suggesting returns the kind with strings for completion to offer.
func (k Kind[T]) Suggesting(choices func() []string) Kind[T] {
	k.Choices = choices
	return k
}

// Check converts a value that is not itself a parameter, such as an item of a
// list or a callback's result. Errors call it by name.
func (k Kind[T]) Check(c *Call, name string, v lua.LValue) (T, error) {
	converted, err := k.Convert(c, v)
	if errors.Is(err, ErrKind) {
		err = Mismatch(name, k.Want, v)
	}
	return converted, err
}

// maxExact bounds the range in which a Lua number holds every integer.
const maxExact = 1 << 53

// The common kinds. A string is never taken for a number, nor a number for a string.
var (
	Any      = Kind[lua.LValue]{Traits{Want: "a value", Type: "any", AllowsNil: true}, func(_ *Call, v lua.LValue) (lua.LValue, error) { return v, nil }}
	Bool     = NewKind("true or false", "boolean", toBool)
	Text     = NewKind("a string", "string", toText)
	Path     = Kind[string]{Traits{Want: "a file name", Type: "string", IsPath: true}, toPath}
	Function = NewKind("a function", "function", exactly[*lua.LFunction])
	AnyTable = NewKind("a table", "table", exactly[*lua.LTable])

	Integer  = wholeKind[int]("a whole number", -maxExact, maxExact)
	Count    = wholeKind[int]("a whole number, 0 or more", 0, maxExact)
	Positive = wholeKind[int]("a whole number, 1 or more", 1, maxExact)
	// Seed is the kind of the parameter that Call.Seed reads.
	Seed = wholeKind[uint64]("a whole number, 0 or more", 0, maxExact)

	Number   = numberKind("a finite number", -math.MaxFloat64, math.MaxFloat64)
	Fraction = numberKind("a number from 0 to 1", 0, 1)

	// XY is a point inside a table.
	XY = NewKind("a point such as {x = 1, y = 2}", "Point", toPoint)
)

func exactly[T lua.LValue](_ *Call, v lua.LValue) (T, error) {
	typed, ok := v.(T)
	if !ok {
		return typed, ErrKind
	}
	return typed, nil
}

func toBool(c *Call, v lua.LValue) (bool, error) {
	b, err := exactly[lua.LBool](c, v)
	return bool(b), err
}

func toText(c *Call, v lua.LValue) (string, error) {
	s, err := exactly[lua.LString](c, v)
	return string(s), err
}

func toPath(c *Call, v lua.LValue) (string, error) {
	const longest = 4096
	path, err := toText(c, v)
	if path == "" || len(path) > longest || strings.Contains(path, "\x00") {
		return "", ErrKind
	}
	return path, err
}

// IntegerIn is the kind of a whole number from low to high.
func IntegerIn(low, high int) Kind[int] {
	return wholeKind[int]("a whole number from "+strconv.Itoa(low)+" to "+strconv.Itoa(high), float64(low), float64(high))
}

func wholeKind[T int | uint64](want string, low, high float64) Kind[T] {
	kind := NewKind(want, "integer", func(_ *Call, v lua.LValue) (T, error) {
		number, ok := v.(lua.LNumber)
		n := float64(number)
		switch {
		case ok && high == maxExact && n > high && !math.IsInf(n, 1), ok && low == -maxExact && n < low && !math.IsInf(n, -1):
			return 0, fmt.Errorf("%s is too large: whole numbers are exact only up to 2^53", Describe(v))
		case !ok || n != math.Trunc(n) || n < low || n > high:
			return 0, ErrKind
		}
		return T(n), nil
	})
	kind.span = &span{low, high, true}
	return kind
}

// NumberIn is the kind of a number from low to high.
func NumberIn(low, high float64) Kind[float64] {
	return numberKind("a number from "+lua51.FormatNumber(low)+" to "+lua51.FormatNumber(high), low, high)
}

func numberKind(want string, low, high float64) Kind[float64] {
	accepted := &span{low: low, high: high}
	kind := NewKind(want, "number", func(_ *Call, v lua.LValue) (float64, error) {
		if !accepted.holds(v) {
			return 0, ErrKind
		}
		return float64(v.(lua.LNumber)), nil
	})
	kind.span = accepted
	return kind
}

// Point is a cell's position.
type Point struct{ X, Y int }

func toPoint(c *Call, v lua.LValue) (Point, error) {
	table, ok := v.(*lua.LTable)
	if !ok {
		return Point{}, ErrKind
	}
	x, y := table.RawGetString("x"), table.RawGetString("y")
	if x == lua.LNil && y == lua.LNil && lua51.Length(table) == 2 {
		x, y = lua51.Item(table, 1), lua51.Item(table, 2)
	}
	if x == lua.LNil || y == lua.LNil {
		return Point{}, ErrKind
	}
	var p Point
	var err error
	if p.X, err = Integer.Check(c, "a point's x", x); err == nil {
		p.Y, err = Integer.Check(c, "a point's y", y)
	}
	return p, err
}

// Choice is the kind of a string that names one of several things, matched as
// Fold has it. It converts to the name as listed. The noun is for errors:
// "unknown border 'x'".
func Choice(noun string, names ...string) Kind[string] {
	values := make([]Named[string], len(names))
	for i, name := range names {
		values[i] = Named[string]{name, name}
	}
	return Enum(noun, values...)
}

// Named is a name for a value of an Enum.
type Named[T any] struct {
	Name  string
	Value T
}

// Enum is Choice, converting to a value. Several names may share one.
func Enum[T any](noun string, values ...Named[T]) Kind[T] {
	names := func() []string {
		list := make([]string, len(values))
		for i, v := range values {
			list[i] = v.Name
		}
		return list
	}
	traits := Traits{Want: "the name of " + withArticle(noun), Type: "string", Choices: names, Closed: true}
	return Kind[T]{traits, func(c *Call, v lua.LValue) (value T, err error) {
		text, err := toText(c, v)
		if err != nil {
			return value, err
		}
		i := slices.IndexFunc(values, func(n Named[T]) bool { return n.Name == text })
		if i < 0 {
			folded := Fold(text)
			i = slices.IndexFunc(values, func(n Named[T]) bool { return Fold(n.Name) == folded })
		}
		if i < 0 {
			return value, Unknown(noun, text, names())
		}
		return values[i].Value, nil
	}}
}

// ListOf is the kind of a Lua array whose items are all of one kind.
func ListOf[T any](item Kind[T]) Kind[[]T] {
	traits := item.Traits
	traits.span = nil
	traits.Want, traits.Type, traits.Closed, traits.AllowsNil = "a list, each item "+item.Want, "("+item.Type+")[]", false, false
	return Kind[[]T]{traits, func(c *Call, v lua.LValue) ([]T, error) {
		table, ok := v.(*lua.LTable)
		if !ok || !IsList(table) {
			return nil, ErrKind
		}
		items := make([]T, lua51.Length(table))
		for i := range items {
			err := c.Poll()
			if err != nil {
				return nil, err
			}
			if items[i], err = item.Check(c, "item "+strconv.Itoa(i+1), lua51.Item(table, i+1)); err != nil {
				return nil, err
			}
		}
		return items, nil
	}}
}

// Fields checks a nested table of options, such as sprt = {elo0=, elo1=},
// against Option clauses, and converts it with a function that reads them.
func Fields[T any](name, luaType string, read func(*Call) (T, error), options ...Clause) Kind[T] {
	return NewKind("a table", luaType, func(c *Call, v lua.LValue) (value T, err error) {
		if v.Type() != lua.LTTable {
			return value, ErrKind
		}
		f := &Func{Path: name}
		Group(options).apply(f)
		inner := &Call{L: c.L, Registry: c.Registry, f: f, args: make([]argument, len(f.Params))}
		if err = inner.bindOptions(v); err == nil {
			err = inner.bindDefaults()
		}
		if err == nil {
			value, err = read(inner)
		}
		if err != nil {
			err = fmt.Errorf("in %s, %w", name, err)
		}
		return value, err
	})
}
