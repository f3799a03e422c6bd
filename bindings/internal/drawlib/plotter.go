package drawlib

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/chart"
	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// A plotter gathers a chart from Lua values.
type plotter struct {
	chart.Chart
	categories map[string]int
}

func chartOf(c *api.Call) (chart.Chart, error) {
	data, p := api.Get[*lua.LTable](c, "data"), plotter{categories: map[string]int{}}
	heatmap := c.String("kind") == string(chart.Heatmap)
	err := cmp.Or(refuse(c, !c.Has("y"), "rows, and needs the option 'y' too", "x", "error", "by"),
		refuse(c, heatmap, "lines, points and bars", "error"))
	switch {
	case err != nil:
	case c.Has("y"):
		err = p.addRows(c, data)
	case api.IsList(data) && heatmap:
		err = p.addMatrix(c, data)
	case api.IsList(data):
		err = p.addList("", data)
	default:
		err = p.addNamed(data)
	}
	if err != nil {
		return chart.Chart{}, err
	}
	if p.Kind = chart.Kind(c.String("kind")); p.Kind == "" {
		p.Kind = p.naturalKind()
	}
	if p.Kind == chart.Bars && len(p.Categories) == 0 {
		p.nameNumbers()
	}
	if heatmap { // the column y is shown by colour
		p.Title, p.YLabel = p.YLabel, ""
	}
	if c.Has("title") {
		p.Title = c.String("title")
	}
	if c.Has("x_label") {
		p.XLabel = c.String("x_label")
	}
	if c.Has("y_label") {
		p.YLabel = c.String("y_label")
	}
	p.LogX, p.LogY = strings.Contains(c.String("log"), "x"), strings.Contains(c.String("log"), "y")
	return p.Chart, nil
}

func (p *plotter) naturalKind() chart.Kind {
	for _, s := range p.Series {
		for i := 1; i < len(s.Points); i++ {
			if s.Points[i].X == s.Points[i-1].X {
				return chart.Points
			}
		}
	}
	if len(p.Categories) > 0 {
		return chart.Bars
	}
	return chart.Lines
}

// category returns the x of a name.
func (p *plotter) category(name string) float64 {
	if _, known := p.categories[name]; !known {
		p.categories[name] = len(p.Categories)
		p.Categories = append(p.Categories, name)
	}
	return float64(p.categories[name])
}

// nameNumbers gives each x a place of its own, in order, as bars need.
func (p *plotter) nameNumbers() {
	var xs []float64
	for _, s := range p.Series {
		for _, point := range s.Points {
			xs = append(xs, point.X)
		}
	}
	slices.Sort(xs)
	for _, x := range slices.Compact(xs) {
		p.category(api.FormatNumber(x))
	}
	for _, s := range p.Series {
		for i := range s.Points {
			s.Points[i].X = p.category(api.FormatNumber(s.Points[i].X))
		}
	}
}

// addList adds a series of numbers, or of points.
func (p *plotter) addList(name string, list *lua.LTable) error {
	machine.Claim(int64(lua51.Length(list)) * int64(unsafe.Sizeof(chart.Point{})))
	series := chart.Series{Name: name, Points: make([]chart.Point, lua51.Length(list))}
	for i := range series.Points {
		item := lua51.Item(list, i+1)
		x, y := lua.LValue(lua.LNumber(i+1)), item
		table, isTable := item.(*lua.LTable)
		if isTable {
			if x, y = table.RawGetString("x"), table.RawGetString("y"); lua51.Length(table) == 2 {
				x, y = lua51.Item(table, 1), lua51.Item(table, 2)
			}
		}
		across, okX := x.(lua.LNumber)
		up, okY := y.(lua.LNumber)
		switch {
		case okX && okY:
			series.Points[i] = chart.Point{X: float64(across), Y: float64(up)}
		case isTable && name == "" && len(rows{table}.columns()) > 0:
			return errors.New("to plot rows, name their columns in the options x and y; they have " +
				term.Truncate(strings.Join(rows{table}.columns(), ", "), 200))
		case name == "":
			return api.Mismatch(fmt.Sprintf("item %d", i+1), "a number or a point", item)
		default:
			return api.Mismatch(fmt.Sprintf("item %d of %s", i+1, api.Quote(name)), "a number or a point", item)
		}
	}
	p.Series = append(p.Series, series)
	return nil
}

// addMatrix adds a series for each row of numbers.
func (p *plotter) addMatrix(c *api.Call, data *lua.LTable) error {
	for i := range lua51.Length(data) {
		row, ok := lua51.Item(data, i+1).(*lua.LTable)
		if !ok || !api.IsList(row) {
			return api.Mismatch(fmt.Sprintf("without the option 'y', row %d", i+1), "a list of numbers", lua51.Item(data, i+1))
		}
		if err := cmp.Or(c.Poll(), p.addList(strconv.Itoa(i+1), row)); err != nil {
			return err
		}
	}
	return nil
}

// addNamed adds a series for each named list, or else one series with a bar for each named number.
func (p *plotter) addNamed(data *lua.LTable) error {
	// Keys that are all numbers, as in a list that starts at 0, are x values. Names keep the order they were written in.
	keys := api.SortedKeys(data)
	numbered := !slices.ContainsFunc(keys, func(key lua.LValue) bool { return key.Type() != lua.LTNumber })
	if !numbered {
		keys = keys[:0]
		for key := range lua51.Pairs(data) {
			keys = append(keys, key)
		}
	}
	if lua51.Get(data, keys[0]).Type() != lua.LTNumber {
		for _, key := range keys {
			list, ok := lua51.Get(data, key).(*lua.LTable)
			if !ok || !api.IsList(list) {
				return api.Mismatch("the series "+api.Quote(plainText(key)), "a list", lua51.Get(data, key))
			}
			if err := p.addList(plainText(key), list); err != nil {
				return err
			}
		}
		return nil
	}
	var series chart.Series
	for _, key := range keys {
		y, ok := lua51.Get(data, key).(lua.LNumber)
		if !ok {
			return api.Mismatch(api.Quote(plainText(key)), "a number, like the others", lua51.Get(data, key))
		}
		x, _ := key.(lua.LNumber)
		if !numbered {
			x = lua.LNumber(p.category(plainText(key)))
		}
		series.Points = append(series.Points, chart.Point{X: float64(x), Y: float64(y)})
	}
	p.Series = append(p.Series, series)
	return nil
}

// addRows adds a series for each group of rows and each column of y.
func (p *plotter) addRows(c *api.Call, data *lua.LTable) error {
	list, err := api.ListOf(api.AnyTable).Check(c, "with the option 'y', data", data)
	if err != nil {
		return err
	}
	rs, ys, by := rows(list), api.Get[[]string](c, "y"), api.Get[[]string](c, "by")
	columns := slices.Concat(ys, by)
	for _, option := range []string{"x", "error"} {
		if c.Has(option) {
			columns = append(columns, c.String(option))
		}
	}
	if err := rs.require(columns...); err != nil {
		return err
	}
	xs, err := p.across(rs, c.String("x"))
	if err != nil {
		return err
	}
	groups, err := rs.groups(c, by)
	if err != nil {
		return err
	}
	if p.XLabel = c.String("x"); len(ys) == 1 {
		p.YLabel = ys[0]
	}
	for _, g := range groups {
		for _, y := range ys {
			series := chart.Series{Name: g.name(by)}
			if len(ys) > 1 {
				series.Name = strings.TrimPrefix(series.Name+", "+y, ", ")
			}
			if series.Points, err = rs.points(g, xs, y, c.String("error")); err != nil {
				return err
			}
			p.Series = append(p.Series, series)
		}
	}
	return nil
}

// across returns the x of every row: its number, its value in a column of numbers, or the place of its name.
func (p *plotter) across(rs rows, column string) ([]float64, error) {
	named := slices.ContainsFunc(rs, func(row *lua.LTable) bool {
		kind := row.RawGetString(column).Type()
		return kind != lua.LTNumber && kind != lua.LTNil
	})
	xs := make([]float64, len(rs))
	for i, row := range rs {
		switch x := row.RawGetString(column); {
		case column == "":
			xs[i] = float64(i + 1)
		case x == lua.LNil:
			xs[i] = math.NaN()
		case !named:
			xs[i] = float64(lua.LVAsNumber(x))
		default:
			key, err := rs.key(i, column)
			if err != nil {
				return nil, err
			}
			xs[i] = p.category(plainText(key))
		}
	}
	return xs, nil
}

// points returns a group's points from left to right, leaving out the rows that lack an x or a y.
func (rs rows) points(g *group, xs []float64, yColumn, errorColumn string) ([]chart.Point, error) {
	var points []chart.Point
	for _, i := range g.members {
		y, present, err := rs.number(i, yColumn)
		if err != nil {
			return nil, err
		}
		reach, _, err := rs.number(i, errorColumn)
		if err != nil {
			return nil, err
		}
		if present && !math.IsNaN(xs[i]) {
			points = append(points, chart.Point{X: xs[i], Y: y, Error: reach})
		}
	}
	slices.SortStableFunc(points, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	return points, nil
}
