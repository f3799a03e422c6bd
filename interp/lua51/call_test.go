package lua51

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// catchers are ways of running the statement in their middle that could swallow its error.
var catchers = []string{
	"%s",
	"while true do pcall(function() %s end) end",
	"while true do xpcall(function() %s end, function() kept = 'handler ran' end) end",
	"while true do xpcall(error, function() %s end) end",
	"while true do coroutine.resume(coroutine.create(function() %s end)) end",
	"while true do pcall(coroutine.wrap(function() pcall(function() %s end) end)) end",
	"while true do load(function() %s end) end",
	"while true do pcall(table.sort, {1, 2}, function() %s end) end",
	"while true do pcall(through, function() %s end) end",
	"error(setmetatable({}, {__tostring = function() %s end}))",
}

// addThrough gives Lua a Go function that calls back into it.
func (s *session) addThrough() {
	s.L.Register("through", func(L *lua.LState) int {
		results, err := Call(Context(L), L, L.Get(1))
		if err != nil {
			Raise(L, err)
		}
		return threadOf(L).give(results...)
	})
}

// cancellable gives a context that Lua can end by calling cancel.
func (s *session) cancellable(cause error) context.Context {
	ctx, cancel := context.WithCancelCause(s.tb.Context())
	s.L.Register("cancel", func(*lua.LState) int {
		cancel(cause)
		return 0
	})
	return ctx
}

func TestStopsCannotBeCaught(t *testing.T) {
	cause := errors.New("pressed Ctrl-C")
	for _, catcher := range catchers {
		s := newSession(t, Options{})
		s.addThrough()
		stop := func(ctx context.Context, statement string) error {
			_, err := s.try(ctx, "local n = 41; function bump() n = n + 1; return n end; kept = 'yes'; "+fmt.Sprintf(catcher, statement))
			s.expect("return bump(), kept, coroutine.running()", "42 yes nil")
			return err
		}
		if err := stop(s.cancellable(cause), "cancel(); while true do end"); !errors.Is(err, cause) || !errors.Is(err, context.Canceled) {
			t.Errorf("%s: cancelling gave %v", catcher, err)
		}
		if err := stop(WithBudget(t.Context(), 1000), "while true do end"); !errors.Is(err, ErrBudget) {
			t.Errorf("%s: a budget gave %v", catcher, err)
		}
		var exit *Exit
		if err := stop(t.Context(), "os.exit(3)"); !errors.As(err, &exit) || exit.Code != 3 {
			t.Errorf("%s: os.exit gave %v", catcher, err)
		}
	}
}

// The call after cancel is only a few instructions away, so it is the built-in that must notice.
func TestSlowBuiltinsPoll(t *testing.T) {
	for _, slow := range []string{
		"string.find, text, '.-.-.-.-b'", "string.gsub, text, '.', '%0'", "string.match, text, '%baz'",
		"string.rep, text, 10", "string.upper, text", "table.sort, list", "table.concat, list", "table.insert, list, -2^50, 1",
		"loadstring, code",
	} {
		s := newSession(t, Options{})
		s.expect("text, code, list = ('a'):rep(1e5), ('a=1 '):rep(1e4), {}; for i = 1, 1e4 do list[i] = -i end", "")
		threadOf(s.L).untilTick = tickEvery
		if _, err := s.try(s.cancellable(nil), "cancel(); pcall("+slow+")"); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", slow, err)
		}
	}
}

func TestBudgetIsExact(t *testing.T) {
	s := newSession(t, Options{Sandbox: true})
	fn := s.load("local sum = 0; for i = 1, 1000 do sum = sum + i end; return coroutine.wrap(function() return sum end)()")
	budget := WithBudget(t.Context(), 1e6)
	if _, err := Call(budget, s.L, fn); err != nil {
		t.Fatal(err)
	}
	// Bots' results depend on this count, so it must not change by accident.
	const needed = 2013
	if used := 1e6 - budget.Left(); used != needed {
		t.Fatalf("used %d instructions, want %d", used, needed)
	}
	derived, cancel := context.WithCancel(budget)
	defer cancel()
	for allowed, want := range map[int64]error{needed: nil, needed - 1: ErrBudget, 0: ErrBudget} {
		budget.Reset(allowed)
		if _, err := Call(derived, s.L, fn); !errors.Is(err, want) || budget.Left() != 0 {
			t.Errorf("with %d instructions: got %v and %d left", allowed, err, budget.Left())
		}
	}
	budget.Reset(10)
	if budget.Charge(10) != nil || !errors.Is(budget.Charge(1), ErrBudget) || budget.Left() != 0 {
		t.Error("Charge does not stop at exactly the budget")
	}
}

func TestRunawayRecursionIsCaught(t *testing.T) {
	for _, body := range []string{
		"return 1 + f()",
		"return 1 + f(1, 2, 3, 4, 5, 6, 7, 8, ...)",
		"return f(unpack({}, 1, 1e6 + select('#', ...) / 1e3)), 1",
		"return setmetatable({}, {__index = f}).x",
		"return setmetatable({}, {__concat = f}) .. 'x'",
		"return tostring(setmetatable({}, {__tostring = f}))",
		"return ('x'):gsub('x', f)",
		"table.sort({1, 2}, f)",
		"error(select(2, pcall(f)), 0)",
		"for _ in f do end",
		"through(f)",
		"coroutine.wrap(f)()",
		"local function dive(n) if n == 0 then coroutine.wrap(f)() else string.gsub('x', 'x', function() dive(n - 1) end) end end dive(6000)",
	} {
		s := newSession(t, Options{})
		s.addThrough()
		s.expect("function f(...) "+body+" end; local ok, e = pcall(f); return ok, e:match('stack overflow$')", "false stack overflow")
	}
	s := newSession(t, Options{})
	s.expect("local function f(n) return n == 0 and coroutine.yield(0) or 1 + f(n - 1) end; local co = coroutine.wrap(f); return co(19000), co(1)", "0 19001")
	s.expect("local function f() error(select(2, xpcall(f, tostring)), 0) end; return pcall(f)", "false error in error handling")
}

func TestAbsurdSizesAreRefused(t *testing.T) {
	s := newSession(t, Options{})
	const tooLong = "test:1: not enough memory (a string may hold at most 256 MiB)"
	s.expect("return ('x'):rep(1e18)", tooLong)
	s.expect("return ('xyz'):rep(1/0)", tooLong)
	s.expect("local s = ('x'):rep(2^22); return s"+strings.Repeat(" .. s", 64), tooLong)
	s.expect("return loadstring((' '):rep(2^25 + 1), '=big')", "nil big: a script may hold at most 32 MiB")
	s.expect("return unpack({}, -1/0, 1/0)", "test:1: too many results to unpack")
	s.expect("return select('#', unpack({}, 1, 1e5))", "100000")
	s.expect("return ('x'):rep(2e6):byte(1, -1)", "test:1: string slice too long")
	s.expect("return ('a'):rep(1e4):find(('a?'):rep(1e4))", "test:1: pattern too complex")
	s.expect("return math.random(1e300)", "test:1: bad argument #1 to 'random' (interval is too large)")
}

func TestErrorsFromGo(t *testing.T) {
	s := newSession(t, Options{})
	s.addThrough()
	s.L.Register("crash", func(*lua.LState) int { panic("first line\nsecond line") })
	s.L.Register("refuse", func(L *lua.LState) int { Raise(L, errors.New("100% wrong")); return 0 })
	s.L.Register("check", func(L *lua.LState) int { L.CheckTable(1); return 0 })
	s.L.Register("label", func(L *lua.LState) int {
		_, err := Call(Context(L), L, L.Get(1))
		Raise(L, fmt.Errorf("in the bot: %w", err))
		return 0
	})
	s.expect("\ncrash()", "test:2: internal error: first line")
	s.expect("return coroutine.resume(coroutine.create(function() crash() end))", "false test:1: internal error: first line")
	s.expect("\nreturn pcall(refuse)", "false test:2: 100% wrong")
	s.expect("local n = 1; local function get() return n end; pcall(check); n = 2; return get()", "2")
	s.expect("check(1)", "test:1: bad argument #1 to check (table expected, got number)")
	s.expect("local e = {}; return select(2, pcall(through, function() error(e) end)) == e", "true")
	s.expect("label(function() error('lost') end)", "in the bot: test:1: lost")
	s.expect("error({})", "(error object is a table value)")
	s.expect("error(setmetatable({}, {__tostring = function() return 'told' end}))", "told")
	s.expect("error(setmetatable({}, {__tostring = error}))", "(error object is a table value)")
	if _, err := Call(t.Context(), s.L, lua.LNil); err == nil || err.Error() != "attempt to call a nil value" {
		t.Errorf("calling nil gave %v", err)
	}
	if top := s.L.GetTop(); top != 0 {
		t.Errorf("%d values were left on the stack", top)
	}
}

func TestTraceback(t *testing.T) {
	s := newSession(t, Options{})
	s.addThrough()
	trace := func(source string) string {
		var failure *Error
		if _, err := s.try(t.Context(), source); !errors.As(err, &failure) {
			t.Fatalf("got %v", err)
		}
		return failure.Traceback
	}
	sameLines(t, trace(`local function inner() return nil .. "x" end
		local function body() inner() end
		function outer() through(function() coroutine.wrap(body)() end) end
		outer()`), `stack traceback:
	test:1: in function 'inner'
	test:2: in function <test:2>
	test:3: in function <test:3>
	test:3: in function 'outer'
	test:4: in main chunk`)
	line := "\n\ttest:1: in function 'f'"
	sameLines(t, trace("local function f() f() end f()"),
		"stack traceback:"+strings.Repeat(line, 7)+"\n\t... (19990 more calls)"+line+line+"\n\ttest:1: in main chunk")
	s.expect("local function f() return (debug.traceback('here', 2)) end\nreturn (f())", "here\nstack traceback:\n\ttest:2: in main chunk")
}

func TestStatesShareAPrototype(t *testing.T) {
	proto, err := Compile([]byte("local t = {}; for i = 1, 200 do t[#t + 1] = ('n' .. i % 7):match('%d') end; return #{unpack(t)}"), "shared")
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			L := New(Options{Sandbox: true})
			if results, err := Call(t.Context(), L, L.NewFunctionFromProto(proto)); err != nil || results[0] != lua.LNumber(200) {
				t.Errorf("got %v, %v", results, err)
			}
		})
	}
	group.Wait()
}

func TestSandbox(t *testing.T) {
	s := newSession(t, Options{Sandbox: true})
	s.expect("local names = {}; for name in pairs(_G) do names[#names + 1] = name end; table.sort(names); return table.concat(names, ' ')",
		"_G _VERSION assert breakpoint collectgarbage coroutine error gcinfo getfenv getmetatable ipairs load loadstring math newproxy next pairs "+
			"pcall print rawequal rawget rawlen rawset select setfenv setmetatable string table tonumber tostring type unpack utf8 xpcall")
	s.expect("return getfenv(0) == _G, getfenv(print) == _G, loadstring('return io')(), collectgarbage('count')", "true true nil 0")
	s.expect("print('seen', 1)", "")
	sameLines(t, s.out.String(), "seen\t1\n")
}

func TestLazyFields(t *testing.T) {
	s := newSession(t, Options{})
	s.expect("function lazy() return setmetatable({}, {__complete = function(t) t.late = 1 end}) end", "")
	s.expect("for k in pairs(lazy()) do return k end", "late")
	s.expect("return next(lazy())", "late 1")
	s.expect("return rawget(lazy(), 'late')", "1")
	s.expect("table1 = lazy(); broken = setmetatable({}, {__complete = error, __tostring = error})", "")
	table, broken := s.L.GetGlobal("table1").(*lua.LTable), s.L.GetGlobal("broken").(*lua.LTable)
	Complete(s.L, table)
	Complete(s.L, broken)
	if table.RawGetString("late") != lua.LNumber(1) || ToString(s.L, broken) != broken.String() {
		t.Error("Complete or ToString fails outside a Call")
	}
}

func TestRandomseed(t *testing.T) {
	var expected testRandom
	expected.Seed(42)
	newSession(t, Options{}).expect("math.randomseed(42); return math.random(), math.random(10, 19)",
		fmt.Sprint(FormatNumber(expected.Float64()), " ", 10+expected.Uint64N(10)))
}
