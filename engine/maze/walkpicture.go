package maze

import (
	"fmt"
	"slices"

	"github.com/gridsh/gridsh/engine/picture"
)

// Picture draws the cells walked, darker where they were crossed again. It plays back the moves.
func (w *Walk) Picture() picture.Picture {
	return &walkPicture{plan: plan{w.maze}, moves: w.moves, step: len(w.moves), caption: w.Caption()}
}

// Picture draws the walker as an arrow, with the cells it has walked. It plays back the moves.
func (w *Walker) Picture() picture.Picture {
	facing := w.facing
	p := &walkPicture{plan: plan{w.maze}, moves: slices.Clip(w.moves), step: len(w.moves), caption: w.Caption(), facing: &facing}
	if w.fog != nil {
		p.sightings = slices.Clip(w.fog.sightings)
	}
	return p
}

type walkPicture struct {
	plan
	moves     []direction
	step      int
	caption   string     // at the last step
	facing    *direction // at the last step; nil if nobody is left in the maze
	sightings []sighting // nil without fog
}

func (p *walkPicture) Look() picture.Look {
	if p.sightings != nil {
		return p.maze.look(layer{fogInk, 1, "unknown"}, layer{pathInk, 1, "walked"}, layer{againInk, 1, "walked again"})
	}
	return p.maze.look(layer{pathInk, 1, ""}, layer{againInk, 1, ""})
}

func (p *walkPicture) Steps() int { return len(p.moves) }

func (p *walkPicture) Seek(step int) { p.step = step }

func (p *walkPicture) Sample(w picture.Window, inks []picture.Ink) {
	p.sampleGround(w, inks, p.maze.floor)
	if p.sightings != nil {
		p.sampleFog(w, inks)
	}
	p.raiseEnds(w, inks)
	at, steps, trodden := p.maze.start, p.maze.steps(), p.maze.newSet()
	for _, d := range p.moves[:p.step] {
		trodden.set(at)
		at += steps[d]
		layer := pathInk
		if trodden.has(at) {
			layer = againInk
		}
		p.raise(w, inks, at, p.maze.over(at, layer, 1))
	}
	switch {
	case p.step < len(p.moves):
		p.raise(w, inks, at, walkerInk+picture.Ink(p.moves[p.step]))
	case p.facing != nil:
		p.raise(w, inks, at, walkerInk+picture.Ink(*p.facing))
	}
}

// sampleFog hides each block that has a cell which the walker does not know yet.
func (p *walkPicture) sampleFog(w picture.Window, inks []picture.Ink) {
	m, known := p.maze, p.maze.newSet()
	for _, s := range p.sightings {
		if int(s.moves) <= p.step {
			known.set(s.at)
		}
	}
	w.Blocks(m.width, m.height, func(i, left, top, right, bottom int) {
		for y := top; y < bottom; y++ {
			for c, end := m.cellAt(left, y), m.cellAt(right, y); c < end; c++ {
				if !known.has(c) {
					inks[i] = fogInk
					return
				}
			}
		}
	})
}

func (p *walkPicture) Caption() string {
	if p.step == len(p.moves) {
		return p.caption
	}
	return fmt.Sprintf("move %d of %d", p.step, len(p.moves))
}
