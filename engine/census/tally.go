package census

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gridsh/gridsh/engine/life"
)

// A Sighting says how often something was seen, and the number of the first soup that made it.
type Sighting struct {
	Count uint64 `json:"count"`
	Soup  uint64 `json:"soup"`
}

// A Tally is the census of some soups. Tallies add up to the same in any order.
// Its JSON form is a line of a census log.
type Tally struct {
	Soups     uint64              `json:"soups"`
	Objects   map[string]Sighting `json:"objects,omitempty"`   // by apgcode
	Unsettled map[string]Sighting `json:"unsettled,omitempty"` // by Explosive, Growing or Unresolved
	// Longest has the ten soups that took longest to settle. It is nil if that is not known, as from an older log.
	Longest []Lifespan `json:"longest"`
}

// A Lifespan is the number of a soup, and the generations that it took to settle.
type Lifespan struct {
	Soup        uint64 `json:"soup"`
	Generations int64  `json:"lifespan"`
}

const longestKept = 10

// keepLongest returns a new list of the longest of both, longest first.
func keepLongest(list []Lifespan, more ...Lifespan) []Lifespan {
	all := append(append([]Lifespan{}, list...), more...)
	slices.SortFunc(all, func(a, b Lifespan) int {
		return cmp.Or(cmp.Compare(b.Generations, a.Generations), cmp.Compare(a.Soup, b.Soup))
	})
	return all[:min(len(all), longestKept)]
}

func note(sightings *map[string]Sighting, key string, s Sighting) {
	if *sightings == nil {
		*sightings = map[string]Sighting{}
	}
	if old, ok := (*sightings)[key]; ok {
		s = Sighting{old.Count + s.Count, min(old.Soup, s.Soup)}
	}
	(*sightings)[key] = s
}

// Add counts another tally's soups into t.
func (t *Tally) Add(other Tally) {
	if t.lacksLongest() || other.lacksLongest() {
		t.Longest = nil
	} else {
		t.Longest = keepLongest(t.Longest, other.Longest...)
	}
	t.Soups += other.Soups
	for code, s := range other.Objects {
		note(&t.Objects, code, s)
	}
	for kind, s := range other.Unsettled {
		note(&t.Unsettled, kind, s)
	}
}

func (t *Tally) lacksLongest() bool { return t.Soups > 0 && t.Longest == nil }

// Explosive reports whether so many soups have exploded or kept growing that a
// census of the rule is pointless: at least 10, and a quarter of them all.
func (t *Tally) Explosive() bool {
	n := t.Unsettled[Explosive].Count + t.Unsettled[Growing].Count
	return n >= 10 && 4*n >= t.Soups
}

// A Count is a row of a census.
type Count struct {
	Code   string // the apgcode
	Name   string // the common name, if it has one
	Kind   Kind
	Period int
	Count  uint64
	Soup   string // the name of the first soup that made one; empty in a Fate
}

// A Failure counts the soups that failed to settle in one way.
type Failure struct {
	Kind  string // Explosive, Growing or Unresolved
	Count uint64
	Soup  string // the name of the first
}

// Rank lists the objects, commonest first, and the soups that did not settle.
func (t *Tally) Rank(rule life.Rule, root string) (objects []Count, failures []Failure) {
	name := func(soup uint64) string { return root + strconv.FormatUint(soup, 10) }
	for _, kind := range []string{Explosive, Growing, Unresolved} {
		if s, ok := t.Unsettled[kind]; ok {
			failures = append(failures, Failure{kind, s.Count, name(s.Soup)})
		}
	}
	return rank(rule, t.Objects, name), failures
}

func rank(rule life.Rule, found map[string]Sighting, soupName func(uint64) string) []Count {
	counts := make([]Count, 0, len(found))
	for code, s := range found {
		kind, period := describe(code)
		counts = append(counts, Count{code, nameOf(rule, code), kind, period, s.Count, soupName(s.Soup)})
	}
	slices.SortFunc(counts, func(a, b Count) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Code, b.Code)) })
	return counts
}
