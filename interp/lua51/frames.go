package lua51

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/internal/stack"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Frames lists the innermost calls of Lua functions that are in progress, in L and in the coroutines
// that wait for it. Their variables are the calls' own, until the running Go function returns.
func Frames(L *lua.LState) []stack.Frame {
	var threads []*thread
	for ; L != nil; L = L.Parent {
		threads = append(threads, threadOf(L))
	}
	return framesOf(threads)
}

// noteCalls records the failed calls, which are still on the stacks of t and of the coroutines that e has ended.
func (e *Error) noteCalls(t *thread) {
	threads := append(slices.Clip(e.escaped), t)
	e.Traceback, e.escaped = traceback(0, threads...), nil
	if !e.short { // the copies would keep the memory from being freed
		e.Frames = framesOf(threads)
		stack.Detach(e.Frames)
	}
}

func framesOf(threads []*thread) (frames []stack.Frame) {
	for _, t := range threads {
		for frame := t.Frame(); frame != nil && len(frames) < stack.MostFrames; frame = frame.Parent {
			if !frame.Fn.IsG {
				frames = append(frames, stack.Frame{Function: frame.Fn, Title: functionTitle(frame), Line: currentLine(frame),
					Variables: t.variablesOf(frame), Varargs: t.varargsOf(frame), Globals: t.G.Global})
			}
		}
	}
	return frames
}

func (t *thread) variablesOf(frame *peek.Frame) (variables []stack.Variable) {
	proto, pc := frame.Fn.Proto, frame.Pc-1
	for i, upvalue := range frame.Fn.Upvalues {
		variables = append(variables, stack.Variable{Name: proto.DbgUpvalues[i], Get: upvalue.Value, Set: upvalue.SetValue})
	}
	next := frame.LocalBase
	for _, local := range proto.DbgLocals {
		if pc < local.StartPc || pc >= local.EndPc {
			continue
		}
		place := next
		next++
		// The compiler's own variables have names in brackets. A call that overflowed the stack may lack its registers.
		if strings.HasPrefix(local.Name, "(") || place >= len(t.Values()) {
			continue
		}
		variables = append(variables, stack.Variable{
			Name: local.Name,
			Line: proto.DbgSourcePositions[max(local.StartPc-1, 0)],
			Get:  func() lua.LValue { return orNil(t.Values()[place]) },
			Set:  func(v lua.LValue) { t.Values()[place] = v },
		})
	}
	return variables
}

// orNil mends a register that the machine has cleared.
func orNil(v lua.LValue) lua.LValue {
	if v == nil {
		return lua.LNil
	}
	return v
}

// varargsOf finds a call's extra arguments, which lie between its function and its registers.
func (t *thread) varargsOf(frame *peek.Frame) []lua.LValue {
	first := frame.Base + 1 + int(frame.Fn.Proto.NumParameters)
	if frame.Fn.Proto.IsVarArg == 0 || first >= frame.LocalBase || frame.LocalBase > len(t.Values()) {
		return nil
	}
	return slices.Clone(t.Values()[first:frame.LocalBase])
}
