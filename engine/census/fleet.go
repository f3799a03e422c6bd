package census

import (
	"container/heap"
	"context"
	"math"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/plane"
)

// Ships that have got well away are taken out of the world, so that they cost
// nothing, and put back if anything could come near them.
//
// A review cuts the world into ships that will never meet each other, and a box
// around all the rest, the core. Whatever happens next differs from those ships
// flying on only within the reach of the core, which widens by one cell each
// generation. So a ship that is d cells clear of the core, and not heading for
// it, is safe for nearly d generations. Later reviews extend that, and a ship
// whose time runs out is recalled. Reviews thus affect only the speed.

const (
	firstReview = 1 << 12 // the generation; most soups are over by then
	forever     = math.MaxInt64
)

// An absentee is a ship that has been taken out. Its period divides
// firstWindow, so it adds nothing to the world's growth over that time.
type absentee struct {
	piece
	safeUntil int64
}

// absentees is a heap with the first to be recalled on top.
type absentees []*absentee

func (a absentees) Len() int           { return len(a) }
func (a absentees) Less(i, j int) bool { return a[i].safeUntil < a[j].safeUntil }
func (a absentees) Swap(i, j int)      { a[i], a[j] = a[j], a[i] }
func (a *absentees) Push(x any)        { *a = append(*a, x.(*absentee)) }

func (a *absentees) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

// A fleet is the ships that are out of the world.
type fleet struct {
	ships      absentees
	cells      uint64 // of them all, each in the phase in which it was taken out
	squadrons  squadrons
	nextReview int64
}

// squadrons has, for each velocity, a piece whose envelope holds all the ships that have it.
type squadrons []piece

func (s *squadrons) enlist(ship piece) {
	for i := range *s {
		if squadron := &(*s)[i]; squadron.velocityFrom(&ship) == (point{}) {
			squadron.envelope = squadron.envelope.Union(ship.flown(squadron.since + firstWindow).envelope)
			return
		}
	}
	*s = append(*s, ship)
}

func (s squadrons) mayMeet(ship piece, generation int64) bool {
	return slices.ContainsFunc(s, func(squadron piece) bool {
		squadron = squadron.flown(generation)
		return ship.mayMeet(&squadron)
	})
}

// flown returns a ship that was traced for firstWindow generations, as if that
// trace had ended at the given generation instead.
func (p piece) flown(generation int64) piece {
	periods, _ := p.split(generation - firstWindow - p.since)
	by := times(p.shift, periods)
	p.since += periods * int64(p.period)
	p.origin, p.envelope = cellset.Plus(p.origin, by), tiles.Box{Min: cellset.Plus(p.envelope.Min, by), Max: cellset.Plus(p.envelope.Max, by)}
	p.envelope = p.path() // for the part of a period that is left over
	return p
}

// clearance returns for how many generations nothing from the core can affect the ship.
func (p *piece) clearance(core tiles.Box) (generations int64) {
	for _, side := range [...]struct{ gap, heading int64 }{
		{p.envelope.Min.X - core.Max.X, p.shift.X}, {core.Min.X - p.envelope.Max.X, -p.shift.X},
		{p.envelope.Min.Y - core.Max.Y, p.shift.Y}, {core.Min.Y - p.envelope.Max.Y, -p.shift.Y},
	} {
		if side.heading >= 0 {
			generations = max(generations, side.gap-3)
		}
	}
	return generations
}

// review takes out the ships that are safe until the next review, which it sets
// late enough for reviews to cost little. It may advance the world by firstWindow.
func (l *lab) review(ctx context.Context) error {
	f, population := &l.fleet, int64(l.world.Population())
	horizon := 256 + 32*population/int64(l.world.Active()+1)
	if f.nextReview = l.generation + horizon&^(firstWindow-1); population > mostCells {
		return nil
	}
	ships, core, err := l.findShips(ctx)
	if err != nil || core == nil {
		return err
	}
	needed := f.nextReview + 2*interval

	var renewed []*absentee
	for len(f.ships) > 0 && f.ships[0].safeUntil < needed {
		ship := heap.Pop(&f.ships).(*absentee)
		now := ship.flown(l.generation)
		ship.safeUntil = max(ship.safeUntil, l.generation+now.clearance(*core))
		renewed = append(renewed, ship)
	}
	for _, ship := range renewed {
		heap.Push(&f.ships, ship)
	}

	for _, ship := range ships {
		if safeUntil := l.generation + ship.clearance(*core); safeUntil >= needed {
			cells, offset := ship.cellsAt(l.generation)
			for _, c := range cells {
				l.world.Remove(cellset.Plus(c, offset))
			}
			heap.Push(&f.ships, &absentee{ship, safeUntil})
			f.squadrons.enlist(ship)
			f.cells += uint64(len(ship.phases[0]))
		}
	}
	const bytesPerShip = 128
	if int64(len(f.ships)) > plane.Budget()/4/bytesPerShip {
		return tiles.ErrMemory
	}
	return nil
}

// findShips traces the world, and returns the ships that will meet no other, and
// the core, which is nil if there is nothing but ships.
func (l *lab) findShips(ctx context.Context) (ships []piece, core *tiles.Box, err error) {
	const largestShip = 64 // cells; a larger cluster is most likely chaos, and not worth running
	if err := l.record(ctx, 0, firstWindow); err != nil {
		return nil, nil, err
	}
	include := func(box tiles.Box) {
		if core == nil {
			core = new(box)
		}
		*core = core.Union(box)
	}
	for cluster := range l.trace.Clusters() {
		var p piece
		if len(cluster.Cells) <= largestShip {
			if p, err = l.recognise(ctx, cluster, firstWindow); err != nil {
				return nil, nil, err
			}
		}
		if p.species != nil && p.shift != (point{}) && firstWindow%p.period == 0 {
			ships = append(ships, p)
		} else {
			include(cluster.Envelope)
		}
	}
	if core == nil {
		return nil, nil, nil
	}
	// demote moves into the core the ships that fail a test.
	demote := func(fails func(piece) bool) {
		ships = slices.DeleteFunc(ships, func(ship piece) bool {
			failed := fails(ship)
			if failed {
				include(ship.envelope)
			}
			return failed
		})
	}
	rest := *core
	demote(func(ship piece) bool { return ship.clearance(rest) == 0 })
	all := slices.Clone(l.fleet.squadrons)
	for _, ship := range ships {
		all.enlist(ship)
	}
	demote(func(ship piece) bool { return all.mayMeet(ship, l.generation) })
	return ships, core, nil
}

// recall puts back the ships that are not known to be safe until a generation.
func (l *lab) recall(until int64) error {
	for f := &l.fleet; len(f.ships) > 0 && f.ships[0].safeUntil < until; {
		ship := heap.Pop(&f.ships).(*absentee)
		f.cells -= uint64(len(ship.phases[0]))
		cells, offset := ship.cellsAt(l.generation)
		if err := cellset.Add(l.world, cells, offset); err != nil {
			return err
		}
	}
	return nil
}

// step advances the world and its fleet by n generations.
func (l *lab) step(ctx context.Context, n int64) error {
	for until := l.generation + n; l.generation < until; {
		n := until - l.generation
		if wait := l.fleet.nextReview - l.generation; wait > 0 && n > interval {
			n = min(n, wait)
		} else if wait <= 0 && n > firstWindow {
			// A stride always follows, for Growth to speak of.
			if err := l.review(ctx); err != nil {
				return err
			}
			continue
		}
		if err := l.recall(l.generation + n); err != nil {
			return err
		}
		if _, err := l.world.Step(ctx, uint64(n)); err != nil {
			return err
		}
		l.generation += n
	}
	return nil
}

// record traces the world for a lead-in and then a window of generations.
func (l *lab) record(ctx context.Context, leadIn, window int) error {
	until := l.generation + int64(leadIn+window)
	if err := l.recall(until); err != nil {
		return err
	}
	l.generation = until
	return l.trace.Record(ctx, l.world, leadIn, window)
}

// population counts the cells of the world and its fleet.
func (l *lab) population() int64 {
	n := int64(l.world.Population())
	for _, ship := range l.fleet.ships {
		cells, _ := ship.cellsAt(l.generation)
		n += int64(len(cells))
	}
	return n
}
