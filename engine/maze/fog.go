package maze

import (
	"slices"

	"github.com/gridsh/gridsh/engine/machine"
)

// A fog is what a walker has learnt of its maze, and when.
type fog struct {
	known     cellSet
	sightings []sighting
}

// A sighting is the first that a walker learnt of a cell.
type sighting struct {
	at    cell
	moves int32 // made by then
}

// FogWalker is Walker for one that is drawn with only the cells that it has stood on or asked about.
func (m *Maze) FogWalker() (*Walker, error) {
	w, err := m.Walker()
	if err != nil {
		return nil, err
	}
	w.fog = &fog{known: m.newSet()}
	w.sense(w.at)
	return w, nil
}

// sense lifts the fog from a cell.
func (w *Walker) sense(c cell) {
	if f := w.fog; f != nil && !f.known.has(c) {
		f.sightings = append(roomForOne(f.sightings, 8), sighting{c, int32(len(w.moves))})
		f.known.set(c)
	}
}

func (f *fog) clone() *fog {
	if f == nil {
		return nil
	}
	machine.Claim(int64(len(f.known)))
	return &fog{slices.Clone(f.known), slices.Clip(f.sightings)}
}

// cover puts a ? on each cell of a sheet that is not known.
func (f *fog) cover(s sheet) {
	for y := range s.m.height {
		row, first := s.row(y), s.m.cellAt(0, y)
		for x := range row {
			if !f.known.has(first + cell(x)) {
				row[x] = '?'
			}
		}
	}
}
