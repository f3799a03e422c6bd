package workbenchlib

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/workbench"
	"github.com/gridsh/gridsh/interp/api"
)

// liveCells reads a parameter of the kind lifelib.Source, whatever its rule.
func liveCells(c *api.Call, name string) (*plane.Pattern, error) {
	p, err := lifelib.ReadPattern(c, c.Value(name))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p.Live(), nil
}

func declareFind(r *api.Registry) {
	pattern := api.TypeOf[*plane.Pattern](r)
	clauses := api.Group{
		api.Option("orientations", api.Bool, "match its turns and reflections too"),
		api.Option("phases", api.Bool, "match the other generations of its cycle too"),
		api.Option("margin", api.IntegerIn(0, 100), "how many dead cells must surround each of its cells").Default(api.Int(1)),
	}
	options := func(c *api.Call) workbench.FindOptions {
		return workbench.FindOptions{Orientations: c.Bool("orientations"), Phases: c.Bool("phases"), Margin: c.Int("margin")}
	}

	pattern.Method("find", "List the places where another pattern stands in this one, in reading order.",
		api.Arg("what", lifelib.Source), clauses, api.Returns("{pattern: "+pattern.Class()+", x: integer, y: integer}[]"),
		api.Example(`print(#life.pattern("gosper glider gun"):step(300):find("glider", {orientations = true, phases = true}))`),
	).Do(func(c *api.Call, p *plane.Pattern) error {
		what, err := liveCells(c, "what")
		if err != nil {
			return err
		}
		found, err := workbench.Find(c.Context(), p, what, options(c))
		if err != nil {
			return err
		}
		return c.Return(api.List(found, func(match *plane.Pattern) lua.LValue {
			x, y := lifelib.Corner(match)
			return api.Table(api.F("pattern", pattern.New(match)), api.F("x", x), api.F("y", y))
		}))
	})

	pattern.Method("replaced", "Give a copy in which each match of what is replaced, turned as the match was. "+
		"with goes where it stands beside what.",
		api.Arg("what", lifelib.Source), api.Arg("with", lifelib.Source), clauses, api.Returns(pattern.Class()),
		api.Example(`print(life.pattern("honey farm"):replaced("beehive", "block", {orientations = true}))`),
	).Do(func(c *api.Call, p *plane.Pattern) error {
		what, err := liveCells(c, "what")
		if err != nil {
			return err
		}
		with, err := liveCells(c, "with")
		if err != nil {
			return err
		}
		replaced, err := workbench.Replaced(c.Context(), p, what, with, options(c))
		if err != nil {
			return err
		}
		return c.Return(pattern.New(replaced))
	})
}
