package gollylib

import "math/big"

const maxFill = 1 << 32 // cells

func selectionFunctions() []function {
	return []function{
		{"select", func(c call) int {
			c.selection = c.optionalRect(1)
			return 0
		}},
		{"getselrect", func(c call) int { return c.giveRect(c.selection) }},
		{"shrink", shrink},
		{"clear", func(c call) int {
			if c.integer(1) == 0 {
				c.check(c.clear(c.ctx(), c.selected()))
			} else {
				c.check(c.crop(c.ctx(), c.selected()))
			}
			return c.changed()
		}},
		{"randfill", randomFill},
		{"flip", func(c call) int {
			upsideDown, r := c.integer(1) != 0, c.selected()
			return c.moveSelection(r, func(x, y int64) (int64, int64) {
				if upsideDown {
					return x, r.top + r.bottom - 1 - y
				}
				return r.left + r.right - 1 - x, y
			})
		}},
		{"rotate", rotate},
		{"advance", advanceSelection},
	}
}

func (c call) selected() rect {
	if c.selection.empty() {
		c.fail("there is no selection; gridsh golly takes one as --select X,Y,W,H")
	}
	return c.selection
}

func shrink(c call) int {
	removeIfEmpty, r := c.optionalBoolean(1, false), c.selected()
	var bounds rect
	if !c.isGrid {
		part := c.copied()
		c.check(part.crop(c.ctx(), r))
		bounds = c.boundsOf(part)
	} else {
		c.check(c.runs(c.ctx(), r, func(x, y, length int64, _ uint8) error {
			bounds = bounds.union(rectAt(x, y, length, 1))
			return nil
		}))
	}
	if !bounds.empty() || removeIfEmpty {
		c.selection = bounds
	}
	return 0
}

// randomFill draws from the shell's generator, so --seed repeats it.
func randomFill(c call) int {
	percentage, r, random := c.integer(1), c.selected(), c.registry.Random
	if percentage < 1 || percentage > 100 {
		c.fail("the percentage must be from 1 to 100, got %d", percentage)
	}
	if r.area() > maxFill {
		c.fail("the selection has more cells than the limit of 2^32")
	}
	ctx, liveStates := c.ctx(), uint64(c.states()-1)
	c.check(c.clear(ctx, r))
	for y := r.top; y < r.bottom; y++ {
		for x := r.left; x < r.right; x++ {
			c.pollAt(int(x - r.left))
			if random.Uint64N(100) >= uint64(percentage) {
				continue
			}
			state := uint8(1)
			if liveStates > 1 {
				state += uint8(random.Uint64N(liveStates))
			}
			c.check(c.set(ctx, x, y, state))
		}
	}
	return c.changed()
}

// rotate turns the selection about its middle cell, or the one above and to the left of its middle.
func rotate(c call) int {
	clockwise, r := c.integer(1) == 0, c.selected()
	shift := (r.width()-1)/2 - (r.height()-1)/2
	turned := rectAt(r.left+shift, r.top-shift, r.height(), r.width())
	if !c.edges.holds(turned) {
		c.say("The rotated selection would be outside the grid.")
		return 0
	}
	return c.moveSelection(turned, func(x, y int64) (int64, int64) {
		if clockwise {
			return turned.right - 1 - (y - r.top), turned.top + (x - r.left)
		}
		return turned.left + (y - r.top), turned.bottom - 1 - (x - r.left)
	})
}

// moveSelection moves the selected cells, which replace all that was in the rectangle that they go to.
func (c call) moveSelection(to rect, move func(x, y int64) (int64, int64)) int {
	list := c.cellsOf(c.canvas, c.selection)
	c.check(c.clear(c.ctx(), c.selection))
	c.check(c.clear(c.ctx(), to))
	for _, next := range list.cells {
		x, y := move(next.x, next.y)
		c.setCell(c.canvas, x, y, next.state)
	}
	c.selection = to
	return c.changed()
}

// advanceSelection steps the cells inside the selection, or those outside it, as if the others
// were dead. The generation stays as it is.
func advanceSelection(c call) int {
	inside, steps := c.integer(1) == 0, c.integer(2)
	if steps <= 0 {
		return 0
	}
	r, moving, still := c.selected(), c.copied(), c.copied()
	keepMoving, keepStill := moving.crop, still.clear
	if !inside {
		keepMoving, keepStill = moving.clear, still.crop
	}
	c.check(keepStill(c.ctx(), r))
	c.check(keepMoving(c.ctx(), r))
	for range steps {
		c.advance(moving, big.NewInt(1))
		c.check(keepMoving(c.ctx(), r))
	}
	outer, inner := still, moving
	if !inside {
		outer, inner = moving, still
	}
	c.check(outer.place(c.ctx(), inner, r))
	c.check(outer.world.SetGeneration(c.world.Generation()))
	c.canvas = outer
	return c.changed()
}
