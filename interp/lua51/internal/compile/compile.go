// Package compile turns Lua source into prototypes for gopher-lua's virtual machine. The language
// is Lua 5.1, with the syntax of 5.4 that 5.1 refuses. A bot's budget counts instructions, so the
// code emitted for a program must never change.
//
// gopher-lua's own compiler gets ordinary programs wrong (a, b = b, a leaves both equal to b)
// and its parser says little about mistakes, so neither is used. The parser here builds a tree
// in which each name is already resolved, and so the generator knows, before it emits a block,
// which of its variables closures capture. The machine's instructions are those of Lua 5.1, and
// a few more for the operators of 5.4.
// The few that it runs differently from 5.1 are replaced by calls to the functions in Runtime,
// which are constants of the prototype and so out of reach of setfenv.
package compile

import (
	"context"
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxNesting   = 200
	maxChain     = 10000
	maxLocals    = 200
	maxUpvalues  = 255
	maxRegisters = 250

	tooComplex = "function or expression too complex"
)

// Runtime holds the Go functions that compiled code calls in place of instructions.
type Runtime struct {
	Concat *lua.LFunction // (a, b, ...) gives a .. b .. ...
	Length *lua.LFunction // (a) gives #a
	Modulo *lua.LFunction // (a, b) gives a % b
	Spread *lua.LFunction // (t, n, ...) stores its last arguments in t after index n, and gives t

	FloorDivide *lua.LFunction // (a, b) gives a // b; if it is nil, an instruction does
}

// Options says how to compile a chunk.
type Options struct {
	Name        string // as shown in messages
	Interactive bool   // top-level locals become globals
	Lua54       bool   // strings have the escapes \x, \u and \z
	Runtime     Runtime
	Claim       func(bytes int64) // is told of memory that is about to be taken, and may panic
}

// Error is a mistake in the source.
type Error struct {
	Name       string
	Line       int
	Cause      string
	Incomplete bool // more text could mend it
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Cause) }

func failAt(line int, cause string) { panic(&Error{Line: line, Cause: cause}) }

func overLimit(f *function, limit int, what string) string {
	if f.line == 0 {
		return fmt.Sprintf("main function has more than %d %s", limit, what)
	}
	return fmt.Sprintf("function at line %d has more than %d %s", f.line, limit, what)
}

// job is one compilation.
type job struct {
	Options
	ctx   context.Context
	steps int
}

type interrupted struct{}

// step counts a token or an instruction, and now and then looks at the context and the memory.
func (j *job) step() {
	j.steps++
	if j.steps%1024 != 0 {
		return
	}
	if j.ctx.Err() != nil {
		panic(interrupted{})
	}
	j.Claim(0)
}

// Chunk compiles source. The prototype is never changed afterwards, so states may share it.
func Chunk(ctx context.Context, source string, options Options) (proto *lua.FunctionProto, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			failure.Name = options.Name
			err = failure
		case interrupted:
			err = ctx.Err()
		default:
			panic(failure)
		}
	}()
	j := &job{Options: options, ctx: ctx}
	p := parser{job: j, lexer: lexer{source: source, line: 1, escapes54: options.Lua54}, divisionLine: -1}
	return generate(p.chunk(), j).proto, nil
}
