package gollylib

import (
	"errors"
	"math/big"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A cell array of even length is x1, y1, x2, y2..., all in state 1. One of odd length is
// triples x, y, state, with a last 0 where that is needed to make it odd.

type cell struct{ x, y, state int64 }

// maxCells is the most cells in an array.
const maxCells = 1 << 24

var errTooManyCells = errors.New("there are more cells than the limit of 2^24 for an array")

// A cellList is a cell array as Go holds it.
type cellList struct {
	cells   []cell
	triples bool
}

// addRun is a world.Sink.
func (l *cellList) addRun(x, y, length int64, state uint8) error {
	return l.add(x, y, length, int64(state))
}

func (l *cellList) add(x, y, length, state int64) error {
	needed := int64(len(l.cells)) + length
	if needed > maxCells {
		return errTooManyCells
	}
	if needed > int64(cap(l.cells)) {
		l.reserve(int(min(max(2*needed, 32), maxCells)))
	}
	for i := range length {
		l.cells = append(l.cells, cell{x + i, y, state})
	}
	return nil
}

func (l *cellList) reserve(cells int) {
	machine.Claim(int64(cells) * int64(unsafe.Sizeof(cell{})))
	l.cells = append(make([]cell, 0, cells), l.cells...)
}

// cellList reads an argument that is a cell array.
func (c call) cellList(n int) cellList {
	array := c.table(n)
	length := lua51.Length(array)
	list, stride := cellList{triples: length%2 == 1}, 2+length%2
	if length/stride > maxCells {
		c.check(errTooManyCells)
	}
	list.reserve(length / stride)
	for i := 1; i+stride-1 <= length; i += stride {
		next := cell{c.item(array, i), c.item(array, i+1), 1}
		if list.triples {
			next.state = c.item(array, i+2)
		}
		list.cells = append(list.cells, next)
	}
	return list
}

func (c call) cellArray(list cellList) *lua.LTable {
	const bytesForANumber = 8
	length := 2 * len(list.cells)
	if list.triples && length > 0 {
		length = 3*len(list.cells) | 1
	}
	array := lua51.NewTable(length, 0)
	lua51.Claim(c.L, length*bytesForANumber)
	c.check(c.ctx().Err())
	for _, next := range list.cells {
		array.Append(api.Int(next.x))
		array.Append(api.Int(next.y))
		if list.triples {
			array.Append(api.Int(next.state))
		}
	}
	if list.triples && length > 3*len(list.cells) {
		array.Append(api.Int(0))
	}
	return array
}

// cellsOf lists the live cells in a rectangle of a canvas, row by row.
func (c call) cellsOf(v *canvas, r rect) cellList {
	if r.area() > maxCells && v.liesWithin(c.ctx(), r) && v.world.Population().Cmp(big.NewInt(maxCells)) > 0 {
		c.check(errTooManyCells)
	}
	list := cellList{triples: v.states() > 2}
	c.check(v.runs(c.ctx(), r, list.addRun))
	return list
}

func (c call) boundsOf(v *canvas) rect {
	r, err := v.bounds(c.ctx())
	c.check(err)
	return r
}

// scratch returns a canvas like the current layer's, with only the given cells.
func (c call) scratch(list cellList) *canvas {
	v := c.blank(c.world.Rule(), c.world.Topology())
	for _, next := range list.cells {
		c.setCell(v, next.x, next.y, next.state)
	}
	c.check(v.flush(c.ctx()))
	return v
}

func arrayFunctions() []function {
	return []function{
		{"parse", func(c call) int {
			list, err := parseCells(c.text(1))
			c.check(err)
			c.transform(list.cells, c.affine(2))
			return c.give(c.cellArray(list))
		}},
		{"transform", func(c call) int {
			list := c.cellList(1)
			c.integer(2)
			c.integer(3)
			c.transform(list.cells, c.affine(2))
			return c.give(c.cellArray(list))
		}},
		{"join", func(c call) int {
			first, second := c.cellList(1), c.cellList(2)
			if len(first.cells)+len(second.cells) > maxCells {
				c.check(errTooManyCells)
			}
			first.reserve(len(first.cells) + len(second.cells))
			return c.give(c.cellArray(cellList{append(first.cells, second.cells...), first.triples || second.triples}))
		}},
		{"evolve", func(c call) int {
			list, generations := c.cellList(1), c.integer(2)
			if generations < 0 {
				c.fail("the number of generations is negative")
			}
			v := c.scratch(list)
			c.advance(v, big.NewInt(generations))
			return c.give(c.cellArray(c.cellsOf(v, c.boundsOf(v))))
		}},
	}
}
