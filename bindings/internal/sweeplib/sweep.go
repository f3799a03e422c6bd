// Package sweeplib runs a Lua function over a space of parameters, as a job.
package sweeplib

import (
	"encoding/json"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

const kind = "sweep"

// Declare adds sweep, and teaches merge its logs.
func Declare(r *api.Registry) {
	r.Globals().Func("sweep", "Call fn with every combination of the parameters, on all cores, and return a row for each that holds "+
		"its parameters and the fields that fn returned. fn works on copies of the variables that it uses, with a random stream of its own.",
		api.Arg("params", api.NewKind("a table of named lists or {from=, to=, step=} ranges", "table<string, any>", toSpace)),
		api.Arg("fn", api.Function),
		api.Option("seed", api.Seed, "fixes every row's random stream"),
		joblib.Options(),
		api.Returns("table<string, any>[]"),
		api.Example("sweep({density = {0.2, 0.4}, trial = {from = 1, to = 3}}, function(p)\n"+
			"  return {final = life.new(64, 64):randomize(p.density):step(100):population()}\nend)"),
	).Do(sweep)

	joblib.OnMerge(r, kind, func(c *api.Call, shards *job.Shards) (lua.LValue, error) {
		var rows rows
		if err := job.Merge(c.Context(), shards, rows.fold); err != nil {
			return nil, err
		}
		return rows.table(c)
	})
}

func sweep(c *api.Call) error {
	space := api.Get[space](c, "params")
	options, err := datalib.EncodeJSON(c, api.Table(api.F("params", space.describe())))
	if err != nil {
		return err
	}
	run, err := joblib.Open(c)
	if err != nil {
		return err
	}
	defer run.Close()
	seed, err := run.Seed()
	if err != nil {
		return err
	}
	var rows rows
	var warned sync.Map
	err = joblib.Do(run, job.Work[json.RawMessage]{
		Header: job.Header{Kind: kind, Seed: seed, Units: space.size(), Options: options},
		Fold:   rows.fold,
		NewWorker: func() (job.Worker[json.RawMessage], error) {
			state, err := joblib.NewState(c, seed, api.Get[*lua.LFunction](c, "fn"))
			return &worker{state, space, &warned}, err
		},
	})
	if err != nil {
		return joblib.KeepTraceback(c, err, kind, "a row of the sweep")
	}
	table, err := rows.table(c)
	if err != nil {
		return err
	}
	return c.Return(table)
}
