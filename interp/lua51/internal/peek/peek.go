// Package peek reaches the few private fields of gopher-lua that cannot be done without.
//
// gopher-lua's public interface cannot catch an error without detaching the upvalues of
// functions that are still running, cannot tell which instruction failed or how many values
// a yield expects, and cannot finish a prototype that was compiled elsewhere. The types here
// repeat the layout of its structures. This is the only use of unsafe in the interpreter, and
// TestLayouts compares every field with the original, so an upgrade that moves one fails there.
package peek

import (
	"context"
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Frame is one call in progress.
type Frame struct {
	Idx        int // how many frames lie below
	Fn         *lua.LFunction
	Parent     *Frame
	Pc         int // the instruction after the one being run
	Base       int
	LocalBase  int // where register 0, or argument 1, is on the value stack
	ReturnBase int
	NArgs      int
	NRet       int // results that the caller expects, or lua.MultRet
	TailCall   int // how many calls this one has replaced
}

type state struct {
	G            *lua.Global
	Parent       *lua.LState
	Env          *lua.LTable
	Panic        func(*lua.LState)
	Dead         bool
	Options      lua.Options
	stop         int32
	reg          *registry
	stack        any
	alloc        unsafe.Pointer
	currentFrame *Frame
	wrapped      bool
	uvcache      *upvalue
	hasErrorFunc bool
	mainLoop     func(*lua.LState, *Frame)
	ctx          context.Context
	ctxCancelFn  context.CancelFunc
}

// registry and upvalue repeat only the leading fields of their originals.
type registry struct {
	array  []lua.LValue
	top    int
	growBy int
}

type upvalue struct {
	next  *upvalue
	reg   *registry
	index int
}

type table struct {
	Metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue
	k2i       map[lua.LValue]int
}

// Array gives the slice that holds a table's keys from 1 up. Holes in it are lua.LNil.
func Array(t *lua.LTable) *[]lua.LValue { return &(*table)(unsafe.Pointer(t)).array }

// Keys lists, in order of arrival, every key outside the array that a table has ever had, with the place of each in that list.
func Keys(t *lua.LTable) (keys []lua.LValue, places map[lua.LValue]int) {
	inside := (*table)(unsafe.Pointer(t))
	return inside.keys, inside.k2i
}

// Finish builds the second copy of a prototype's string constants that the VM reads.
// After them, where no instruction looks, it keeps the function's source.
func Finish(p *lua.FunctionProto, source string) {
	texts := make([]string, len(p.Constants)+1)
	texts[len(p.Constants)] = source
	for i, c := range p.Constants {
		if s, ok := c.(lua.LString); ok {
			texts[i] = string(s)
		}
	}
	field(p, "stringConstants").Set(reflect.ValueOf(texts))
}

// Source gives what Finish was given, or "" for a prototype from another compiler.
func Source(p *lua.FunctionProto) string {
	if texts := field(p, "stringConstants"); texts.Len() > len(p.Constants) {
		return texts.Index(len(p.Constants)).String()
	}
	return ""
}

// field opens a private field of the structure that owner points to.
func field(owner any, name string) reflect.Value {
	f := reflect.ValueOf(owner).Elem().FieldByName(name)
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

type frameStack interface {
	Sp() int
	SetSp(int)
}

type numberBoxer interface{ LNumber2I(lua.LNumber) lua.LValue }

// Stack is a view of one Lua thread's calls and values.
type Stack struct {
	owner  *lua.LState
	state  *state
	frames frameStack
	boxer  numberBoxer
}

// StackOf opens a view of L.
func StackOf(L *lua.LState) Stack {
	return Stack{
		owner:  L,
		state:  (*state)(unsafe.Pointer(L)),
		frames: field(L, "stack").Interface().(frameStack),
		boxer:  field(L, "alloc").Interface().(numberBoxer),
	}
}

// Frame gives the innermost call, or nil when nothing is running.
func (s *Stack) Frame() *Frame { return s.state.currentFrame }

// Values gives the whole value stack. It is valid until the stack next grows.
func (s *Stack) Values() []lua.LValue { return s.state.reg.array[:s.state.reg.top] }

// Box makes a value of x as the VM does, with one allocation for many numbers.
func (s *Stack) Box(x float64) lua.LValue { return s.boxer.LNumber2I(lua.LNumber(x)) }

// PlanGrowth makes the value stack double when it is next full, where it would grow by a fixed step.
func (s *Stack) PlanGrowth() { s.state.reg.growBy = len(s.state.reg.array) }

// Deepen raises the limit on calls of a thread made with MinimizeStackMemory.
func (s *Stack) Deepen(calls int) {
	segments := field(s.frames, "segments")
	count := calls / lua.FramesPerSegment
	longer := reflect.MakeSlice(segments.Type(), count, count)
	reflect.Copy(longer, segments)
	segments.Set(longer)
	s.state.Options.CallStackSize = calls
}

// KeepUpvalues stops an error from closing the upvalues of every frame. Unwind closes the right ones.
func (s *Stack) KeepUpvalues() { s.state.hasErrorFunc = true }

// Unwind abandons the calls above frame and all but the first height values.
func (s *Stack) Unwind(frame *Frame, height int) {
	link := &s.state.uvcache // sorted by index
	for *link != nil && (*link).index < height {
		link = &(*link).next
	}
	for open := *link; open != nil; open = open.next {
		(*lua.Upvalue)(unsafe.Pointer(open)).Close()
	}
	*link = nil

	depth, base := 0, 0
	if frame != nil {
		depth, base = frame.Idx+1, frame.LocalBase
	}
	if s.frames.Sp() > depth { // SetSp(Sp()) loses frames at the end of a segment
		s.frames.SetSp(depth)
	}
	s.state.currentFrame = frame
	s.owner.SetTop(height - base)
}

// Continue runs a thread that has yielded until it yields again or returns.
func (s *Stack) Continue() { s.state.mainLoop(s.owner, nil) }
