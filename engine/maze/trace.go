package maze

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/textutil"
)

const (
	// maxEvents is the most calls of Open and Visit that a trace takes.
	maxEvents = 1 << 26
	// maxLabelWidth is the most columns of a label that are kept.
	maxLabelWidth = 8
)

// A Trace is the record of a search: the cells that it put on its frontier and expanded, in order, and the path
// that it found.
type Trace struct {
	maze     *Maze
	events   []event
	texts    []string // the labels that are not plain numbers
	visits   int
	expanded cellSet
	distinct int           // cells in expanded
	path     []image.Point // replaced, never edited
	ended    bool
	name     string // of the solver, if it is one of ours
}

// An event puts a cell on the frontier, or expands it.
type event struct {
	at  cell // negated for a visit
	tag tag
}

// A tag is a label in four bytes. Zero is none, n above 0 is the number (n-1)/10, and -n is the nth of the texts.
type tag int32

// numberTag returns the tag of a number, rounded to a tenth, or none if it is out of range.
func numberTag(n float64) tag {
	if tenths := math.Round(10 * n); tenths >= 0 && tenths < math.MaxInt32 {
		return tag(tenths) + 1
	}
	return 0
}

func (t *Trace) label(g tag) string {
	switch {
	case g == 0:
		return ""
	case g < 0:
		return t.texts[-g-1]
	}
	return strconv.FormatFloat(float64(g-1)/10, 'f', -1, 64)
}

// Trace returns an empty record of a search of the maze as it now is.
func (m *Maze) Trace() *Trace { return &Trace{maze: m.Clone(), expanded: m.newSet()} }

// Open puts a cell on the frontier. A label that is not empty replaces the one that the cell had.
func (t *Trace) Open(x, y int, label string) error {
	g, err := t.admit(x, y, label)
	if err == nil {
		t.open(t.maze.cellAt(x, y), g)
	}
	return err
}

// Visit takes a cell off the frontier, and counts it as expanded. The label is as for Open.
func (t *Trace) Visit(x, y int, label string) error {
	g, err := t.admit(x, y, label)
	if err == nil {
		t.visit(t.maze.cellAt(x, y), g)
	}
	return err
}

// admit checks that there is room for an event at x, y, and returns the tag of its label.
func (t *Trace) admit(x, y int, label string) (tag, error) {
	if err := t.maze.Check(x, y); err != nil {
		return 0, err
	}
	if len(t.events) >= maxEvents {
		return 0, errors.New("the trace has reached its limit of 2^26 steps")
	}
	if label == "" {
		return 0, nil
	}
	if n, err := strconv.ParseFloat(label, 64); err == nil && t.label(numberTag(n)) == label {
		return numberTag(n), nil
	}
	line := strings.Join(strings.Fields(label[:min(len(label), 8*maxLabelWidth)]), " ")
	short := textutil.Truncate(textutil.Clean(line), maxLabelWidth)
	t.texts = append(roomForOne(t.texts, 16), strings.Clone(short)) // which lets go of a long label
	return tag(-len(t.texts)), nil
}

// roomForOne claims the memory that appending to a list of items of the given size may take.
func roomForOne[T any](list []T, size int64) []T {
	if len(list) == cap(list) {
		machine.Claim(size * int64(len(list)+len(list)/4))
	}
	return list
}

func (t *Trace) open(c cell, g tag) { t.events = append(roomForOne(t.events, 8), event{c, g}) }

func (t *Trace) visit(c cell, g tag) {
	t.events = append(roomForOne(t.events, 8), event{-c, g})
	t.visits++
	if !t.expanded.has(c) {
		t.expanded.set(c)
		t.distinct++
	}
}

// SetPath ends the search with the path that it found, or with none. It keeps the list. A wrong path is drawn as it
// is, so long as it stays on the map.
func (t *Trace) SetPath(path []image.Point) error {
	for i, p := range path {
		if err := t.maze.Check(p.X, p.Y); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	t.path, t.ended = path, true
	return nil
}

// Expanded returns the number of distinct cells visited.
func (t *Trace) Expanded() int { return t.distinct }

// Clone returns an independent trace with the same past.
func (t *Trace) Clone() *Trace {
	machine.Claim(int64(len(t.expanded)))
	clone := *t
	clone.events, clone.texts, clone.expanded = slices.Clip(t.events), slices.Clip(t.texts), slices.Clone(t.expanded)
	return &clone
}

// String returns the map with o on each cell expanded, @ on the frontier and * on the path.
func (t *Trace) String() string {
	s := t.maze.sheet()
	for _, e := range t.events {
		if e.at < 0 {
			s.put(-e.at, 'o')
		} else {
			s.put(e.at, '@')
		}
	}
	for _, p := range t.path {
		s.put(t.maze.cellAt(p.X, p.Y), '*')
	}
	return s.withEnds().String()
}

// Caption describes the trace in one line.
func (t *Trace) Caption() string {
	work := "expanded " + textutil.Count(t.distinct, "cell")
	if t.name != "" {
		work = t.name + " " + work
	}
	if !t.ended {
		return "search in progress; " + work
	}
	if len(t.path) == 0 {
		return "no route; " + work
	}
	l, fault := t.maze.measure(t.path, true)
	if fault != nil {
		return fmt.Sprintf("wrong at %v; %s", fault, work)
	}
	return fmt.Sprintf("route of %s; %s", l.describe(len(t.path)-1, t.maze.weighted()), work)
}
