// Package lifelib declares the Lua module life, with its grids, patterns and images.
package lifelib

import (
	lua "github.com/yuin/gopher-lua"
	"sync"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

// A library is the module as declared in one Lua state.
type library struct {
	grid    api.Type[*life.Grid]
	pattern api.Type[*plane.Pattern]
	image   api.Type[*image]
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
		grid:    api.NewType[*life.Grid](r, "life grid", "A finite world of cells, with a border."),
		pattern: api.NewType[*plane.Pattern](r, "life pattern", "Live cells on the endless plane."),
		image:   api.NewType[*image](r, "life image", "A snapshot of a grid or a pattern, one pixel to a cell."),
	}
	m := r.Module("life", "Conway's Game of Life and other two-state rules, on finite grids and on the endless plane.")
	l.declareMakers(m)
	l.declareLoaders(m)
	declareNames(m)
	declareMemory(m)

	declareWorld(l, l.grid, `life.new(8, 8):set_from_pattern("glider")`, func(g *life.Grid) world { return gridWorld{g} })
	declareWorld(l, l.pattern, `life.pattern("glider")`, func(p *plane.Pattern) world { return planeWorld{p} })
	l.declareGrid()
	l.declarePattern()
	l.declareImage()
}

func (l *library) declareMakers(m *api.Module) {
	m.Func("new", "Make a grid. The border is set before the cells are filled.",
		api.Optional("width", api.Count).Default(api.Int(100)).OrOption("the number of columns"),
		api.Optional("height", api.Count).Default(api.Int(100)).OrOption("the number of rows"),
		api.Optional("state", stateKind).Default(api.Int(0)).OrOption("the state of every cell"),
		api.Option("rule", strictRuleKind, "the rule, if not B3/S23"),
		api.Option("border", borderKind, "what happens at the edge").Default(api.Str("forever_dead")),
		api.Returns(l.grid.Class()),
		api.Example(`life.new(40, 20, {rule = "HighLife", border = "warping"}):randomize()`),
	).Do(func(c *api.Call) error {
		g, err := life.NewGrid(c.Int("width"), c.Int("height"))
		if err != nil {
			return err
		}
		if c.Has("rule") {
			g.SetRule(api.Get[life.Rule](c, "rule"))
		}
		g.SetBorder(api.Get[life.Border](c, "border"))
		if c.Bool("state") {
			g.Fill(true)
		}
		return c.Return(l.grid.New(g))
	})

	m.Func("pattern", "Make a pattern on the plane from a name, the text of a pattern file, [WxH]bits, an apgcode, a list of points, "+
		"or the cells of a grid.",
		api.Arg("source", sourceKind),
		ruleOption,
		api.Returns(l.pattern.Class()),
		api.Example(`life.pattern("gosper glider gun"):step(100)`),
	).Do(func(c *api.Call) error {
		w, err := readSource(c, c.Value("source"))
		if w.Grid != nil && c.Value("source").Type() == lua.LTString {
			c.Warnf("the text describes a %dx%d grid, whose cells are now on the plane; life.parse would keep the grid",
				w.Grid.Width(), w.Grid.Height())
		}
		if err == nil {
			err = lift(c, &w)
		}
		if err == nil {
			err = applyRule(c, w)
		}
		if err != nil {
			return err
		}
		return c.Return(l.pattern.New(w.Pattern))
	})
}

func declareNames(m *api.Module) {
	m.Func("rule", "Give the canonical text of a rule, from its name or any known spelling.",
		api.Arg("text", AnyRule), api.Returns("string"),
		api.Example(`life.rule("23/36")`),
	).Do(func(c *api.Call) error { return c.Return(api.Str(api.Get[life.Rule](c, "text").String())) })

	m.Func("rules", "List the rules that are known by name.",
		api.Returns("string[]"),
		api.Example(`for _, name in ipairs(life.rules()) do print(name, life.rule(name)) end`),
	).Do(func(c *api.Call) error { return c.Return(api.List(life.RuleNames(), api.Str)) })

	m.Func("patterns", "List the patterns that are known by name: all, or those of one kind.",
		api.Optional("kind", api.Text.Suggesting(patternKinds)), api.Returns("string[]"),
		api.Example(`life.patterns("spaceship")`),
	).Do(func(c *api.Call) error {
		names := patternNames()
		if c.Has("kind") {
			if names = patternsOfKind(c.String("kind")); names == nil {
				return api.Unknown("kind", c.String("kind"), patternKinds())
			}
		}
		return c.Return(api.List(names, api.Str))
	})
}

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
