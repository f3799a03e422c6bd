package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// A shortcut does the usual case of a Go function without a call frame. A function has no field
// for it, so it is kept as the one upvalue, which Lua cannot reach.
type shortcut func(t *thread, args []lua.LValue) (first, second lua.LValue)

func (shortcut) String() string       { return "shortcut" }
func (shortcut) Type() lua.LValueType { return lua.LTUserData }

// nothing is the first result of a shortcut that applies, but whose function has no results.
type nothing struct{ *lua.LNilType }

// SetShortcut gives a Go function a cheaper way to do its usual case, which Lua may try first.
//
// quick gives the one or two results that fn would, where Go's nil stands for no result. Or it
// changes nothing and gives no first result, and then fn is called. It must not raise an error,
// call Lua, touch the stack or keep args. It may charge a Budget.
func SetShortcut(fn *lua.LFunction, quick func(args []lua.LValue) (first, second lua.LValue)) {
	withShortcut(fn, func(_ *thread, args []lua.LValue) (first, second lua.LValue) { return quick(args) })
}

func withShortcut(fn *lua.LFunction, quick shortcut) *lua.LFunction {
	fn.Upvalues = []*lua.Upvalue{{}}
	fn.Upvalues[0].SetValue(quick)
	return fn
}

func shortcutOf(fn *lua.LFunction) (quick shortcut) {
	if fn.IsG && len(fn.Upvalues) == 1 {
		quick, _ = fn.Upvalues[0].Value().(shortcut)
	}
	return quick
}

// quicken gives a function of a standard library its shortcut.
func quicken(library *lua.LTable, name string, quick shortcut) {
	withShortcut(library.RawGetString(name).(*lua.LFunction), quick)
}

// takeShortcut does the call that an instruction makes by way of a shortcut, and reports whether that applied.
func (t *thread) takeShortcut(frame *peek.Frame, quick shortcut, i compile.Instruction) bool {
	stack, base := t.Registry, frame.LocalBase+i.A()
	end := base + 1 + t.counted(i.B(), base+1)
	if i.B() != 0 {
		stack.Top = frameTop(frame) // for the handler of a shortage
	}
	first, second := quick(t, stack.Array[base+1:end])
	if first == nil {
		return false
	}
	values, count, wanted := stack.Array, 1, i.C()-1
	values[base] = first
	if _, none := first.(nothing); none {
		count = 0
	}
	if second != nil {
		values[base+1], count = second, 2
	}
	if wanted == lua.MultRet {
		wanted, stack.Top = count, base+count
	}
	for ; count < wanted; count++ {
		values[base+count] = lua.LNil
	}
	wipe(values, base+wanted, end)
	return true
}
