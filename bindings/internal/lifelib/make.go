package lifelib

import (
	"errors"
	"fmt"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

func (l *library) declareMakers(m *api.Module) {
	m.Func("new", "Make a grid. The border is set before the cells are filled.",
		api.Optional("width", api.Count).Default(api.Int(100)).OrOption("the number of columns"),
		api.Optional("height", api.Count).Default(api.Int(100)).OrOption("the number of rows"),
		api.Optional("state", stateKind).Default(api.Int(0)).OrOption("the state of every cell"),
		api.Option("rule", l.ruleText, "the rule, if not B3/S23"),
		api.Option("border", borderKind, "what happens at the edge").Default(api.Str("forever_dead")),
		topologyOption,
		api.Returns(l.grid.Class()),
		api.Example(`life.new(40, 20, {rule = "HighLife", border = "warping"}):randomize()`),
	).Do(func(c *api.Call) error {
		w, err := newWorld(c)
		if err != nil {
			return err
		}
		return c.Return(NewObject(c.Registry, w))
	})

	m.Func("pattern", "Make a pattern on the plane from a name, the text of a pattern file, [WxH]bits, an apgcode, a list of points, "+
		"or the cells of a grid.",
		api.Arg("source", Source), l.ruleOptions(), topologyOption,
		api.Returns(l.pattern.Class()),
		api.Example(`life.pattern("gosper glider gun"):step(100)`),
	).Do(func(c *api.Call) error {
		w, err := newPattern(c)
		if err != nil {
			return err
		}
		return c.Return(NewObject(c.Registry, w))
	})
}

var topologyOption = api.Option("topology", topologyKind, `a size and how its edges join, as Golly writes them: "T30+7,20", "K30*,20", "T0,68"`)

func newWorld(c *api.Call) (w world.World, err error) {
	rule := conway()
	if c.Has("rule") {
		if rule, err = strictRule(c, c.String("rule")); err != nil {
			return nil, err
		}
	}
	t := life.Topology{Border: api.Get[life.Border](c, "border"), Width: c.Int("width"), Height: c.Int("height")}
	if c.Has("topology") {
		if t, err = topologyOf(c); err != nil {
			return nil, err
		}
	}
	state := api.Get[uint8](c, "state")
	if c.Has("topology") && !isFinite(t) {
		if state != 0 {
			return nil, errors.New("an endless topology cannot be filled")
		}
		return world.Build(c.Context(), Store(c), rule, t, nil)
	}
	g, err := newGrid(rule, t)
	if err != nil || state == 0 {
		return g, err
	}
	return g, fillWith(c, g, state, func(live *life.Grid) error {
		live.Fill(true)
		return nil
	})
}

var conway = sync.OnceValue(func() *world.Rule { return world.LifeRule(life.Conway()) })

func isFinite(t life.Topology) bool { return t.Width > 0 && t.Height > 0 }

// topologyOf returns the option topology, which the options that it replaces must not contradict.
func topologyOf(c *api.Call) (life.Topology, error) {
	t := api.Get[life.Topology](c, "topology")
	if c.Has("width") && c.Int("width") != t.Width || c.Has("height") && c.Int("height") != t.Height ||
		c.Has("border") && api.Get[life.Border](c, "border") != t.Border {
		return t, fmt.Errorf("the topology %s gives the size and the border, so leave those out", api.Quote(c.Value("topology").String()))
	}
	return t, nil
}

// newGrid makes an empty grid. If either side is 0, both are.
func newGrid(rule *world.Rule, t life.Topology) (world.Grid, error) {
	live, err := life.NewGrid(t.Width, t.Height)
	if err != nil {
		return nil, err
	}
	t.Width, t.Height = live.Width(), live.Height()
	if err := live.SetTopology(t); err != nil {
		return nil, err
	}
	g := world.FromGrid(live)
	return g, applyRule(g, rule)
}

func newPattern(c *api.Call) (world.World, error) {
	reader, err := newReader(c, nil)
	if err != nil {
		return nil, err
	}
	f, err := readSource(c, reader, c.Value("source"))
	if err != nil {
		return nil, err
	}
	if c.Has("topology") {
		return moveTo(c, f, api.Get[life.Topology](c, "topology"), isFinite(api.Get[life.Topology](c, "topology")))
	}
	if t := f.World.Topology(); isGrid(f.World) && c.Value("source").Type() == lua.LTString {
		c.Warnf("the text describes a %dx%d grid, whose cells are now on the plane; life.parse would keep the grid", t.Width, t.Height)
	}
	p, err := lift(c, f.World)
	if err != nil {
		return nil, err
	}
	return p, applyRule(p, f.Rule)
}

func isGrid(w world.World) bool {
	_, ok := w.(world.Grid)
	return ok
}

// applyRule gives a world a rule, and keeps its generation if it has that rule already.
func applyRule(w world.World, rule *world.Rule) error {
	if w.Rule().Equal(rule) {
		return nil
	}
	return w.SetRule(rule)
}
