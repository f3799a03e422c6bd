package maze

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/textutil"
)

// plan is the picture of a maze, which the pictures of results are drawn over.
type plan struct{ maze *Maze }

func (p plan) Bounds(shrink int) (picture.Rect, bool) {
	return picture.Finite(p.maze.width, p.maze.height, shrink)
}

func (p plan) Sample(w picture.Window, inks []picture.Ink) {
	p.sampleGround(w, inks, p.maze.floor)
	p.raiseEnds(w, inks)
}

// sampleGround draws the given cells as floor, with their costs, and the rest as wall.
func (p plan) sampleGround(w picture.Window, inks []picture.Ink, floor cellSet) {
	m := p.maze
	w.Cover(inks, m.width, m.height, func(left, top, right, bottom int) int64 {
		const word = 56 // cells that one read is sure to give
		open := 0
		for y := top; y < bottom; y++ {
			for x := left; x < right; x += word {
				open += bits.OnesCount64(floor.from(m.cellAt(x, y)) << (64 - min(right-x, word)))
			}
		}
		return int64((right-left)*(bottom-top) - open)
	})
	if !m.weighted() {
		return
	}
	p.overlay(w, inks, func(c cell) picture.Ink {
		if cost := m.costOf(c); cost > 1 && floor.has(c) {
			return terrainInk + picture.Ink(cost-2)
		}
		return 0
	})
}

// overlay raises each block to the highest ink of its cells.
func (p plan) overlay(w picture.Window, inks []picture.Ink, inkOf func(cell) picture.Ink) {
	m := p.maze
	w.Blocks(m.width, m.height, func(i, left, top, right, bottom int) {
		for y := top; y < bottom; y++ {
			for c, end := m.cellAt(left, y), m.cellAt(right, y); c < end; c++ {
				inks[i] = max(inks[i], inkOf(c))
			}
		}
	})
}

func (p plan) raiseEnds(w picture.Window, inks []picture.Ink) {
	for _, goal := range p.maze.goals {
		p.raise(w, inks, goal, goalInk)
	}
	if p.maze.start != nowhere {
		p.raise(w, inks, p.maze.start, startInk)
	}
}

func (p plan) raise(w picture.Window, inks []picture.Ink, c cell, ink picture.Ink) {
	at := p.maze.point(c)
	w.Raise(inks, at.X, at.Y, ink)
}

// labeled returns the cell at x, y, unless it is off the map or bears the mark of the start or a goal.
func (p plan) labeled(x, y int64) (cell, bool) {
	if !p.maze.contains(int(x), int(y)) {
		return nowhere, false
	}
	c := p.maze.cellAt(int(x), int(y))
	return c, c != p.maze.start && !p.maze.isGoal(c)
}

// Picture draws the maze. Drawing on the picture changes walls and costs. If the maze was generated with a trace,
// the picture plays back the carving.
func (m *Maze) Picture() picture.Picture {
	if m.carving == nil {
		return mazePicture{plan{m}}
	}
	return &carvingPicture{mazePicture: mazePicture{plan{m}}, carving: m.carving, step: len(m.carving), dug: m.newSet()}
}

type mazePicture struct{ plan }

// A cell's state is 0 for floor, 1 for wall, and above that its cost.
func (p mazePicture) Look() picture.Look {
	look := p.maze.look()
	look.Exact = true
	look.States = []picture.Ink{picture.Empty, picture.Full}
	for ink := terrainInk; ink < searchInk; ink++ {
		style := thePalette().styles[ink]
		style.Mark, style.MarkColor, style.Ground = style.Glyph, 0x4a3315, style.Color
		look.Styles[ink] = style
		look.States = append(look.States, ink)
	}
	return look
}

func (p mazePicture) Caption() string { return p.maze.Caption() }

func (p mazePicture) Filled(x, y int64) bool { return p.maze.Wall(int(x), int(y)) }

func (p mazePicture) Fill(x, y int64, wall bool) {
	_ = p.maze.SetWall(int(x), int(y), wall) // It refuses just the cells that must be left alone.
}

func (p mazePicture) State(x, y int64) uint8 {
	cost := p.maze.Cost(int(x), int(y))
	if cost <= 1 {
		return uint8(1 - cost)
	}
	return uint8(cost)
}

func (p mazePicture) SetState(x, y int64, state uint8) {
	p.Fill(x, y, state == 1)
	_ = p.maze.SetCost(int(x), int(y), max(int(state), 1)) // As above.
}

// carvingPicture digs the floor a cell at a time. Its last step is the maze itself.
type carvingPicture struct {
	mazePicture
	carving []cell
	step    int
	dug     cellSet
	dugTo   int // the cells of the carving that are in dug
}

func (p *carvingPicture) Steps() int { return len(p.carving) }

func (p *carvingPicture) Seek(step int) { p.step = step }

func (p *carvingPicture) Sample(w picture.Window, inks []picture.Ink) {
	if p.step == p.Steps() {
		p.mazePicture.Sample(w, inks)
		return
	}
	for _, c := range p.carving[min(p.step, p.dugTo):max(p.step, p.dugTo)] {
		p.dug.flip(c)
	}
	p.dugTo = p.step
	p.sampleGround(w, inks, p.dug)
	if p.step > 0 {
		p.raise(w, inks, p.carving[p.step-1], newestInk)
	}
}

// Fill leaves the maze alone until it is all in sight.
func (p *carvingPicture) Fill(x, y int64, wall bool) {
	if p.step == p.Steps() {
		p.mazePicture.Fill(x, y, wall)
	}
}

// SetState does likewise.
func (p *carvingPicture) SetState(x, y int64, state uint8) {
	if p.step == p.Steps() {
		p.mazePicture.SetState(x, y, state)
	}
}

func (p *carvingPicture) Caption() string {
	if p.step == p.Steps() {
		return p.maze.Caption()
	}
	return fmt.Sprintf("carving: %d of %s", p.step, textutil.Count(p.Steps(), "cell"))
}

// Picture draws the distances in colours, and in full or by their last digits. It plays back the flood.
func (d *Distances) Picture() picture.Picture {
	return &floodPicture{plan: plan{d.maze}, distances: d, step: d.greatest()}
}

type floodPicture struct {
	plan
	distances *Distances
	step      int
}

func (p *floodPicture) Look() picture.Look {
	look := p.maze.look(layer{floodInk, floodInks, ""})
	look.LabelWidth = len(strconv.Itoa(p.Steps()))
	return look
}

func (p *floodPicture) Steps() int { return p.distances.greatest() }

func (p *floodPicture) Seek(step int) { p.step = step }

// reached returns the distance of a cell, and whether the flood has come that far.
func (p *floodPicture) reached(c cell) (int, bool) {
	distance := int(p.distances.rank[c]) - 1
	return distance, distance >= 0 && distance <= p.step
}

func (p *floodPicture) Sample(w picture.Window, inks []picture.Ink) {
	p.plan.Sample(w, inks)
	m, ranks := p.maze, p.Steps()+1
	w.Blocks(m.width, m.height, func(i, left, top, right, bottom int) {
		// The first cell that the flood has reached stands for its block.
		for y := top; y < bottom; y++ {
			for c, end := m.cellAt(left, y), m.cellAt(right, y); c < end; c++ {
				if distance, ok := p.reached(c); ok {
					inks[i] = max(inks[i], m.over(c, floodInk, floodInks)+picture.Ink(distance*floodBands/ranks*10+distance%10))
					return
				}
			}
		}
	})
}

func (p *floodPicture) Label(x, y int64) string {
	c, free := p.labeled(x, y)
	distance, reached := p.reached(c)
	if !free || !reached {
		return ""
	}
	return strconv.Itoa(distance)
}

func (p *floodPicture) Caption() string {
	if p.step == p.Steps() {
		return p.distances.Caption()
	}
	return fmt.Sprintf("flood from %s: %s", p.maze.name(p.distances.from), p.distances.away(p.step))
}
