package maze

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/textutil"
)

// Distances holds the least cost from one cell to every other, which without costs is the fewest moves.
type Distances struct {
	maze           *Maze
	from           cell
	rank           []int32 // the distance plus one; 0 where the flood never came
	farthest       cell
	reachableCells int
}

// Distances floods the maze from a floor cell, or from the start when from is nil.
func (m *Maze) Distances(ctx context.Context, from *image.Point) (*Distances, error) {
	origin, err := m.origin(from)
	if err != nil {
		return nil, err
	}
	machine.Claim(4*int64(m.span()) + int64(len(m.floor)))
	d := &Distances{maze: m.Clone(), from: origin, rank: make([]int32, m.span())}
	f := flood{steps: m.steps(), dry: slices.Clone(m.floor), extras: m.extras()}
	record := func(wave []cell, distance int) bool {
		for _, c := range wave {
			d.rank[c] = int32(distance + 1)
		}
		d.farthest = wave[0]
		d.reachableCells += len(wave)
		return true
	}
	if m.weighted() {
		err = f.seep(ctx, origin, record)
	} else {
		err = f.run(ctx, origin, record)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// Maze returns the maze as it was when flooded.
func (d *Distances) Maze() *Maze { return d.maze.Clone() }

// At returns the distance to x, y. It reports false for a wall, a cell out of reach and one off the map.
func (d *Distances) At(x, y int) (int, bool) {
	if !d.maze.contains(x, y) {
		return 0, false
	}
	rank := int(d.rank[d.maze.cellAt(x, y)])
	return max(rank-1, 0), rank > 0
}

// greatest returns the greatest distance.
func (d *Distances) greatest() int { return int(d.rank[d.farthest]) - 1 }

// Farthest returns a cell at the greatest distance.
func (d *Distances) Farthest() image.Point { return d.maze.point(d.farthest) }

// Reachable returns the number of cells that have a distance.
func (d *Distances) Reachable() int { return d.reachableCells }

// String returns the map with the last digit of its distance on each floor cell within reach.
func (d *Distances) String() string {
	s := newSheet(d.maze, [2]byte{'#', '.'}) // a cost would pass for a distance
	for y := range d.maze.height {
		row, ranks := s.row(y), d.rank[d.maze.cellAt(0, y):]
		for x, char := range row {
			if digit := '0' + uint32(ranks[x]-1)%10; ranks[x] > 0 {
				char = byte(digit)
			}
			row[x] = char
		}
	}
	return s.withEnds().String()
}

// Caption describes the distances in one line.
func (d *Distances) Caption() string {
	return fmt.Sprintf("distances from %s: %s within reach, the farthest %s",
		d.maze.name(d.from), textutil.Count(d.reachableCells, "cell"), d.away(d.greatest()))
}

func (d *Distances) away(distance int) string {
	if d.maze.weighted() {
		return fmt.Sprintf("at a cost of %d", distance)
	}
	return textutil.Count(distance, "move") + " away"
}

// A flood spreads over the floor one move at a time. It holds only its last two waves.
type flood struct {
	steps      [4]cell
	dry        cellSet // the floor that no run has reached
	extras     []uint8 // for seep
	wave, next []cell
	work       int // cells since the last look at the context
}

// run shows each wave to visit, until visit returns false or the water can go no further.
func (f *flood) run(ctx context.Context, from cell, visit func(wave []cell, distance int) bool) error {
	dry, wave, next := f.dry, append(f.wave[:0], from), f.next
	dry.unset(from)
	for distance := 0; len(wave) > 0 && visit(wave, distance); distance++ {
		if f.work += len(wave); f.work >= pollEvery {
			if f.work = 0; ctx.Err() != nil {
				return ctx.Err()
			}
		}
		// Each neighbour is written down and then kept or not, because a branch would be mispredicted at every bend.
		next = slices.Grow(next[:0], 4*len(wave))[:4*len(wave)]
		n := 0
		for _, c := range wave {
			for _, step := range &f.steps {
				to := c + step
				bit := dry[to>>3] >> (to & 7) & 1
				dry[to>>3] ^= bit << (to & 7)
				next[n] = to
				n += int(bit)
			}
		}
		wave, next = next[:n], wave
	}
	f.wave, f.next = wave, next
	return nil
}

// seep is run over ground with costs, by Dial's algorithm: a cell waits in the wave that lies its cost ahead. Every
// way into a cell costs the same, so the first is the cheapest. Empty waves are not shown.
func (f *flood) seep(ctx context.Context, from cell, visit func(wave []cell, distance int) bool) error {
	waves := [maxCost + 1][]cell{{from}}
	f.dry.unset(from)
	for distance, waiting := 0, 1; waiting > 0; distance++ {
		wave := waves[distance%len(waves)]
		if len(wave) > 0 && !visit(wave, distance) {
			break
		}
		if distance%pollEvery == 0 || len(wave) > 64 {
			if err := ctx.Err(); err != nil {
				return err
			}
		}
		for _, c := range wave {
			for _, step := range &f.steps {
				if to := c + step; f.dry.has(to) {
					f.dry.unset(to)
					later := &waves[(distance+1+int(f.extras[to]))%len(waves)]
					*later = append(*later, to)
					waiting++
				}
			}
		}
		waiting -= len(wave)
		waves[distance%len(waves)] = wave[:0]
	}
	return nil
}
