package lua51

import (
	"context"
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Exit is the error with which os.exit ends a Call.
type Exit struct{ Code int }

func (e *Exit) Error() string { return fmt.Sprintf("exit with status %d", e.Code) }

// interruption is the error of a Call whose context has ended.
type interruption struct{ err, cause error }

func (i *interruption) Error() string   { return i.cause.Error() }
func (i *interruption) Unwrap() []error { return []error{i.cause, i.err} }

func interruptionOf(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return &interruption{err, context.Cause(ctx)}
	}
	return nil
}

// Call runs fn and gives its results. It may be used from a Go function that Lua has called.
//
// The error is an *Error, an *Exit, ErrBudget, or one that wraps context.Cause(ctx).
// Lua code cannot catch the last three. After any of them the state can be used again.
func Call(ctx context.Context, L *lua.LState, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	if err := interruptionOf(ctx); err != nil {
		return nil, err
	}
	t := threadOf(L)
	s := t.shared
	outerContext, outerBudget, outerHalt := s.ctx, s.budget, s.halt
	frame, height := t.Frame(), len(t.Values())
	defer func() {
		t.Unwind(frame, height)
		s.ctx, s.budget, s.halt = outerContext, outerBudget, outerHalt
	}()
	s.ctx, s.budget, s.halt = ctx, &s.unlimited, nil
	if budget, ok := ctx.Value(budgetKey{}).(*Budget); ok {
		s.budget = budget
	}

	failure := t.try(func() {
		t.Push(fn)
		for _, arg := range args {
			t.Push(arg)
		}
		t.call(len(args), lua.MultRet)
	})
	if failure == nil {
		return slices.Clone(t.Values()[height:]), nil
	}
	if s.halt == nil && failure.Traceback == "" {
		failure.noteCalls(t)
		t.Unwind(frame, height)
		if failure.Message == "" {
			failure.Message = t.errorText(failure.Value)
			failure.Cause = failure.Message
		}
	}
	if s.halt != nil {
		return nil, s.halt
	}
	return nil, failure
}

// Raise raises err from a Go function that Lua has called, and does not return.
//
// The errors that Call gives, and a cancelled context's, carry on as they are.
// Any other becomes a message that starts with the file and line of the nearest Lua caller.
// So does an *Error that has no Value yet, only a Cause and perhaps a Function.
func Raise(L *lua.LState, err error) {
	t := threadOf(L)
	var (
		exit    *Exit
		stopped *interruption
		failure *Error
	)
	if errors.As(err, &exit) || errors.As(err, &stopped) || errors.Is(err, ErrBudget) {
		t.stop(err)
	}
	t.poll()
	if errors.Is(err, context.Canceled) {
		t.stop(err)
	}
	if !errors.As(err, &failure) {
		failure = &Error{Cause: err.Error()}
	}
	if failure.Value == nil {
		panic(failure.at(nearestLua(t.Frame())))
	}
	if message := err.Error(); message != failure.Message { // a wrapper has added to it
		failure = &Error{Value: lua.LString(message), Message: message, Cause: message, Traceback: failure.Traceback, Frames: failure.Frames}
	}
	panic(failure)
}

// Context gives the context of the innermost Call, for Go work that may take long.
func Context(L *lua.LState) context.Context { return threadOf(L).shared.ctx }

// try gives the error that run raised, if any. It leaves the failed calls on the stack, for
// the caller to look at and then unwind; and the caller must pass a halt on.
func (t *thread) try(run func()) (failure *Error) {
	defer func() {
		if raised := recover(); raised != nil {
			failure = t.explain(raised)
		}
	}()
	t.KeepUpvalues()
	run()
	return nil
}

// call calls the value that lies under its arguments on the stack.
func (t *thread) call(args, results int) {
	base := t.Registry.Top - args - 1
	callee := t.Registry.Array[base]
	fn, isFunction := callee.(*lua.LFunction)
	if !isFunction && t.GetMetaField(callee, "__call").Type() != lua.LTFunction {
		t.throw(lua.LString(typeFault("call", callee.Type().String(), "", "")))
	}
	if isFunction && !fn.IsG && !t.shared.stockLoop {
		if frame := t.enter(fn, base, args, results, 0); frame != nil {
			t.run(frame)
			return
		}
	}
	t.Call(args, results)
}

// apply calls fn and gives its first result.
func (t *thread) apply(fn lua.LValue, args ...lua.LValue) lua.LValue {
	t.Push(fn)
	for _, arg := range args {
		t.Push(arg)
	}
	t.call(len(args), 1)
	result := t.Get(-1)
	t.Pop(1)
	return result
}

// throw raises value as it is.
func (t *thread) throw(value lua.LValue) { panic(&Error{Value: value}) }

// fail raises a message that starts with the position of the running function's caller.
func (t *thread) fail(format string, args ...any) {
	caller := t.Frame()
	if caller != nil {
		caller = caller.Parent
	}
	panic(errorAt(caller, fmt.Sprintf(format, args...)))
}

// stop unwinds the stack as far as the innermost Call, which gives err.
func (t *thread) stop(err error) {
	if errors.Is(err, ErrBudget) {
		t.noteOverrun()
	}
	t.shared.halt = err
	t.passHalt()
}

// passHalt carries on with the unwinding that stop began, if it did.
func (t *thread) passHalt() {
	if t.shared.halt != nil {
		t.throw(lua.LNil)
	}
}

func (t *thread) errorText(value lua.LValue) string {
	text, ok := asString(value)
	if !ok && t.GetMetaField(value, "__tostring") != lua.LNil {
		_ = t.try(func() { text, ok = asString(t.tostring(value)) })
	}
	if !ok {
		return fmt.Sprintf("(error object is a %s value)", value.Type())
	}
	return text
}

func basePcall(t *thread) int {
	t.checkAny(1)
	frame := t.Frame()
	if failure := t.try(func() { t.call(t.GetTop()-1, lua.MultRet) }); failure != nil {
		t.passHalt()
		t.Unwind(frame, frame.LocalBase)
		return t.give(lua.LFalse, failure.Value)
	}
	t.Insert(lua.LTrue, 1)
	return t.GetTop()
}

func baseXpcall(t *thread) int {
	frame, handler := t.Frame(), t.checkAny(2)
	if t.shared.prefers54 {
		t.Remove(2)
	} else {
		t.SetTop(1)
	}
	failure := t.try(func() { t.call(t.GetTop()-1, lua.MultRet) })
	if failure == nil {
		t.Insert(lua.LTrue, 1)
		return t.GetTop()
	}
	// The handler runs on top of the failed calls, and is itself handed any error that it raises.
	const attempts = 10
	var result lua.LValue = lua.LString("error in error handling")
	for attempt := 0; failure != nil && attempt < attempts; attempt++ {
		t.passHalt()
		t.makeRoomForHandler(frame.Idx)
		value := failure.Value
		failure = t.try(func() { result = t.apply(handler, value) })
	}
	t.passHalt()
	t.Unwind(frame, frame.LocalBase)
	return t.give(lua.LFalse, result)
}

// makeRoomForHandler drops the innermost calls of a stack that is nearly full, but none at or below depth floor.
func (t *thread) makeRoomForHandler(floor int) {
	const spareCalls, spareValues = 200, 10000
	frame, height := t.Frame(), len(t.Values())
	for frame.Idx > floor && (frame.Idx > maxCallDepth-spareCalls || height > maxValues-spareValues) {
		frame, height = frame.Parent, frame.Base
	}
	t.Unwind(frame, height)
}
