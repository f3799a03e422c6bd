package sweeplib

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// The result of a unit is JSON, logged or not, so that a sweep gives the same when run, resumed or merged.
// It is the row as an object, or dropped. A row with patterns is an array of that object and the paths to them.
const dropped = "null"

// A rowBuilder puts a row together field by field, so that it keeps their order.
type rowBuilder struct {
	fields   [][]byte
	patterns []datalib.Path
}

func (b *rowBuilder) addParameter(a axis, value datalib.Stored) {
	b.fields = append(b.fields, slices.Concat(a.key, []byte(":"), value.JSON))
	for _, path := range value.Patterns {
		b.patterns = append(b.patterns, append(datalib.Path{a.name}, path...))
	}
}

func (b *rowBuilder) addFields(object datalib.Stored) {
	b.fields = append(b.fields, object.JSON[1:len(object.JSON)-1])
	b.patterns = append(b.patterns, object.Patterns...)
}

func (b *rowBuilder) result(c *api.Call) (json.RawMessage, error) {
	size := 0
	for _, field := range b.fields {
		size += len(field)
	}
	lua51.Claim(c.L, 2*size)
	fields := bytes.Join(b.fields, []byte(","))
	if b.patterns == nil {
		return slices.Concat([]byte("{"), fields, []byte("}")), nil
	}
	paths, err := json.Marshal(b.patterns)
	return slices.Concat([]byte("[{"), fields, []byte("},"), paths, []byte("]")), err
}

type rows []datalib.Stored

func (r *rows) fold(unit int64, result json.RawMessage) (stop bool, err error) {
	if string(result) == dropped {
		return false, nil
	}
	row := datalib.Stored{JSON: result}
	if bytes.HasPrefix(result, []byte("[")) {
		var parts [2]json.RawMessage
		if json.Unmarshal(result, &parts) == nil && json.Unmarshal(parts[1], &row.Patterns) == nil {
			row.JSON = parts[0]
		}
	}
	if !bytes.HasPrefix(row.JSON, []byte("{")) {
		return false, fmt.Errorf("the log is damaged: the result of unit %d is not a row", unit)
	}
	*r = append(*r, row)
	return false, nil
}

func (r *rows) table(c *api.Call) (lua.LValue, error) {
	table := api.Table()
	for i, stored := range *r {
		if err := c.Poll(); err != nil {
			return nil, err
		}
		(*r)[i] = datalib.Stored{} // so that the rows are not held twice
		row, err := stored.Restore(c)
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
		table.RawSetInt(i+1, row)
	}
	return table, nil
}
