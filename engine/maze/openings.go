package maze

import (
	"cmp"
	"slices"
)

// findEnds gives a map with neither a start nor a goal those of its two openings, in reading order.
//
// An opening may be several cells wide, and its middle counts. Where a wall of the border was cropped away, the
// corridors along it are no openings. So while there are too many, the side that is most open is left out.
func (m *Maze) findEnds() {
	if m.start != nowhere || m.goals != nil {
		return
	}
	ends := m.borderFloor(3)
	if len(ends) != 2 {
		ends = m.openings()
	}
	if len(ends) == 2 {
		m.putCost(ends[0], 1)
		m.putCost(ends[1], 1)
		m.start, m.goals = ends[0], ends[1:]
	}
}

// borderFloor returns the first few floor cells on the edge of the map, in reading order.
func (m *Maze) borderFloor(most int) []cell {
	var found []cell
	for y := range m.height {
		step := max(m.width-1, 1)
		if y == 0 || y == m.height-1 {
			step = 1
		}
		for x := 0; x < m.width && len(found) < most; x += step {
			if c := m.cellAt(x, y); m.floor.has(c) {
				found = append(found, c)
			}
		}
	}
	return found
}

// An edge is one side of the border.
type edge struct {
	gaps    []cell // the middle of each run of floor that has wall at both its ends
	open    int    // cells of floor
	cropped bool   // it is mostly floor, or its several gaps take over a quarter of it
}

func (m *Maze) edge(first, step cell, length int) edge {
	var e edge
	run := 0
	for i := range length {
		c := first + cell(i)*step
		if m.floor.has(c) {
			run++
			e.open++
			continue
		}
		if run > 0 && run < i {
			e.gaps = append(e.gaps, c-cell(run/2+1)*step)
		}
		run = 0
	}
	e.cropped = len(e.gaps) > 1 && 4*e.open > length || 2*e.open > length
	return e
}

// openings returns the gaps in the border, less those of as many cropped sides as it takes to leave two at most.
func (m *Maze) openings() []cell {
	if m.width < 3 || m.height < 3 {
		return nil
	}
	edges := []edge{
		m.edge(m.cellAt(0, 0), 1, m.width), m.edge(m.cellAt(0, m.height-1), 1, m.width),
		m.edge(m.cellAt(0, 0), m.stride, m.height), m.edge(m.cellAt(m.width-1, 0), m.stride, m.height),
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(b.open, a.open) })
	for {
		var gaps []cell
		for _, e := range edges {
			gaps = append(gaps, e.gaps...)
		}
		worst := slices.IndexFunc(edges, func(e edge) bool { return e.cropped })
		if len(gaps) <= 2 || worst < 0 {
			slices.Sort(gaps)
			return gaps
		}
		edges = slices.Delete(edges, worst, worst+1)
	}
}
