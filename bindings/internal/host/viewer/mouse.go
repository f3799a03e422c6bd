package viewer

import (
	"fmt"
	"image"
	"math"
	"math/big"
	"slices"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/term"
)

// A stroke is one press of a mouse button. It draws every cell that it crosses, or erases them all if the first
// was drawn already.
type stroke struct {
	panel *panel
	paint func(x, y int64)
	x, y  int64 // the last cell
}

func (v *viewer) panelAt(key term.Key) int {
	return slices.IndexFunc(v.panels, func(p panel) bool { return image.Pt(key.X, key.Y).In(p.box) })
}

// point handles a click or a drag.
func (v *viewer) point(key term.Key) {
	if key.Name == "click" {
		v.stroke = nil
		if i := v.panelAt(key); i >= 0 {
			v.begin(i, key)
		}
	}
	if s := v.stroke; s != nil && image.Pt(key.X, key.Y).In(s.panel.box) {
		if x, y, ok := s.panel.cellAt(key); ok {
			s.lineTo(x, y)
		}
	}
}

func (v *viewer) begin(i int, key term.Key) {
	p := &v.panels[i]
	canvas, drawable := p.picture.(picture.Canvas)
	x, y, near := p.cellAt(key)
	switch {
	case !near:
		middle := p.box.Min.Add(p.box.Size().Div(2))
		v.aim(func(p *panel) picture.Camera {
			return p.camera.Panned(key.X-middle.X, key.Y-middle.Y).Zoomed(true)
		})
		if drawable {
			v.notice = "zoomed in; the mouse draws once cells are large enough"
		}
	case !drawable:
		v.notice = "the mouse draws only on grids, patterns and mazes"
	case v.brush >= p.states():
		v.notice = fmt.Sprintf("this one has no state %d", v.brush)
	default:
		v.reel[i].Editing()
		v.stroke, v.following = &stroke{panel: p, paint: painter(canvas, uint8(v.brush), x, y), x: x, y: y}, false
	}
}

// painter returns what a stroke that begins at a cell does to each cell.
func painter(canvas picture.Canvas, state uint8, x, y int64) func(x, y int64) {
	if states, ok := canvas.(picture.StateCanvas); ok {
		if states.State(x, y) == state {
			state = 0
		}
		return func(x, y int64) { states.SetState(x, y, state) }
	}
	filled := state != 0 && !canvas.Filled(x, y)
	return func(x, y int64) { canvas.Fill(x, y, filled) }
}

// cellAt returns the cell under the mouse. Where a character holds two, the right button takes the lower.
func (p *panel) cellAt(key term.Key) (x, y int64, ok bool) {
	const rightButton = 2
	return p.camera.CellAt(p.box, image.Pt(key.X, key.Y), key.Button == rightButton)
}

// lineTo draws from the last cell, since a quick mouse is reported only here and there.
func (s *stroke) lineTo(x, y int64) {
	dx, dy := x-s.x, y-s.y
	// Only a camera that moved in mid-stroke can put the two cells further apart than a screen.
	steps := min(max(dx, -dx, dy, -dy), 1<<10)
	for step := int64(1); step < steps; step++ {
		share := float64(step) / float64(steps)
		s.paint(s.x+int64(math.Round(float64(dx)*share)), s.y+int64(math.Round(float64(dy)*share)))
	}
	s.paint(x, y)
	s.x, s.y = x, y
}

// states is the number of states that the mouse can draw on a panel.
func (p *panel) states() int {
	if is[picture.StateCanvas](p.picture) {
		return max(2, len(p.look.States))
	}
	return 2
}

// richest returns the panel that has most states.
func (v *viewer) richest() panel {
	return slices.MaxFunc(v.panels, func(a, b panel) int { return a.states() - b.states() })
}

// chooseState handles s and S, which choose the next state and the one before, and digits. Digits typed in a row
// make one number, as long as there is such a state.
func (v *viewer) chooseState(key string, afterDigit bool) {
	richest := v.richest()
	states := richest.states()
	if states == 2 {
		v.notice = "there are no more states to choose from"
		return
	}
	switch digit := int(key[0] - '0'); {
	case key == "s":
		v.brush = (v.brush + 1) % states
	case key == "S":
		v.brush = (v.brush + states - 1) % states
	case afterDigit && 10*v.brush+digit < states:
		v.brush = 10*v.brush + digit
	case digit < states:
		v.brush = digit
	default:
		v.notice = fmt.Sprintf("the states are 0 to %d", states-1)
	}
}

// underMouse gives the coordinates of the cell under the mouse, or of the first where a character holds several.
// It adds the cell's state if there are more than two.
func (v *viewer) underMouse() string {
	i := v.panelAt(v.mouse)
	if v.mouse.Name == "" || i < 0 {
		return ""
	}
	p := &v.panels[i]
	x, y, _ := p.cellAt(v.mouse)
	shrink := p.camera.Shrink()
	if !p.look.Endless {
		bounds, _ := p.picture.Bounds(shrink)
		if bounds.Intersect(picture.Rect{X: x, Y: y, Width: 1, Height: 1}).Empty() {
			return ""
		}
	}
	text := fmt.Sprintf("(%s, %s)", coordinate(x, shrink, p.look.OriginX), coordinate(y, shrink, p.look.OriginY))
	if canvas, ok := p.picture.(picture.StateCanvas); ok && p.states() > 2 && p.camera.Zoom() >= 0 && shrink == 0 {
		text += fmt.Sprintf(" is %d", canvas.State(x, y))
	}
	return text
}

// coordinate writes where a block starts among the object's cells, rounded if it is too long for the status line.
func coordinate(block int64, shrink int, origin *big.Int) string {
	const exactBits = 64
	n := new(big.Int).Lsh(big.NewInt(block), uint(shrink))
	if origin != nil {
		n.Add(n, origin)
	}
	if n.BitLen() > exactBits {
		return new(big.Float).SetInt(n).Text('e', 6)
	}
	return n.String()
}
