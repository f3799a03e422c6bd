package patternfile

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/world"
)

// A canvas takes the cells of a file, in the file's own coordinates, and feeds them to the
// world that its rule demands.
type canvas struct {
	*decoder
	setting

	sink world.Sink
	// wordSink, if set, takes 64 cells of two states at once.
	wordSink func(x, y int64, word uint64) error

	across, down axis
	words        int64 // the work done since the last look at the context
	cutOff       bool  // a live cell fell outside the bounds
	sawBoundary  bool  // History's state 6 has been warned of
}

// An axis says where the file's columns, or its rows, fall in the world.
type axis struct {
	side        int64 // 0 if endless
	middle      int64 // the coordinate of Golly's 0
	shift       int64 // the coordinate of the file's 0
	first, last int64
	afterwards  *big.Int // how far to move the finished pattern, which may be beyond 64 bits
}

// bigZero is never written to.
var bigZero = new(big.Int)

// newAxis makes the axis for a side of the world, and the position that the file states or nil.
func newAxis(side int, isGrid bool, stated *big.Int) axis {
	if stated == nil {
		stated = bigZero
	}
	if side == 0 && !isGrid {
		return axis{first: math.MinInt64, last: math.MaxInt64, afterwards: stated}
	}
	a := axis{side: int64(side), afterwards: bigZero}
	if isGrid {
		a.middle = a.side / 2
	}
	a.first = a.middle - a.side/2
	a.last, a.shift = a.first+a.side-1, a.middle+clamp(stated)
	return a
}

// clamp returns a coordinate as it is, or else one that is just as surely off any grid.
func clamp(n *big.Int) int64 {
	if n.BitLen() > 61 {
		return int64(n.Sign()) << 61
	}
	return n.Int64()
}

// newCanvas acts on the preamble, which must be complete.
func (d *decoder) newCanvas() (*canvas, error) {
	s, err := d.findSetting()
	if err != nil {
		return nil, err
	}
	if s.isGrid && d.generation != nil && !d.generation.IsUint64() {
		return nil, d.errorf("the generation is too large for a grid, which counts up to 2^64")
	}
	return &canvas{
		decoder: d, setting: s,
		across: newAxis(s.topology.Width, s.isGrid, d.left), down: newAxis(s.topology.Height, s.isGrid, d.top),
	}, nil
}

// paint makes the file's world from the cells that read adds.
func (d *decoder) paint(read func(*canvas) error) error {
	c, err := d.newCanvas()
	if err != nil {
		return err
	}
	w, err := c.build(func() error { return read(c) })
	if err != nil {
		return err
	}
	return c.finish(w)
}

// build makes a world of the cells that read adds. The two-state engines take them directly.
func (c *canvas) build(read func() error) (world.World, error) {
	rule, isLife := c.rule.Life()
	switch {
	case c.isGrid && (isLife || c.topology.Width == 0):
		return c.buildLifeGrid(read)
	case isLife && !rule.HasB0() && c.topology == life.Topology{}:
		return c.buildLifePattern(rule, read)
	}
	w, err := world.Build(c.ctx, c.Store, c.runnableRule(), c.topology, func(sink world.Sink) error {
		c.sink = sink
		return read()
	})
	return w, c.ruleFault(err)
}

// runnableRule is the rule under which the cells can lie where the file puts them.
func (c *canvas) runnableRule() *world.Rule {
	if c.ForGrid && !c.isGrid {
		if _, err := world.Build(c.ctx, c.Store, c.rule, c.topology, nil); err != nil {
			return rules.Inert(c.rule.States())
		}
	}
	return c.rule
}

func (c *canvas) buildLifeGrid(read func() error) (world.World, error) {
	g, err := life.NewGrid(c.topology.Width, c.topology.Height)
	if err == nil {
		err = g.SetTopology(c.topology)
	}
	if err != nil {
		return nil, c.ruleFault(err)
	}
	c.sink = func(x, y, length int64, _ uint8) error {
		g.OrRun(x, y, length)
		return nil
	}
	c.wordSink = func(x, y int64, word uint64) error {
		g.OrWord(x, y, word)
		return nil
	}
	if err := read(); err != nil {
		return nil, err
	}
	w := world.FromGrid(g)
	return w, c.ruleFault(w.SetRule(c.rule))
}

func (c *canvas) buildLifePattern(rule life.Rule, read func() error) (world.World, error) {
	builder := c.Store.NewBuilder(c.ctx)
	c.sink = func(x, y, length int64, _ uint8) error { return builder.Add(x, y, length) }
	c.wordSink = builder.AddWord
	if err := read(); err != nil {
		return nil, err
	}
	p, err := builder.Pattern(rule)
	if err != nil {
		return nil, c.fault(err)
	}
	return world.FromPattern(p), nil
}

// add gives a state to a run of cells that starts at (x, y) and goes right.
func (c *canvas) add(x, y, length int64, state uint8) error {
	if err := c.spend(1 + length/64); err != nil || length == 0 || state == 0 {
		return err
	}
	x, y = x+c.across.shift, y+c.down.shift
	c.checkInside(x, x+length-1, y)
	return c.fault(c.sink(x, y, length, state))
}

// addWord gives state 1 to the cell (x+i, y) for each bit i that is set in word.
func (c *canvas) addWord(x, y int64, word uint64) error {
	if word == 0 {
		return c.spend(1)
	}
	if c.wordSink == nil {
		start := bits.TrailingZeros64(word)
		end := start + bits.TrailingZeros64(^(word >> start))
		if err := c.add(x+int64(start), y, int64(end-start), 1); err != nil {
			return err
		}
		return c.addWord(x+int64(end), y, word>>end)
	}
	if err := c.spend(1); err != nil {
		return err
	}
	x, y = x+c.across.shift, y+c.down.shift
	c.checkInside(x+int64(bits.TrailingZeros64(word)), x+int64(bits.Len64(word)-1), y)
	return c.fault(c.wordSink(x, y, word))
}

// spend counts words of cells, and every so many looks whether to stop.
func (c *canvas) spend(words int64) error {
	c.words += words
	if c.words < 1<<14 {
		return nil
	}
	c.words = 0
	return c.ctx.Err()
}

// checkInside notes if any cell from left to right, in row y, is out of bounds.
func (c *canvas) checkInside(left, right, y int64) {
	c.cutOff = c.cutOff || left < c.across.first || right > c.across.last || y < c.down.first || y > c.down.last
}

// fault gives an engine's error the current line. Nil stays nil.
func (d *decoder) fault(err error) error {
	if err == nil {
		return nil
	}
	return &textfile.Error{Line: d.number, Err: err}
}

// state returns the world's state for one that the file gives by number.
func (c *canvas) state(number int) (uint8, error) {
	const boundary = 6 // History's last state
	switch {
	case c.flattened && number > boundary:
		return 0, c.errorf("a cell has none of LifeHistory's states, which are 0 to 6 (. and A to F)")
	case c.flattened && number == boundary:
		if !c.sawBoundary {
			c.warnf("LifeHistory's state 6 is read as dead; in Golly it kills its neighbours, so the pattern may run differently " +
				"here, unless the option history keeps it")
		}
		c.sawBoundary = true
		return 0, nil
	case c.flattened:
		return uint8(number % 2), nil
	case number >= c.rule.States():
		return 0, c.errorf("a cell has state %d, but the states of the rule %s are 0 to %d", number, c.rule, c.rule.States()-1)
	}
	return uint8(number), nil
}

// finish gives the decoder its world, at the file's position and generation.
func (c *canvas) finish(w world.World) (err error) {
	if p, isPattern := w.(world.Pattern); isPattern && (c.across.afterwards.Sign() != 0 || c.down.afterwards.Sign() != 0) {
		w, err = p.Moved(c.ctx, c.across.afterwards, c.down.afterwards)
	}
	if err == nil && c.generation != nil {
		err = w.SetGeneration(c.generation)
	}
	if err != nil {
		return c.fault(err)
	}
	c.file.World, c.file.Rule = w, c.rule
	if c.cutOff && c.isGrid {
		c.warnf("some live cells lie outside the %dx%d grid, and were left out", c.topology.Width, c.topology.Height)
	} else if c.cutOff {
		c.warnf("some live cells lie outside the bounds %s, and were left out", c.topology)
	}
	if c.border == nil { // or else we wrote the file, and its cells are not complemented
		c.file.Warnings = append(c.file.Warnings, warnOfB0(w)...)
	}
	return nil
}

// warnOfB0 returns the warning for a grid that Golly would run differently, if w is one.
func warnOfB0(w world.World) []string {
	rule, isLife := w.Rule().Life()
	if _, isGrid := w.(world.Grid); !isGrid || !isLife || !rule.HasB0() {
		return nil
	}
	return []string{"the rule " + rule.String() + " has B0, which a grid runs as written; " +
		"Golly stores such cells complemented, and gets other generations from the same file"}
}
