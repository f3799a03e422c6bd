package maze

import (
	"fmt"
	"image"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/textutil"
)

// Picture draws the route. It plays back the search, if that was traced, and then the route itself.
func (r *Route) Picture() picture.Picture {
	t := Trace{maze: r.maze, name: r.algorithm}
	if r.trace != nil {
		t = *r.trace
	}
	machine.Claim(16 * int64(r.moves))
	t.path = r.Path()
	return newSearchPicture(t, r.Caption())
}

// Picture draws the search as far as it has come. It plays back the cells expanded, and then the path.
func (t *Trace) Picture() picture.Picture { return newSearchPicture(*t, t.Caption()) }

// searchPicture has a step for each cell expanded, which takes in the cells that it put on the frontier, and then
// one for each move of the path.
type searchPicture struct {
	plan
	trace      Trace
	caption    string // at the last step
	step       int
	labelWidth int
	frontiers  bool // whether the search ever had one

	// What the first so many events have left on the maze.
	played, visits, distinct int
	newest                   cell
	marks                    []mark // by cell; nil if there are no events
	tags                     []tag  // by cell; nil if there are no labels
}

// A mark is 0 for a cell never expanded, and else 1 more than the band of its last visit; and the bit onFrontier.
type mark uint8

const onFrontier mark = 0x80

func newSearchPicture(t Trace, caption string) *searchPicture {
	p := &searchPicture{plan: plan{t.maze}, trace: t, caption: caption}
	p.step = p.Steps()
	var whole, fractional tag // the greatest number of each kind, which is the widest
	for _, e := range t.events {
		p.frontiers = p.frontiers || e.at > 0
		if e.tag%10 == 1 {
			whole = max(whole, e.tag)
		} else {
			fractional = max(fractional, e.tag)
		}
	}
	p.labelWidth = max(len(t.label(whole)), len(t.label(fractional)))
	for _, text := range t.texts {
		p.labelWidth = max(p.labelWidth, textutil.Width(text))
	}
	if len(t.events) > 0 {
		machine.Claim(int64(t.maze.span()))
		p.marks = make([]mark, t.maze.span())
	}
	return p
}

func (p *searchPicture) Look() picture.Look {
	layers := []layer{{pathInk, 1, ""}}
	if len(p.trace.events) > 0 {
		layers = append(layers, layer{searchInk, searchBands, "expanded"}, layer{newestInk, 1, "latest"})
		if len(p.trace.path) > 0 {
			layers[0].name = "route"
		}
	}
	if p.frontiers {
		layers = append(layers, layer{frontierInk, 1, "frontier"})
	}
	look := p.maze.look(layers...)
	look.LabelWidth = p.labelWidth
	return look
}

func (p *searchPicture) moves() int { return max(len(p.trace.path)-1, 0) }

func (p *searchPicture) Steps() int { return p.trace.visits + p.moves() }

func (p *searchPicture) Seek(step int) { p.step = step }

// play brings the marks to the present step.
func (p *searchPicture) play() {
	if p.visits > p.step {
		p.rewind()
	}
	for ; p.played < len(p.trace.events); p.played++ {
		e := p.trace.events[p.played]
		c := max(e.at, -e.at)
		if e.at > 0 {
			p.marks[c] |= onFrontier
		} else {
			if p.visits == p.step {
				return
			}
			if p.marks[c]&^onFrontier == 0 {
				p.distinct++
			}
			p.marks[c], p.newest = mark(1+p.visits*searchBands/p.trace.visits), c
			p.visits++
		}
		if p.tags != nil && e.tag != 0 {
			p.tags[c] = e.tag
		}
	}
}

func (p *searchPicture) rewind() {
	clear(p.marks)
	clear(p.tags)
	p.played, p.visits, p.distinct, p.newest = 0, 0, 0, nowhere
}

// shown returns the part of the path that is drawn at the present step.
func (p *searchPicture) shown() []image.Point {
	moves := p.step - p.trace.visits
	if moves <= 0 {
		return nil
	}
	return p.trace.path[:moves+1]
}

func (p *searchPicture) Sample(w picture.Window, inks []picture.Ink) {
	m := p.maze
	p.plan.Sample(w, inks)
	p.play()
	if p.marks != nil {
		p.overlay(w, inks, p.inkOf)
	}
	if p.newest != nowhere && p.step <= p.trace.visits && p.step < p.Steps() {
		p.raise(w, inks, p.newest, newestInk)
	}
	for _, at := range p.shown() {
		// A large file is sampled in many strips, so the cells of other strips must be cheap to pass over.
		if row := int64(at.Y)>>w.Shrink - w.Y; row >= 0 && row < int64(w.Height) {
			w.Raise(inks, at.X, at.Y, m.over(m.cellAt(at.X, at.Y), pathInk, 1))
		}
	}
}

func (p *searchPicture) inkOf(c cell) picture.Ink {
	switch {
	case p.marks[c] == 0:
		return 0
	case p.marks[c]&onFrontier != 0:
		return p.maze.over(c, frontierInk, 1)
	}
	return p.maze.over(c, searchInk, searchBands) + picture.Ink(p.marks[c]-1)
}

func (p *searchPicture) Label(x, y int64) string {
	c, free := p.labeled(x, y)
	if !free || p.labelWidth == 0 {
		return ""
	}
	if p.tags == nil { // Most drawings of a large maze never ask.
		machine.Claim(4 * int64(p.maze.span()))
		p.tags = make([]tag, p.maze.span())
		p.rewind()
	}
	p.play()
	return p.trace.label(p.tags[c])
}

func (p *searchPicture) Lines() []picture.Line {
	if len(p.shown()) == 0 {
		return nil
	}
	return []picture.Line{{Cells: p.shown(), Color: lineColor}}
}

func (p *searchPicture) Caption() string {
	if p.step == p.Steps() {
		return p.caption
	}
	prefix := ""
	if p.trace.name != "" {
		prefix = p.trace.name + ": "
	}
	if moves := p.step - p.trace.visits; moves > 0 || p.trace.visits == 0 {
		return fmt.Sprintf("%smove %d of %d", prefix, moves, p.moves())
	}
	p.play()
	return fmt.Sprintf("%s%s expanded", prefix, textutil.Count(p.distinct, "cell"))
}
