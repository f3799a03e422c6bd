package film

import (
	"image"

	"github.com/gridsh/gridsh/engine/picture"
)

// Picture plays the frames that the film has so far. It has room for all of them, so that it holds still.
func (f *Film) Picture() picture.Picture {
	p := &projection{Film: f.Clone(), bounds: map[int]picture.Rect{}}
	if len(f.frames) == 0 {
		p.look.Styles = picture.Shades(picture.Style{Glyph: '.'}, picture.Style{})
		p.frames = []frame{{Picture: &still{}, caption: f.Caption()}}
	}
	p.Seek(p.Steps())
	return p
}

type projection struct {
	*Film
	shown  frame
	bounds map[int]picture.Rect // by shrink
}

func (p *projection) Look() picture.Look { return p.look }

func (p *projection) Bounds(shrink int) (picture.Rect, bool) {
	if known, ok := p.bounds[shrink]; ok {
		return known, true
	}
	var all image.Rectangle
	for _, f := range p.frames {
		r, ok := f.Bounds(shrink)
		if !ok {
			return r, false
		}
		all = all.Union(image.Rect(int(r.X), int(r.Y), int(r.X+r.Width), int(r.Y+r.Height)))
	}
	p.bounds[shrink] = picture.Rect{X: int64(all.Min.X), Y: int64(all.Min.Y), Width: int64(all.Dx()), Height: int64(all.Dy())}
	return p.bounds[shrink], true
}

func (p *projection) Sample(w picture.Window, inks []picture.Ink) {
	p.shown.Sample(w, inks)
	for i, ink := range inks {
		if ink >= picture.Own {
			inks[i] = ink - picture.Own + p.shown.own
		} else if ink != picture.Outside {
			inks[i] = ink + p.shown.basic
		}
	}
}

func (p *projection) Caption() string { return p.shown.caption }

func (p *projection) Steps() int { return len(p.frames) - 1 }

func (p *projection) Seek(step int) { p.shown = p.frames[step] }

func (p *projection) Label(x, y int64) string {
	if labeled, ok := p.shown.Picture.(picture.Labeled); ok {
		return labeled.Label(x, y)
	}
	return ""
}

func (p *projection) Lines() []picture.Line { return p.shown.lines() }
