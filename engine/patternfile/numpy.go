package patternfile

import (
	"bufio"
	"fmt"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/npy"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/world"
)

// decodeNumPy reads an array of states, indexed [y, x].
func (d *decoder) decodeNumPy(data []byte) error {
	array, err := npy.Parse(data)
	if err != nil {
		return err
	}
	rule := d.givenRule()
	states := float64(rule.States())
	return d.fillGrid(array.Width, array.Height, func(x, y int) (uint8, error) {
		value := array.At(x, y)
		if value >= 0 && value < states && value == float64(uint8(value)) {
			return uint8(value), nil
		}
		return 0, fmt.Errorf("the array's element [%d, %d] is %v, and the states of %s are the whole numbers from 0 to %v",
			y, x, value, rule, states-1)
	})
}

// givenRule is the rule of a file that can name none.
func (d *decoder) givenRule() *world.Rule {
	if d.Rule != nil {
		return d.Rule
	}
	return conway()
}

// fillGrid makes the file a grid with an open border, which loses none of its cells.
func (d *decoder) fillGrid(width, height int, stateAt func(x, y int) (uint8, error)) (err error) {
	d.file.Rule = d.givenRule()
	if width == 0 || height == 0 {
		empty, _ := life.NewGrid(0, 0) // that size is allowed
		empty.SetBorder(life.Open)
		d.file.World = world.FromGrid(empty)
		return d.file.World.SetRule(d.file.Rule)
	}
	t := life.Topology{Border: life.Open, Width: width, Height: height}
	d.file.World, err = world.Build(d.ctx, nil, d.file.Rule, t, func(add world.Sink) error {
		for y := range height {
			for x := range width {
				state, err := stateAt(x, y)
				if err == nil && state != 0 {
					err = add(int64(x), int64(y), 1, state)
				}
				if err != nil {
					return err
				}
			}
			if err := d.ctx.Err(); err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

// writeNumPy writes the states of the box, a byte each.
func (e *encoder) writeNumPy(w *bufio.Writer) error {
	if new(big.Int).Mul(e.box.Width, e.box.Height).Cmp(big.NewInt(maxFile)) >= 0 {
		return errTooLarge
	}
	width, height := e.box.Width.Int64(), e.box.Height.Int64()
	_, _ = w.WriteString(npy.Header("|u1", width, height))
	var written int64
	fillTo := func(end int64, state uint8) error {
		for ; written < end; written++ {
			if err := w.WriteByte(state); err != nil {
				return err
			}
			if written%(1<<20) == 0 && e.ctx.Err() != nil {
				return e.ctx.Err()
			}
		}
		return nil
	}
	err := e.runs(func(x, y, length int64, state uint8) error {
		if err := fillTo(y*width+x, 0); err != nil {
			return err
		}
		return fillTo(y*width+x+length, state)
	})
	if err != nil {
		return err
	}
	return fillTo(width*height, 0)
}
