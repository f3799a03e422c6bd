package chart

import (
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/vector"

	"github.com/gridsh/gridsh/engine/internal/lettering"
	"github.com/gridsh/gridsh/engine/picture"
)

// density is the PNG pixels to an SVG pixel. Two keep a chart sharp on a projector.
const density = 2

// WritePNG writes the chart at 1600 by 1000 pixels.
func (c Chart) WritePNG(w io.Writer) error {
	b := bitmap{image.NewRGBA(image.Rect(0, 0, density*figureWidth, density*figureHeight))}
	if err := c.draw(b); err != nil {
		return err
	}
	return png.Encode(w, b.image)
}

type bitmap struct{ image *image.RGBA }

// fill paints the union of polygons, which must all turn the same way.
func (b bitmap) fill(color picture.Color, polygons [][]position) {
	var box image.Rectangle
	for _, polygon := range polygons {
		for _, p := range polygon {
			x, y := int(p.x*density), int(p.y*density)
			box = box.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	if box = box.Intersect(b.image.Rect); box.Empty() {
		return
	}
	r := vector.NewRasterizer(box.Dx(), box.Dy())
	for _, polygon := range polygons {
		to := r.MoveTo
		for _, p := range polygon {
			to(float32(p.x*density-float64(box.Min.X)), float32(p.y*density-float64(box.Min.Y)))
			to = r.LineTo
		}
		r.ClosePath()
	}
	r.Draw(b.image, box, image.NewUniform(color), image.Point{})
}

func circle(centre position, radius float64) []position {
	corners := make([]position, 8+3*int(radius))
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
		corners[i] = position{centre.x + radius*cos, centre.y + radius*sin}
	}
	return corners
}

func (b bitmap) lines(color picture.Color, width float64, lines ...[]position) {
	var polygons [][]position
	for _, line := range lines {
		for i, to := range line {
			polygons = append(polygons, circle(to, width/2))
			if from := line[max(i-1, 0)]; from != to {
				scale := width / 2 / math.Hypot(to.x-from.x, to.y-from.y)
				dx, dy := (to.y-from.y)*scale, (from.x-to.x)*scale
				polygons = append(polygons, []position{
					{from.x + dx, from.y + dy}, {to.x + dx, to.y + dy}, {to.x - dx, to.y - dy}, {from.x - dx, from.y - dy},
				})
			}
		}
	}
	b.fill(color, polygons)
}

func (b bitmap) discs(color picture.Color, radius float64, centres ...position) {
	polygons := make([][]position, len(centres))
	for i, centre := range centres {
		polygons[i] = circle(centre, radius)
	}
	b.fill(color, polygons)
}

func (b bitmap) box(color picture.Color, from, to position) {
	box := image.Rect(int(from.x*density), int(from.y*density), int(to.x*density), int(to.y*density))
	draw.Draw(b.image, box, image.NewUniform(color), image.Point{}, draw.Src)
}

func (b bitmap) write(l label) {
	mask := lettering.Mask(l.text, l.size*density)
	switch width := lettering.Width(l.text, l.size*density); l.anchor {
	case atMiddle:
		mask.Rect = mask.Rect.Sub(image.Pt(width/2, 0))
	case atEnd:
		mask.Rect = mask.Rect.Sub(image.Pt(width, 0))
	case atStart:
	}
	if l.upwards {
		mask = turnedLeft(mask)
	}
	box := mask.Rect.Add(image.Pt(int(l.at.x*density), int(l.at.y*density)))
	draw.DrawMask(b.image, box, image.NewUniform(textColor), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// turnedLeft turns a mask a quarter turn anticlockwise about the origin.
func turnedLeft(mask *image.Alpha) *image.Alpha {
	from := mask.Rect
	turned := image.NewAlpha(image.Rect(from.Min.Y, -from.Max.X, from.Max.Y, -from.Min.X))
	for y := from.Min.Y; y < from.Max.Y; y++ {
		for x := from.Min.X; x < from.Max.X; x++ {
			turned.SetAlpha(y, -x-1, mask.AlphaAt(x, y))
		}
	}
	return turned
}
