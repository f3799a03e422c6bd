package lifelib

import (
	"sync"

	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

// rowWarned is shared by the workers of sweeps.
var rowWarned sync.Once

func declareMemory(m *api.Module) {
	m.Func("memory", "Give the number of bytes that all patterns together may use, and the number in use. "+
		"With an argument, set that budget first.",
		api.Optional("bytes", api.Bytes), api.Returns("integer", "budget", "used"),
		api.Example("local budget = life.memory()\nlife.memory(\"256MiB\")\nlife.memory(budget)"),
	).Do(func(c *api.Call) error {
		if c.Has("bytes") && !c.Registry.HasInput() {
			rowWarned.Do(func() {
				c.Warnf("life.memory has no effect in a sweep's row, since all rows share one budget; set it before the sweep")
			})
		} else if c.Has("bytes") {
			if err := plane.SetBudget(api.Get[int64](c, "bytes")); err != nil {
				return err
			}
		}
		return c.Return(api.Int(plane.Budget()), api.Int(plane.MemoryInUse()))
	})
}
