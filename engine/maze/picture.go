package maze

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/gridsh/gridsh/engine/picture"
)

// A PNG of a maze is read back by these colours, and by walls being dark and all else light.
const (
	startColor picture.Color = 0x2e9e4f
	goalColor  picture.Color = 0xd9363e
	wallColor  picture.Color = 0x3d4866
	floorColor picture.Color = 0xfafafa
)

// The inks of a maze, from the least important to the most.
const (
	searchBands = 24 // inks for the cells searched, from the earliest to the latest
	floodBands  = 20 // colours for distances, each with an ink for every last digit

	searchInk   = picture.Own
	floodInk    = searchInk + searchBands
	frontierInk = floodInk + 10*floodBands
	pathInk     = frontierInk + 1
	againInk    = pathInk + 1 // stood on more than once
	goalInk     = againInk + 1
	startInk    = goalInk + 1
	walkerInk   = startInk + 1 // plus a direction
)

// plan is the picture of a maze, which the pictures of results are drawn over.
type plan struct{ maze *Maze }

func (plan) Look() picture.Look {
	const white, walker = 0xffffff, 0x7b2fd1
	styles := picture.Shades(picture.Style{Color: floorColor, Glyph: '.'}, picture.Style{Color: wallColor, Glyph: '#'})
	for band := range searchBands {
		styles = append(styles, picture.Style{Color: picture.Color(0xb4e1ff).Mix(0x7cc6ff, band, searchBands), Glyph: 'o'})
	}
	hues := [...]picture.Color{0xfff3a3, 0xa8e6a1, 0x7fd4e0, 0x9db4ff, 0xe0a3f0}
	for band := range floodBands {
		const each = floodBands / (len(hues) - 1)
		color := hues[band/each].Mix(hues[band/each+1], band%each, each)
		for _, digit := range "0123456789" {
			styles = append(styles, picture.Style{Color: color, Glyph: digit, Mark: digit, MarkColor: 0x20263a, Ground: color})
		}
	}
	marked := func(color picture.Color, glyph, mark rune) picture.Style {
		return picture.Style{Color: color, Glyph: glyph, Mark: mark, MarkColor: white, Ground: color}
	}
	return picture.Look{Styles: append(styles,
		picture.Style{Color: 0x3d8eff, Glyph: '@'},
		picture.Style{Color: 0xffb020, Glyph: '*'},
		picture.Style{Color: 0xf77f2a, Glyph: '*'},
		marked(goalColor, 'G', 'G'), marked(startColor, 'S', 'S'),
		marked(walker, '^', '▲'), marked(walker, '>', '►'), marked(walker, 'v', '▼'), marked(walker, '<', '◄'),
	)}
}

func (p plan) Bounds(shrink int) (picture.Rect, bool) {
	return picture.Finite(p.maze.width, p.maze.height, shrink)
}

func (p plan) Sample(w picture.Window, inks []picture.Ink) {
	m := p.maze
	w.Cover(inks, m.width, m.height, func(left, top, right, bottom int) int64 {
		const word = 56 // cells that one read is sure to give
		floor := 0
		for y := top; y < bottom; y++ {
			for x := left; x < right; x += word {
				floor += bits.OnesCount64(m.floor.from(m.cellAt(x, y)) << (64 - min(right-x, word)))
			}
		}
		return int64((right-left)*(bottom-top) - floor)
	})
	for _, goal := range m.goals {
		p.raise(w, inks, goal, goalInk)
	}
	if m.start != nowhere {
		p.raise(w, inks, m.start, startInk)
	}
}

func (p plan) raise(w picture.Window, inks []picture.Ink, c cell, ink picture.Ink) {
	at := p.maze.point(c)
	w.Raise(inks, at.X, at.Y, ink)
}

// rowStart returns the first cell of a row of blocks, or of the nearest row on the map or just below it.
func (p plan) rowStart(row int64, shrink int) cell {
	height := int64(p.maze.height)
	return p.maze.cellAt(0, int(min(max(0, min(row, height))<<min(shrink, 32), height)))
}

// Picture draws the maze. Drawing on the picture builds and removes walls.
func (m *Maze) Picture() picture.Picture { return mazePicture{plan{m}} }

type mazePicture struct{ plan }

func (p mazePicture) Look() picture.Look {
	look := p.plan.Look()
	look.Exact = true
	return look
}

func (p mazePicture) Caption() string { return p.maze.Caption() }

func (p mazePicture) Filled(x, y int64) bool { return p.maze.Wall(int(x), int(y)) }

func (p mazePicture) Fill(x, y int64, wall bool) {
	_ = p.maze.SetWall(int(x), int(y), wall) // It refuses just the cells that must be left alone.
}

// Picture draws the route. It plays back the search, if that was traced, and then the route itself.
func (r *Route) Picture() picture.Picture {
	p := &routePicture{plan: plan{r.maze}, route: r}
	p.step = p.Steps()
	return p
}

type routePicture struct {
	plan
	route *Route
	step  int
}

func (p *routePicture) Steps() int { return len(p.route.visited) + p.route.Moves() }

func (p *routePicture) Seek(step int) { p.step = step }

func (p *routePicture) Sample(w picture.Window, inks []picture.Ink) {
	p.plan.Sample(w, inks)
	visited := p.route.visited
	frontier := max(3, len(visited)/100)
	// A large file is sampled in many strips, so the cells of other strips must be cheap to pass over.
	first, end := p.rowStart(w.Y, w.Shrink), p.rowStart(w.Y+int64(w.Height), w.Shrink)
	for i, c := range visited[:min(p.step, len(visited))] {
		if c < first || c >= end {
			continue
		}
		ink := searchInk + picture.Ink(i*searchBands/len(visited))
		if p.step <= len(visited) && i >= p.step-frontier {
			ink = frontierInk
		}
		p.raise(w, inks, c, ink)
	}
	if left := p.step - len(visited); left > 0 {
		p.route.retrace(func(c cell) {
			if left >= 0 && c >= first && c < end {
				p.raise(w, inks, c, pathInk)
			}
			left--
		})
	}
}

func (p *routePicture) Caption() string {
	switch moves := p.step - len(p.route.visited); {
	case p.step == p.Steps():
		return p.route.Caption()
	case moves > 0 || len(p.route.visited) == 0:
		return fmt.Sprintf("%s: move %d of %d", p.route.algorithm, moves, p.route.Moves())
	}
	return fmt.Sprintf("%s: %s expanded", p.route.algorithm, plural(p.step, "cell"))
}

// Picture draws the distances in colours and last digits. It plays back the flood.
func (d *Distances) Picture() picture.Picture {
	return &floodPicture{plan: plan{d.maze}, distances: d, step: d.greatest()}
}

type floodPicture struct {
	plan
	distances *Distances
	step      int
}

func (p *floodPicture) Steps() int { return p.distances.greatest() }

func (p *floodPicture) Seek(step int) { p.step = step }

func (p *floodPicture) Sample(w picture.Window, inks []picture.Ink) {
	p.plan.Sample(w, inks)
	m, ranks := p.maze, p.Steps()+1
	w.Blocks(m.width, m.height, func(i, left, top, right, bottom int) {
		// The first cell that the flood has reached stands for its block.
		for y := top; y < bottom; y++ {
			for _, rank := range p.distances.rank[m.cellAt(left, y):m.cellAt(right, y)] {
				if distance := int(rank) - 1; distance >= 0 && distance <= p.step {
					inks[i] = max(inks[i], floodInk+picture.Ink(distance*floodBands/ranks*10+distance%10))
					return
				}
			}
		}
	})
}

func (p *floodPicture) Caption() string {
	if p.step == p.Steps() {
		return p.distances.Caption()
	}
	return fmt.Sprintf("flood from %s: %s away", p.maze.name(p.distances.from), plural(p.step, "move"))
}

// Picture draws the cells walked, darker where they were crossed again. It plays back the moves.
func (w *Walk) Picture() picture.Picture {
	return &walkPicture{plan: plan{w.maze}, moves: w.moves, step: len(w.moves), caption: w.Caption()}
}

// Picture draws the walker as an arrow, with the cells it has walked. It plays back the moves.
func (w *Walker) Picture() picture.Picture {
	facing := w.facing
	return &walkPicture{plan{w.maze}, slices.Clip(w.moves), len(w.moves), w.Caption(), &facing}
}

type walkPicture struct {
	plan
	moves   []direction
	step    int
	caption string     // at the last step
	facing  *direction // at the last step; nil if nobody is left in the maze
}

func (p *walkPicture) Steps() int { return len(p.moves) }

func (p *walkPicture) Seek(step int) { p.step = step }

func (p *walkPicture) Sample(w picture.Window, inks []picture.Ink) {
	p.plan.Sample(w, inks)
	at, steps, trodden := p.maze.start, p.maze.steps(), p.maze.newSet()
	for _, d := range p.moves[:p.step] {
		trodden.set(at)
		ink := pathInk
		if at += steps[d]; trodden.has(at) {
			ink = againInk
		}
		p.raise(w, inks, at, ink)
	}
	switch {
	case p.step < len(p.moves):
		p.raise(w, inks, at, walkerInk+picture.Ink(p.moves[p.step]))
	case p.facing != nil:
		p.raise(w, inks, at, walkerInk+picture.Ink(*p.facing))
	}
}

func (p *walkPicture) Caption() string {
	if p.step == len(p.moves) {
		return p.caption
	}
	return fmt.Sprintf("move %d of %d", p.step, len(p.moves))
}
