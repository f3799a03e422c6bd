package lifelib

import (
	"fmt"
	"math/big"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// This file fits a file's cells into a world of another size or topology.

// moveTo puts a file's cells in a new world. They go in the middle of a grid. On a tube they stay
// where they are if they fit, and otherwise go in the middle too.
func moveTo(c *api.Call, f patternfile.File, t life.Topology, finite bool) (world.World, error) {
	p, err := lift(c, f.World)
	if err != nil {
		return nil, err
	}
	var w world.World
	dx, dy := centring(p, f.Size, t.Width/2, t.Height/2)
	if finite {
		w, err = newGrid(f.Rule, t)
	} else {
		w, err = world.Build(c.Context(), Store(c), f.Rule, t, nil)
		dx, dy = intoTube(p, t)
	}
	if err != nil {
		return nil, err
	}
	ring := w.Population()
	if err := w.Place(c.Context(), p, dx, dy); err != nil {
		return nil, err
	}
	w.SetComments(p.Comments())
	kept := w.Population()
	if ring.Sign() > 0 { // it hides what fell on it, so count on a grid that has none
		t.Border = life.Open
		open, err := newGrid(f.Rule, t)
		if err == nil {
			err = open.Place(c.Context(), p, dx, dy)
		}
		if err != nil {
			return nil, err
		}
		kept = open.Population()
	}
	warnIfCut(c, p, w, kept)
	return w, nil
}

func warnIfCut(c *api.Call, p world.Pattern, into world.World, kept *big.Int) {
	lost := new(big.Int).Sub(p.Population(), kept)
	if lost.Sign() <= 0 {
		return
	}
	t := into.Topology()
	place := "the topology " + t.String()
	if isGrid(into) {
		place = fmt.Sprintf("a %dx%d grid with the border %s", t.Width, t.Height, t.Border)
	}
	box, _ := p.Bounds()
	c.Warnf("the %dx%d pattern does not fit on %s: %d of its %d cells are cut off", box.Width, box.Height, place, lost, p.Population())
}

// intoTube returns how far to move a pattern for it to lie within a tube, whose middle is at 0.
func intoTube(p world.Pattern, t life.Topology) (dx, dy *big.Int) {
	box, ok := p.Bounds()
	if !ok {
		return new(big.Int), new(big.Int)
	}
	shift := func(start, length *big.Int, side int) *big.Int {
		first, end := big.NewInt(int64(-side/2)), big.NewInt(int64(side-side/2))
		if side == 0 || start.Cmp(first) >= 0 && new(big.Int).Add(start, length).Cmp(end) <= 0 {
			return new(big.Int)
		}
		middle := new(big.Int).Rsh(length, 1)
		return middle.Neg(middle.Add(middle, start))
	}
	return shift(box.X, box.Width, t.Width), shift(box.Y, box.Height, t.Height)
}
