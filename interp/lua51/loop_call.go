package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Calls and returns clear the registers that they give up, or a dead string would stay alive.

// wipe clears a few values, for which it is quicker than clear.
func wipe(values []lua.LValue, from, to int) {
	for ; from < to; from++ {
		values[from] = nil
	}
}

// settle moves count values down from one place to another, cut or padded with nil to wanted.
// It clears what lies between them and end.
func settle(values []lua.LValue, to, from, count, wanted, end int) {
	for n := range wanted {
		value := lua.LNil
		if n < count {
			value = values[from+n]
		}
		values[to+n] = value
	}
	wipe(values, to+wanted, end)
}

// counted decodes the size of a list of values that starts at first: the size plus 1, or 0 for all up to the top.
func (t *thread) counted(field, first int) int {
	if field == 0 {
		return t.Registry.Top - first
	}
	return field - 1
}

// enter starts a call of the Lua function that lies at base, from a frame whose registers
// stop at end. It gives nil, and does nothing, if that takes gopher-lua's handler.
func (t *thread) enter(fn *lua.LFunction, base, args, results, end int) *peek.Frame {
	values, proto := t.Registry.Array, fn.Proto
	top := base + 1 + int(proto.NumUsedRegisters)
	if proto.IsVarArg != 0 || top > len(values) {
		return nil
	}
	frame := t.FreeFrame()
	if frame != nil {
		t.PushFrame(frame, fn, base, args, results)
		for n := args; n < int(proto.NumParameters); n++ {
			values[base+1+n] = lua.LNil
		}
		wipe(values, top, max(end, base+1+args))
	}
	return frame
}

func (t *thread) closeFrame(frame *peek.Frame) {
	if frame.Fn.Proto.FunctionPrototypes != nil {
		t.CloseUpvalues(frame.LocalBase)
	}
}

// replace is enter for a tail call, and reports whether it could.
func (t *thread) replace(frame *peek.Frame, i compile.Instruction) bool {
	values, base := t.Registry.Array, frame.LocalBase+i.A()
	fn, ok := values[base].(*lua.LFunction)
	if !ok || fn.IsG {
		return false
	}
	proto, args := fn.Proto, t.counted(i.B(), base+1)
	if proto.IsVarArg != 0 || frame.Base+1+int(proto.NumUsedRegisters) > len(values) {
		return false
	}
	t.closeFrame(frame)
	settle(values, frame.Base, base, 1+args, 1+int(proto.NumParameters), max(frameTop(frame), base+1+args))
	frame.Fn, frame.Pc, frame.LocalBase, frame.NArgs = fn, 0, frame.Base+1, args
	frame.TailCall++
	return true
}

// leave ends the innermost call, whose results start at first. The caller must have room for them.
func (t *thread) leave(frame *peek.Frame, first, count, end int) {
	wanted := frame.NRet
	if wanted == lua.MultRet {
		wanted = count
	}
	settle(t.Registry.Array, frame.ReturnBase, first, count, wanted, end)
	t.Registry.Top = frame.ReturnBase + wanted
	t.PopFrame()
}

// giveBack does a return instruction, and reports whether it could.
func (t *thread) giveBack(frame *peek.Frame, i compile.Instruction) bool {
	if frame.ReturnBase+frame.NRet > len(t.Registry.Array) {
		return false
	}
	first := frame.LocalBase + i.A()
	count := t.counted(i.B(), first)
	t.closeFrame(frame)
	t.leave(frame, first, count, max(frameTop(frame), first+count))
	return true
}

// enterGo starts the call that an instruction makes, if it is of a Go function and there is room.
func (t *thread) enterGo(frame *peek.Frame, i compile.Instruction) *peek.Frame {
	stack, base := t.Registry, frame.LocalBase+i.A()
	fn, ok := stack.Array[base].(*lua.LFunction)
	if !ok || !fn.IsG {
		return nil
	}
	args := t.counted(i.B(), base+1)
	callee := t.FreeFrame()
	if callee != nil {
		t.PushFrame(callee, fn, base, args, i.C()-1)
		stack.Top = base + 1 + args
		wipe(stack.Array, stack.Top, frameTop(frame))
	}
	return callee
}

// finishGo ends the call of a Go function that has given so many results, and reports whether it yielded instead.
func (t *thread) finishGo(frame *peek.Frame, results int) bool {
	if results < 0 {
		t.Suspend()
		return true
	}
	top := t.Registry.Top
	if frame.ReturnBase+frame.NRet > len(t.Registry.Array) {
		t.SetTop(frame.NRet) // grows the stack
	}
	t.leave(frame, top-results, results, t.Registry.Top)
	return false
}

// tailCallGo runs callee in place of its caller, which stays on the stack until then for errors to name.
func (t *thread) tailCallGo(caller, callee *peek.Frame) bool {
	t.closeFrame(caller)
	callee.ReturnBase, callee.NRet = caller.ReturnBase, caller.NRet
	results := callee.Fn.GFunction(t.LState)
	caller.LocalBase = callee.LocalBase
	t.PopFrame()
	return t.finishGo(caller, results)
}
