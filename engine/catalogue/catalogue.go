// Package catalogue holds the classic patterns of Conway's Life by name.
package catalogue

import (
	"context"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textutil"
)

// table has a pattern on each line: its names (the usual one first), its kind
// and its cells, separated by tabs.
//
//go:embed patterns.tsv
var table string

// An Entry is one named pattern of the rule B3/S23.
type Entry struct {
	Name    string   // as it is usually written, such as "Gosper glider gun"
	Aliases []string // other names that find it
	Kind    string   // "still life", "oscillator", "spaceship", "methuselah", "gun" and so on
	RLE     string   // the cells, with the top left corner of their bounds at (0, 0)
}

var entries = sync.OnceValue(func() []Entry {
	var all []Entry
	for line := range strings.Lines(table) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		names := strings.Split(fields[0], ", ")
		all = append(all, Entry{Name: names[0], Aliases: names[1:], Kind: fields[1], RLE: fields[2]})
	}
	return all
})

var byName = sync.OnceValue(func() map[string]Entry {
	index := make(map[string]Entry)
	for _, entry := range entries() {
		index[textutil.Fold(entry.Name)] = entry
		for _, alias := range entry.Aliases {
			index[textutil.Fold(alias)] = entry
		}
	}
	return index
})

// Pattern makes the entry's cells in a store.
func (e Entry) Pattern(ctx context.Context, store *plane.Store) (*plane.Pattern, error) {
	world, err := patternfile.Reader{Store: store}.Read(ctx, strings.NewReader(e.RLE))
	return world.Pattern, err
}

// All returns every entry, grouped by kind.
func All() []Entry { return slices.Clone(entries()) }

// Find returns the entry with that name or alias. Letter case, spaces,
// underscores, hyphens and apostrophes do not matter.
func Find(name string) (Entry, bool) {
	entry, ok := byName()[textutil.Fold(name)]
	return entry, ok
}
