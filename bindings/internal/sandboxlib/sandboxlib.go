// Package sandboxlib is the Lua function sandbox, which calls an untrusted file
// in a capped worker process, and copies values in and out.
package sandboxlib

import (
	"io"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/interp/api"
)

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
