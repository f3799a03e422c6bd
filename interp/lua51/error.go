package lua51

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/internal/stack"
	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Error is a Lua error that no Lua code caught.
type Error struct {
	Value     lua.LValue // what was raised
	Message   string     // the value as text: "Chunk:Line: Function: Cause", less the parts that it lacks
	Traceback string     // the Lua functions that were running, a line each under a heading; empty if there were none

	Chunk    string // the file or entry that the message blames, or ""
	Line     int    // in Chunk
	Function string // the declared function that raised it, such as "life.new", or ""
	Cause    string // what went wrong
	Global   string // the global variable that was used but not set, if that is the cause

	Frames []stack.Frame // the innermost calls that it ended, with copies of their variables; none if memory ran out

	short   bool      // of memory
	escaped []*thread // the coroutines that it has ended on its way out, innermost first
}

func (e *Error) Error() string { return e.Message }

// AsError gives the fields of any error: one that Lua raised, one from the compiler,
// or one from Go, which has only a cause. So has an error that a wrapper has added to.
func AsError(err error) *Error {
	var (
		failure *Error
		mistake *compile.Error
	)
	message := err.Error()
	if errors.As(err, &failure) && failure.Message == message {
		return failure
	}
	if errors.As(err, &mistake) && mistake.Error() == message {
		return &Error{Value: lua.LString(message), Message: message, Chunk: mistake.Name, Line: mistake.Line, Cause: mistake.Cause}
	}
	return &Error{Value: lua.LString(message), Message: message, Cause: message}
}

// at blames the line that frame is running, if it is a Lua function's, and puts the message together.
func (e *Error) at(frame *peek.Frame) *Error {
	e.Chunk, e.Line, e.Message = "", 0, e.Cause
	if e.Function != "" {
		e.Message = e.Function + ": " + e.Cause
	}
	if frame != nil && !frame.Fn.IsG {
		e.Chunk, e.Line = frame.Fn.Proto.SourceName, currentLine(frame)
		e.Message = fmt.Sprintf("%s:%d: %s", e.Chunk, e.Line, e.Message)
	}
	e.Value = lua.LString(e.Message)
	return e
}

func errorAt(frame *peek.Frame, cause string) *Error { return (&Error{Cause: cause}).at(frame) }
