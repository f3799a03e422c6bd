package sweeplib

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/snapshot"
)

// worker is a Lua state of its own, which starts each row from the same snapshot.
type worker struct {
	registry *api.Registry
	random   *random.Source
	fn       lua.LValue
	start    *snapshot.Snapshot
	space    space
	seed     uint64
	warned   *sync.Map // the parameters that have been warned of, by any worker
}

func newWorker(c *api.Call, space space, seed uint64, warned *sync.Map) (*worker, error) {
	w := &worker{random: random.New(seed), space: space, seed: seed, warned: warned}
	w.registry = c.Registry.Spawn(w.random)
	err := w.inLua(c.Context(), func(own *api.Call) (err error) {
		if w.fn, err = snapshot.Import(own, c.Registry, api.Get[*lua.LFunction](c, "fn")); err == nil {
			w.start, err = snapshot.Take(own, w.fn)
		}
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
	if err := w.start.Restore(c); err != nil {
		return nil, err
	}
	values := w.space.values(unit)
	params, err := w.space.table(c, values)
	if err != nil {
		return nil, err
	}
	results, err := c.Invoke(w.fn, params)
	if err != nil || len(results) == 0 || lua.LVIsFalse(results[0]) {
		return json.RawMessage(dropped), err
	}
	fields, ok := results[0].(*lua.LTable)
	if !ok || lua51.Length(fields) > 0 {
		return nil, api.Mismatch("the function's result", "nil or a table of named fields, such as {final = 3}", results[0])
	}
	lua51.Complete(c.L, fields)
	// The row is put together field by field, so that it keeps their order: the parameters, then the results.
	row := make([][]byte, len(values))
	for i, value := range values {
		row[i] = slices.Concat(w.space[i].key, []byte(":"), value)
	}
	for key, value := range lua51.Pairs(fields) {
		name, ok := key.(lua.LString)
		switch {
		case !ok:
			return nil, fmt.Errorf("the function's result must have only named fields, but has the key %s", api.Describe(key))
		case w.space.index(string(name)) < 0:
			field, err := datalib.EncodeJSON(c, api.Table(api.F(string(name), value)))
			if err != nil {
				return nil, fmt.Errorf("a row holds only plain data: %w", err)
			}
			row = append(row, field[1:len(field)-1])
		case value != lua51.Get(params, key):
			return nil, fmt.Errorf("the result %s would hide the parameter of that name; rename one of them", api.Quote(string(name)))
		default:
			w.warnIfChanged(c, string(name), value, values[w.space.index(string(name))])
		}
	}
	size := 0
	for _, field := range row {
		size += len(field)
	}
	lua51.Claim(c.L, 2*size)
	return slices.Concat([]byte("{"), bytes.Join(row, []byte(",")), []byte("}")), nil
}

// warnIfChanged tells of a parameter that the function has changed and returned, since the row keeps what was given.
func (w *worker) warnIfChanged(c *api.Call, name string, returned lua.LValue, given []byte) {
	if isSame(c, returned, given) {
		return
	}
	if _, already := w.warned.LoadOrStore(name, true); !already {
		c.Warnf("sweep: the function changed the parameter %s, and its rows keep the value that it was given; "+
			"return the new value under another name", api.Quote(name))
	}
}

func isSame(c *api.Call, v lua.LValue, text []byte) bool {
	if n, ok := v.(lua.LNumber); ok { // a range's values are not written as JSON would
		given, err := strconv.ParseFloat(string(text), 64)
		return err == nil && given == float64(n)
	}
	encoded, err := datalib.EncodeJSON(c, v)
	return err == nil && bytes.Equal(encoded, text)
}
