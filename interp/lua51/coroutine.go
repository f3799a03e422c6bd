package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
)

// Each resume, and each call made by a metamethod or a built-in, takes Go stack, which must never run out.
const (
	maxNesting     = 200              // coroutines that have resumed one another
	maxNestedCalls = 2 * maxCallDepth // calls in progress in all of those
)

// The statuses of a coroutine. A normal one is waiting for another that it has resumed.
const (
	suspended lua.LString = "suspended"
	running   lua.LString = "running"
	normal    lua.LString = "normal"
	dead      lua.LString = "dead"
)

type coroutine struct {
	status     lua.LString
	started    bool
	awaited    int // how many values the pending yield must give, or lua.MultRet
	nesting    int
	callsBelow int
}

func (t *thread) openCoroutine() {
	t.open("coroutine", library{
		{"create", func(t *thread) int { return t.give(t.spawn().LState) }},
		{"status", func(t *thread) int { return t.give(t.checkCoroutine().status) }},
		{"resume", coroutineResume}, {"running", coroutineRunning}, {"wrap", coroutineWrap}, {"yield", coroutineYield},
	})
}

func (t *thread) spawn() *thread {
	body, ok := t.Get(1).(*lua.LFunction)
	if !ok || body.IsG {
		t.failArgument(1, "Lua function expected")
	}
	const firstDepth = 1024 // keeps a coroutine small; tick deepens one that needs more
	co := newThread(t.shared, firstDepth)
	co.G, co.Env, co.status = t.G, t.Env, suspended
	co.Push(body)
	return co
}

func (t *thread) checkCoroutine() *thread {
	L, ok := t.Get(1).(*lua.LState)
	if !ok {
		t.failArgument(1, "coroutine expected")
	}
	return threadOf(L)
}

// resume runs co with all of t's stack as its arguments. If all goes well, that stack
// then holds true and whatever co has yielded or returned; if not, it is empty.
func (t *thread) resume(co *thread) *Error {
	count := t.GetTop()
	callsBelow := t.callsBelow + t.Frame().Idx
	switch {
	case co.status != suspended:
		t.SetTop(0)
		return &Error{Value: "cannot resume " + co.status + " coroutine"}
	case t.nesting >= maxNesting || callsBelow > maxNestedCalls:
		t.SetTop(0)
		return &Error{Value: lua.LString("C stack overflow")}
	}
	co.nesting, co.callsBelow = t.nesting+1, callsBelow
	co.Parent, t.G.CurrentThread = t.LState, co.LState
	t.status, co.status = normal, running

	failure := co.try(func() {
		if co.started && co.awaited != lua.MultRet { // the machine does not pad the results of a yield
			count = co.awaited
			t.SetTop(count)
		}
		t.XMoveTo(co.LState, count)
		switch {
		case !co.started:
			co.started = true
			co.Call(count, lua.MultRet)
		case co.Frame() != nil:
			co.Continue()
		default: // the body ended with return coroutine.yield()
			t.Push(lua.LTrue)
			co.XMoveTo(t.LState, count)
			co.Dead = true
		}
	})

	co.Parent, t.G.CurrentThread = nil, t.LState
	t.status, co.status = running, suspended
	if failure != nil || co.Dead {
		co.status = dead
	}
	if failure != nil {
		t.SetTop(0)
		t.passHalt()
		failure.escaped = append(failure.escaped, co)
	}
	return failure
}

func coroutineResume(t *thread) int {
	co := t.checkCoroutine()
	t.Remove(1)
	if failure := t.resume(co); failure != nil {
		return t.give(lua.LFalse, failure.Value)
	}
	return t.GetTop()
}

func coroutineWrap(t *thread) int {
	co := t.spawn()
	return t.give(t.function(func(t *thread) int {
		if failure := t.resume(co); failure != nil {
			if message, ok := asString(failure.Value); ok {
				failure.Function, failure.Cause = "", message
				failure = failure.at(t.Frame().Parent)
			}
			panic(failure)
		}
		return t.GetTop() - 1
	}))
}

func coroutineRunning(t *thread) int {
	if t == t.shared.main {
		return t.give(lua.LNil)
	}
	return t.give(t.LState)
}

// coroutineYield can suspend only plain calls between Lua functions, since all others are on the Go stack.
func coroutineYield(t *thread) int {
	possible := t.Parent != nil
	for caller := t.Frame().Parent; caller != nil && possible; caller = caller.Parent {
		possible = !caller.Fn.IsG && compile.ActionAt(caller.Fn.Proto, caller.Pc-1) == compile.Calling
	}
	if !possible {
		t.throw(lua.LString("attempt to yield across metamethod/C-call boundary"))
	}
	t.awaited = t.Frame().NRet
	return -1
}
