// Package sweeplib runs a Lua function over a space of parameters, as a job.
package sweeplib

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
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
			return newWorker(c, space, seed, &warned)
		},
	})
	if err != nil {
		return withRowTraceback(c, err)
	}
	table, err := rows.table(c)
	if err != nil {
		return err
	}
	return c.Return(table)
}

// withRowTraceback keeps the calls that led to an error in a row, which would
// otherwise give way to those that led to the sweep.
func withRowTraceback(c *api.Call, err error) error {
	failure, ok := errors.AsType[*lua51.Error](err)
	if !ok || failure.Traceback == "" || c.Context().Err() != nil {
		return err
	}
	return &lua51.Error{Function: kind, Cause: term.Clean(err.Error()), Traceback: failure.Traceback + "\n\tin a row of the sweep"}
}

// rows are kept as JSON, logged or not, so that a sweep gives the same when
// run, resumed or merged.
type rows []json.RawMessage

// dropped is the result of a unit that gives no row.
const dropped = "null"

func (r *rows) fold(unit int64, row json.RawMessage) (stop bool, err error) {
	if bytes.HasPrefix(row, []byte("{")) {
		*r = append(*r, row)
	} else if string(row) != dropped {
		return false, fmt.Errorf("the log is damaged: the result of unit %d is not a row", unit)
	}
	return false, nil
}

func (r *rows) table(c *api.Call) (lua.LValue, error) {
	table := api.Table()
	for i, text := range *r {
		if err := c.Poll(); err != nil {
			return nil, err
		}
		(*r)[i] = nil // so that the rows are not held twice
		row, err := datalib.DecodeJSON(c, text)
		if err != nil {
			return nil, err
		}
		table.RawSetInt(i+1, row)
	}
	return table, nil
}
