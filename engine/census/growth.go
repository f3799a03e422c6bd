package census

import (
	"context"
	"maps"
	"slices"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// A gun, a puffer or a rake is an engine that comes back to its shape, and a list of objects that grows by the
// same ones each time. The engine is whatever a cut finds not to be periodic. The population's growth repeats
// too, and is cheap to follow, so it says when to start looking and which periods to try.

const (
	growthWork = 1 << 25 // in steps of a tile: a few seconds
	// debrisPeriod is the longest period of what may be emitted.
	debrisPeriod = 64
	// An engine that comes back turned or reflected, or a gun that skips shots, has a longer period than its
	// population's growth. The periods tried are the divisors of this many times that.
	periodMultiple = 24
)

// analyzeGrowth runs cells for up to eight times maxPeriod.
func (l *lab) analyzeGrowth(ctx context.Context, cells []point, maxPeriod int) (Analysis, error) {
	unknown := Analysis{Identity: Identity{Kind: Unknown}}
	u := cellset.NewUniverse(l.rule)
	if err := cellset.Add(u, cells, point{}); err != nil {
		return unknown, err
	}
	var populations []int
	population, limit := len(cells), cellset.ExplosionLimit(len(cells))
	for horizon := 256; horizon/16 < max(maxPeriod, 64); horizon *= 2 {
		for len(populations) < horizon {
			if _, err := u.Step(ctx, 1); err != nil {
				return unknown, err
			}
			population += u.Growth()
			populations = append(populations, population)
			if population > limit {
				return unknown, cellset.Explosion(limit, int64(len(populations)))
			}
			if u.Active() == 0 || u.Work() > growthWork {
				return unknown, nil
			}
		}
		beat := steadyGrowth(populations[horizon/2:])
		if beat == 0 {
			continue
		}
		a, err := l.findEngine(ctx, cellset.Sorted(u.AppendCells(nil)), beat, maxPeriod)
		if err != nil {
			return unknown, err
		}
		if a.Kind != Unknown {
			a.Name = growerName(ctx, l.rule, cells)
			return a, nil
		}
	}
	return unknown, nil
}

// steadyGrowth returns the shortest beat, seen at least three times, for which the population a beat apart rises in
// equal steps. The steps may differ with the phase, since what has been emitted oscillates.
func steadyGrowth(populations []int) int {
	for beat := 1; beat <= len(populations)/3; beat++ {
		steady := true
		for t := 2 * beat; t < len(populations) && steady; t++ {
			steady = populations[t]-populations[t-beat] == populations[t-beat]-populations[t-2*beat]
		}
		if steady && populations[beat] > populations[0] {
			return beat
		}
		if steady {
			break
		}
	}
	return 0
}

// A moment is a generation of a growing pattern, cut up.
type moment struct {
	cells   []point
	engine  []point
	objects map[string]int64 // by apgcode
}

// momentAfter cuts a later generation of cells. A cut is dear, so it returns no objects and no engine if that
// generation cannot have the engine expected.
func (l *lab) momentAfter(ctx context.Context, cells []point, generations int, expected []point) (moment, error) {
	l.world.Reset()
	err := cellset.Add(l.world, cells, point{})
	if err == nil {
		_, err = l.world.Step(ctx, uint64(generations))
	}
	m := moment{cells: cellset.Sorted(l.world.AppendCells(nil)), objects: map[string]int64{}}
	if err != nil || len(expected) > 0 && !containsMoved(m.cells, expected) {
		return m, err
	}
	groups, err := l.cut(ctx, m.cells, debrisPeriod)
	for _, g := range groups {
		if g.species == nil {
			m.engine = append(m.engine, g.cells...)
			continue
		}
		for _, code := range g.objects {
			m.objects[code]++
		}
	}
	cellset.Sorted(m.engine)
	return m, err
}

// containsMoved reports whether cells include all of part, moved somewhere. Both are sorted.
func containsMoved(cells, part []point) bool {
	return slices.ContainsFunc(cells, func(first point) bool {
		shift := cellset.Minus(first, part[0])
		return !slices.ContainsFunc(part, func(cell point) bool {
			_, present := slices.BinarySearchFunc(cells, cellset.Plus(cell, shift), point.Compare)
			return !present
		})
	})
}

// gains returns the objects that next has more of, and whether it has the same engine and has lost none.
func (m moment) gains(next moment) (emitted map[string]Sighting, shift point, ok bool) {
	shift, ok = cellset.Translation(m.engine, next.engine)
	for code, n := range m.objects {
		ok = ok && next.objects[code] >= n
	}
	emitted = map[string]Sighting{}
	for code, n := range next.objects {
		if n > m.objects[code] {
			emitted[code] = Sighting{Count: uint64(n - m.objects[code])}
		}
	}
	return emitted, shift, ok && len(emitted) > 0
}

// findEngine looks for a period after which the same has happened twice running.
func (l *lab) findEngine(ctx context.Context, cells []point, beat, maxPeriod int) (Analysis, error) {
	unknown := Analysis{Identity: Identity{Kind: Unknown}}
	first, err := l.momentAfter(ctx, cells, 0, nil)
	// In a gun made of a loop, there may be nothing for a while but a ship in flight.
	for waited := 0; err == nil && len(first.engine) == 0 && waited < 16; waited++ {
		first, err = l.momentAfter(ctx, first.cells, beat/16+1, nil)
	}
	if err != nil || len(first.engine) == 0 {
		return unknown, err
	}
	for _, period := range divisors(periodMultiple * beat) {
		if period > maxPeriod || period*periodMultiple < beat {
			continue
		}
		second, err := l.momentAfter(ctx, first.cells, period, first.engine)
		if err != nil {
			return unknown, err
		}
		emitted, shift, repeats := first.gains(second)
		if !repeats {
			continue
		}
		third, err := l.momentAfter(ctx, second.cells, period, first.engine)
		if err != nil {
			return unknown, err
		}
		emittedAgain, shiftAgain, repeats := second.gains(third)
		if repeats && shiftAgain == shift && maps.Equal(emitted, emittedAgain) {
			return growthAnalysis(l.rule, period, shift, emitted), nil
		}
	}
	return unknown, nil
}

func growthAnalysis(rule life.Rule, period int, shift point, emitted map[string]Sighting) Analysis {
	a := Analysis{Identity: Identity{Kind: Rake, Period: period, DX: shift.X, DY: shift.Y}}
	a.Emits = rank(rule, emitted, func(uint64) string { return "" })
	if shift == (point{}) {
		a.Kind = Gun
	} else if slices.ContainsFunc(a.Emits, func(c Count) bool { return c.Kind != Spaceship }) {
		a.Kind = Puffer
	}
	return a
}

// growerName returns the name of the catalogue's pattern that has these cells in some orientation, or "".
func growerName(ctx context.Context, rule life.Rule, cells []point) (name string) {
	store := plane.NewStore()
	for _, entry := range catalogue.All() {
		if rule != life.Conway() || Kind(entry.Kind) != Gun && Kind(entry.Kind) != Puffer {
			continue
		}
		// An entry fails here only if the memory budget is spent, and then goes unnamed.
		p, err := entry.Pattern(ctx, store)
		if err != nil || p.Population().Int64() != int64(len(cells)) {
			continue
		}
		known, _ := cellset.Of(ctx, p)
		orientations(rule, known, func(turned []point) {
			if _, same := cellset.Translation(cells, cellset.Sorted(turned)); same {
				name = entry.Name
			}
		})
	}
	return name
}
