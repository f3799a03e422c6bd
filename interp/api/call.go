package api

import (
	"context"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/internal/notice"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// Call is one call of a declared function. It is reused once the body returns,
// so nothing may keep it.
type Call struct {
	// L is the running thread: the registry's state, or a coroutine of it.
	L *lua.LState
	// Registry gives the terminal and the shell's generator.
	Registry *Registry

	f        *Func
	args     []argument // one for each of f.Params
	self     any
	results  int
	progress *term.Progress
}

// argument is a parameter's value as it came (nil if it did not), and as its kind converted it.
type argument struct {
	raw       lua.LValue
	converted any     // inPlace for a number, which would cost an allocation here
	whole     int     // that number, for a kind of int
	number    float64 // or of float64
}

// inPlace says which field of an argument holds its value.
type inPlace uint8

const (
	inWhole inPlace = iota
	inNumber
)

func (a *argument) value() any {
	switch a.converted {
	case inWhole:
		return a.whole
	case inNumber:
		return a.number
	}
	return a.converted
}

func (f *Func) invoke(L *lua.LState) int {
	r := f.registry
	var c *Call
	if last := len(r.idle) - 1; last >= 0 {
		c, r.idle = r.idle[last], r.idle[:last]
	} else {
		c = new(Call)
	}
	c.L, c.Registry, c.f, c.results = L, r, f, 0
	c.args = slices.Grow(c.args[:0], len(f.Params))[:len(f.Params)]
	defer c.release()
	lua51.Claim(L, 0) // a few calls can take more than many instructions
	err := c.bind()
	if err == nil {
		err = f.body(c)
	}
	if err != nil {
		raise(L, f.label, err)
	}
	return c.results
}

// release lets go of the arguments, which may be large worlds.
func (c *Call) release() {
	if c.progress != nil {
		c.progress.End()
		c.progress = nil
	}
	for i := range c.args {
		c.args[i].raw, c.args[i].converted = nil, nil
	}
	c.self = nil
	c.Registry.idle = append(c.Registry.idle, c)
}

// Run calls Go code as if it were the body of a declared function without
// parameters, so that it can be interrupted and cannot panic.
func (r *Registry) Run(ctx context.Context, body func(*Call) error) error {
	f := r.declare("", "", nil)
	f.body = body
	_, err := lua51.Call(ctx, r.L, f.Value)
	return err
}

// BareCall returns a call without parameters, for a Go function that is not declared because
// its interface is another program's. It reads and saves files as the named library does.
func (r *Registry) BareCall(L *lua.LState, library string) *Call {
	return &Call{L: L, Registry: r, f: &Func{Path: library, registry: r}}
}

func (c *Call) argument(name string) *argument {
	for i := range c.f.Params {
		if c.f.Params[i].Name == name {
			return &c.args[i]
		}
	}
	panic(fmt.Sprintf("%s declares no parameter %q", c.f.Path, name))
}

// Get returns a parameter as its kind converted it: the default if it was left
// out, or the zero value if it has none.
func Get[T any](c *Call, name string) T {
	if v := c.argument(name).value(); v != nil {
		return v.(T)
	}
	var zero T
	return zero
}

// Has reports whether the caller gave the parameter.
func (c *Call) Has(name string) bool { return c.argument(name).raw != nil }

// Value returns a parameter as the caller gave it, or Lua's nil.
func (c *Call) Value(name string) lua.LValue {
	if raw := c.argument(name).raw; raw != nil {
		return raw
	}
	return lua.LNil
}

// Int is Get for the kinds of whole number.
func (c *Call) Int(name string) int {
	if a := c.argument(name); a.converted == inWhole {
		return a.whole
	}
	return Get[int](c, name)
}

// Float is Get for the kinds of number.
func (c *Call) Float(name string) float64 {
	if a := c.argument(name); a.converted == inNumber {
		return a.number
	}
	return Get[float64](c, name)
}

// String is Get for the kinds of text.
func (c *Call) String(name string) string { return Get[string](c, name) }

// Bool is Get for Bool.
func (c *Call) Bool(name string) bool { return Get[bool](c, name) }

// Seed returns the parameter "seed", or else draws one from the shell's generator.
func (c *Call) Seed() uint64 {
	if c.Has("seed") {
		return Get[uint64](c, "seed")
	}
	return c.Registry.Random.Uint64N(maxExact)
}

// Return adds to the call's results. Its error is always nil, so that a body
// can end with "return c.Return(v)".
func (c *Call) Return(values ...lua.LValue) error {
	for _, v := range values {
		// A result of the type "any" is the user's own data, such as decoded JSON.
		if table, ok := v.(*lua.LTable); ok && table.Metatable == lua.LNil && c.Registry.Results != nil &&
			len(c.f.Results) > 0 && c.f.Results[0].Type != Any.Type {
			table.Metatable = c.Registry.Results
		}
		c.L.Push(v)
	}
	c.results += len(values)
	return nil
}

// Context ends when the user interrupts.
func (c *Call) Context() context.Context { return lua51.Context(c.L) }

// Poll is for loops that make Lua values. It returns the context's error, and
// raises one if memory is running out.
func (c *Call) Poll() error {
	lua51.Claim(c.L, 0)
	return c.Context().Err()
}

// Invoke calls a Lua function.
func (c *Call) Invoke(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	return lua51.Call(c.Context(), c.L, fn, args...)
}

// Progress shows the progress of slow work until the call ends; see
// term.Terminal.Progress. It is cheap enough for calls that are usually quick.
func (c *Call) Progress(label string, total float64) *term.Progress {
	if c.progress.End(); c.Registry.Terminal != nil {
		c.progress = c.Registry.Terminal.Progress(label, total)
	}
	return c.progress
}

// Warnf tells the user of something that is not an error, on standard error.
func (c *Call) Warnf(format string, args ...any) {
	if t := c.Registry.Terminal; t != nil {
		notice.Warn(t, fmt.Sprintf(format, args...))
	}
}
