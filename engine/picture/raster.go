package picture

import (
	"context"
	"image"
	"image/color"

	"github.com/gridsh/gridsh/engine/internal/lettering"
	"github.com/gridsh/gridsh/engine/machine"
)

// A raster draws a layout in at most 255 colours, which leaves GIF an index for transparency. The palette is
// complete before the first frame is drawn.
type raster struct {
	layout
	image   *image.Paletted
	indexes map[Color]uint8
	stamps  [][]stamp // by panel and ink
}

// A stamp is the pixels of one block: a fill, and for a mark the pixels of a box within the block.
type stamp struct {
	fill uint8
	box  image.Rectangle
	mark []uint8
}

func newRaster(l layout) *raster {
	machine.Claim(int64(l.size.X) * int64(l.size.Y))
	r := &raster{layout: l, image: image.NewPaletted(image.Rectangle{Max: l.size}, nil), indexes: map[Color]uint8{}}
	if !l.bare {
		r.index(paper) // index 0, which the image is full of
	}
	// Plain colours come first, so that only the edges of letters suffer if the palette runs out.
	for _, p := range l.panels {
		stamps := make([]stamp, len(p.look.Styles))
		for ink := int(Empty); ink < len(stamps); ink++ {
			if shade := ink > int(Empty) && ink < int(Full); !shade || p.window.Shrink > 0 {
				stamps[ink].fill = r.index(p.look.Styles[ink].Color)
			}
		}
		if p.ruled {
			r.index(p.look.rule())
		}
		r.stamps = append(r.stamps, stamps)
	}
	for _, t := range l.texts {
		mask := lettering.Mask(t.words, t.size)
		box := mask.Rect.Add(t.anchor).Sub(image.Pt(lettering.Width(t.words, t.size)/2, 0))
		r.paste(box, r.tint(mask, paper, textColor))
	}
	for i, p := range l.panels {
		for ink, style := range p.look.Styles {
			if style.Mark != 0 && p.scale >= smallestMark {
				r.stamps[i][ink] = r.markStamp(style, p.scale)
			}
		}
	}
	return r
}

func (r *raster) markStamp(style Style, scale int) stamp {
	const largestMark = 256 // keeps the stamps small at absurd scales
	mask := lettering.Mask(string(style.Mark), markSize(min(scale, largestMark)))
	size := mask.Rect.Size()
	corner := image.Pt(scale, scale).Sub(size).Div(2)
	return stamp{
		fill: r.index(style.Ground),
		box:  image.Rectangle{Min: corner, Max: corner.Add(size)},
		mark: r.tint(mask, style.Ground, style.MarkColor),
	}
}

// tint turns coverage into indexes, in a few levels between two colours.
func (r *raster) tint(mask *image.Alpha, ground, fore Color) []uint8 {
	const levels = 5
	pixels := make([]uint8, len(mask.Pix))
	for i, alpha := range mask.Pix {
		pixels[i] = r.index(ground.Mix(fore, (int(alpha)*levels+127)/255, levels))
	}
	return pixels
}

func (r *raster) index(c Color) uint8 {
	i, ok := r.indexes[c]
	if ok {
		return i
	}
	if i = uint8(len(r.image.Palette)); i < 255 {
		r.image.Palette = append(r.image.Palette, color.RGBAModel.Convert(c))
	} else {
		i = uint8(r.image.Palette.Index(c))
	}
	r.indexes[c] = i
	return i
}

func (r *raster) paste(box image.Rectangle, pixels []uint8) {
	clip := box.Intersect(r.image.Rect)
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		from := pixels[(y-box.Min.Y)*box.Dx()+clip.Min.X-box.Min.X:]
		copy(r.image.Pix[r.image.PixOffset(clip.Min.X, y):], from[:clip.Dx()])
	}
}

// draw paints the pictures as they now stand into their panels.
func (r *raster) draw(ctx context.Context, pictures []Picture) error {
	for i, p := range r.panels {
		err := eachRow(ctx, pictures[i], p.window, func(y int, inks []Ink) {
			r.drawRow(p, r.stamps[i], p.at.Add(image.Pt(0, y*p.scale)), inks)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *raster) drawRow(p panel, stamps []stamp, at image.Point, inks []Ink) {
	line := func(y int) []uint8 { return r.image.Pix[r.image.PixOffset(at.X, at.Y+y):][:len(inks)*p.scale] }
	first := line(0)
	for x, ink := range inks {
		block, fill := first[x*p.scale:][:p.scale], stamps[ink].fill
		for i := range block {
			block[i] = fill
		}
	}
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
	if p.scale >= smallestMark {
		for x, ink := range inks {
			if s := &stamps[ink]; s.mark != nil {
				r.paste(s.box.Add(at).Add(image.Pt(x*p.scale, 0)), s.mark)
			}
		}
	}
}

// eachRow samples a window in strips, so that a large one takes little memory and can be interrupted.
func eachRow(ctx context.Context, p Picture, w Window, visit func(y int, inks []Ink)) error {
	const stripBlocks = 1 << 21
	rows := max(1, stripBlocks/w.Width)
	for top := 0; top < w.Height; top += rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		strip := w
		strip.Y, strip.Height = w.Y+int64(top), min(rows, w.Height-top)
		inks := sample(p, strip)
		for y := range strip.Height {
			visit(top+y, inks[y*w.Width:][:w.Width])
		}
	}
	return nil
}
