// Package sandboxlib is the Lua function sandbox, which calls an untrusted file
// in a capped worker process, and copies values in and out.
package sandboxlib

import (
	"io"
	"runtime"
	"slices"
	"sync"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/interp/api"
)

// Budgets are what a submission may use. A job's log holds them.
type Budgets struct {
	Instructions int64    `json:"instructions"`
	Seconds      float64  `json:"seconds"` // 0 leaves it to the backstop
	Memory       int64    `json:"memory"`
	Allow        []string `json:"allow,omitempty"`
}

// DefaultBudgets are those of a caller who gives none.
func DefaultBudgets() Budgets { return Budgets{Instructions: 20_000_000, Memory: 256 << 20} }

// BudgetOptions declares the options that Override reads.
func BudgetOptions() api.Group {
	return api.Group{
		api.Option("instructions", api.IntegerIn(1, 1e15), "what the file may run in each call; by default 20 million"),
		api.Option("seconds", api.NumberIn(0.001, 86400), "what each call may take; by default far more than its instructions need"),
		api.Option("memory", api.Bytes, "what the file may hold; by default 256 MiB"),
		api.Option("allow", api.ListOf(api.Choice("method", shortcuts...)), "which of solve, distances, follow_wall and statistics it may call"),
	}
}

// Override returns the budgets with those that a call gives in their place.
func (b Budgets) Override(c *api.Call) Budgets {
	if c.Has("instructions") {
		b.Instructions = int64(c.Int("instructions"))
	}
	if c.Has("seconds") {
		b.Seconds = c.Float("seconds")
	}
	if c.Has("memory") {
		b.Memory = api.Get[int64](c, "memory")
	}
	if c.Has("allow") {
		b.Allow = api.Get[[]string](c, "allow")
	}
	return b
}

// SampleFile begins an example by writing the file add.lua.
const SampleFile = `local file = assert(io.open("add.lua", "w"))
file:write("return function(a, b) return a + b end")
file:close()
`

// Declare adds sandbox.
func Declare(r *api.Registry) {
	r.Globals().Func("sandbox", "Load a file that returns a function, and give a function that calls it in a capped worker with no files. "+
		"Values are copied in and out, and a trace or a walker comes back with what the file did to it.",
		api.Arg("path", api.Path), BudgetOptions(),
		api.Option("seed", api.Seed, "fixes the file's random numbers"),
		api.Returns("fun(...): ..."),
		api.Example(SampleFile+`print(sandbox("add.lua")(1, 2))`),
	).Do(open)
}

func open(c *api.Call) error {
	file, err := sandbox.ReadFile(c.String("path"))
	if err != nil {
		return err
	}
	var echo io.Writer
	if t := c.Registry.Terminal; t != nil {
		echo = sandbox.CleanWriter{To: t.Out}
	}
	workers := NewWorkers(&loaded.family)
	s, err := workers.Load(c.Context(), file, DefaultBudgets().Override(c), c.Seed(), echo)
	if err != nil {
		workers.Close()
		return explain(file, err)
	}
	function := s.Function(c.Registry)
	loaded.add(function, s)
	return c.Return(function)
}

// loaded is the submissions that sandbox has loaded. Each has a process for as
// long as Lua holds its function. The garbage collector does not count a process's
// memory, so a collection is forced each time their number has doubled.
var loaded loadedSubmissions

type loadedSubmissions struct {
	family supervisor.Family // which ends with the program

	mu      sync.Mutex
	all     []loadedSubmission
	checkAt int
}

type loadedSubmission struct {
	*Submission
	function weak.Pointer[lua.LFunction]
}

func (l *loadedSubmissions) add(function *lua.LFunction, s *Submission) {
	const fewest = 8
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.all) >= max(l.checkAt, fewest) {
		runtime.GC()
		l.all = slices.DeleteFunc(l.all, loadedSubmission.stopIfDropped)
		l.checkAt = 2 * len(l.all)
	}
	l.all = append(l.all, loadedSubmission{s, weak.Make(function)})
}

func (s loadedSubmission) stopIfDropped() bool {
	if s.function.Value() != nil {
		return false
	}
	s.Close()
	s.workers.Close()
	return true
}
