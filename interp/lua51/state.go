package lua51

import (
	"context"
	"io"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/pattern"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Limits, each of which raises an error that Lua can catch.
const (
	maxCallDepth = 20000   // in one coroutine
	maxValues    = 1 << 21 // on one coroutine's stack
	maxResults   = 1 << 20 // from unpack and string.byte
	maxString    = 1 << 28 // bytes
	maxScript    = 1 << 25 // bytes
)

// compilerBytes is the most memory that compiling takes for each byte of source.
const compilerBytes = 50

// Random is the generator behind math.random and math.randomseed.
type Random interface {
	Seed(seed uint64)
	Float64() float64
	Uint64N(n uint64) uint64
}

// Options says what a state is connected to. A nil stream is empty, or discards what it is given.
type Options struct {
	// Stdin is never read further than Lua asks. These methods are used if it has them:
	// ReadContext(context.Context, []byte) (int, error), so that a read can be interrupted;
	// those of io.ByteScanner, to give back the byte that ended a number;
	// Buffered() int, to tell whether a read may have to wait.
	Stdin io.Reader

	// If Stdout has a method Flush() error, it is called by io.flush, and before waiting
	// for Stdin, writing to Stderr or starting a process.
	Stdout, Stderr io.Writer

	// Random may be nil only if math.random is never called.
	Random Random

	// Sandbox leaves out io, os, debug, package, require, module, dofile and loadfile. Its breakpoint does nothing.
	Sandbox bool
}

// state is what the threads of one Lua state share.
type state struct {
	methodCache methodCache

	options Options
	main    *thread

	ctx       context.Context // of the innermost Call
	budget    *Budget         // never nil, so that every instruction can count down
	unlimited Budget
	halt      error // the exit or interruption that is unwinding the stack

	prefers54      bool           // see PreferLua54
	stockLoop      bool           // gopher-lua's main loop runs, as an oracle for ours
	next, nextItem *lua.LFunction // the generators of pairs and ipairs

	claim     func(bytes int64) // never nil
	patterns  map[patternKey]*pattern.Pattern
	scriptDir string
	streams   streams
}

// thread is the main thread or a coroutine. It is the receiver of every built-in function.
type thread struct {
	*lua.LState
	peek.Stack
	shared    *state
	untilTick int64
	coroutine
}

// builtin is a function of the standard libraries. It pushes its results and gives their number.
type builtin func(*thread) int

type library []struct {
	name string
	run  builtin
}

func threadOf(L *lua.LState) *thread { return L.Context().(ticker).thread } //nolint:forbidigo // it is the ticker

func newThread(shared *state, callDepth int) *thread {
	L := lua.NewState(lua.Options{
		SkipOpenLibs:        true,
		CallStackSize:       callDepth,
		MinimizeStackMemory: true,
		RegistrySize:        128,
		RegistryMaxSize:     maxValues,
	})
	t := &thread{LState: L, Stack: peek.StackOf(L), shared: shared}
	L.Panic = func(L *lua.LState) { panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: L.Get(-1)}) }
	L.SetContext(ticker{t}) //nolint:forbidigo // for threadOf
	if !shared.stockLoop {
		t.SetMainLoop(mainLoop)
	}
	t.KeepUpvalues()
	return t
}

// New makes a state with the standard libraries.
func New(options Options) *lua.LState {
	if options.Stdin == nil {
		options.Stdin = strings.NewReader("")
	}
	if options.Stdout == nil {
		options.Stdout = io.Discard
	}
	if options.Stderr == nil {
		options.Stderr = io.Discard
	}
	shared := &state{options: options, ctx: context.Background(), unlimited: Budget{left: math.MaxInt64}}
	shared.budget, shared.claim = &shared.unlimited, func(int64) {}
	shared.streams.stdout = &file{writer: standardOutput{shared}}
	t := newThread(shared, maxCallDepth)
	shared.main, t.G.MainThread, t.G.CurrentThread = t, t.LState, t.LState
	t.status = running

	t.openBase()
	t.openCoroutine()
	t.openString()
	t.openTable()
	t.openMath()
	t.openLua54()
	if !options.Sandbox {
		t.openIO()
		t.openOS()
		t.openDebug()
		t.openPackage()
	} else {
		t.install(t.G.Global, library{{"breakpoint", func(*thread) int { return 0 }}})
	}
	return t.LState
}

// Close flushes and closes the files that Lua left open, and reports on Stderr any that could not be written.
func Close(L *lua.LState) { threadOf(L).shared.closeFiles() }

func (t *thread) function(run builtin) *lua.LFunction {
	return t.NewFunction(func(L *lua.LState) int { return run(threadOf(L)) })
}

func (t *thread) install(table *lua.LTable, functions library) *lua.LTable {
	for _, f := range functions {
		table.RawSetString(f.name, t.function(f.run))
	}
	return table
}

// open makes a library and stores it in a global.
func (t *thread) open(name string, functions library) *lua.LTable {
	table := t.install(t.CreateTable(0, len(functions)), functions)
	t.G.Global.RawSetString(name, table)
	return table
}
