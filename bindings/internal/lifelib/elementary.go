package lifelib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

func (l *library) declareElementary(m *api.Module) {
	m.Func("elementary", "Draw one of Wolfram's 256 rules as a grid, with a row for each generation. It starts from one cell, "+
		"or from first_row, and shows that part of an endless row.",
		api.Arg("n", api.IntegerIn(0, 255)), api.Arg("generations", api.Count), api.Optional("first_row", rowKind),
		api.Returns(l.grid.Class()), api.Example(`life.elementary(30, 15)`),
	).Do(func(c *api.Call) error {
		g, err := world.Elementary(c.Context(), uint8(c.Int("n")), c.Int("generations"), api.Get[[]bool](c, "first_row"))
		if err != nil {
			return err
		}
		return c.Return(l.grid.New(g))
	})
}

var rowKind = api.NewKind(`a row such as "0110", ".OO." or {0, 1, 1, 0}`, "string|(0|1|boolean)[]", toRow)

func toRow(c *api.Call, v lua.LValue) (row []bool, err error) {
	if text, ok := v.(lua.LString); ok {
		if text == "" || strings.Trim(string(text), "01.Oo*#") != "" {
			return nil, api.ErrKind
		}
		for _, sign := range []byte(text) {
			row = append(row, sign != '0' && sign != '.')
		}
		return row, nil
	}
	states, err := api.ListOf(stateKind).Convert(c, v)
	for _, state := range states {
		if state > 1 {
			return nil, api.ErrKind
		}
		row = append(row, state == 1)
	}
	if err != nil || row == nil {
		return nil, api.ErrKind
	}
	return row, nil
}
