// Package stack describes Lua's calls to the debugger.
package stack

import lua "github.com/yuin/gopher-lua"

// MostFrames is how many calls are within reach, which bounds what an error in a deep recursion costs.
const MostFrames = 200

// Frame is a call of a Lua function.
type Frame struct {
	Function  *lua.LFunction
	Title     string // "function 'solve'", or "main chunk"
	Line      int
	Variables []Variable   // its upvalues, then its locals; of two with one name, the later hides the earlier
	Varargs   []lua.LValue // what ... gives
	Globals   *lua.LTable  // of the state that made the call
}

// Variable is a local variable or an upvalue.
type Variable struct {
	Name string
	Line int // where a local comes into scope, or 0 for an upvalue
	Get  func() lua.LValue
	Set  func(lua.LValue)
}

// Detach gives each variable a copy of its value, so that it can be used after its call has ended.
func Detach(frames []Frame) {
	for _, frame := range frames {
		for i := range frame.Variables {
			variable := &frame.Variables[i]
			value := variable.Get()
			variable.Get = func() lua.LValue { return value }
			variable.Set = func(v lua.LValue) { value = v }
		}
	}
}

// Failed is the calls that a state's latest error ended, innermost first.
type Failed []Frame
