package luabot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/interp/api"
)

// distanceMap is how far each cell was from a token when it was asked for.
type distanceMap struct {
	from          duel.Player
	width, height int
	moves         []int32
}

// Caption stands for the map where there is no room for its rows.
func (m *distanceMap) Caption() string {
	return fmt.Sprintf("distances from %s on %dx%d", m.from, m.width, m.height)
}

// String gives the rows, with a dot for a cell out of reach.
func (m *distanceMap) String() string {
	digits := len(strconv.Itoa(int(slices.Max(m.moves))))
	rows, cells := make([]string, m.height), make([]string, m.width)
	for y := range rows {
		for x, n := range m.moves[y*m.width:][:m.width] {
			if cells[x] = "."; n != duel.Unreachable {
				cells[x] = strconv.Itoa(int(n))
			}
			cells[x] = strings.Repeat(" ", digits-len(cells[x])) + cells[x]
		}
		rows[y] = strings.Join(cells, " ")
	}
	return strings.Join(rows, "\n")
}

// squareAt reads the parameters x and y.
func squareAt(c *api.Call, width, height int) (int, error) {
	x, y := c.Int("x"), c.Int("y")
	if x < 0 || x >= width || y < 0 || y >= height {
		return 0, fmt.Errorf("(%d, %d) is off the %dx%d board: x must be from 0 to %d, and y from 0 to %d", x, y, width, height, width-1, height-1)
	}
	return y*width + x, nil
}

// quickSquare is squareAt for the quick path, which it pays for.
func (h *Host) quickSquare(args []lua.LValue, width, height int) (square int, ok bool) {
	x, y := int(args[0].(lua.LNumber)), int(args[1].(lua.LNumber))
	return y*width + x, x >= 0 && x < width && y >= 0 && y < height && h.affords()
}

func (m *distanceMap) at(square int) lua.LValue {
	if m.moves[square] == duel.Unreachable {
		return lua.LNil
	}
	return api.Int(m.moves[square])
}

func (h *Host) declareGeometry() {
	xy := api.Group{api.Arg("x", api.Integer), api.Arg("y", api.Integer)}

	h.Game.Method("position", "Where a player's token is.",
		api.Arg("player", playerKind),
		api.Returns("integer", "x", "y"),
		api.Example(`duel.new():position("X")`),
	).Do(h.costed(quick, func(c *api.Call, g *duel.Game) error {
		x, y := g.Position(api.Get[duel.Player](c, "player"))
		return c.Return(api.Int(x), api.Int(y))
	}))

	h.Game.Method("cell", `What a cell holds: " ", "X", "O", "#" for a wall, or "*" after a collision.`, xy,
		api.Returns("string"),
		api.Example(`duel.new():cell(9, 0)`),
	).Quick(func(g *duel.Game, args []lua.LValue) (mark, _ lua.LValue) {
		if square, ok := h.quickSquare(args, g.Width(), g.Height()); ok {
			mark = api.Str(g.Mark(square))
		}
		return mark, nil
	}).Do(h.costed(quick, func(c *api.Call, g *duel.Game) error {
		square, err := squareAt(c, g.Width(), g.Height())
		if err != nil {
			return err
		}
		return c.Return(api.Str(g.Mark(square)))
	}))

	h.Game.Method("neighbors", "The cells one move away from a cell that are not walls, clockwise from north.", xy,
		api.Returns("Point[]"),
		api.Example(`duel.new{directions = 4}:neighbors(0, 5)`),
	).Do(h.costed(func(g *duel.Game) int { return tableCost * g.Options().Directions },
		func(c *api.Call, g *duel.Game) error {
			square, err := squareAt(c, g.Width(), g.Height())
			if err != nil {
				return err
			}
			exits := g.Exits(square)
			list := c.L.CreateTable(exits.Len(), 0)
			for d := range exits.All() {
				x, y := g.Point(g.Step(square, d))
				list.Append(api.Point{X: x, Y: y}.Table())
			}
			return c.Return(list)
		}))

	distances := api.NewType[*distanceMap](h.registry, "duel distances", "How many moves a player would need to reach each cell.")

	h.Game.Method("distances", "How many moves a player would need to reach each cell, if the other token stayed where it is.",
		api.Arg("player", playerKind),
		api.Returns(distances.Class()),
		api.Example(`duel.new(5, 3):distances("X")`),
	).Do(h.costed((*duel.Game).Squares, func(c *api.Call, g *duel.Game) error {
		p := api.Get[duel.Player](c, "player")
		return c.Return(distances.New(&distanceMap{p, g.Width(), g.Height(), g.Distances(p)}))
	}))

	distances.Method("at", "The distance of a cell, or nil if it is out of reach.", xy,
		api.Returns("integer?"),
		api.Example(`duel.new():distances("X"):at(0, 9)`),
	).Quick(func(m *distanceMap, args []lua.LValue) (distance, _ lua.LValue) {
		if square, ok := h.quickSquare(args, m.width, m.height); ok {
			distance = m.at(square)
		}
		return distance, nil
	}).Do(func(c *api.Call, m *distanceMap) error {
		square, err := squareAt(c, m.width, m.height)
		if err != nil {
			return err
		}
		_ = c.Return(m.at(square))
		return h.meter.Charge(callCost)
	})

	distances.Method("__tostring", "The rows of distances, with a dot for a cell out of reach.",
		api.Returns("string"),
		api.Example(`tostring(duel.new(4, 2):distances("O"))`),
	).Do(func(c *api.Call, m *distanceMap) error {
		if err := h.meter.Charge(callCost + len(m.moves)); err != nil {
			return err
		}
		return c.Return(api.Str(m.String()))
	})
}
