package lua51

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"weak"

	lua "github.com/yuin/gopher-lua"
)

// loops is two states, of which the second runs gopher-lua's own main loop.
type loops [2]*session

func newLoops(t *testing.T, preamble string) loops {
	pair := loops{newSession(t, Options{}), newSession(t, Options{})}
	stock := threadOf(pair[1].L)
	stock.shared.stockLoop = true
	stock.SetContext(ticker{stock}) // puts that loop back
	for _, s := range pair {
		s.expect(preamble, "")
	}
	return pair
}

// agree runs source on both within a budget, compares all that can be seen, and gives the instructions used.
func (pair loops) agree(t *testing.T, source string, allowed int64) int64 {
	t.Helper()
	var seen [2]string
	var used int64
	for i, s := range pair {
		s.out.Reset()
		budget := WithBudget(t.Context(), allowed)
		results, err := s.try(budget, source)
		var failure *Error
		if errors.As(err, &failure) {
			results = failure.Traceback
		}
		used = allowed - budget.Left()
		seen[i] = fmt.Sprintf("%s\nresults %s\nerror %v\nused %d\n%s", s.out, results, err, used, budget.Traceback())
	}
	if seen[0] != seen[1] {
		sameLines(t, seen[0], seen[1])
		t.Fatalf("with %d instructions for this program:\n%s", allowed, source)
	}
	return used
}

func readFile(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestLoopsAgreeOnGeneratedPrograms(t *testing.T) {
	pair := newLoops(t, readFile(t, "testdata/harness.lua"))
	for i := range *programCount / 2 {
		a := &author{Rand: rand.New(rand.NewPCG(*firstSeed+uint64(i), 14))}
		write := []func() string{a.program, a.program, a.tableCalls, a.oddCalls}[i%4]
		source := "run([========[" + write() + "]========])"
		used := pair.agree(t, source, 1e7)
		pair.agree(t, source, a.Int64N(used))
	}
}

func TestLoopsAgreeOnTheSamplePrograms(t *testing.T) {
	paths, _ := filepath.Glob("testdata/programs/*.lua")
	for _, path := range paths {
		if !strings.Contains(path, "io_") {
			newLoops(t, "").agree(t, readFile(t, path), 1e8)
		}
	}
}

func TestLoopsAgreeAtEveryBudget(t *testing.T) {
	pair := newLoops(t, "function tour()\n"+readFile(t, "testdata/instructions.lua")+"\nend")
	for allowed := range pair.agree(t, "tour()", 1e6) + 2 {
		pair.agree(t, "tour()", allowed)
	}
}

func TestOverrunHasATraceback(t *testing.T) {
	s, budget := newSession(t, Options{}), WithBudget(t.Context(), 100)
	_, err := s.try(budget, "local function spin()\nwhile true do end\nend\ncoroutine.wrap(function() spin() end)()")
	const want = "stack traceback:\n\ttest:1: in function 'spin'\n\ttest:4: in function <test:4>\n\ttest:4: in main chunk"
	if !errors.Is(err, ErrBudget) || budget.Traceback() != want {
		t.Errorf("got %v and %s", err, budget.Traceback())
	}
}

// The guard, and with it the context, must be consulted every few dozen instructions, whichever they are.
func TestEveryLoopTicks(t *testing.T) {
	for _, source := range []string{
		"while true do end", "::again:: goto again", "for i = 1, 1/0 do end", "repeat local x = 1 until x > 1",
		"local function f() return f() end f()", "local t = {1} for i in ipairs(t) do t[i + 1] = 1 end",
		"local co = coroutine.wrap(function() while true do coroutine.yield() end end) while true do co() end",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		s, budget := newSession(t, Options{}), WithBudget(ctx, 5000)
		last, longest := budget.Left(), int64(0)
		GuardMemory(s.L, func(int64) {
			last, longest = budget.Left(), max(longest, last-budget.Left())
			if last < 1000 {
				cancel()
			}
		})
		_, err := s.try(budget, source)
		if !errors.Is(err, context.Canceled) || longest > 2*tickEvery+2 || last-budget.Left() > 2*tickEvery+2 {
			t.Errorf("%s: %v, with up to %d instructions between ticks", source, err, longest)
		}
		cancel()
	}
}

func TestDeadRegistersAreCleared(t *testing.T) {
	for _, source := range []string{
		"local function f() local a, b, c, d = 1, 2, 3, watched() end f() check()",
		"local function g() check() end local function f() local a, b, c, d = 1, 2, 3, watched() return g() end f()",
		"local function g() check() end do local a, b, c, d, e, f = 1, 2, 3, 4, 5, watched() end g()",
		"local function g() check() end g(1, 2, 3, 4, 5, watched())",
		"local function f(x) local function g() return x end g() end f(watched()) check()",
	} {
		s := newSession(t, Options{})
		var pointer weak.Pointer[lua.LTable]
		s.L.SetGlobal("watched", s.L.NewFunction(func(L *lua.LState) int {
			table := NewTable(0, 0)
			pointer = weak.Make(table)
			L.Push(table)
			return 1
		}))
		s.L.SetGlobal("check", s.L.NewFunction(func(L *lua.LState) int {
			threadOf(L).apply(L.GetGlobal("collectgarbage"))
			if pointer.Value() != nil {
				t.Errorf("still alive in: %s", source)
			}
			return 0
		}))
		s.expect(source, "")
	}
}

func TestShortcutsAgree(t *testing.T) {
	pair := newLoops(t, readFile(t, "testdata/harness.lua"))
	arguments := strings.Fields("nil 0 -0 2 -1 2.5 0/0 1/0 'abc' '2' ('x'):rep(127) {} {3,1,2} o1 log some(2) some(0)")
	for _, name := range strings.Fields("type setmetatable table.insert table.remove math.abs math.ceil math.floor math.sqrt math.max math.min string.byte string.sub") {
		source := "local function try(f) log(pcall(f)) end\n"
		a := &author{Rand: rand.New(rand.NewPCG(*firstSeed, 14))}
		for range 150 {
			list := a.pick(a.pick(arguments...), "'abc'", "{3,1,2}", "2.5")
			for range a.IntN(3) {
				list += ", " + a.pick(a.pick(arguments...), "2", "{}")
			}
			source += fmt.Sprintf("try(function() local a, b = %s(%s); log(a, b, %[1]s(%[2]s)); log(#(%s), %[3]s .. %s) end)\n",
				name, list, a.pick("'ab'", "{1}", "('x'):rep(120)"), a.pick(arguments...))
		}
		pair.agree(t, "run([========["+source+"]========])", 1e7)
	}
}
