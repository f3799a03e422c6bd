// Package lifelib declares the Lua module life, with its grids, patterns and images.
package lifelib

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// A library is the module as declared in one Lua state.
type library struct {
	grid    api.Type[world.Grid]
	pattern api.Type[world.Pattern]
	image   api.Type[*image]

	// ruleText is the kind of a rule's text. It completes the names that this state has defined.
	ruleText api.Kind[string]
	// warnOnce gives a warning, unless this state has had it.
	warnOnce func(warning string)
}

// Store holds the patterns of the call's Lua state, which so share what each has worked out.
func Store(c *api.Call) *plane.Store {
	store := api.Shared[*plane.Store](c.Registry)
	if *store == nil {
		*store = plane.NewStore()
	}
	return *store
}

// Declare declares the module life and its types.
func Declare(r *api.Registry) {
	l := &library{
		grid:     api.NewType[world.Grid](r, "life grid", "A finite world of cells, with a border."),
		pattern:  api.NewType[world.Pattern](r, "life pattern", "Live cells on the endless plane."),
		image:    api.NewType[*image](r, "life image", "A snapshot of a grid or a pattern, one pixel to a cell."),
		ruleText: ruleTextKind(r),
		warnOnce: onceEach(r),
	}
	api.ViewAs(l.grid, lifeGrid, world.FromGrid)
	api.ViewAs(l.pattern, lifePattern, world.FromPattern)

	m := r.Module("life", "Conway's Game of Life and other cellular automata, on finite grids and on the endless plane.")
	l.declareMakers(m)
	l.declareLoaders(m)
	l.declareRuleNames(m)
	declarePatternNames(m)
	declareMemory(m)
	l.declareRuleMakers(m)
	l.declareElementary(m)
	declareRebuildingRules(r, m)

	declareWorld(l, l.grid, `life.new(8, 8):set_from_pattern("glider")`)
	declareWorld(l, l.pattern, `life.pattern("glider")`)
	l.declareGrid()
	l.declarePattern()
	l.declareImage()
}

func onceEach(r *api.Registry) func(string) {
	given := map[string]bool{}
	return func(warning string) {
		if !given[warning] {
			(&api.Call{Registry: r}).Warnf("%s", warning)
		}
		given[warning] = true
	}
}

// NewObject makes a grid or a pattern, whichever w is.
func NewObject(r *api.Registry, w world.World) lua.LValue {
	if g, isGrid := w.(world.Grid); isGrid {
		return api.TypeOf[world.Grid](r).New(g)
	}
	return api.TypeOf[world.Pattern](r).New(w.(world.Pattern))
}

// lifeRule, lifeGrid and lifePattern give the two-state types to the calls that need them, or say why they cannot.
func lifeRule(rule *world.Rule) (life.Rule, error) {
	simple, ok := rule.TwoState()
	switch {
	case ok:
		return simple, nil
	case rule.States() > 2:
		return simple, fmt.Errorf("it needs a rule of two states, and %s has %d", rule, rule.States())
	}
	return simple, fmt.Errorf("it cannot take a rule of Larger than Life, such as %s", rule)
}

func lifeGrid(g world.Grid) (*life.Grid, error) {
	_, err := lifeRule(g.Rule())
	return g.Live(), err
}

func lifePattern(p world.Pattern) (*plane.Pattern, error) {
	rule, err := lifeRule(p.Rule())
	switch {
	case err != nil:
		return nil, err
	case rule.HasB0():
		return nil, fmt.Errorf("it needs a rule under which empty space stays empty, and %s has B0", rule)
	case p.Topology() != life.Topology{}:
		return nil, fmt.Errorf("it needs a pattern on the plane, and this one has the topology %s", p.Topology())
	}
	return p.Live(), nil
}
