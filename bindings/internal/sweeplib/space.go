package sweeplib

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// mostRows bounds a sweep, with room for many shards.
const mostRows = 1 << 40

var errTooManyRows = errors.New("there are more combinations than the limit of 2^40")

// space is the parameters in the order of their names. The last varies fastest.
type space []axis

// axis is one parameter. Its values are plain Go data, which workers can share.
type axis struct {
	name       string
	key        []byte // the name as JSON
	count      int64
	listed     []datalib.Stored // nil for a range
	from, step float64
	given      lua.LValue
}

func toSpace(c *api.Call, v lua.LValue) (space, error) {
	table, ok := v.(*lua.LTable)
	if !ok {
		return nil, api.ErrKind
	}
	var s space
	size := 1.0
	for _, key := range api.SortedKeys(table) {
		name, ok := key.(lua.LString)
		if !ok {
			return nil, api.ErrKind
		}
		a, err := toAxis(c, string(name), lua51.Get(table, key))
		if err == nil {
			a.key, err = datalib.EncodeJSON(c, name)
		}
		if err != nil {
			return nil, err
		}
		if s, size = append(s, a), size*float64(a.count); size > mostRows {
			return nil, errTooManyRows
		}
	}
	return s, nil
}

// toAxis reads a list or a range. Any other value is a list of one.
func toAxis(c *api.Call, name string, v lua.LValue) (a axis, err error) {
	values := []lua.LValue{v}
	if table, ok := v.(*lua.LTable); ok && !api.IsList(table) {
		a, err = api.Fields(name, "table", readRange,
			api.Option("from", api.Number, "").Needed(),
			api.Option("to", api.Number, "").Needed(),
			api.Option("step", api.Number, "").Default(api.Int(1)),
		).Convert(c, v)
		a.name, a.given = name, v
		return a, err
	} else if ok {
		values, _ = api.ListOf(api.Any).Convert(c, v) // any list converts
	}
	a = axis{name: name, count: int64(len(values)), listed: make([]datalib.Stored, len(values)), given: v}
	for i, value := range values {
		a.listed[i], err = datalib.Store(c, value)
		if err != nil {
			return a, fmt.Errorf("the parameter %s holds only plain data and patterns, so sweep over names and look them up: %w", api.Quote(name), err)
		}
	}
	return a, nil
}

func readRange(c *api.Call) (axis, error) {
	const slack = 1e-9 // so that 0.1 to 0.3 by 0.1 reaches its end
	from, step := c.Float("from"), c.Float("step")
	if step == 0 {
		return axis{}, errors.New("step must not be 0")
	}
	count := math.Floor((c.Float("to")-from)/step+slack) + 1
	if count > mostRows {
		return axis{}, errTooManyRows
	}
	return axis{count: int64(max(count, 0)), from: from, step: step}, nil
}

// value is the ith value. A range's is rounded, so that 0.1 + 2 × 0.1 is 0.3.
func (a axis) value(i int64) datalib.Stored {
	if a.listed != nil {
		return a.listed[i]
	}
	// The conversion keeps the compiler from fusing the two operations on some processors.
	n := a.from + float64(float64(i)*a.step)
	if math.Abs(n) < math.Abs(a.step)*1e-9 {
		n = 0
	}
	return datalib.Stored{JSON: []byte(api.FormatNumber(n))}
}

func (s space) size() int64 {
	size := int64(1)
	for _, a := range s {
		size *= a.count
	}
	return size
}

// describe is the space as it was given, for the log's header.
func (s space) describe() *lua.LTable {
	table := api.Table()
	for _, a := range s {
		table.RawSetString(a.name, a.given)
	}
	return table
}

func (s space) values(unit int64) []datalib.Stored {
	values := make([]datalib.Stored, len(s))
	for i := len(s) - 1; i >= 0; i-- {
		values[i], unit = s[i].value(unit%s[i].count), unit/s[i].count
	}
	return values
}

// index is the place of a parameter, or -1.
func (s space) index(name string) int {
	return slices.IndexFunc(s, func(a axis) bool { return a.name == name })
}

// table makes the function's argument from a unit's values.
func (s space) table(c *api.Call, values []datalib.Stored) (*lua.LTable, error) {
	table := lua51.NewTable(0, len(s))
	for i, value := range values {
		if n, err := strconv.ParseFloat(string(value.JSON), 64); err == nil {
			table.RawSetString(s[i].name, lua.LNumber(n))
			continue
		}
		v, err := value.Restore(c)
		if err != nil {
			return nil, err
		}
		table.RawSetString(s[i].name, v)
	}
	return table, nil
}

// label names a unit's parameters in an error.
func (s space) label(unit int64) string {
	const columns, inAll = 200, 300
	parts := make([]string, len(s))
	for i, value := range s.values(unit) {
		parts[i] = s[i].name + " = " + term.Truncate(string(value.JSON), columns)
	}
	return "{" + term.Truncate(strings.Join(parts, ", "), inAll) + "}"
}
