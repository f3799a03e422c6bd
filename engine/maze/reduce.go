package maze

import (
	"context"
	"image"
	"math/bits"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/memory"
)

// Reduced returns the maze that a drawing stands for, when its corridors or its walls are several cells thick.
// A margin of floor round the walls is cut off, and every wall and room of a regular lattice becomes one cell.
// Without a lattice, each run of equal rows or columns becomes one. If there is neither a start nor a goal, two
// openings in the border give them.
func (m *Maze) Reduced(ctx context.Context) (*Maze, error) {
	columns, rows, err := m.changes(ctx)
	if err != nil {
		return nil, err
	}
	columns, rows = m.withoutMargin(columns, rows)
	if pitch := latticePitch(columns, rows); pitch > 0 {
		columns, rows = lattice(columns, pitch), lattice(rows, pitch)
	}
	small, err := solid(len(columns)-1, len(rows)-1)
	if err != nil {
		return nil, err
	}
	for y := range small.height {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x := range small.width {
			if c := m.cellAt(columns[x], rows[y]); m.floor.has(c) {
				small.floor.set(small.cellAt(x, y))
				small.putCost(small.cellAt(x, y), m.costOf(c))
			}
		}
	}
	if start, ok := m.Start(); ok {
		_ = small.SetStart(bandOf(columns, start.X), bandOf(rows, start.Y)) // Its band is all floor.
	}
	for _, goal := range m.Goals() {
		if c, err := small.floorCell(image.Pt(bandOf(columns, goal.X), bandOf(rows, goal.Y))); err == nil {
			small.putCost(c, 1)
			small.goals = append(small.goals, c)
		}
	}
	slices.Sort(small.goals)
	small.goals = slices.Compact(small.goals)
	small.findEnds()
	return small, nil
}

// changes returns the columns and the rows that differ from the one before, from 0, and then the width and the height.
func (m *Maze) changes(ctx context.Context) (columns, rows []int, err error) {
	const word = 32
	if err := memory.Check(16 * int64(m.width+m.height)); err != nil {
		return nil, nil, err
	}
	differ, extras := make([]uint32, m.width/word+1), m.extras()
	differ[0] = 1
	for y := range m.height {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		changed := y == 0
		for x := 0; x < m.width; x += word {
			c, inside := m.cellAt(x, y), uint32(1<<min(word, m.width-x)-1)
			here := m.floor.from(c)
			across, down := uint32(here^m.floor.from(c-1)), uint32(here^m.floor.from(c-m.stride))
			for i := 0; extras != nil && i < min(word, m.width-x); i++ {
				at := c + cell(i)
				across |= uint32(min(extras[at]^extras[at-1], 1)) << i
				down |= uint32(min(extras[at]^extras[at-m.stride], 1)) << i
			}
			differ[x/word] |= across & inside
			changed = changed || down&inside != 0
		}
		if changed {
			rows = append(rows, y)
		}
	}
	for i, set := range differ {
		for ; set != 0; set &= set - 1 {
			columns = append(columns, i*word+bits.TrailingZeros32(set))
		}
	}
	return append(columns, m.width), append(rows, m.height), nil
}

// withoutMargin drops the outermost bands that are all floor, unless the start or a goal lies in one.
func (m *Maze) withoutMargin(columns, rows []int) (innerColumns, innerRows []int) {
	ends := m.Goals()
	if start, ok := m.Start(); ok {
		ends = append(ends, start)
	}
	trim := func(bands, others []int, wall func(band, other int) bool, position func(end int) int) []int {
		spare := func(i int) bool {
			for end := range ends {
				if bandOf(bands, position(end)) == i {
					return false
				}
			}
			return len(bands) > 2 && !slices.ContainsFunc(others[:len(others)-1], func(other int) bool { return wall(bands[i], other) })
		}
		if spare(0) {
			bands = bands[1:]
		}
		if spare(len(bands) - 2) {
			bands = bands[:len(bands)-1]
		}
		return bands
	}
	return trim(columns, rows, m.Wall, func(end int) int { return ends[end].X }),
		trim(rows, columns, func(y, x int) bool { return m.Wall(x, y) }, func(end int) int { return ends[end].Y })
}

// bandOf returns the number of the band that holds a position, given where each begins.
func bandOf(bands []int, position int) int {
	i, exact := slices.BinarySearch(bands, position)
	if exact {
		return i
	}
	return i - 1
}

// latticePitch returns the greatest step at which walls as thick as the first could stand, so that every change
// falls on the side of one. It is 0 if there is none.
func latticePitch(columns, rows []int) int {
	thickness := columns[1] - columns[0]
	width, height := columns[len(columns)-1]-columns[0], rows[len(rows)-1]-rows[0]
	if rows[1]-rows[0] != thickness || min(width, height) <= thickness {
		return 0
	}
	common := gcd(width-thickness, height-thickness)
	for pitch := common; pitch > thickness; pitch-- {
		fits := func(bands []int) bool {
			return !slices.ContainsFunc(bands, func(at int) bool { return (at-bands[0])%pitch != 0 && (at-bands[0])%pitch != thickness })
		}
		if common%pitch == 0 && fits(columns) && fits(rows) {
			return pitch
		}
	}
	return 0
}

// lattice returns the bands of every wall and room, those included that look like their neighbours.
func lattice(bands []int, pitch int) []int {
	var all []int
	for at := bands[0]; at < bands[len(bands)-1]; at += pitch {
		all = append(all, at, at+bands[1]-bands[0])
	}
	return all
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
