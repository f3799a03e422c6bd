package workbenchlib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/workbench"
	"github.com/gridsh/gridsh/interp/api"
)

func declareRun(r *api.Registry) {
	pattern := api.TypeOf[*plane.Pattern](r)
	pattern.Method("run", "Step a copy until it dies, max generations pass, or keep has not been whole for more than "+
		"recover generations in a row. touched is the first generation at which keep was not whole.",
		api.Option("max", api.Count, "the most generations to run").Default(api.Int(1000)),
		api.Option("keep", lifelib.Source, "cells that should stay alive, such as a catalyst"),
		api.Option("recover", api.Count, "for how many generations in a row some of them may be missing").Default(api.Int(0)),
		api.Returns("{pattern: "+pattern.Class()+`, generations: integer, reason: "died"|"max"|"lost", touched: integer?}`),
		api.Example("local eater = life.pattern(\"eater\"):moved(6, 6)\n"+
			`print((life.pattern("glider") + eater):run{keep = eater, recover = 10, max = 100}.touched)`),
	).Do(func(c *api.Call, p *plane.Pattern) (err error) {
		var keep *plane.Pattern
		if c.Has("keep") {
			keep, err = liveCells(c, "keep")
			if err != nil {
				return err
			}
		}
		trial, err := api.Shared[workbench.Runner](c.Registry).Run(c.Context(), p, keep, int64(c.Int("max")), int64(c.Int("recover")))
		if err != nil {
			return err
		}
		touched := lua.LNil
		if trial.Touched >= 0 {
			touched = api.Int(trial.Touched)
		}
		return c.Return(api.Table(
			api.F("pattern", pattern.New(trial.Pattern)), api.F("generations", api.Int(trial.Generations)),
			api.F("reason", api.Str(trial.Reason)), api.F("touched", touched),
		))
	})
}
