package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

var (
	hostileCalls = flag.Int("hostile.calls", 60, "calls of each Lua function with wrong arguments")
	hostileSeed  = flag.Uint64("hostile.seed", 1, "the seed that picks those arguments")
)

// hostileValues is Lua expressions, between semicolons: wrong values of every
// sort, some right ones to get past the first checks, and an object of each class.
const hostileValues = `nil;true;false;0;1;2;5;-1;0.5;-0.0;0/0;1/0;-1/0;2^31;2^32;2^53;-2^53;2^63;1e308;1e-308
"";"x";"\0";"\255\27[2J";"1";"-1";"2^99999999";"1/2";"out.png";"out.gif";"out.svg";"out.rle";"out.txt";("x"):rep(1e5);"B3/S23";"glider";"safe";"X"
{};{1};{1, 2};{0/0, 1/0};{x = 2^53, y = -2^53};{{1, 2}, {2^53, -2^53}};{{}};{"safe", "random"};{{x = 1, y = 1e308}, {x = -1e308, y = 0/0}};{a = {1, 2}};{[true] = 1}
(function() local t = {} t[1], t.x = t, t return t end)();setmetatable({}, {__index = error, __tostring = error});json.null;io.stdout;coroutine.create(function() end)
error;function() end;function(...) return ... end;function() return "north" end
life.new(9, 7):randomize(0.5, 1);life.new(0, 0);life.pattern("acorn");life.pattern{};life.pattern("glider"):step("2^100");life.new(3, 3):image()
life.pattern("block"):identify();life.pattern("block"):fate();life.census{soups = 1, root = "a"}
maze.parse("S.#\n..G");maze.new(1, 1);maze.parse("S.G"):solve{trace = true};maze.parse("S.G"):follow_wall();maze.parse("S.G"):distances();maze.parse("S.G"):walker()
duel.new(3, 3);duel.new(2, 1):move("west");duel.new(3, 3):distances("X")
life.new(9, 7, {rule = "/2/3", border = "klein_bottle"}):randomize(0.5, 1);life.pattern("BA6C!", {rule = "WireWorld"});life.pattern("glider", {topology = "T0,9"})
life.pattern("blinker"):analyze();life.pattern("glider"):heatmap(9);maze.parse("S3#\n.9G"):trace():visit(0, 0);film():add(life.new(3, 3));heap():push("a", 1);heap()
duel.new(4, 3, {variant = "cycles"});duel.tournament({"safe", "random"}, {games = 2, seed = 1});grade({{check = error}}, {})`

// Whatever a function is given, it returns or raises one clear line, and leaves its object as it was if it refuses.
func TestHostileArguments(t *testing.T) {
	callEverything(t)
	if t.Failed() {
		t.Logf("to repeat this, add -hostile.seed=%d", *hostileSeed)
	}
}

// BenchmarkInterrupt reports the longest that any of those calls goes on once it has been told to stop.
func BenchmarkInterrupt(b *testing.B) {
	var slowest overrun
	for b.Loop() {
		slowest = callEverything(b)
	}
	b.ReportMetric(slowest.delay.Seconds()*1000, "worst-ms")
	b.Logf("the slowest to stop was %.200s", slowest.call)
	if slowest.delay > 200*time.Millisecond {
		b.Error("that is over the target of 200 ms")
	}
}

// An overrun is how long a call went on past its deadline.
type overrun struct {
	call  string
	delay time.Duration
}

func callEverything(t testing.TB) overrun {
	t.Chdir(t.TempDir())
	h := &hostile{t: t, r: quietShell(t).Registry, makers: map[string]*lua.LFunction{}}
	values := strings.Split(strings.ReplaceAll(hostileValues, "\n", ";"), ";")
	receivers := map[*api.Func][]string{}
	for _, value := range values {
		if class := api.ClassOf(h.make(value)); class != nil {
			for _, method := range class.Methods {
				receivers[method] = append(receivers[method], value)
			}
		}
	}
	random := rand.New(rand.NewPCG(*hostileSeed, 0))
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for _, f := range h.r.Funcs() {
		if strings.Contains(f.Path, ":") && receivers[f] == nil {
			t.Fatalf("hostileValues has no object for %s", f.Path)
		}
		if f.Path == "life.memory" { // it would starve the other tests in this process
			continue
		}
		// Arguments that once got a call through are mostly kept, so that later ones get further in.
		passed := make([]string, len(f.Positional()))
		for range *hostileCalls {
			args := slices.Clone(passed)
			for i, p := range f.Positional() {
				if args[i] == "" || random.IntN(3) == 0 {
					// A real lesson would be played to its end: the player hears Ctrl-C, not a deadline.
					if args[i] = pick(values); p.Choices != nil && f.Path != "demo" && random.IntN(2) == 0 {
						args[i] = fmt.Sprintf("%q", pick(p.Choices()))
					}
				}
			}
			call := slices.Clone(args)
			if options := f.Options(); options != nil && random.IntN(2) == 0 {
				call = append(call, fmt.Sprintf("{[%q] = %s}", options[random.IntN(len(options))].Name, pick(values)))
			}
			if receivers[f] != nil {
				call = slices.Insert(call, 0, pick(receivers[f]))
			}
			refusal := h.try(f, call, receivers[f] != nil)
			for i, p := range f.Positional() {
				if strings.Contains(refusal, ": "+p.Name+" must be") {
					break
				}
				passed[i] = args[i]
			}
		}
	}
	return h.slowest
}

type hostile struct {
	slowest overrun
	t       testing.TB
	r       *api.Registry
	makers  map[string]*lua.LFunction
}

func (h *hostile) make(expression string) lua.LValue {
	if h.makers[expression] == nil {
		proto, err := lua51.Compile([]byte("return ("+expression+")"), "value")
		if err != nil {
			h.t.Fatal(err)
		}
		h.makers[expression] = h.r.L.NewFunctionFromProto(proto)
	}
	results, err := lua51.Call(context.Background(), h.r.L, h.makers[expression])
	if err != nil {
		h.t.Fatal(expression, err)
	}
	return results[0]
}

// try makes a call, and returns the message if it is refused. Work that is
// legal but long is cut short; were it deaf to that, the test would time out.
func (h *hostile) try(f *api.Func, expressions []string, isMethod bool) (refusal string) {
	args := make([]lua.LValue, len(expressions))
	for i, expression := range expressions {
		args[i] = h.make(expression)
	}
	state := func() string {
		if !isMethod {
			return ""
		}
		return api.Caption(args[0]) + lua51.ToString(h.r.L, args[0])
	}
	description, before := f.Path+"("+strings.Join(expressions, ", ")+")", state()
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Millisecond)
	defer cancel()
	_, err := lua51.Call(ctx, h.r.L, f.Value, args...)
	deadline, _ := ctx.Deadline()
	delay := time.Since(deadline)
	if delay > h.slowest.delay {
		h.slowest = overrun{description, delay}
	}
	if err == nil || ctx.Err() != nil {
		return ""
	}
	refusal = err.Error()
	if strings.Contains(refusal, "internal error") || strings.Contains(refusal, "%!") || len(refusal) > 500 {
		h.t.Errorf("%s: %.600s", description, refusal)
	}
	if state() != before {
		h.t.Errorf("%s changed its object, yet failed: %s", description, refusal)
	}
	return refusal
}
