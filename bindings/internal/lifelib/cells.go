package lifelib

import (
	"errors"
	"fmt"
	"math/big"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

func (s shared[T]) declareCells() {
	point := api.Group{api.Arg("x", api.Integer), api.Arg("y", api.Integer)}
	declareQuestion := func(name, doc, luaType string, answer func(state uint8) lua.LValue) {
		s.Method(name, doc, point, api.Returns(luaType), s.example(name+"(1, 2)")).Quick(func(w T, args []lua.LValue) (result, _ lua.LValue) {
			x, y := int(args[0].(lua.LNumber)), int(args[1].(lua.LNumber))
			if w.OffGrid(x, y) {
				return nil, nil
			}
			return answer(w.State(int64(x), int64(y))), nil
		}).Do(func(c *api.Call, w T) error {
			x, y := c.Int("x"), c.Int("y")
			if err := checkOnGrid(w, x, y); err != nil {
				return err
			}
			return c.Return(answer(w.State(int64(x), int64(y))))
		})
	}
	declareQuestion("state", "Give a cell's state: 0 for dead, 1 for alive, and up to 255 under a rule of more states.", "integer",
		func(state uint8) lua.LValue { return stateValues()[state] })
	declareQuestion("alive", "Tell whether a cell is alive, which is any state but 0.", "boolean",
		func(state uint8) lua.LValue { return lua.LBool(state != 0) })

	s.Method("set_state", "Set one cell, to any state that the rule has. The generation stays as it is.",
		point, api.Arg("state", stateKind), s.example(`set_state(1, 1, "alive")`),
	).Change(func(c *api.Call, w T) error {
		x, y := c.Int("x"), c.Int("y")
		state, err := stateOf(c, w)
		if err == nil {
			err = checkOnGrid(w, x, y)
		}
		if err != nil {
			return err
		}
		return w.Set(int64(x), int64(y), state)
	})

	s.Method("cells", "List the live cells in reading order. Under a rule of more than two states, each has its state.",
		api.Returns("{x: integer, y: integer, state: integer?}[]"), s.example("cells()"),
	).Do(func(c *api.Call, w T) error { return returnCells(c, w) })

	s.Method("bounds", "Give the smallest rectangle that holds the live cells, or nil if there are none.",
		api.Returns("integer?", "x", "y", "width", "height"), s.example("bounds()"),
	).Do(func(c *api.Call, w T) error {
		box, ok := w.Bounds()
		if !ok {
			return c.Return(lua.LNil)
		}
		return c.Return(nearest(box.X), nearest(box.Y), nearest(box.Width), nearest(box.Height))
	})

	s.Method("place", "Add the live cells of anything that life.pattern takes, moved by x and y. The generation stays as it is.",
		api.Arg("pattern", Source),
		api.Optional("x", api.Integer).Default(api.Int(0)), api.Optional("y", api.Integer).Default(api.Int(0)),
		s.example(`place("block", 5, 1)`),
	).Change(func(c *api.Call, w T) error {
		p, _, err := readCells(c, w)
		if err != nil {
			return err
		}
		return w.Place(c.Context(), p, bigArgument(c, "x"), bigArgument(c, "y"))
	})
}

// stateValues spares each call the making of a Lua number.
var stateValues = sync.OnceValue(func() (values *[256]lua.LValue) {
	values = new([256]lua.LValue)
	for state := range values {
		values[state] = api.Int(state)
	}
	return values
})

// checkOnGrid refuses a cell that is off a grid. A pattern has every cell.
func checkOnGrid(w world.World, x, y int) error {
	if !w.OffGrid(x, y) {
		return nil
	}
	t := w.Topology()
	return checkInside(x, y, t.Width, t.Height, "grid")
}

func checkInside(x, y, width, height int, noun string) error {
	switch {
	case width == 0 || height == 0:
		return fmt.Errorf("(%d, %d) is off the %s, which is 0x0", x, y, noun)
	case x < 0 || y < 0 || x >= width || y >= height:
		return fmt.Errorf("(%d, %d) is off the %dx%d %s: x must be from 0 to %d, and y from 0 to %d",
			x, y, width, height, noun, width-1, height-1)
	}
	return nil
}

func returnCells(c *api.Call, w world.World) error {
	population := w.Population()
	if population.Cmp(big.NewInt(api.MaxCells)) > 0 {
		return fmt.Errorf("%d cells are too many for a list; the limit is %d (2^24)", population, api.MaxCells)
	}
	machine.Claim(17 * population.Int64())
	points, states := make([]api.Point, 0, population.Int64()), make([]uint8, 0, population.Int64())
	err := w.Runs(c.Context(), func(x, y, length int64, state uint8) error {
		if min(x, y) < -maxExact || max(x+length-1, y) > maxExact {
			return errors.New("some cells lie beyond 2^53, where a Lua number cannot hold their coordinates")
		}
		for i := range length {
			points, states = append(points, api.Point{X: int(x + i), Y: int(y)}), append(states, state)
		}
		return nil
	})
	if err != nil {
		return err
	}
	list, err := c.Points(len(points), func(i int) api.Point { return points[i] })
	for i := 0; i < len(states) && err == nil && w.Rule().States() > 2; i++ {
		lua51.Item(list.(*lua.LTable), i+1).(*lua.LTable).RawSetString("state", api.Int(states[i]))
		err = c.Poll()
	}
	if err != nil {
		return err
	}
	return c.Return(list)
}

// Corner returns the top left corner of the bounds of a pattern that is not empty.
func Corner(p *plane.Pattern) (x, y lua.LValue) {
	box, _ := p.Bounds()
	return nearest(box.X), nearest(box.Y)
}
