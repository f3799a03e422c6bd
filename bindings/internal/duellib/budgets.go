package duellib

import (
	"time"

	"github.com/gridsh/gridsh/bindings/internal/duellib/programbot"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/interp/api"
)

// budgets are what a bot may use.
type budgets struct {
	Instructions int64   `json:"instructions"`
	Seconds      float64 `json:"seconds"`
	Memory       int64   `json:"memory"` // in bytes
}

func budgetOptions() api.Group {
	return api.Group{
		api.Option("instructions", api.IntegerIn(1, 1e15), "what a Lua bot may run for each move").Default(api.Int(5_000_000)),
		api.Option("seconds", api.NumberIn(0.001, 86400), "what an external program may take for each move").Default(api.Int(1)),
		api.Option("memory", api.Bytes, "what a bot file or an external program may hold: bytes, or a string with a unit").Default(api.Str("256MiB")),
	}
}

func budgetsOf(c *api.Call) budgets {
	return budgets{int64(c.Int("instructions")), c.Float("seconds"), api.Get[int64](c, "memory")}
}

func (b budgets) forPrograms() programbot.Limits {
	return programbot.Limits{Time: time.Duration(b.Seconds * float64(time.Second)), Memory: b.Memory}
}

func (b budgets) forFiles() sandbox.Limits {
	return sandbox.Limits{Instructions: b.Instructions, Seconds: b.Seconds, Memory: b.Memory}
}
