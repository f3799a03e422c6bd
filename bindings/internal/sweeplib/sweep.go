// Package sweeplib runs a Lua function over a space of parameters, as a job.
package sweeplib

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/snapshot"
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
	err = joblib.Do(run, job.Work[json.RawMessage]{
		Header: job.Header{Kind: kind, Seed: seed, Units: space.size(), Options: options},
		Fold:   rows.fold,
		NewWorker: func() (job.Worker[json.RawMessage], error) {
			return newWorker(c, space, seed)
		},
	})
	if err != nil {
		return err
	}
	table, err := rows.table(c)
	if err != nil {
		return err
	}
	return c.Return(table)
}

// rows are kept as JSON, logged or not, so that a sweep gives the same when
// run, resumed or merged.
type rows []json.RawMessage

func (r *rows) fold(_ int64, row json.RawMessage) (stop bool, err error) {
	if len(row) > 0 && string(row) != "null" {
		*r = append(*r, row)
	}
	return false, nil
}

func (r *rows) table(c *api.Call) (lua.LValue, error) {
	table := api.Table()
	for i, text := range *r {
		row, err := datalib.DecodeJSON(c, text)
		if err != nil {
			return nil, err
		}
		table.RawSetInt(i+1, row)
	}
	return table, nil
}

// worker is a Lua state of its own, which starts each row from the same snapshot.
type worker struct {
	registry *api.Registry
	random   *random.Source
	fn       *snapshot.Snapshot
	space    space
	seed     uint64
}

func newWorker(c *api.Call, space space, seed uint64) (*worker, error) {
	w := &worker{random: random.New(seed), space: space, seed: seed}
	w.registry = c.Registry.Spawn(w.random)
	err := w.inLua(c.Context(), func(own *api.Call) (err error) {
		w.fn, err = snapshot.OfFunction(own, c.Registry, api.Get[*lua.LFunction](c, "fn"))
		return err
	})
	return w, err
}

// inLua runs body in the worker's state, and returns its error as it is.
func (w *worker) inLua(ctx context.Context, body func(*api.Call) error) error {
	var err error
	raised := w.registry.Run(ctx, func(c *api.Call) error {
		err = body(c)
		return nil
	})
	return errors.Join(raised, err)
}

func (w *worker) Close() { lua51.Close(w.registry.L) }

func (w *worker) Do(ctx context.Context, unit int64) (row json.RawMessage, err error) {
	*w.random = *random.Stream(w.seed, uint64(unit))
	err = w.inLua(ctx, func(c *api.Call) (err error) {
		row, err = w.row(c, unit)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("at %s: %w", w.space.label(unit), err)
	}
	return row, nil
}

func (w *worker) row(c *api.Call, unit int64) (json.RawMessage, error) {
	fn, err := w.fn.Restore(c)
	if err != nil {
		return nil, err
	}
	params, err := w.space.at(c, unit)
	if err != nil {
		return nil, err
	}
	results, err := c.Invoke(fn, params)
	if err != nil || len(results) == 0 || results[0] == lua.LNil {
		return nil, err
	}
	fields, ok := results[0].(*lua.LTable)
	if !ok || lua51.Length(fields) > 0 {
		return nil, api.Mismatch("the function's result", "nil or a table of named fields, such as {final = 3}", results[0])
	}
	row, err := w.space.at(c, unit) // the function may have changed its own
	if err != nil {
		return nil, err
	}
	lua51.Complete(c.L, fields)
	for key, value := fields.Next(lua.LNil); key != lua.LNil; key, value = fields.Next(key) {
		if row.RawGet(key) == lua.LNil {
			row.RawSet(key, value)
		} else if value != params.RawGet(key) {
			return nil, fmt.Errorf("the result %s would hide the parameter of that name", api.Quote(key.String()))
		}
	}
	text, err := datalib.EncodeJSON(c, row)
	if err != nil {
		return nil, fmt.Errorf("a row holds only plain data: %w", err)
	}
	return text, nil
}
