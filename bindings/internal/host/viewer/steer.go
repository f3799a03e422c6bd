package viewer

import (
	"image"
	"math"
	"slices"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/term"
)

// stage is the part of the window that is left for pictures.
func (v *viewer) stage() image.Point {
	return image.Pt(v.window.X, max(1, v.window.Y-1-max(1, v.captionRows(v.window.Y))))
}

// fit brings every picture, as it now stands, wholly into view.
func (v *viewer) fit() {
	for i := range v.panels {
		v.panels[i].extent = picture.RegionOf(v.panels[i].picture, v.Region)
	}
	v.spread(v.stage())
	v.steered = false
}

func (v *viewer) resize(window image.Point) {
	before, steered := slices.Clone(v.panels), v.steered
	v.window, v.shown = window, nil
	v.fit()
	if v.steered = steered; steered {
		for i, p := range before {
			v.panels[i].camera = p.camera
		}
	}
}

// steer handles the keys that move the cameras, all together.
func (v *viewer) steer(key string) {
	pan := func(across, down int) {
		v.aim(func(p *panel) picture.Camera {
			return p.camera.Panned(across*max(1, p.box.Dx()/8), down*max(1, p.box.Dy()/8))
		})
	}
	switch key {
	case "left":
		pan(-1, 0)
	case "right":
		pan(1, 0)
	case "up":
		pan(0, -1)
	case "down":
		pan(0, 1)
	case "z", "wheel_up":
		v.aim(func(p *panel) picture.Camera { return p.camera.Zoomed(true) })
	case "x", "wheel_down":
		v.aim(func(p *panel) picture.Camera { return p.camera.Zoomed(false) })
	case "f":
		v.fit()
	case "a":
		if v.following = !v.following; v.following {
			v.fit()
		}
	}
}

func (v *viewer) aim(move func(*panel) picture.Camera) {
	for i := range v.panels {
		v.panels[i].camera = move(&v.panels[i])
	}
	v.steered, v.following = true, false
}

// A stroke is one press of a mouse button. It gives every cell that it crosses the opposite of the first's state.
type stroke struct {
	panel  *panel
	canvas picture.Canvas
	fill   bool
	x, y   int64 // the last cell
}

// point handles a click or a drag.
func (v *viewer) point(key term.Key) {
	at := image.Pt(key.X, key.Y)
	if key.Name == "click" {
		v.stroke = nil
		if i := slices.IndexFunc(v.panels, func(p panel) bool { return at.In(p.box) }); i >= 0 {
			v.begin(i, key)
		}
	}
	if s := v.stroke; s != nil && at.In(s.panel.box) {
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
	default:
		v.reel[i].Editing()
		v.stroke, v.following = &stroke{panel: p, canvas: canvas, fill: !canvas.Filled(x, y), x: x, y: y}, false
	}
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
		s.canvas.Fill(s.x+int64(math.Round(float64(dx)*share)), s.y+int64(math.Round(float64(dy)*share)), s.fill)
	}
	s.canvas.Fill(x, y, s.fill)
	s.x, s.y = x, y
}
