// Package shelllib gives Lua what belongs to the shell and to no engine: help,
// time, the terminal and the command line.
package shelllib

import (
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/help"
)

// Declare adds help, sleep, clock, term and cli.
func Declare(r *api.Registry) {
	globals, started := r.Globals(), time.Now()

	globals.Func("help", "Explain a function, module or object, or search the help for a word.",
		api.Optional("topic", api.Any.Suggesting(func() []string { return help.Topics(r) })),
		api.Example(`help("sleep")`),
	).Do(func(c *api.Call) error {
		return help.Show(c.Context(), r, c.Value("topic"))
	})

	globals.Func("sleep", "Wait for a number of seconds.",
		api.Arg("seconds", api.NumberIn(0, 1e9)),
		api.Example(`sleep(0.01)`),
	).Do(func(c *api.Call) error {
		_ = r.Terminal.Out.Flush() // the next write reports a failure
		select {
		case <-time.After(time.Duration(c.Float("seconds") * float64(time.Second))):
			return nil
		case <-c.Context().Done():
			return c.Context().Err()
		}
	})

	globals.Func("clock", "Seconds of wall time since the shell started; os.clock counts processor time.",
		api.Returns("number"),
		api.Example(`local before = clock(); sleep(0.01); print(clock() - before)`),
	).Do(func(c *api.Call) error { return c.Return(lua.LNumber(time.Since(started).Seconds())) })

	declareTerm(r)
	declareCLI(r)
	declareTry(r)
}
