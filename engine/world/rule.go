package world

import (
	"context"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
)

// A Rule is a rule of any family. Its methods are String, States, Color,
// StateName, Equal, Life (the same rule as a life.Rule, if it is one), TwoState
// (a life.Rule that steps cells alike, under any name), Section (the text of a
// .rule file, unless its spelling defines it), Emulation (what stands in for B0
// on the plane) and WithLook (a copy with other colours and names of states).
type Rule = rules.Rule

// ErrUnknownRule is matched by the error for text that is no rule string, but
// could be the name of a rule file.
var ErrUnknownRule = rules.ErrUnknown

// ParseRule reads what life.ParseRule does, and Generations, Larger than Life,
// HROT, History, Super, Investigator and von Neumann's rules. History has seven states.
func ParseRule(text string) (*Rule, error) { return rules.Parse(text) }

// ParseStrictRule is ParseRule, but refuses the two-state spellings that life.ParseStrictRule does.
func ParseStrictRule(text string) (*Rule, error) { return rules.ParseStrict(text) }

// ParseBounds is life.ParseTopology for the bounds that follow a rule, which may enlarge or refuse them.
func ParseBounds(rule *Rule, text string) (life.Topology, error) { return rules.Fit(rule, text) }

// LifeRule returns a two-state rule as a Rule.
func LifeRule(rule life.Rule) *Rule { return rules.FromLife(rule) }

// RuleNames returns the names of the rules that need no file, Life first.
func RuleNames() []string { return rules.Names() }

// DefineRule makes a rule by calling next once for each case, up to 2^22 times.
// The neighborhood is moore, von_neumann or hexagonal. around holds the number
// of neighbours in each state or, if ordered is set, their states clockwise from
// north. It is reused from call to call.
func DefineRule(ctx context.Context, name string, states int, neighborhood string, ordered bool,
	next func(cell uint8, around []uint8) (uint8, error),
) (*Rule, error) {
	return rules.Define(ctx, name, states, neighborhood, ordered, next)
}
