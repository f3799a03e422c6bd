package picture

import (
	"context"
	"image"
	"sync"
	"unsafe"

	"github.com/gridsh/gridsh/engine/internal/lettering"
	"github.com/gridsh/gridsh/engine/machine"
)

// A pixel is an index into a palette.
type pixel interface{ uint8 | uint16 }

// A raster draws a layout in the colours of a palette, which is complete before the first frame is drawn.
type raster[P pixel] struct {
	layout
	palette palette
	pixels  []P
	fills   [][]P // by panel and ink
	stamps  map[stampKey]stamp[P]
}

// A stamp is the pixels of some letters on a ground, in a box about the start of their baseline.
type stamp[P pixel] struct {
	box     image.Rectangle
	pixels  []P
	advance int
}

type stampKey struct {
	text         string
	em           float64
	fore, ground Color
}

func newRaster[P pixel](l layout, colors []Color) *raster[P] {
	machine.Claim(int64(l.size.X) * int64(l.size.Y) * int64(unsafe.Sizeof(P(0))))
	r := &raster[P]{layout: l, palette: newPalette(colors), pixels: make([]P, l.size.X*l.size.Y), stamps: map[stampKey]stamp[P]{}}
	for _, p := range l.panels {
		fills := make([]P, len(p.look.Styles))
		for ink := range fills {
			if p.window.Shrink > 0 || !p.look.Styles[ink].shade {
				fills[ink] = r.index(p.fill(Ink(ink)))
			}
		}
		r.fills = append(r.fills, fills)
	}
	for _, t := range l.texts {
		s := r.stamp(stampKey{t.words, t.size, textColor, paper})
		r.paste(s, t.anchor.Sub(image.Pt(s.advance/2, 0)), image.Rectangle{Max: l.size})
	}
	for _, s := range l.swatches {
		r.fillBox(s.box, r.index(s.color))
	}
	return r
}

func (r *raster[P]) index(c Color) P { return P(r.palette.index(c)) }

// row returns the pixels of row y from column left, up to but not including right.
func (r *raster[P]) row(y, left, right int) []P { return r.pixels[y*r.size.X:][left:right] }

func (r *raster[P]) fillBox(box image.Rectangle, fill P) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := r.row(y, box.Min.X, box.Max.X)
		for x := range row {
			row[x] = fill
		}
	}
}

func (r *raster[P]) stamp(key stampKey) stamp[P] {
	const mostKept = 1 << 12
	if s, ok := r.stamps[key]; ok {
		return s
	}
	var tints [tintLevels + 1]P
	for level := range tints {
		tints[level] = r.index(key.ground.Mix(key.fore, level, tintLevels))
	}
	mask := lettering.Mask(key.text, key.em)
	s := stamp[P]{mask.Rect, make([]P, len(mask.Pix)), lettering.Width(key.text, key.em)}
	for i, alpha := range mask.Pix {
		s.pixels[i] = tints[(int(alpha)*tintLevels+127)/255]
	}
	if len(r.stamps) == mostKept {
		clear(r.stamps)
	}
	r.stamps[key] = s
	return s
}

func (r *raster[P]) paste(s stamp[P], at image.Point, within image.Rectangle) {
	box := s.box.Add(at)
	clip := box.Intersect(within)
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		copy(r.row(y, clip.Min.X, clip.Max.X), s.pixels[(y-box.Min.Y)*box.Dx()+clip.Min.X-box.Min.X:])
	}
}

// draw paints the pictures as they now stand into their panels.
func (r *raster[P]) draw(ctx context.Context, pictures []Picture) error {
	for i, p := range r.panels {
		err := eachRow(ctx, pictures[i], p.window, func(y int, inks []Ink) {
			r.drawRow(p, r.fills[i], p.at.Add(image.Pt(0, y*p.scale)), inks)
		})
		if err != nil {
			return err
		}
		if p.lineWidth() > 0 {
			for _, s := range strokes(pictures[i], p.window) {
				r.drawStroke(p, s)
			}
		}
		if err := p.eachNote(ctx, pictures[i], func(n note) { r.drawNote(p, n) }); err != nil {
			return err
		}
	}
	return nil
}

func (r *raster[P]) drawRow(p panel, fills []P, at image.Point, inks []Ink) {
	line := func(y int) []P { return r.row(at.Y+y, at.X, at.X+len(inks)*p.scale) }
	first := line(0)
	spread(first, inks, fills, p.scale)
	rows := p.scale
	if p.ruled {
		rows--
		rule, last := r.index(p.look.rule()), line(rows)
		for x := range last {
			last[x] = rule
		}
		for x := range inks {
			first[x*p.scale+rows] = rule
		}
	}
	for y := 1; y < rows; y++ {
		copy(line(y), first)
	}
}

// spread gives each ink so many pixels of a row.
func spread[P pixel](row []P, inks []Ink, fills []P, scale int) {
	if scale == 1 {
		for x, ink := range inks {
			row[x] = fills[ink]
		}
		return
	}
	for x, ink := range inks {
		block, fill := row[x*scale:][:scale], fills[ink]
		for i := range block {
			block[i] = fill
		}
	}
}

// drawNote writes on a cell. A mark hides the lines in its cell, and a label just those behind it.
func (r *raster[P]) drawNote(p panel, n note) {
	cell := p.cell(n.at)
	if p.ruled {
		cell.Max = cell.Max.Sub(image.Pt(1, 1))
	}
	if n.mark {
		s := r.stamp(stampKey{n.text, p.markEm(), n.fore, n.ground})
		r.fillBox(cell, r.index(n.ground))
		r.paste(s, cell.Min.Add(image.Pt(p.scale, p.scale).Sub(s.box.Size()).Div(2)).Sub(s.box.Min), cell)
		return
	}
	em := p.labelEm(n.text)
	s := r.stamp(stampKey{n.text, em, n.fore, n.ground})
	at := cell.Min.Add(image.Pt((p.scale-s.advance+1)/2, baseline(p.scale, em)))
	r.fillBox(s.box.Add(at).Inset(-p.scale/16).Intersect(cell), r.index(n.ground))
	r.paste(s, at, cell)
}

// baseline is how far below the top of a cell its text stands.
func baseline(scale int, em float64) int { return (scale + int(em*capitalHeight) + 1) / 2 }

func (r *raster[P]) drawStroke(p panel, s stroke) {
	radius, fill := p.lineWidth()/2, r.index(s.color)
	if s.dotted {
		r.drawSegment(p, s.cells[0], s.cells[0], radius*dotSize, fill)
	}
	for i, to := range s.cells[1:] {
		r.drawSegment(p, s.cells[i], to, radius, fill)
	}
}

// drawSegment fills the pixels within a radius of the line between the middles of two cells. It spares the top left
// pixel of each cell, by which a file is read back.
func (r *raster[P]) drawSegment(p panel, from, to image.Point, radius float64, fill P) {
	start, scale := p.cell(from).Min, float64(p.scale)
	dx, dy := float64(to.X-from.X)*scale, float64(to.Y-from.Y)*scale
	box := p.cell(from).Union(p.cell(to)).Inset(int(scale/2 - radius)).Intersect(p.box())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := r.row(y, 0, box.Max.X)
		for x := box.Min.X; x < box.Max.X; x++ {
			px, py := float64(x-start.X)+0.5-scale/2, float64(y-start.Y)+0.5-scale/2
			along := max(0, min((px*dx+py*dy)/max(1, dx*dx+dy*dy), 1))
			px, py = px-along*dx, py-along*dy
			corner := r.lone && x%p.scale == 0 && y%p.scale == 0
			if px*px+py*py <= radius*radius && !corner {
				row[x] = fill
			}
		}
	}
}

// strips keeps the buffers of eachRow, which an animation calls for every frame.
var strips = sync.Pool{New: func() any { return new([]Ink) }}

// eachRow samples a window in strips, so that a large one takes little memory and can be interrupted.
func eachRow(ctx context.Context, p Picture, w Window, visit func(y int, inks []Ink)) error {
	const stripBlocks = 1 << 20
	rows := max(1, stripBlocks/w.Width)
	buffer := strips.Get().(*[]Ink)
	defer strips.Put(buffer)
	if size := w.Width * min(rows, w.Height); len(*buffer) < size {
		*buffer = newInks(size)
	}
	for top := 0; top < w.Height; top += rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		strip := w
		strip.Y, strip.Height = w.Y+int64(top), min(rows, w.Height-top)
		inks := (*buffer)[:strip.Width*strip.Height]
		clear(inks)
		p.Sample(strip, inks)
		for y := range strip.Height {
			visit(top+y, inks[y*w.Width:][:w.Width])
		}
	}
	return nil
}
