// Package censuslib adds the laboratory to the Lua module life: naming objects,
// following patterns to their end, and the soup census.
package censuslib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

// Declare adds to the module and the types that lifelib has declared.
func Declare(r *api.Registry) {
	declareIdentify(r)
	declareAnalyze(r)
	declareObjects(r)
	declareFate(r)
	declareCensus(r)
}

func declareIdentify(r *api.Registry) {
	result := api.NewType[identity](r, "life identity", "What a pattern is, as it stands.")
	result.Has("kind", `"still life"|"oscillator"|"spaceship"|"empty"|"unknown"`)
	result.Has("period", "integer?")
	result.Has("dx", "integer?")
	result.Has("dy", "integer?")
	result.Has("apgcode", "string?")
	result.Has("name", "string?")

	api.TypeOf[*plane.Pattern](r).Method("identify",
		"Say whether the pattern is a still life, an oscillator or a spaceship, with its period, "+
			"how far it moves in one, its apgcode and its common name.",
		maxPeriod,
		api.Returns(result.Class()),
		api.Example(`life.pattern("bo$2bo$3o!"):identify()`),
	).Do(func(c *api.Call, p *plane.Pattern) error {
		c.Progress("identify", 0)
		id, err := census.Identify(c.Context(), p, c.Int("max"))
		if err != nil {
			return err
		}
		return c.Return(result.Record(identity(id), identityFields(id)))
	})
}

func identityFields(id census.Identity) *lua.LTable {
	if id.Kind == census.Unknown {
		return api.Table(api.F("kind", api.Str(id.Kind)))
	}
	return api.Table(
		api.F("kind", api.Str(id.Kind)), api.F("period", api.Int(id.Period)),
		api.F("dx", api.Int(id.DX)), api.F("dy", api.Int(id.DY)),
		api.F("apgcode", textOrNil(id.Code)), api.F("name", textOrNil(id.Name)),
	)
}

func declareFate(r *api.Registry) {
	result := api.NewType[fate](r, "life fate", "What becomes of a pattern or a grid.")
	result.Has("settled", "boolean")
	result.Has("lifespan", "integer?")
	result.Has("generations", "integer")
	result.Has("population", "integer")
	result.Has("period", "integer?")
	result.Has("objects", objectsType)
	result.Has("strays", "integer?")

	clauses := api.Group{
		api.Option("max", api.Count, "the longest lifespan to look for").Default(api.Int(100_000)),
		api.Returns(result.Class()),
	}
	options := func(c *api.Call) census.FateOptions {
		progress := c.Progress("fate", float64(c.Int("max")))
		return census.FateOptions{
			Max: int64(c.Int("max")), StopExplosions: !c.Has("max"),
			Progress: func(generation int64) { progress.Set(float64(generation)) },
		}
	}
	api.TypeOf[*plane.Pattern](r).Method("fate",
		"Run a copy until only periodic objects and escaping ships are left, and give that generation, its population and its objects.",
		clauses, api.Example(`life.pattern("r-pentomino"):fate()`),
	).Do(func(c *api.Call, p *plane.Pattern) error {
		f, err := census.PatternFate(c.Context(), p, options(c))
		if err != nil {
			return err
		}
		return c.Return(result.Record(fate(f), fateFields(f)))
	})
	api.TypeOf[*life.Grid](r).Method("fate",
		"Run a copy until it repeats, and give the first generation of the cycle, its population, its objects and the cycle's length.",
		clauses, api.Example(`life.new(32, 32):randomize(0.5, 1):fate()`),
	).Do(func(c *api.Call, g *life.Grid) error {
		f, err := census.GridFate(c.Context(), g, options(c))
		if err != nil {
			return err
		}
		fields := fateFields(f)
		if f.Settled {
			fields.RawSetString("strays", api.Int(f.Strays))
		}
		return c.Return(result.Record(fate(f), fields))
	})
}

func fateFields(f census.Fate) *lua.LTable {
	lifespan, period := lua.LNil, lua.LNil
	if f.Settled {
		nearest, _ := f.Period.Float64()
		lifespan, period = api.Int(f.Generation), lua.LNumber(nearest)
	}
	return api.Table(
		api.F("settled", lua.LBool(f.Settled)), api.F("lifespan", lifespan), api.F("generations", api.Int(f.Generation)),
		api.F("population", api.Int(f.Population)), api.F("period", period), api.F("objects", objectList(f.Objects)),
	)
}

const (
	objectFields = "apgcode: string, name: string?, kind: string, period: integer, count: integer"
	objectsType  = "{" + objectFields + ", soup: (string|integer)?}[]"
)

func objectList(objects []census.Count) *lua.LTable {
	return api.List(objects, func(o census.Count) lua.LValue {
		return api.Table(
			api.F("apgcode", api.Str(o.Code)), api.F("name", textOrNil(o.Name)), api.F("kind", api.Str(o.Kind)),
			api.F("period", api.Int(o.Period)), api.F("count", api.Int(o.Count)), api.F("soup", textOrNil(o.Soup)),
		)
	})
}

func textOrNil(text string) lua.LValue {
	if text == "" {
		return lua.LNil
	}
	return api.Str(text)
}
