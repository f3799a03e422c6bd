package lifelib

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// declareGrid declares the methods that only grids have.
func (l *library) declareGrid() {
	l.grid.CopyWith(func(_ *api.Call, g world.Grid) (world.Grid, error) { return g.Clone().(world.Grid), nil })
	l.declareShape()
	l.declareFills()
	l.declareReports()
}

func (l *library) declareShape() {
	declareMeasure := func(name, doc string, measure func(life.Topology) int) {
		l.grid.Method(name, doc, api.Returns("integer"), api.Example("life.new(7, 5):"+name+"()")).
			Do(func(c *api.Call, g world.Grid) error { return c.Return(api.Int(measure(g.Topology()))) })
	}
	declareMeasure("width", "Give the number of columns.", func(t life.Topology) int { return t.Width })
	declareMeasure("height", "Give the number of rows.", func(t life.Topology) int { return t.Height })
	declareMeasure("size", "Give the number of cells, dead or alive.", func(t life.Topology) int { return t.Width * t.Height })

	l.grid.Method("resize", "Discard the cells, take a new size and return to generation 0. If either side is 0, both become 0.",
		api.Arg("width", api.Count), api.Arg("height", api.Count), api.Optional("state", stateKind).Default(api.Int(0)),
		api.Example(`life.new():resize(7, 5, "alive")`),
	).Change(func(c *api.Call, g world.Grid) error {
		state := api.Get[uint8](c, "state")
		return fillWith(c, g, state, func(live *life.Grid) error { return live.Resize(c.Int("width"), c.Int("height"), state != 0) })
	})

	l.grid.Method("border", "Give the name of the border.",
		api.Returns("string"), api.Example(`life.new():border()`),
	).Do(func(c *api.Call, g world.Grid) error { return c.Return(api.Str(g.Topology().Border.String())) })

	l.grid.Method("set_border", "Change what happens at the edge, and return to generation 0. The borders are immutable_as_is, "+
		"forever_dead, forever_alive, warping (or torus), mirror, open, klein_bottle, cross_surface and sphere.",
		api.Arg("border", borderKind), api.Example(`life.new(7, 5):set_border("forever_alive")`),
	).Change(func(c *api.Call, g world.Grid) error { return setBorder(g, api.Get[life.Border](c, "border")) })
}

func setBorder(g world.Grid, border life.Border) error {
	return g.SetTopology(life.Topology{Border: border, Width: g.Live().Width(), Height: g.Live().Height()})
}

// fillWith replaces all the cells with those that draw makes, and gives the live ones a state, unless that is 0.
// The comments were about the old cells, and go with them.
func fillWith(c *api.Call, g world.Grid, state uint8, draw func(*life.Grid) error) error {
	if err := checkState(g.Rule(), state); err != nil {
		return err
	}
	if err := g.Redraw(draw); err != nil {
		return err
	}
	g.SetComments(nil)
	if state <= 1 {
		return nil
	}
	reader := patternfile.Reader{Rule: g.Rule()}
	recolored, err := build(c, reader, func(_ *world.Rule, add world.Sink) error {
		return g.Runs(c.Context(), func(x, y, length int64, _ uint8) error { return add(x, y, length, state) })
	})
	if err != nil {
		return err
	}
	return g.Place(c.Context(), recolored.World.(world.Pattern), new(big.Int), new(big.Int))
}

func (l *library) declareFills() {
	declareFill := func(name, doc, parameter string, fill func(*life.Grid, bool)) {
		l.grid.Method(name, doc,
			api.Optional(parameter, stateKind).Default(api.Int(0)),
			api.Example(`life.new(7, 5):set_border("open"):`+name+`("alive")`),
		).Change(func(c *api.Call, g world.Grid) error {
			state := api.Get[uint8](c, parameter)
			return fillWith(c, g, state, func(live *life.Grid) error {
				fill(live, state != 0)
				return nil
			})
		})
	}
	declareFill("fill", "Give every cell one state, and return to generation 0. A ring that the border forces stays as it is.",
		"state", (*life.Grid).Fill)
	declareFill("fill_alternately", "Lay a chessboard whose cell (0, 0) has the given state, and return to generation 0.",
		"first", (*life.Grid).FillAlternately)

	l.grid.Method("randomize", "Give each cell state 1 with probability p, and otherwise 0, and return to generation 0.",
		api.Optional("p", api.Fraction).Default(lua.LNumber(0.5)).OrOption("the probability"),
		api.Optional("seed", api.Seed).OrOption("makes the result repeatable"),
		api.Example(`life.new(40, 20):randomize(0.3, 1)`),
	).Change(func(c *api.Call, g world.Grid) error {
		return fillWith(c, g, 1, func(live *life.Grid) error { return live.Randomize(c.Context(), c.Float("p"), random.New(c.Seed())) })
	})

	arguments := api.Group{api.Arg("pattern", Source), api.Optional("cx", api.Integer), api.Optional("cy", api.Integer)}
	l.grid.Method("set_from_pattern", "Clear the grid, centre anything that life.pattern takes on (cx, cy), by default the middle, "+
		"and return to generation 0. What falls outside is cut off, and the grid keeps its rule.",
		arguments, api.Example(`life.new(7, 5):set_from_pattern("[3x3]001101011")`),
	).Change(setFromPattern)

	l.grid.Method("try_set_from_pattern", "Do as set_from_pattern does and give true, or change nothing and give false and the reason.",
		arguments, outcome, api.Example(`life.new(7, 5):try_set_from_pattern("[3x3]0011")`),
	).Do(func(c *api.Call, g world.Grid) error { return returnOutcome(c, setFromPattern(c, g)) })
}

func setFromPattern(c *api.Call, g world.Grid) error {
	x, y := g.Live().Width()/2, g.Live().Height()/2
	if c.Has("cx") != c.Has("cy") {
		return errors.New("cx and cy must be given together")
	} else if c.Has("cx") {
		x, y = c.Int("cx"), c.Int("cy")
	}
	p, size, err := readCells(c, g)
	if err != nil {
		return err
	}
	for state := g.Rule().States(); state < p.Rule().States(); state++ {
		if p.Count(uint8(state)).Sign() > 0 {
			return fmt.Errorf("the pattern has cells in state %d, which the rule %s lacks", state, g.Rule())
		}
	}
	dx, dy := centring(p, size, x, y)
	err = g.Redraw(func(live *life.Grid) error {
		return live.Replace(func() error { return p.Live().PlaceOn(c.Context(), live, dx, dy) })
	})
	if err != nil {
		return err
	}
	g.SetComments(p.Comments())
	if p.Rule().States() == 2 {
		return nil
	}
	// The old cells are gone, so the states must follow.
	return g.Place(context.WithoutCancel(c.Context()), p, dx, dy)
}

// maxTextCells bounds the text form of a grid, which takes a byte for each cell.
const maxTextCells = 1 << 28

func (l *library) declareReports() {
	l.grid.Method("statistics", "Give the grid's present figures. The tendency is births minus deaths per generation, over the last 16.",
		api.Returns("{rule: string, border: string, width: integer, height: integer, cells: integer, generation: integer, "+
			"population: integer, alive: integer, dead: integer, alive_ratio: number, dead_ratio: number, "+
			"tendency: number, tendency_ratio: number, trend: string}"),
		api.Example(`life.new():randomize():step(50):statistics()`),
	).Do(func(c *api.Call, g world.Grid) error {
		s := g.Statistics()
		return c.Return(api.Table(
			api.F("rule", api.Str(g.Rule().String())), api.F("border", api.Str(s.Border.String())),
			api.F("width", api.Int(s.Width)), api.F("height", api.Int(s.Height)), api.F("cells", api.Int(s.Cells)),
			api.F("generation", api.Int(s.Generation)), api.F("population", api.Int(s.Alive)),
			api.F("alive", api.Int(s.Alive)), api.F("dead", api.Int(s.Dead)),
			api.F("alive_ratio", lua.LNumber(s.AliveRatio)), api.F("dead_ratio", lua.LNumber(s.DeadRatio)),
			api.F("tendency", lua.LNumber(s.Tendency)), api.F("tendency_ratio", lua.LNumber(s.TendencyRatio)),
			api.F("trend", api.Str(s.Trend)),
		))
	})

	l.grid.Method("information", "Describe how grids are implemented, and which vector path this machine uses.",
		api.Returns("{title: string, authors: string[], comments: string[], answers: string[]}"),
		api.Example(`print(life.new():information().answers[2])`),
	).Do(func(c *api.Call, g world.Grid) error {
		about := g.Live().Information()
		return c.Return(api.Table(
			api.F("title", api.Str(about.Title)), api.F("authors", api.List(about.Authors, api.Str)),
			api.F("comments", api.List(about.Comments, api.Str)), api.F("answers", api.List(about.Answers, api.Str)),
		))
	})

	l.grid.Method("__tostring", "Give the rows, with . for dead and O for alive, or a sign for each state.",
		api.Returns("string"), api.Example(`print(life.new(7, 5):set_from_pattern("glider"))`),
	).Do(func(c *api.Call, g world.Grid) error {
		if live := g.Live(); live.Size() > maxTextCells {
			return fmt.Errorf("a %dx%d grid is too large for a string; the limit is 2^28 cells", live.Width(), live.Height())
		}
		text, err := api.Await(c.Context(), g.Clone().String)
		if err != nil {
			return err
		}
		return c.Return(api.Str(text))
	})
}
