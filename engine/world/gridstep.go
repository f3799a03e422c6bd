package world

import (
	"context"
	"encoding/binary"
	"errors"
	"image"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/bytehash"
	"github.com/gridsh/gridsh/engine/internal/bytetiles"
	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/tendency"
	"github.com/gridsh/gridsh/engine/life"
)

// A gridRunner steps the cells of a grid.
type gridRunner interface {
	// step advances n generations, or returns how many it did and why it stopped.
	step(ctx context.Context, n uint64) (done uint64, err error)
	population() int64
	state(x, y int) uint8
	// set changes a cell that is not on the outer ring.
	set(x, y int, state uint8) error
	// store writes the cells to the layers that it was made from.
	store(layers []*life.Grid)
}

func (g *grid) stepsItself() bool { return len(g.layers) == 1 && rules.OnGrid(g.rule).Life != nil }

func (g *grid) Step(ctx context.Context, n *big.Int, watch func(done float64)) error {
	live := g.layers[0]
	if n.Sign() < 0 {
		return errNegativeSteps
	}
	if !n.IsUint64() || n.Uint64() > ^live.Generation() {
		return errors.New("too many generations: a grid counts up to 2^64 - 1")
	}
	// Progress is reported after each stretch. A large two-state grid is stepped
	// several generations at a time, so a stretch leaves it room for that.
	step, total, cells := live.Step, n.Uint64(), uint64(max(live.Size(), 1<<12))
	stretch := max(1<<34/cells, 64)
	if !g.stepsItself() && live.Size() > 0 {
		step = g.run
	}
	if rules.OnGrid(g.rule).Life == nil {
		stretch = max(1<<29/cells, 1)
	}
	if live.Size() == 0 || watch == nil && total < shortestWatched {
		return step(ctx, total)
	}
	cycles := g.watchForCycles(step, total)
	for done := uint64(0); done < total; {
		next, err := cycles.advance(ctx, stretch, total-done)
		if err != nil {
			return err
		}
		done += next
		if watch != nil && done < total {
			watch(float64(done) / float64(total))
		}
	}
	return nil
}

// run steps with a runner. The last generations go singly, to be counted for the tendency.
func (g *grid) run(ctx context.Context, n uint64) (err error) {
	if g.runner == nil && n > 0 {
		g.runner, err = newGridRunner(ctx, rules.OnGrid(g.rule), g.layers)
		if err != nil {
			return err
		}
	}
	advance := func(n uint64) error {
		done, err := g.runner.step(ctx, n)
		g.layers[0].SetGeneration(g.layers[0].Generation() + done)
		g.stale = g.stale || done > 0
		return err
	}
	if n > tendency.Length {
		g.history = tendency.History{}
		if err := advance(n - tendency.Length); err != nil {
			return err
		}
	}
	before := g.population()
	for range min(n, tendency.Length) {
		if err := advance(1); err != nil {
			return err
		}
		after := g.population()
		g.history.Record(after - before)
		before = after
	}
	return nil
}

func newGridRunner(ctx context.Context, t *rules.Transition, layers []*life.Grid) (gridRunner, error) {
	if suitsBitPlanes(t, layers) {
		return newBitPlaneRunner(t.States, layers), nil
	}
	// A grid is outside the budget for patterns, and need only fit the machine.
	check := func(bytes int64) error { return memory.Check(max(bytes, 0)) }
	r := tileRunner{bytetiles.New(t, kernelsFor(t), 0, layers[0].Topology(), image.Point{}, check)}
	if err := r.load(ctx, layers); err != nil {
		return nil, err
	}
	return r, nil
}

// A tileRunner steps a grid under any rule. A row of a tile is a word of a layer.
type tileRunner struct{ tiles *bytetiles.Universe }

func (r tileRunner) load(ctx context.Context, layers []*life.Grid) error {
	const side = bytetiles.Side
	whole, cells := image.Rect(0, 0, layers[0].Width(), layers[0].Height()), make([]uint8, side*side)
	for top := 0; top < whole.Dy(); top += side {
		for left := 0; left < whole.Dx(); left += side {
			part := image.Rect(left, top, left+side, top+side).Intersect(whole)
			if !spreadTile(cells, layers, part) {
				continue
			}
			if err := errors.Join(ctx.Err(), r.tiles.Write(part, cells, side)); err != nil {
				return err
			}
			clear(cells)
		}
	}
	return nil
}

// spreadTile adds a tile's part of the layers to its cells, and reports whether any is alive.
func spreadTile(cells []uint8, layers []*life.Grid, part image.Rectangle) (alive bool) {
	for k, layer := range layers {
		for y := range part.Dy() {
			row := cells[y*bytetiles.Side:]
			for word := layer.Row(part.Min.Y + y)[part.Min.X/bytetiles.Side]; word != 0; word, row = word>>8, row[8:] {
				binary.LittleEndian.PutUint64(row, binary.LittleEndian.Uint64(row)+bytehash.Spread(uint8(word))*uint64(layerWeight(k)))
				alive = true
			}
		}
	}
	return alive
}

func (r tileRunner) store(layers []*life.Grid) {
	for _, layer := range layers {
		layer.Fill(false)
	}
	for at, tile := range r.tiles.Tiles() {
		for y, live := range &tile.Live {
			layers[0].OrWord(int64(at.X), int64(at.Y+y), live)
			for k := 1; k < len(layers) && live != 0; k++ {
				var word uint64
				for x := 0; x < bytetiles.Side; x += 8 {
					word |= inLayer(k, binary.LittleEndian.Uint64(tile.Cells[y][x:])) << x
				}
				layers[k].OrWord(int64(at.X), int64(at.Y+y), word)
			}
		}
	}
}

func (r tileRunner) step(ctx context.Context, n uint64) (done uint64, err error) {
	for ; done < n && !r.tiles.Still(); done++ {
		if err := r.tiles.Step(ctx); err != nil {
			return done, err
		}
	}
	return n, nil
}

func (r tileRunner) population() int64    { return r.tiles.Population() }
func (r tileRunner) state(x, y int) uint8 { return r.tiles.State(x, y) }

func (r tileRunner) set(x, y int, state uint8) error { return r.tiles.Set(x, y, state) }
