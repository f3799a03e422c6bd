package census

import (
	"context"
	"strconv"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
)

// A cycle is the life of a pattern that comes back to its own shape.
type cycle struct {
	period int
	shift  point     // of the pattern in one period
	phases [][]point // each sorted; only the first if they would exceed mostCells
}

const (
	// mostCells bounds the cells of a pattern, and of all the phases of a cycle.
	mostCells = cellset.MaxCells
	// mostStudied bounds the cells, in all phases, of what is separated or
	// given a full apgcode.
	mostStudied = 1 << 18
)

// findCycle runs the sorted cells alone in u until they come back, or returns
// nil after limit generations. It also gives up on a pattern that has grown a
// hundredfold, as no known oscillator or spaceship of such a period does.
func findCycle(ctx context.Context, u *tiles.Universe, cells []point, limit int) (*cycle, error) {
	u.Reset()
	if err := cellset.Add(u, cells, point{}); err != nil {
		return nil, err
	}
	box := cellset.Bounds(cells)
	size, mark := cellset.Minus(box.Max, box.Min), cellset.Fingerprint(cells, cellset.Minus(point{}, box.Min))
	population, total := len(cells), 0
	now := make([]point, 0, len(cells))
	for generation := 1; generation <= limit; generation++ {
		total += population
		if _, err := u.Step(ctx, 1); err != nil {
			return nil, err
		}
		population += u.Growth()
		if population == len(cells) {
			if box, _ := u.Bounds(); cellset.Minus(box.Max, box.Min) == size {
				if now = u.AppendCells(now[:0]); cellset.Fingerprint(now, cellset.Minus(point{}, box.Min)) == mark {
					if shift, ok := cellset.Translation(cells, cellset.Sorted(now)); ok {
						c := &cycle{period: generation, shift: shift, phases: [][]point{append(now[:0], cells...)}}
						return c, c.collectPhases(ctx, u, total)
					}
				}
				if err := ctx.Err(); err != nil {
					return nil, err
				}
			}
		}
		if u.Active() == 0 || population > 100*len(cells)+10_000 {
			break
		}
	}
	return nil, nil
}

// collectPhases runs the second period, for u has just finished the first.
func (c *cycle) collectPhases(ctx context.Context, u *tiles.Universe, cells int) error {
	for cells <= mostCells && len(c.phases) < c.period {
		if _, err := u.Step(ctx, 1); err != nil {
			return err
		}
		c.phases = append(c.phases, cellset.Sorted(cellset.Move(u.AppendCells(make([]point, 0, u.Population())), cellset.Minus(point{}, c.shift))))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// size counts the cells of all phases.
func (c *cycle) size() (n int) {
	for _, phase := range c.phases {
		n += len(phase)
	}
	return n
}

// oversized reports whether the cycle is too large to be studied cell by cell.
func (c *cycle) oversized() bool { return len(c.phases) < c.period || c.size() > mostStudied }

// at returns the cells at a generation, which may be negative, and how far to move them.
func (c *cycle) at(generation int64) (cells []point, offset point) {
	periods, phase := c.split(generation)
	return c.phases[phase], times(c.shift, periods)
}

// split divides a number of generations by the period, rounding down.
func (c *cycle) split(generations int64) (periods, phase int64) {
	period := int64(c.period)
	phase = (generations%period + period) % period
	return (generations - phase) / period, phase
}

// shortened returns the cycle with its least period.
func (c *cycle) shortened() *cycle {
	for period := 1; period < c.period; period++ {
		if shift, ok := cellset.Translation(c.phases[0], c.phases[period]); ok {
			return &cycle{period: period, shift: shift, phases: c.phases[:period]}
		}
	}
	return c
}

func (c *cycle) kind() Kind {
	switch {
	case c.shift != point{}:
		return Spaceship
	case c.period > 1:
		return Oscillator
	}
	return StillLife
}

// code returns the apgcode: the shortest over all phases and orientations, or
// Catagolue's stand-in for an oversized object.
func (c *cycle) code(rule life.Rule) string {
	class := "s" + strconv.Itoa(len(c.phases[0]))
	switch c.kind() {
	case Oscillator:
		class = "p" + strconv.Itoa(c.period)
	case Spaceship:
		class = "q" + strconv.Itoa(c.period)
	}
	if c.oversized() {
		return "ov_" + class
	}
	best := ""
	for _, phase := range c.phases {
		if box := cellset.Bounds(phase); max(box.Max.X-box.Min.X, box.Max.Y-box.Min.Y) >= widestCode {
			return "ov_" + class
		}
		orientations(rule, phase, func(cells []point) {
			if body := encode(cells); best == "" || len(body) < len(best) || len(body) == len(best) && body < best {
				best = body
			}
		})
	}
	return "x" + class + "_" + best
}
