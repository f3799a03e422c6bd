package gollylib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
)

func cellFunctions() []function {
	return []function{
		{"new", func(c call) int {
			name := c.text(1)
			c.replace(c.blank(c.world.Rule(), c.world.Topology()))
			c.rename(c.layer, name)
			c.viewport, c.cursor = homeViewport(), "Draw"
			return c.changed()
		}},
		{"setcell", func(c call) int {
			c.setCell(c.canvas, c.integer(1), c.integer(2), c.integer(3))
			return c.changed()
		}},
		{"getcell", func(c call) int {
			x, y := c.integer(1), c.integer(2)
			c.check(c.checkCell(x, y))
			return c.give(api.Int(c.get(x, y)))
		}},
		{"putcells", putCells},
		{"getcells", func(c call) int { return c.give(c.cellArray(c.cellsOf(c.canvas, c.optionalRect(1)))) }},
		{"getrect", func(c call) int { return c.giveRect(c.boundsOf(c.canvas)) }},
		{"empty", func(c call) int { return c.give(lua.LBool(c.isEmpty())) }},
		{"hash", hash},
	}
}

func (c call) isEmpty() bool { return c.population().Sign() == 0 }

func (c call) setCell(v *canvas, x, y, state int64) {
	c.check(v.checkCell(x, y))
	c.check(v.checkState(state))
	c.check(v.set(c.ctx(), x, y, uint8(state)))
}

// putCells touches only the cells that are listed, in every mode.
func putCells(c call) int {
	list := c.cellList(1)
	c.transform(list.cells, c.affine(2))
	mode := c.choice(c.optionalText(8, "or"), "mode", "or", "xor", "copy", "and", "not")
	for i, next := range list.cells {
		c.check(c.checkCell(next.x, next.y))
		state := next.state
		switch {
		case mode == "or" && state == 0:
			continue
		case mode == "and" || mode == "xor":
			state = c.blend(mode, int64(c.get(next.x, next.y)), state, list.triples)
		case mode == "not" && list.triples:
			state = c.states() - 1 - state
		case mode == "not":
			state = 0
		}
		c.setCell(c.canvas, next.x, next.y, state)
		c.pollAt(i)
	}
	return c.changed()
}

// pollAt lets Ctrl-C into a loop over many cells.
func (c call) pollAt(i int) {
	if i%4096 == 0 {
		c.check(c.ctx().Err())
	}
}

// blend returns the state of a cell once another is put on it with the mode "and" or "xor".
func (v *canvas) blend(mode string, old, put int64, triples bool) int64 {
	switch {
	case mode == "and" && old == put:
		return old
	case mode == "and":
		return 0
	case !triples:
		return 1 - old
	case old^put >= v.states():
		return old
	}
	return old ^ put
}

// hash gives the number that Golly does, since scripts store and publish it.
func hash(c call) int {
	const factor = 1000003
	r, sum, withStates := c.rect(1), int32(31415962), c.states() > 2
	c.check(c.runs(c.ctx(), r, func(left, y, length int64, state uint8) error {
		for x := left; x < left+length; x++ {
			sum = sum*factor ^ int32(y-r.top)
			sum = sum*factor ^ int32(x-r.left)
			if withStates {
				sum = sum*factor ^ int32(state)
			}
		}
		return nil
	}))
	return c.give(api.Int(sum))
}
