package maze

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sync/atomic"

	"github.com/gridsh/gridsh/engine/machine"
)

const (
	// maxCost is the most that entering a cell may cost, so that a cost is one digit.
	maxCost = 9
	// maxWeightedCells is the most cells that a maze with costs may have, so that any route's cost fits in a label.
	maxWeightedCells = 1 << 26
)

// A terrain holds the costs of a maze in which some cell costs more than 1. Once shared it never changes.
type terrain struct {
	extra  []uint8 // by cell, its cost less 1; 0 on a wall
	costly int     // cells whose extra is not 0
	shared atomic.Bool
}

// weighted reports whether any cell costs more than 1.
func (m *Maze) weighted() bool { return m.terrain != nil }

// extras returns each cell's cost less 1, or nil if they are all 0.
func (m *Maze) extras() []uint8 {
	if m.terrain == nil {
		return nil
	}
	return m.terrain.extra
}

// costOf returns the cost of entering c by a straight move.
func (m *Maze) costOf(c cell) int {
	if m.terrain == nil {
		return 1
	}
	return 1 + int(m.terrain.extra[c])
}

// Cost returns the cost of entering x, y by a straight move, from 1 to 9. It is 0 for a wall, and off the map.
func (m *Maze) Cost(x, y int) int {
	if m.Wall(x, y) {
		return 0
	}
	return m.costOf(m.cellAt(x, y))
}

// SetCost sets the cost of entering a floor cell, from 1 to 9. The start and the goals always cost 1.
func (m *Maze) SetCost(x, y, cost int) error {
	c, err := m.floorCell(image.Pt(x, y))
	switch {
	case err != nil:
		return err
	case cost < 1 || cost > maxCost:
		return fmt.Errorf("a cost is from 1 to %d, not %d", maxCost, cost)
	case cost == m.costOf(c):
		return nil
	case c == m.start:
		return fmt.Errorf("(%d, %d) is the start, which always costs 1", x, y)
	case m.isGoal(c):
		return fmt.Errorf("(%d, %d) is a goal, which always costs 1", x, y)
	}
	if err := checkWeightedSize(m.width, m.height); err != nil {
		return err
	}
	m.putCost(c, cost)
	return nil
}

func checkWeightedSize(width, height int) error {
	if width > maxWeightedCells/height {
		return fmt.Errorf("a %dx%d maze is past the limit of 2^26 cells for a maze with costs", width, height)
	}
	return nil
}

// putCost is SetCost without its checks.
func (m *Maze) putCost(c cell, cost int) {
	old := m.costOf(c)
	if cost == old {
		return
	}
	if m.terrain == nil {
		machine.Claim(int64(m.span()))
		m.terrain = &terrain{extra: make([]uint8, m.span())}
	} else if m.terrain.shared.Load() {
		machine.Claim(int64(m.span()))
		m.terrain = &terrain{extra: slices.Clone(m.terrain.extra), costly: m.terrain.costly}
	}
	m.terrain.extra[c] = uint8(cost - 1)
	if old == 1 {
		m.terrain.costly++
	} else if cost == 1 {
		m.terrain.costly--
	}
	if m.terrain.costly == 0 {
		m.terrain = nil
	}
}

// spreadTerrain makes a share of the floor costlier, in round patches that each have one cost.
func (k *carver) spreadTerrain(m *Maze, share float64) {
	plain := func(c cell) bool { return m.floor.has(c) && m.costOf(c) == 1 && c != m.start && !m.isGoal(c) }
	machine.Claim(4 * int64(m.span()))
	centres := make([]cell, 0, m.span())
	for c := m.cellAt(0, 0); c <= m.cellAt(m.width-1, m.height-1) && k.going(); c++ {
		if plain(c) {
			centres = append(centres, c)
		}
	}
	for left := int(math.Round(share * float64(len(centres)))); left > 0 && k.going(); {
		centre := k.draw(&centres)
		if !plain(centre) {
			continue
		}
		at, radius, cost := m.point(centre), 2+k.random.IntN(3), 2+k.random.IntN(maxCost-1)
		for y := max(at.Y-radius, 0); y <= min(at.Y+radius, m.height-1); y++ {
			for x := max(at.X-radius, 0); x <= min(at.X+radius, m.width-1); x++ {
				c, dx, dy := m.cellAt(x, y), x-at.X, y-at.Y
				if left > 0 && dx*dx+dy*dy <= radius*(radius+1) && plain(c) {
					m.putCost(c, cost)
					left--
				}
			}
		}
	}
}
