package census

import (
	"context"
	"crypto/sha256"
	"math/bits"
	"strconv"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

const soupSide = 16

// soupRows returns Catagolue's soup of that name: its SHA-256 hash, two bytes
// to a row, with the most significant bit leftmost.
func soupRows(name []byte) (rows [soupSide]uint32) {
	hash := sha256.Sum256(name)
	for y := range rows {
		rows[y] = uint32(bits.Reverse16(uint16(hash[2*y])<<8 | uint16(hash[2*y+1])))
	}
	return rows
}

// Soup returns the 16x16 soup of that name.
func Soup(ctx context.Context, store *plane.Store, rule life.Rule, name string) (*plane.Pattern, error) {
	builder := store.NewBuilder(ctx)
	for y, row := range soupRows([]byte(name)) {
		for ; row != 0; row &= row - 1 {
			if err := builder.Add(int64(bits.TrailingZeros32(row)), int64(y), 1); err != nil {
				return nil, err
			}
		}
	}
	return builder.Pattern(rule)
}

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
	lab  *lab
	root string
	name []byte
}

// NewSearcher returns a searcher for the soups whose names are root and a number.
func NewSearcher(rule life.Rule, root string) (*Searcher, error) {
	if err := plane.CheckRule(rule); err != nil {
		return nil, err
	}
	return &Searcher{lab: newLab(rule), root: root}, nil
}

// Batch runs those of the soups of batch n whose numbers are below total. It
// stops early if the tally shows the rule to be explosive.
func (s *Searcher) Batch(ctx context.Context, n, total uint64) (Tally, error) {
	var t Tally
	for soup := n * BatchSize; soup < min((n+1)*BatchSize, total) && !t.Explosive(); soup++ {
		if err := ctx.Err(); err != nil {
			return Tally{}, err
		}
		failure, err := s.run(ctx, soup)
		if err != nil {
			return Tally{}, explain(err)
		}
		t.Soups++
		if failure != "" {
			note(&t.Unsettled, failure, Sighting{1, soup})
			continue
		}
		for _, p := range s.lab.ash {
			for _, code := range p.objects {
				note(&t.Objects, code, Sighting{1, soup})
			}
		}
	}
	return t, nil
}

// run leaves the soup's ash in the lab, or says how it failed to settle.
func (s *Searcher) run(ctx context.Context, soup uint64) (failure string, err error) {
	s.name = strconv.AppendUint(append(s.name[:0], s.root...), soup, 10)
	l, rows, w := s.lab, soupRows(s.name), newWatch()
	if err := l.start(nil); err != nil {
		return "", err
	}
	if err := l.world.Add(4, 4, rows[:]); err != nil { // the middle of a tile
		return "", err
	}
	// The run is in stages, each as long as all before it, to see if it is growing.
	var peaks []uint64
	for limit := (limits{soupGenerations / 16, soupPopulation, soupWork}); limit.generation <= soupGenerations; limit.generation *= 2 {
		switch end, err := l.settle(ctx, &w, limit, nil); {
		case err != nil || end == settled:
			return "", err
		case end == exploded:
			return Explosive, nil
		}
		if peaks = append(peaks, w.peak); l.world.Work() >= soupWork {
			break
		}
	}
	if last := peaks[len(peaks)-1]; last > peaks[max(len(peaks)-3, 0)]*3/2 {
		return Growing, nil
	}
	return Unresolved, nil
}
