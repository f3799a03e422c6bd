package censuslib

import (
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

var maxPeriod = api.Option("max", api.Positive, "the longest period to look for").Default(api.Int(4096))

func declareObjects(r *api.Registry) {
	pattern := api.TypeOf[*plane.Pattern](r)
	pattern.Method("objects", "Cut the pattern into its objects, as a census does, and list them in reading order. "+
		`What is not periodic has the kind "unknown".`,
		maxPeriod,
		api.Returns("{pattern: "+pattern.Class()+", apgcode: string?, name: string?, kind: string, period: integer?, "+
			"x: integer, y: integer, dx: integer?, dy: integer?, lane: integer?, timing: integer?}[]"),
		api.Example(`for _, o in ipairs(life.pattern("pi"):step(200):objects()) do print(o.name, o.x, o.y) end`),
	).Do(func(c *api.Call, p *plane.Pattern) error {
		c.Progress("objects", 0)
		objects, err := census.Objects(c.Context(), p, c.Int("max"))
		if err != nil {
			return err
		}
		return c.Return(api.List(objects, func(o census.Object) lua.LValue {
			fields := identityFields(o.Identity)
			x, y := lifelib.Corner(o.Pattern)
			setFields(fields, api.F("x", x), api.F("y", y), api.F("lane", numberOrNil(o.Lane)), api.F("timing", numberOrNil(o.Timing)),
				api.F("pattern", pattern.New(o.Pattern)))
			return fields
		}))
	})

	pattern.Method("rewound", "Give a copy with every object taken back n generations. It is an error if that does not run forward to this pattern.",
		api.Arg("n", api.Count), maxPeriod, api.Returns(pattern.Class()),
		api.Example(`print(life.pattern("glider"):rewound(40):bounds())`),
	).Do(func(c *api.Call, p *plane.Pattern) error {
		earlier, err := census.Rewound(c.Context(), p, int64(c.Int("n")), c.Int("max"))
		if err != nil {
			return err
		}
		return c.Return(pattern.New(earlier))
	})
}

func setFields(table *lua.LTable, fields ...api.Field) {
	for _, f := range fields {
		table.RawSetString(f.Name, f.Value)
	}
}

func numberOrNil(n *big.Int) lua.LValue {
	if n == nil {
		return lua.LNil
	}
	nearest, _ := n.Float64()
	return lua.LNumber(nearest)
}
