package census

import (
	"cmp"
	"context"
	"strconv"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	account "github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/tiles"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// Where a soup is given up. The longest-lived soups known in Conway's Life
// settle within 53,000 generations, with a few thousand cells.
const (
	soupGenerations = 1 << 16
	soupPopulation  = 50_000
	soupWork        = 1 << 24 // about a second
)

// The ways in which a soup can fail to settle.
const (
	Explosive  = "explosive"  // its population passed 50,000
	Growing    = "growing"    // its population was still climbing when it was given up
	Unresolved = "unresolved" // it was still active, or its parts could not be told apart
)

// BatchSize is the number of soups in a batch, the unit in which a census is
// shared out and logged.
const BatchSize = 1000

// A Searcher runs soups, on one goroutine.
type Searcher struct {
	lab *lab
	// soup returns the way to put a numbered soup into an empty universe.
	soup func(ctx context.Context, n uint64) (seed, error)

	longest   []Lifespan // in the batches before nextBatch
	nextBatch uint64

	forecastAt int64 // a generation; tests turn forecasts off
}

// A seed adds a pattern's first generation to a universe.
type seed func(*tiles.Universe) error

// NewSearcher returns a searcher for the soups whose names are root and a number.
func NewSearcher(rule life.Rule, root string) (*Searcher, error) {
	return NewSymmetricSearcher(rule, root, "C1")
}

// NewSymmetricSearcher is NewSearcher for soups with one of the Symmetries.
func NewSymmetricSearcher(rule life.Rule, root, symmetry string) (*Searcher, error) {
	maker, err := newSoupMaker(symmetry)
	if err != nil {
		return nil, err
	}
	return newSearcher(rule, func(_ context.Context, n uint64) (seed, error) {
		block := maker.block(strconv.AppendUint([]byte(root), n, 10))
		return block.addTo, nil
	})
}

// NewSearcherOf returns a searcher for the cells of the patterns that soup gives.
func NewSearcherOf(rule life.Rule, soup func(ctx context.Context, n uint64) (*plane.Pattern, error)) (*Searcher, error) {
	return newSearcher(rule, func(ctx context.Context, n uint64) (seed, error) {
		p, err := soup(ctx, n)
		if err != nil {
			return nil, err
		}
		cells, err := cellset.AtOrigin(ctx, p)
		return seedOf(cells), err
	})
}

func seedOf(cells []point) seed {
	return func(u *tiles.Universe) error { return cellset.Add(u, cells, point{}) }
}

func newSearcher(rule life.Rule, soup func(context.Context, uint64) (seed, error)) (*Searcher, error) {
	if err := plane.CheckRule(rule); err != nil {
		return nil, err
	}
	return &Searcher{lab: newLab(rule), soup: soup, forecastAt: forecastAt}, nil
}

// Batch runs those of the soups of batch n whose numbers are below total. It stops early if the tally shows the
// rule to be explosive. An exact lifespan takes a second run, so the tally's Longest leaves out the soups that
// cannot be among the longest once this searcher's earlier batches are added to it.
func (s *Searcher) Batch(ctx context.Context, n, total uint64) (Tally, error) {
	if n < s.nextBatch {
		s.longest = nil
	}
	s.nextBatch = n + 1
	t := Tally{Longest: []Lifespan{}}
	for soup := n * BatchSize; soup < min((n+1)*BatchSize, total) && !t.Explosive(); soup++ {
		if err := s.count(ctx, soup, &t); err != nil {
			s.longest = nil
			return Tally{}, cellset.Explain(err)
		}
	}
	return t, nil
}

// count runs one soup, and adds it to a tally.
func (s *Searcher) count(ctx context.Context, soup uint64, t *Tally) error {
	if err := cmp.Or(ctx.Err(), account.Check(0)); err != nil {
		return err
	}
	first, err := s.soup(ctx, soup)
	if err != nil {
		return err
	}
	failure, err := s.run(ctx, first)
	if err != nil {
		return err
	}
	t.Soups++
	if failure != "" {
		note(&t.Unsettled, failure, Sighting{1, soup})
		return nil
	}
	for _, p := range s.lab.ash {
		for _, code := range p.objects {
			note(&t.Objects, code, Sighting{1, soup})
		}
	}
	if len(s.longest) == longestKept && s.lab.provedAt <= s.longest[longestKept-1].Generations {
		return nil
	}
	generations, err := s.lab.lifespan(ctx, first)
	s.longest = keepLongest(s.longest, Lifespan{soup, generations})
	t.Longest = keepLongest(t.Longest, Lifespan{soup, generations})
	return err
}

// run leaves the soup's ash in the lab, or says how it failed to settle.
func (s *Searcher) run(ctx context.Context, first seed) (failure string, err error) {
	l, w := s.lab, newWatch()
	if err := l.restart(first); err != nil {
		return "", err
	}
	// A large soup of the user's own is allowed to grow in proportion.
	population := max(soupPopulation, 4*l.world.Population())
	// The run is in stages, each as long as all before it, to see if it is growing.
	var peaks []uint64
	for limit := (limits{soupGenerations / 16, population, soupWork}); limit.generation <= soupGenerations; limit.generation *= 2 {
		switch end, err := l.settle(ctx, &w, limit, nil); {
		case err != nil || end == settled:
			return "", err
		case end == exploded:
			return Explosive, nil
		}
		if peaks = append(peaks, w.peak); l.world.Work() >= soupWork {
			break
		}
		if l.generation == s.forecastAt && l.hasSpread() && l.willKeepGrowing(ctx, w, peaks, population) {
			return Growing, nil
		}
	}
	if climbing(peaks) {
		return Growing, nil
	}
	return Unresolved, nil
}

// climbing reports whether the highest population, noted after each stage, rose by half in the last two.
func climbing(peaks []uint64) bool { return peaks[len(peaks)-1] > peaks[max(len(peaks)-3, 0)]*3/2 }
