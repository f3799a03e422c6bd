package lifelib

import (
	"context"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// declarePattern declares the methods that only patterns have.
func (l *library) declarePattern() {
	l.pattern.CopyWith(func(c *api.Call, p world.Pattern) (world.Pattern, error) { return p.CopyTo(c.Context(), Store(c)) })
	l.declareTransforms()

	declareOperator := func(name, doc, example string, combine func(world.Pattern, context.Context, world.Pattern) (world.Pattern, error)) {
		l.derive(name, doc+" Both must have the same rule, and the result is at generation 0.",
			func(c *api.Call, p world.Pattern) (world.Pattern, error) {
				return combine(p, c.Context(), api.Get[world.Pattern](c, "other"))
			},
			api.Arg("other", l.pattern.Kind()), api.Example(`print(life.pattern("glider") `+example+`)`))
	}
	declareOperator("__add", "Give the cells that are alive in either pattern.",
		`+ life.pattern("block"):moved(6, 0)`, world.Pattern.Union)
	declareOperator("__sub", "Give the cells that are alive in the first pattern and not in the second.",
		`- life.pattern("block")`, world.Pattern.Difference)
	declareOperator("__mul", "Give the cells that are alive in both patterns.",
		`* life.pattern("block")`, world.Pattern.Intersection)

	l.pattern.Method("statistics", "Give the pattern's present figures. An empty pattern has no bounds, "+
		"and a figure too large for a Lua number is left out.",
		api.Returns("{rule: string, generation: integer, population: integer, alive: integer, "+
			"bounds: {x: integer, y: integer, width: integer, height: integer}?, exact: {generation: string, population: string}}"),
		api.Example(`life.pattern("acorn"):step(1000):statistics()`),
	).Do(func(c *api.Call, p world.Pattern) error { return c.Return(patternStatistics(p)) })
}

// patternStatistics holds no infinity, which JSON could not carry.
func patternStatistics(p world.Pattern) lua.LValue {
	const finiteBits = 1023
	figure := func(name string, n *big.Int) api.Field {
		if n.BitLen() > finiteBits {
			return api.F(name, lua.LNil)
		}
		return api.F(name, nearest(n))
	}
	generation, population, bounds := p.Generation(), p.Population(), lua.LNil
	if box, ok := p.Bounds(); ok && max(box.X.BitLen(), box.Y.BitLen(), box.Width.BitLen(), box.Height.BitLen()) <= finiteBits {
		bounds = api.Table(figure("x", box.X), figure("y", box.Y), figure("width", box.Width), figure("height", box.Height))
	}
	return api.Table(
		api.F("rule", api.Str(p.Rule().String())),
		figure("generation", generation), figure("population", population), figure("alive", population),
		api.F("bounds", bounds),
		api.F("exact", api.Table(api.F("generation", api.Str(generation.String())), api.F("population", api.Str(population.String())))),
	)
}

func (l *library) declareTransforms() {
	l.derive("moved", "Give a copy that is dx to the right and dy down.",
		func(c *api.Call, p world.Pattern) (world.Pattern, error) {
			return p.Moved(c.Context(), bigArgument(c, "dx"), bigArgument(c, "dy"))
		},
		api.Arg("dx", api.Integer), api.Arg("dy", api.Integer), api.Example(`life.pattern("glider"):moved(10, -5):bounds()`))

	l.derive("rotated", "Give a copy turned clockwise by a multiple of 90 degrees, with the top left corner of its bounds where it was.",
		func(c *api.Call, p world.Pattern) (world.Pattern, error) {
			return p.Rotated(c.Context(), c.Int("degrees"))
		},
		api.Arg("degrees", api.Integer), api.Example(`life.pattern("glider"):rotated(90)`))

	axis := api.Enum("axis", api.Named[plane.Axis]{Name: "x", Value: plane.X}, api.Named[plane.Axis]{Name: "y", Value: plane.Y})
	l.derive("flipped", `Give a mirror image within the same bounds: "x" swaps left and right, "y" top and bottom.`,
		func(c *api.Call, p world.Pattern) (world.Pattern, error) {
			return p.Flipped(c.Context(), api.Get[plane.Axis](c, "axis"))
		},
		api.Arg("axis", axis), api.Example(`life.pattern("glider"):flipped("x")`))

	l.derive("canonical", "Give a copy that is the same for any position, and for all the orientations that the rule cannot tell apart.",
		func(c *api.Call, p world.Pattern) (world.Pattern, error) { return p.Canonical(c.Context()) },
		api.Example(`print(life.pattern("glider"):rotated(90):canonical() == life.pattern("glider"):canonical())`))
}

// derive declares a method that makes a new pattern from its own.
func (l *library) derive(name, doc string, from func(*api.Call, world.Pattern) (world.Pattern, error), clauses ...api.Clause) {
	l.pattern.Method(name, doc, api.Group(clauses), api.Returns(l.pattern.Class())).Do(func(c *api.Call, p world.Pattern) error {
		derived, err := from(c, p)
		if err != nil {
			return err
		}
		return c.Return(l.pattern.New(derived))
	})
}
