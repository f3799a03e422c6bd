package drawlib

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/chart"
	"github.com/gridsh/gridsh/interp/api"
)

func declareSummarize(globals *api.Module) {
	globals.Func("summarize", "Give a row for each group of rows, with the count, mean, standard error, least and greatest of a column.",
		api.Arg("rows", api.ListOf(api.AnyTable)),
		api.Option("by", columnsKind(), "the columns whose values make a group; without it, all rows are one"),
		api.Option("value", api.Text, "the column to describe; true counts as 1, and rows that lack it are left out").Needed(),
		api.Returns("{count: integer, mean: number, error: number, min: number, max: number, [string]: any}[]"),
		api.Example(`summarize({{rule = "a", n = 1}, {rule = "a", n = 3}, {rule = "b", n = 5}}, {by = "rule", value = "n"})`),
	).Do(summarize)
}

func summarize(c *api.Call) error {
	rs, by, value := rows(api.Get[[]*lua.LTable](c, "rows")), api.Get[[]string](c, "by"), c.String("value")
	for _, column := range by {
		if slices.Contains([]string{"count", "mean", "error", "min", "max"}, column) {
			return fmt.Errorf("cannot group by %s, because the result has a column of that name", api.Quote(column))
		}
	}
	if err := rs.require(append(slices.Clone(by), value)...); err != nil {
		return err
	}
	groups, err := rs.groups(c, by)
	if err != nil {
		return err
	}
	result := api.Table()
	for n, g := range groups {
		s, err := rs.summary(g, value)
		if err != nil {
			return err
		}
		row := api.Table()
		for i, column := range by {
			row.RawSetString(column, g.keys[i])
		}
		if row.RawSetString("count", api.Int(s.Count)); s.Count > 0 {
			row.RawSetString("mean", lua.LNumber(s.Mean()))
			row.RawSetString("error", lua.LNumber(s.Error()))
			row.RawSetString("min", lua.LNumber(s.Min))
			row.RawSetString("max", lua.LNumber(s.Max))
		}
		result.RawSetInt(n+1, row)
	}
	return c.Return(result)
}

func (rs rows) summary(g *group, column string) (s chart.Summary, err error) {
	for _, i := range g.members {
		switch n, present, err := rs.number(i, column); {
		case err != nil:
			return s, err
		case math.IsNaN(n) || math.IsInf(n, 0):
			return s, rs.mismatch(i, column, "a finite number")
		case present:
			s.Add(n)
		}
	}
	return s, nil
}
