package census

import (
	"context"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	account "github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/tiles"
)

// A pattern that has not settled is cut in rounds. The first takes the clusters as they stand, and runs each
// alone: that finds a glider which is about to hit something. Each later round traces the whole for longer,
// as a proof does, and so finds the objects that span several clusters, such as a shuttle and its blocks.
// A later piece replaces the earlier ones, if it is made of whole earlier ones.

const (
	firstRoundPeriod = 64      // the longest period that the first round looks for
	roundWork        = 1 << 21 // in steps of a tile; no round begins after one that took more
	mostPairs        = 1 << 26 // of a ship and another piece; past that, more rounds are cheaper than a proof that none meet
	cutBytesPerCell  = 400     // as measured on one thin cluster, the dearest case
)

// A group is some of the cells being cut. Its piece has no species unless they are periodic.
type group struct {
	piece
	cells []point // at generation 0, in reading order
}

// A cutter holds the groups found so far, by each of their cells.
type cutter struct {
	*lab
	groupOf map[point]*group
	groups  []*group // with those that have been replaced
}

// cut divides cells, which are in reading order, into groups that come in the order of their first cells.
func (l *lab) cut(ctx context.Context, cells []point, maxPeriod int) ([]*group, error) {
	if err := account.Check(cutBytesPerCell * int64(len(cells))); err != nil {
		return nil, err
	}
	c := cutter{lab: l, groupOf: make(map[point]*group, len(cells))}
	if err := c.firstRound(ctx, cells, min(maxPeriod, firstRoundPeriod)); err != nil {
		return nil, err
	}
	for window := min(firstWindow, maxPeriod); len(cells) > 0; window = min(4*window, maxPeriod) {
		final, err := c.round(ctx, cells, window)
		if err != nil {
			return nil, err
		}
		exploding := l.world.Population() > uint64(4*len(cells)+10_000)
		if final || window == maxPeriod || exploding || l.world.Work() > roundWork {
			break
		}
	}
	groups := slices.DeleteFunc(c.groups, func(g *group) bool { return c.groupOf[g.cells[0]] != g })
	slices.SortFunc(groups, func(a, b *group) int { return a.cells[0].Compare(b.cells[0]) })
	return groups, nil
}

func (c *cutter) firstRound(ctx context.Context, cells []point, maxPeriod int) error {
	if err := c.traceFromStart(ctx, cells, 0); err != nil {
		return err
	}
	for cluster := range c.trace.Clusters() {
		inPlace := slices.Clone(cellset.Sorted(cluster.Cells)) // recognise may move them
		if err := ctx.Err(); err != nil {
			return err
		}
		p, err := c.recognise(ctx, cluster, maxPeriod)
		if err != nil {
			return err
		}
		p.since = 0
		if err := c.adopt(ctx, &group{p, inPlace}); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// round reports whether the cut is final: every piece is periodic, and no two will meet.
func (c *cutter) round(ctx context.Context, cells []point, window int) (final bool, err error) {
	if err := c.traceFromStart(ctx, cells, window); err != nil {
		return false, err
	}
	var pieces []piece
	covered, ships := 0, 0
	for cluster := range c.trace.Clusters() {
		p, err := c.recognise(ctx, cluster, window)
		if err != nil {
			return false, err
		}
		if p.species == nil {
			continue
		}
		shape, offset := p.cellsAt(0)
		g := &group{p, cellset.Move(slices.Clone(shape), offset)}
		if !c.isWholeGroups(g.cells) {
			continue
		}
		if err := c.adopt(ctx, g); err != nil {
			return false, err
		}
		pieces, covered = append(pieces, p), covered+len(g.cells)
		if p.shift != (point{}) {
			ships++
		}
	}
	if covered < len(cells) || ships*len(pieces) > mostPairs {
		return false, ctx.Err()
	}
	meet, err := anyMayMeet(ctx, pieces, len(pieces))
	return !meet, err
}

func (c *cutter) traceFromStart(ctx context.Context, cells []point, window int) error {
	if err := c.start(cells); err != nil {
		return err
	}
	if window <= firstWindow {
		return c.record(ctx, 0, window)
	}
	return c.record(ctx, leadIn(window), window)
}

func (c *cutter) adopt(ctx context.Context, g *group) error {
	c.groups = append(c.groups, g)
	for i, cell := range g.cells {
		if i%(1<<12) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		c.groupOf[cell] = g
	}
	return nil
}

// isWholeGroups reports whether these cells are all the cells of some groups.
func (c *cutter) isWholeGroups(cells []point) bool {
	missing := map[*group]int{}
	for _, cell := range cells {
		g := c.groupOf[cell]
		if g == nil {
			return false
		}
		if _, seen := missing[g]; !seen {
			missing[g] = len(g.cells)
		}
		missing[g]--
	}
	for _, n := range missing {
		if n != 0 {
			return false
		}
	}
	return true
}

// A part is an object in its place, or cells that are not periodic.
type part struct {
	piece         // with no species if they are not
	cells []point // at generation 0, in reading order
	Identity
}

// parts cuts cells as a census would, and orders the parts by the corners of their bounds.
func (l *lab) parts(ctx context.Context, cells []point, maxPeriod int) ([]part, error) {
	groups, err := l.cut(ctx, cells, maxPeriod)
	if err != nil {
		return nil, cellset.Explain(err)
	}
	var parts []part
	separated := map[*species][]part{}
	for _, g := range groups {
		if g.species == nil {
			parts = append(parts, part{cells: g.cells, Identity: Identity{Kind: Unknown}})
			continue
		}
		if separated[g.species] == nil {
			for _, object := range l.separator.separate(g.cycle) {
				one := part{piece: piece{species: &species{cycle: object}}, Identity: object.identity(l.rule)}
				separated[g.species] = append(separated[g.species], one)
			}
		}
		for _, one := range separated[g.species] {
			one.since, one.origin = g.since, g.origin
			shape, offset := one.cellsAt(0)
			one.cells = cellset.Move(slices.Clone(shape), offset)
			parts = append(parts, one)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	for i := range parts {
		parts[i].envelope = cellset.Bounds(parts[i].cells)
	}
	slices.SortStableFunc(parts, func(a, b part) int { return tiles.Point.Compare(a.envelope.Min, b.envelope.Min) })
	return parts, nil
}
