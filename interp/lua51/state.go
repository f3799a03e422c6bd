// Package lua51 makes gopher-lua behave as Lua 5.1.
package lua51

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

// Random is the generator behind math.random and math.randomseed.
type Random interface {
	Seed(seed uint64)
	Float64() float64
	Uint64N(n uint64) uint64
}

// Options says what a state is connected to.
type Options struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Random         Random
	Sandbox        bool
}

// Error is a Lua error that nothing caught.
type Error struct {
	Value     lua.LValue
	Message   string
	Traceback string
}

func (e *Error) Error() string { return e.Message }

// Exit is the error with which os.exit ends a Call.
type Exit struct{ Code int }

func (e *Exit) Error() string { return fmt.Sprintf("exit with code %d", e.Code) }

// New makes a state with the standard libraries.
func New(o Options) *lua.LState {
	L := lua.NewState()
	L.Register("print", func(L *lua.LState) int {
		parts := make([]string, L.GetTop())
		for i := range parts {
			parts[i] = ToString(L, L.Get(i+1))
		}
		if o.Stdout != nil {
			fmt.Fprintln(o.Stdout, strings.Join(parts, "\t"))
		}
		return 0
	})
	L.SetField(L.GetGlobal("os"), "exit", L.NewFunction(func(L *lua.LState) int {
		Raise(L, &Exit{L.OptInt(1, 0)})
		return 0
	}))
	return L
}

// Close releases a state.
func Close(L *lua.LState) { L.Close() }

// Compile compiles a chunk.
func Compile(source []byte, chunkName string) (*lua.FunctionProto, error) {
	if bytes.HasPrefix(source, []byte("#")) {
		source = append([]byte("--"), source...)
	}
	chunk, err := parse.Parse(bytes.NewReader(source), chunkName)
	if err != nil {
		return nil, err
	}
	return lua.Compile(chunk, chunkName)
}

// CompileInteractive compiles a line typed at a prompt.
func CompileInteractive(source []byte, chunkName string) (*lua.FunctionProto, error) {
	return Compile(source, chunkName)
}

// Incomplete reports whether a chunk failed to compile because it ended too early.
func Incomplete(err error) bool {
	var e *parse.Error
	return errors.As(err, &e) && e.Pos.Line == parse.EOF
}

// LoadFile compiles a file.
func LoadFile(L *lua.LState, path string) (*lua.LFunction, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	proto, err := Compile(source, path)
	if err != nil {
		return nil, err
	}
	return L.NewFunctionFromProto(proto), nil
}

// SetScriptDir makes require look in dir first.
func SetScriptDir(L *lua.LState, dir string) {
	p := L.GetGlobal("package")
	L.SetField(p, "path", lua.LString(dir+"/?.lua;"+L.GetField(p, "path").String()))
}

// Call runs fn in protected mode.
func Call(ctx context.Context, L *lua.LState, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	if outer := L.Context(); outer != nil {
		defer L.SetContext(outer)
	} else {
		defer L.RemoveContext()
	}
	L.SetContext(ctx)
	top := L.GetTop()
	defer L.SetTop(top)
	var e *lua.ApiError
	if errors.As(L.CallByParam(lua.P{Fn: fn, NRet: lua.MultRet, Protect: true}, args...), &e) {
		if e.Cause != nil {
			return nil, e.Cause
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		return nil, &Error{e.Object, e.Object.String(), e.StackTrace}
	}
	results := make([]lua.LValue, L.GetTop()-top)
	for i := range results {
		results[i] = L.Get(top + 1 + i)
	}
	return results, nil
}

// Raise raises err from a Go function that Lua called. It does not return.
func Raise(L *lua.LState, err error) {
	var exit *Exit
	var e *Error
	if errors.As(err, &exit) || errors.As(err, &e) {
		panic(&lua.ApiError{Object: lua.LString(err.Error()), Cause: err})
	}
	L.RaiseError("%s", err.Error())
}

// Context gives the context of the running Call.
func Context(L *lua.LState) context.Context {
	if ctx := L.Context(); ctx != nil {
		return ctx
	}
	return context.Background()
}

// ErrBudget is the cause when a Budget runs out.
var ErrBudget = errors.New("instruction budget exhausted")

// Budget is a context that ends after a number of instructions.
type Budget struct {
	context.Context
	left int64
}

// WithBudget makes a Budget.
func WithBudget(ctx context.Context, instructions int64) *Budget { return &Budget{ctx, instructions} }

// Left gives the instructions that remain.
func (b *Budget) Left() int64 { return max(b.left, 0) }

// Reset grants n instructions afresh.
func (b *Budget) Reset(n int64) { b.left = n }

// Charge spends n instructions.
func (b *Budget) Charge(n int64) error {
	if b.left -= n; b.left < 0 {
		return ErrBudget
	}
	return nil
}

// FormatNumber writes a number as Lua 5.1 does.
func FormatNumber(x float64) string { return strconv.FormatFloat(x, 'g', 14, 64) }

// ToString is Lua's tostring.
func ToString(L *lua.LState, v lua.LValue) string { return L.ToStringMeta(v).String() }

// Length is Lua's # for a table.
func Length(t *lua.LTable) int { return t.Len() }

// Complete computes the lazy fields of a table.
func Complete(L *lua.LState, t *lua.LTable) {
	if fn, ok := L.GetMetaField(t, "__complete").(*lua.LFunction); ok {
		L.Push(fn)
		L.Push(t)
		L.Call(1, 0)
	}
}
