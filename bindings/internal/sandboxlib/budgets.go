package sandboxlib

import (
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
