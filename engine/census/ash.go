package census

import (
	"context"
	"encoding/binary"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
)

// A pattern is called settled only on proof, never on a guess from its
// population. It is traced for a window of some generations, which cuts it into
// clusters that did not affect each other in that time. If each cluster, run
// alone, repeats within the window, then those of one velocity will never affect
// each other either. It remains to show that no others are on their way to meet.

// A species is a periodic cluster in one phase and orientation, with the first
// of its cells at the origin.
type species struct {
	*cycle
	objects []string // the apgcodes of what it separates into
}

// A piece is a cluster where it was found.
type piece struct {
	*species
	since    int64 // the generation at which it was in its first phase, at origin
	origin   point
	envelope tiles.Box
}

// cellsAt returns the piece's cells at any generation, and how far to move them.
func (p *piece) cellsAt(generation int64) (cells []point, offset point) {
	cells, offset = p.at(generation - p.since)
	return cells, cellset.Plus(p.origin, offset)
}

// A lab holds what it takes to run patterns of one rule to their end, so that
// it can be used again. What it remembers changes its speed, never its answers.
type lab struct {
	rule      life.Rule
	world     *tiles.Universe
	fleet     fleet
	bench     *tiles.Universe // for running a cluster alone
	trace     tiles.Trace
	separator separator

	known memory
	key   []byte

	generation int64   // of the world
	ash        []piece // what the last proof found
	provedAt   int64   // the generation that ash describes
}

// A memory holds the species met lately, by their cells. Its size stays flat, and
// the common ones are never lost.
type memory struct {
	recent, older map[string]*species
	cells         int // in recent
}

func (m *memory) find(key []byte) *species {
	s := m.recent[string(key)]
	if s == nil {
		if s = m.older[string(key)]; s != nil {
			m.keep(key, s)
		}
	}
	return s
}

func (m *memory) keep(key []byte, s *species) {
	const capacity = 1 << 15
	if m.cells += s.size(); m.recent == nil || m.cells > capacity {
		m.recent, m.older, m.cells = map[string]*species{}, m.recent, s.size()
	}
	m.recent[string(key)] = s
}

func newLab(rule life.Rule) *lab {
	return &lab{
		rule: rule, world: cellset.NewUniverse(rule), bench: cellset.NewUniverse(rule),
		separator: separator{rule: rule, reach: reach(rule)},
	}
}

// start makes cells the whole world, at generation 0.
func (l *lab) start(cells []point) error { return l.restart(seedOf(cells)) }

func (l *lab) restart(first seed) error {
	l.world.Reset()
	l.generation, l.fleet = 0, fleet{nextReview: firstReview}
	return first(l.world)
}

// A verdict is the outcome of an attempt at proof.
type verdict int

const (
	proved     verdict = iota
	aperiodic          // some cluster does not repeat within the window
	converging         // all do, but two may yet meet
)

// leadIn returns for how long to trace before a window. The long-lived sparks of
// a large ship may die far from it, and only their past shows them to be its own.
func leadIn(window int) int {
	if window == firstWindow {
		return 0
	}
	return window
}

// prove tries to show that the world has settled, and advances it by the window and its lead-in.
func (l *lab) prove(ctx context.Context, window int) (verdict, error) {
	if l.world.Population() > mostCells {
		return aperiodic, nil
	}
	l.ash, l.provedAt = l.ash[:0], l.generation+int64(leadIn(window))
	if err := l.record(ctx, leadIn(window), window); err != nil {
		return aperiodic, err
	}
	for cluster := range l.trace.Clusters() {
		p, err := l.recognise(ctx, cluster, window)
		if p.species == nil {
			return aperiodic, err
		}
		l.ash = append(l.ash, p)
	}
	present := len(l.ash)
	for _, ship := range l.fleet.ships {
		l.ash = append(l.ash, ship.flown(l.generation))
	}
	meet, err := anyMayMeet(ctx, l.ash, present)
	if meet || err != nil {
		return converging, err
	}
	return proved, nil
}

// anyMayMeet reports whether some ship may meet another piece. Those past the first so many are the
// fleet's, which never meet each other.
func anyMayMeet(ctx context.Context, pieces []piece, present int) (bool, error) {
	for i := range pieces {
		ship, others := &pieces[i], pieces
		if ship.shift == (point{}) {
			continue
		}
		if i >= present {
			others = others[:present]
		}
		for j := range others {
			if ship.mayMeet(&others[j]) {
				return true, nil
			}
		}
		if err := ctx.Err(); err != nil {
			return false, err
		}
	}
	return false, nil
}

// recognise returns a cluster of the window just traced as a piece, which has no
// species if its period is longer than that.
func (l *lab) recognise(ctx context.Context, cluster *tiles.Cluster, window int) (piece, error) {
	p := piece{since: l.generation - int64(window), origin: cellset.Sorted(cluster.Cells)[0], envelope: cluster.Envelope}
	l.key = l.key[:0]
	for _, c := range cluster.Cells {
		l.key = binary.AppendVarint(binary.AppendVarint(l.key, c.X-p.origin.X), c.Y-p.origin.Y)
	}
	if s := l.known.find(l.key); s != nil {
		if s.period <= window {
			p.species = s
		}
		return p, nil
	}
	c, err := findCycle(ctx, l.bench, cellset.Move(cluster.Cells, cellset.Minus(point{}, p.origin)), window)
	if err != nil || c == nil || len(c.phases) < c.period {
		return p, err
	}
	p.species = &species{cycle: c}
	for _, part := range l.separator.separate(c) {
		p.objects = append(p.objects, part.code(l.rule))
	}
	l.known.keep(l.key, p.species)
	return p, ctx.Err()
}

// path returns a box that holds the piece ever after, if it leaves at the end of
// the window and moves smoothly at the piece's velocity.
func (p *piece) path() tiles.Box {
	return p.envelope.Union(tiles.Box{Min: cellset.Plus(p.envelope.Min, p.shift), Max: cellset.Plus(p.envelope.Max, p.shift)})
}

// velocityFrom returns how far p moves, as q sees it, in p.period*q.period generations.
func (p *piece) velocityFrom(q *piece) point {
	return cellset.Minus(times(p.shift, int64(q.period)), times(q.shift, int64(p.period)))
}

// mayMeet reports whether the pieces differ in velocity and their paths ever
// come near enough to share a neighbour.
func (p *piece) mayMeet(q *piece) bool {
	velocity := p.velocityFrom(q)
	if velocity == (point{}) {
		return false
	}
	a, b := p.path(), q.path()
	fromX, untilX := overlap(b.Min.X-a.Max.X, b.Max.X-a.Min.X, velocity.X)
	fromY, untilY := overlap(b.Min.Y-a.Max.Y, b.Max.Y-a.Min.Y, velocity.Y)
	return max(fromX, fromY, 0) <= min(untilX, untilY)
}

// overlap returns the times at which velocity*time is within 2 of the range
// from low to high. Rounding keeps order, so it can only make a near miss count
// as a meeting; and division rounds alike on every machine.
func overlap(low, high, velocity int64) (from, until float64) {
	const always = 1e30
	low, high = low-2, high+2
	switch {
	case velocity > 0:
		return float64(low) / float64(velocity), float64(high) / float64(velocity)
	case velocity < 0:
		return float64(high) / float64(velocity), float64(low) / float64(velocity)
	case low <= 0 && 0 <= high:
		return 0, always
	}
	return always, -always
}
