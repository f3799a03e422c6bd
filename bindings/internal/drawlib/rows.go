package drawlib

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
)

// rows are tables whose fields are columns, as sweep and csv.load give them.
type rows []*lua.LTable

// columnsKind takes one column's name or a list of them.
func columnsKind() api.Kind[[]string] {
	return api.NewKind("a column's name, or a list of names", "string|string[]", func(c *api.Call, v lua.LValue) ([]string, error) {
		if name, ok := v.(lua.LString); ok {
			return []string{string(name)}, nil
		}
		return api.ListOf(api.Text).Convert(c, v)
	})
}

// require refuses a column that no row has, which is most likely misspelt.
func (rs rows) require(columns ...string) error {
	for _, column := range columns {
		has := func(row *lua.LTable) bool { return row.RawGetString(column) != lua.LNil }
		if len(rs) > 0 && !slices.ContainsFunc(rs, has) {
			return api.Unknown("column", column, rs.columns())
		}
	}
	return nil
}

// columns lists the names in the first row.
func (rs rows) columns() []string {
	var names []string
	for _, key := range api.SortedKeys(rs[0]) {
		if name, ok := key.(lua.LString); ok {
			names = append(names, string(name))
		}
	}
	return names
}

// number returns a cell as a number, with true as 1 and false as 0, and whether the row has the cell.
func (rs rows) number(i int, column string) (float64, bool, error) {
	switch v := rs[i].RawGetString(column).(type) {
	case *lua.LNilType:
		return 0, false, nil
	case lua.LNumber:
		return float64(v), true, nil
	case lua.LBool:
		if v {
			return 1, true, nil
		}
		return 0, true, nil
	default:
		return 0, false, rs.mismatch(i, column, "a number")
	}
}

// key returns a cell that names a group.
func (rs rows) key(i int, column string) (lua.LValue, error) {
	v := rs[i].RawGetString(column)
	if n, ok := v.(lua.LNumber); ok && !math.IsNaN(float64(n)) || v.Type() == lua.LTString || v.Type() == lua.LTBool {
		return v, nil
	}
	return nil, rs.mismatch(i, column, "a string, a number or a boolean")
}

func (rs rows) mismatch(i int, column, want string) error {
	return api.Mismatch(fmt.Sprintf("%s in row %d", api.Quote(column), i+1), want, rs[i].RawGetString(column))
}

// A group is the rows, by their indexes, that agree in some columns.
type group struct {
	keys    []lua.LValue
	members []int
}

// groups divides the rows by some columns, in the order of first appearance.
func (rs rows) groups(c *api.Call, by []string) ([]*group, error) {
	// Each path from the root spells one combination of keys.
	type node struct {
		next  map[lua.LValue]*node
		group *group
	}
	var root node
	var groups []*group
	keys := make([]lua.LValue, len(by))
	for i := range rs {
		if err := c.Poll(); err != nil {
			return nil, err
		}
		at := &root
		for j, column := range by {
			key, err := rs.key(i, column)
			if err != nil {
				return nil, err
			}
			if at.next == nil {
				at.next = map[lua.LValue]*node{}
			}
			if at.next[key] == nil {
				at.next[key] = new(node)
			}
			keys[j], at = key, at.next[key]
		}
		if at.group == nil {
			at.group = &group{keys: slices.Clone(keys)}
			groups = append(groups, at.group)
		}
		at.group.members = append(at.group.members, i)
	}
	return groups, nil
}

// name describes a group for a legend. A string speaks for itself; anything else needs its column.
func (g *group) name(by []string) string {
	parts := make([]string, len(by))
	for i, key := range g.keys {
		if parts[i] = plainText(key); key.Type() != lua.LTString {
			parts[i] = by[i] + " " + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}
