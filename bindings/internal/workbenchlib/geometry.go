package workbenchlib

import (
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/workbench"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

var boxArguments = api.Group{api.Arg("x", api.Integer), api.Arg("y", api.Integer), api.Arg("width", api.Count), api.Arg("height", api.Count)}

func boxOf(c *api.Call) plane.Box {
	get := func(name string) *big.Int { return big.NewInt(int64(c.Int(name))) }
	return plane.Box{X: get("x"), Y: get("y"), Width: get("width"), Height: get("height")}
}

func declareGeometry(r *api.Registry) {
	pattern := api.TypeOf[world.Pattern](r)
	derive := func(name, doc string, from func(*api.Call, world.Pattern) (world.Pattern, error), clauses ...api.Clause) {
		pattern.Method(name, doc, api.Group(clauses), api.Returns(pattern.Class())).Do(func(c *api.Call, p world.Pattern) error {
			derived, err := from(c, p)
			if err != nil {
				return err
			}
			return c.Return(pattern.New(derived))
		})
	}
	other := api.Arg("other", pattern.Kind())

	derive("xor", "Give the cells that are alive in just one of two patterns. Both must have the same rule, and the result is at generation 0.",
		func(c *api.Call, p world.Pattern) (world.Pattern, error) {
			return workbench.Xor(c.Context(), p, api.Get[world.Pattern](c, "other"))
		},
		other, api.Example("local p = life.pattern(\"pulsar\")\nprint(p:xor(p:after(1)))"))

	derive("cropped", "Give the cells that lie in a rectangle, where they are.",
		func(c *api.Call, p world.Pattern) (world.Pattern, error) {
			return workbench.Cropped(c.Context(), p, boxOf(c))
		},
		boxArguments, api.Example(`print(life.pattern("pulsar"):cropped(0, 0, 6, 6))`))

	derive("grown", "Give the cells within n of a live one, counting diagonal steps too.",
		func(c *api.Call, p world.Pattern) (world.Pattern, error) {
			return workbench.Grown(c.Context(), p, int64(c.Int("n")))
		},
		api.Optional("n", api.Count).Default(api.Int(1)), api.Example(`print(life.pattern("glider"):grown(1))`))

	derive("normalized", "Give a copy with the top left corner of its bounds at (0, 0).",
		func(c *api.Call, p world.Pattern) (world.Pattern, error) { return workbench.Normalized(c.Context(), p) },
		api.Example(`print(life.pattern("glider"):step(40):normalized() == life.pattern("glider"))`))

	derive("transformed", "Give a copy with each cell (x, y) taken to (xx*x + xy*y, yx*x + yy*y).",
		func(c *api.Call, p world.Pattern) (world.Pattern, error) {
			return workbench.Transformed(c.Context(), p, int64(c.Int("xx")), int64(c.Int("xy")), int64(c.Int("yx")), int64(c.Int("yy")))
		},
		api.Arg("xx", api.Integer), api.Arg("xy", api.Integer), api.Arg("yx", api.Integer), api.Arg("yy", api.Integer),
		api.Example(`print(life.pattern("glider"):transformed(0, -1, 1, 0):bounds())`))

	pattern.Method("contains", "Say whether every live cell of another pattern is alive here, in the same place and state.",
		other, api.Returns("boolean"), api.Example(`print(life.rect(0, 0, 3, 3):contains(life.pattern("glider")))`),
	).Do(func(c *api.Call, p world.Pattern) error {
		q := api.Get[world.Pattern](c, "other")
		shared, err := p.Intersection(c.Context(), q)
		if err != nil {
			return err
		}
		return c.Return(lua.LBool(shared.Equal(q)))
	})

	pattern.Method("orientations", "List the distinct turns and reflections, starting with the pattern itself, all with the same top left corner.",
		api.Returns(pattern.Class()+"[]"), api.Example(`print(#life.pattern("boat"):orientations())`),
	).Do(func(c *api.Call, p world.Pattern) error {
		all, err := workbench.Orientations(c.Context(), p)
		if err != nil {
			return err
		}
		return c.Return(api.List(all, pattern.New))
	})

	pattern.Method("hash", "Give a whole number under 2^53 that is the same for the same cells, wherever they stand.",
		api.Returns("integer"), api.Example(`print(life.pattern("glider"):hash() == life.pattern("glider"):step(4):hash())`),
	).Do(func(c *api.Call, p world.Pattern) error {
		hash, err := workbench.Hash(c.Context(), p)
		if err != nil {
			return err
		}
		return c.Return(api.Int(hash))
	})

	r.Module("life", "").Func("rect", "Make a pattern that is a full rectangle.",
		boxArguments, api.Option("rule", lifelib.RuleKind, "the rule to follow").Default(api.Str("B3/S23")),
		api.Returns(pattern.Class()), api.Example(`print(life.rect(0, 0, 5, 4) - life.rect(1, 1, 3, 2))`),
	).Do(func(c *api.Call) error {
		p, err := workbench.Rectangle(c.Context(), lifelib.Store(c), api.Get[*world.Rule](c, "rule"), life.Topology{}, boxOf(c))
		if err != nil {
			return err
		}
		return c.Return(pattern.New(p))
	})
}
