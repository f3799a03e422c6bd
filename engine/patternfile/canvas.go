package patternfile

import (
	"math/big"
	"math/bits"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textfile"
)

// A canvas receives the live cells of a file, in the file's own coordinates,
// and puts them on a grid or on the plane as the file's rule demands.
type canvas struct {
	*decoder
	setting

	builder *plane.Builder // on the plane
	grid    *life.Grid     // or on a grid,
	dx, dy  int64          // where the file's (0, 0) falls here

	words    int64 // the work done since the last look at the context
	cutOff   bool  // a live cell fell outside the grid
	boundary bool  // LifeHistory's state 6 occurred
}

// newCanvas acts on the preamble, which must be complete.
func (d *decoder) newCanvas() (*canvas, error) {
	s, err := d.parseSetting()
	if err != nil {
		return nil, &textfile.Error{Line: d.ruleLine, Err: err}
	}
	c := &canvas{decoder: d, setting: s}
	if !s.bounded {
		c.builder = d.Store.NewBuilder(d.ctx)
		return c, nil
	}
	if d.generation != nil && !d.generation.IsUint64() {
		return nil, d.errorf("the generation is too large for a grid, which counts up to 2^64")
	}
	if c.grid, err = life.NewGrid(s.width, s.height); err != nil {
		return nil, &textfile.Error{Line: d.ruleLine, Err: err}
	}
	c.grid.SetRule(s.rule)
	c.grid.SetBorder(s.border)
	// Golly's origin is the middle of the grid.
	c.dx, c.dy = clamp(d.left)+int64(s.width/2), clamp(d.top)+int64(s.height/2)
	return c, nil
}

// clamp returns a coordinate as it is, or else one that is just as surely off any grid.
func clamp(n *big.Int) int64 {
	switch {
	case n == nil:
		return 0
	case n.BitLen() > 61:
		return int64(n.Sign()) << 61
	}
	return n.Int64()
}

// centre places an RLE file with no stated position on its grid as Golly does:
// in the middle if the size in its header fits, and otherwise at the top left.
func (c *canvas) centre(width, height int64) {
	switch {
	case c.grid == nil || c.left != nil:
	case 0 < width && width <= int64(c.width) && 0 < height && height <= int64(c.height):
		c.dx, c.dy = c.dx-width/2, c.dy-height/2
	default:
		c.dx, c.dy = 0, 0
	}
}

// add brings to life a run of cells that starts at (x, y) and goes right.
func (c *canvas) add(x, y, length int64) error {
	if err := c.spend(1 + length/64); err != nil || length == 0 {
		return err
	}
	if c.grid == nil {
		return c.fault(c.builder.Add(x, y, length))
	}
	c.checkInside(x, x+length, y)
	c.grid.OrRun(x+c.dx, y+c.dy, length)
	return nil
}

// addWord brings to life the cell (x+i, y) for each bit i that is set in word.
func (c *canvas) addWord(x, y int64, word uint64) error {
	if err := c.spend(1); err != nil || word == 0 {
		return err
	}
	if c.grid == nil {
		return c.fault(c.builder.AddWord(x, y, word))
	}
	c.checkInside(x+int64(bits.TrailingZeros64(word)), x+int64(bits.Len64(word)), y)
	c.grid.OrWord(x+c.dx, y+c.dy, word)
	return nil
}

// spend counts words of cells, and every so many looks whether to stop.
func (c *canvas) spend(words int64) error {
	if c.words += words; c.words < 1<<14 {
		return nil
	}
	c.words = 0
	return c.ctx.Err()
}

// checkInside notes if any cell from left up to right, in row y, is off the grid.
func (c *canvas) checkInside(left, right, y int64) {
	c.cutOff = c.cutOff || left+c.dx < 0 || right+c.dx > int64(c.width) || y+c.dy < 0 || y+c.dy >= int64(c.height)
}

// fault gives an engine's error the current line. Nil stays nil.
func (c *canvas) fault(err error) error {
	if err == nil {
		return nil
	}
	return &textfile.Error{Line: c.number, Err: err}
}

// isAlive reads a numbered state.
func (c *canvas) isAlive(state int) (bool, error) {
	const boundary = 6 // LifeHistory's last state
	switch {
	case !c.history && state > 1:
		return false, c.errorf("a cell has state %d, but the rule %s has only 0 and 1", state, c.rule)
	case state > boundary:
		return false, c.errorf("a cell has none of LifeHistory's states, which are 0 to 6 (. and A to F)")
	}
	c.boundary = c.boundary || state == boundary
	return state%2 == 1, nil
}

// planeRule is the rule under which the cells can lie on the plane.
func (c *canvas) planeRule() life.Rule {
	if c.rule.HasB0() {
		return life.Conway()
	}
	return c.rule
}

// finish completes the decoder's world from the runs that were added.
func (c *canvas) finish() error {
	if c.grid != nil {
		return c.complete()
	}
	p, err := c.builder.Pattern(c.planeRule())
	if err != nil {
		return c.fault(err)
	}
	if c.left == nil {
		c.world.Pattern = p
		return c.complete()
	}
	return c.finishWith(p, c.left, c.top)
}

// finishWith completes the decoder's world from a pattern, moved by (dx, dy).
func (c *canvas) finishWith(p *plane.Pattern, dx, dy *big.Int) (err error) {
	if c.grid == nil {
		c.world.Pattern, err = p.Moved(c.ctx, dx, dy)
	} else {
		err = p.PlaceOn(c.ctx, c.grid, new(big.Int).Add(dx, big.NewInt(c.dx)), new(big.Int).Add(dy, big.NewInt(c.dy)))
		c.cutOff = p.Population().Cmp(big.NewInt(c.grid.Population())) > 0
	}
	if err != nil {
		return c.fault(err)
	}
	return c.complete()
}

func (c *canvas) complete() error {
	c.world.Grid, c.world.Rule = c.grid, c.rule
	if c.cutOff {
		c.warnf("some live cells lie outside the %dx%d grid, and were left out", c.width, c.height)
	}
	if c.boundary {
		c.warnf("LifeHistory's state 6 is read as dead; in Golly it kills its neighbours, so the pattern may run differently here")
	}
	switch {
	case c.generation == nil:
	case c.grid != nil:
		c.grid.SetGeneration(c.generation.Uint64())
	default:
		return c.fault(c.world.Pattern.SetGeneration(c.generation))
	}
	return nil
}
