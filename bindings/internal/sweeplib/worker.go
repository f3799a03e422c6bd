package sweeplib

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A worker does rows in a Lua state of its own.
type worker struct {
	*joblib.State
	space  space
	warned *sync.Map // the parameters that have been warned of, by any worker
}

func (w *worker) Do(ctx context.Context, unit int64) (row json.RawMessage, err error) {
	err = w.Run(ctx, uint64(unit), func(c *api.Call) (err error) {
		row, err = w.row(c, unit)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("at %s: %w", w.space.label(unit), err)
	}
	return row, nil
}

func (w *worker) row(c *api.Call, unit int64) (json.RawMessage, error) {
	values := w.space.values(unit)
	params, err := w.space.table(c, values)
	if err != nil {
		return nil, err
	}
	results, err := c.Invoke(w.Functions[0], params)
	if err != nil || len(results) == 0 || lua.LVIsFalse(results[0]) {
		return json.RawMessage(dropped), err
	}
	fields, ok := results[0].(*lua.LTable)
	if !ok || lua51.Length(fields) > 0 {
		return nil, api.Mismatch("the function's result", "nil or a table of named fields, such as {final = 3}", results[0])
	}
	lua51.Complete(c.L, fields)
	var row rowBuilder
	for i, value := range values {
		row.addParameter(w.space[i], value)
	}
	for key, value := range lua51.Pairs(fields) {
		name, ok := key.(lua.LString)
		switch {
		case !ok:
			return nil, fmt.Errorf("the function's result must have only named fields, but has the key %s", api.Describe(key))
		case w.space.index(string(name)) < 0:
			field, err := datalib.Store(c, api.Table(api.F(string(name), value)))
			if err != nil {
				return nil, fmt.Errorf("a row holds only plain data and patterns: %w", err)
			}
			row.addFields(field)
		case value != lua51.Get(params, key):
			return nil, fmt.Errorf("the result %s would hide the parameter of that name; rename one of them", api.Quote(string(name)))
		default:
			w.warnIfChanged(c, string(name), value, values[w.space.index(string(name))].JSON)
		}
	}
	return row.result(c)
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
