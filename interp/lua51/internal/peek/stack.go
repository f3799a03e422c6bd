package peek

import (
	"context"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Frame is one call in progress.
type Frame struct {
	Idx        int // how many frames lie below
	Fn         *lua.LFunction
	Parent     *Frame
	Pc         int // the instruction after the one being run
	Base       int // where the function is on the value stack
	LocalBase  int // where register 0, or argument 1, is
	ReturnBase int // where the results go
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
	reg          *Registry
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

// Registry is a thread's value stack. It repeats only the leading fields of its original.
type Registry struct {
	Array  []lua.LValue // it moves when it grows, and only what lies below Top is kept
	Top    int
	growBy int
}

type upvalue struct {
	next   *upvalue
	reg    *Registry
	index  int
	value  lua.LValue
	closed bool
}

// SetUpvalue is SetValue, but leaves the top of the stack alone.
func SetUpvalue(u *lua.Upvalue, value lua.LValue) {
	if inside := (*upvalue)(unsafe.Pointer(u)); u.IsClosed() {
		inside.value = value
	} else {
		inside.reg.Array[inside.index] = value
	}
}

// frames is the call stack of a thread made with MinimizeStackMemory.
type frames struct {
	segments []*[lua.FramesPerSegment]Frame
	segIdx   uint16
	segSp    uint8 // how many frames of that segment are in use, from none to all
}

//go:linkname handlers github.com/yuin/gopher-lua.jumpTable
var handlers [lua.OP_NOP + 1]func(*lua.LState, uint32, *Frame) int

//go:linkname switchToParentThread github.com/yuin/gopher-lua.switchToParentThread
func switchToParentThread(L *lua.LState, values int, failed, kill bool)

// Stack is a view of one Lua thread's calls and values.
type Stack struct {
	Registry *Registry
	Boxer

	owner  *lua.LState
	state  *state
	frames *frames
}

// StackOf opens a view of L, which must have been made with MinimizeStackMemory.
func StackOf(L *lua.LState) Stack {
	inside := (*state)(unsafe.Pointer(L))
	return Stack{Registry: inside.reg, owner: L, state: inside, frames: (*frames)(field(L, "stack").Elem().UnsafePointer())}
}

// SetMainLoop replaces what gopher-lua calls to run the innermost frame until base has returned.
func (s *Stack) SetMainLoop(loop func(L *lua.LState, base *Frame)) { s.state.mainLoop = loop }

// Execute runs one instruction with gopher-lua's handler, and reports whether the main loop must return.
func (s *Stack) Execute(instruction uint32, base *Frame) bool {
	return handlers[instruction>>26](s.owner, instruction, base) == 1
}

// Suspend ends the innermost call, of a Go function, and hands its stack to the thread that resumed this one.
func (s *Stack) Suspend() { switchToParentThread(s.owner, s.owner.GetTop(), false, false) }

// Continue runs a thread that has yielded until it yields again or returns.
func (s *Stack) Continue() { s.state.mainLoop(s.owner, nil) }

// Frame gives the innermost call, or nil when nothing is running.
func (s *Stack) Frame() *Frame { return s.state.currentFrame }

// FrameAbove gives the place for a call made by the innermost one, or nil if that takes FreeFrame.
func (*Stack) FrameAbove(innermost *Frame) *Frame {
	if (innermost.Idx+1)%lua.FramesPerSegment == 0 {
		return nil
	}
	return (*Frame)(unsafe.Add(unsafe.Pointer(innermost), unsafe.Sizeof(*innermost)))
}

// FreeFrame gives the place for the next call, or nil if there are too many.
func (s *Stack) FreeFrame() *Frame {
	f := s.frames
	if f.segSp == lua.FramesPerSegment {
		if int(f.segIdx)+1 == len(f.segments) {
			return nil
		}
		f.segIdx, f.segSp = f.segIdx+1, 0
		if f.segments[f.segIdx] == nil {
			f.segments[f.segIdx] = new([lua.FramesPerSegment]Frame)
		}
	}
	return &f.segments[f.segIdx][f.segSp]
}

// PushFrame starts a call of the function that lies at base, in the place that one of those two gave.
func (s *Stack) PushFrame(frame *Frame, fn *lua.LFunction, base, args, results int) {
	frame.Idx, frame.Pc, frame.TailCall = s.frames.depth(), 0, 0
	frame.Base, frame.LocalBase, frame.ReturnBase, frame.NArgs, frame.NRet = base, base+1, base, args, results
	frame.Fn, frame.Parent, s.state.currentFrame = fn, s.state.currentFrame, frame
	s.frames.segSp++
}

// PopFrame ends the innermost call, and leaves the values as they are.
func (s *Stack) PopFrame() {
	s.frames.pop()
	frame := s.state.currentFrame
	frame.Fn, s.state.currentFrame = nil, frame.Parent // or a dead closure would stay alive
}

func (f *frames) depth() int { return int(f.segIdx)*lua.FramesPerSegment + int(f.segSp) }

func (f *frames) pop() {
	if f.segSp == 0 {
		f.segIdx, f.segSp = f.segIdx-1, lua.FramesPerSegment
	}
	f.segSp--
}

// Values gives the whole value stack. It is valid until the stack next grows.
func (s *Stack) Values() []lua.LValue { return s.Registry.Array[:s.Registry.Top] }

// PlanGrowth makes the value stack double when it is next full, where it would grow by a fixed step.
func (s *Stack) PlanGrowth() { s.Registry.growBy = len(s.Registry.Array) }

// Deepen raises the limit on calls.
func (s *Stack) Deepen(calls int) {
	longer := make([]*[lua.FramesPerSegment]Frame, calls/lua.FramesPerSegment)
	copy(longer, s.frames.segments)
	s.frames.segments, s.state.Options.CallStackSize = longer, calls
}

// KeepUpvalues stops an error from closing the upvalues of every frame. Unwind closes the right ones.
func (s *Stack) KeepUpvalues() { s.state.hasErrorFunc = true }

// CloseUpvalues gives closures their own copies of all but the first height values.
func (s *Stack) CloseUpvalues(height int) {
	link := &s.state.uvcache // sorted by index
	for *link != nil && (*link).index < height {
		link = &(*link).next
	}
	for open := *link; open != nil; open = open.next {
		(*lua.Upvalue)(unsafe.Pointer(open)).Close()
	}
	*link = nil
}

// Unwind abandons the calls above frame and all but the first height values.
func (s *Stack) Unwind(frame *Frame, height int) {
	s.CloseUpvalues(height)
	depth, base := 0, 0
	if frame != nil {
		depth, base = frame.Idx+1, frame.LocalBase
	}
	for f := s.frames; f.depth() > depth; {
		f.pop()
		f.segments[f.segIdx][f.segSp].Fn = nil
	}
	s.state.currentFrame = frame
	s.owner.SetTop(height - base)
}
