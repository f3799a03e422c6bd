package viewer

import (
	"image"
	"slices"

	"github.com/gridsh/gridsh/engine/picture"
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
