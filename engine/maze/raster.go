package maze

import (
	"context"
	"fmt"
	"image"
	"image/color"

	"github.com/gridsh/gridsh/engine/picture"
)

// A pixel is what a colour stands for: a cost from 1 to 9, or one of these.
type pixel uint8

const (
	wallPixel  pixel = 0
	floorPixel pixel = 1
	startPixel pixel = maxCost + 1
	goalPixel  pixel = maxCost + 2
)

// midGrey is the brightness, in thousandths, below which a colour is wall.
const midGrey = 128_000

// A raster is a decoded picture of a maze.
type raster struct {
	size      image.Point
	colorAt   func(x, y int) picture.Color
	threshold int  // the brightness below which a colour is wall
	own       bool // gridsh drew it, so any of its colours may stand for a cost

	palette []picture.Color // of a paletted image, and else nil
	indexes *image.Paletted
}

func newRaster(img image.Image) *raster {
	corner := img.Bounds().Min
	r := &raster{size: img.Bounds().Size(), threshold: midGrey}
	if paletted, ok := img.(*image.Paletted); ok {
		r.indexes, r.palette = paletted, make([]picture.Color, 256)
		for i, c := range paletted.Palette[:min(len(paletted.Palette), len(r.palette))] {
			r.palette[i] = onPaper(color.RGBA64Model.Convert(c).(color.RGBA64))
		}
		r.colorAt = func(x, y int) picture.Color { return r.palette[paletted.Pix[y*paletted.Stride+x]] }
		return r
	}
	direct := img.(image.RGBA64Image) // as is every image that the decoders return
	r.colorAt = func(x, y int) picture.Color { return onPaper(direct.RGBA64At(corner.X+x, corner.Y+y)) }
	return r
}

// onPaper returns a colour as it looks on white, so that what is transparent is floor.
func onPaper(c color.RGBA64) picture.Color {
	paper := 0xffff - c.A
	return picture.Color((c.R+paper)>>8)<<16 | picture.Color((c.G+paper)>>8)<<8 | picture.Color((c.B+paper)>>8)
}

func brightness(c picture.Color) int {
	r, g, b := c.RGB()
	return 299*int(r) + 587*int(g) + 114*int(b)
}

// marked returns what a colour stands for, if it is one of those that gridsh keeps for an end or a cost.
func (r *raster) marked(c picture.Color) (pixel, bool) {
	switch {
	case c == startColor:
		return startPixel, true
	case c == goalColor:
		return goalPixel, true
	case r.own && c != wallColor && c != floorColor:
		cost := thePalette().costOfColor[c]
		return pixel(cost), cost > 0
	}
	for i, terrain := range &terrainColors {
		if c == terrain {
			return pixel(i + 2), true
		}
	}
	return 0, false
}

func (r *raster) classify(c picture.Color) pixel {
	kind, marked := r.marked(c)
	if !marked && brightness(c) >= r.threshold {
		return floorPixel
	}
	return kind
}

// reader returns a way to classify pixels that seldom has to look at a colour.
func (r *raster) reader() func(x, y int) pixel {
	if img := r.indexes; img != nil {
		var kinds [256]pixel
		for i, c := range r.palette {
			kinds[i] = r.classify(c)
		}
		return func(x, y int) pixel { return kinds[img.Pix[y*img.Stride+x]] }
	}
	last, kind := picture.Clear, wallPixel
	return func(x, y int) pixel {
		if c := r.colorAt(x, y); c != last {
			last, kind = c, r.classify(c)
		}
		return kind
	}
}

// judge moves the threshold between the shades of a picture that is all light or all dark, as one with grey walls
// is. Of two shades the darker is wall. Many shades must be far enough apart not to be mere noise.
func (r *raster) judge(ctx context.Context) {
	const leastContrast = 32_000
	darkest, lightest, between, last := 1<<30, -1, false, picture.Clear
	for y := 0; y < r.size.Y && ctx.Err() == nil; y++ {
		for x := range r.size.X {
			c := r.colorAt(x, y)
			if c == last {
				continue
			}
			last = c
			if _, marked := r.marked(c); marked {
				continue
			}
			shade := brightness(c)
			between = between || darkest < lightest && shade != darkest && shade != lightest
			darkest, lightest = min(darkest, shade), max(lightest, shade)
			if darkest < midGrey && lightest >= midGrey {
				return
			}
		}
	}
	if darkest < lightest && (!between || lightest-darkest >= leastContrast) {
		r.threshold = (darkest + lightest + 1) / 2
	}
}

// blockSize returns the side of the largest squares that the picture is made of. It is 1 if that would leave
// too few cells to be a maze, as for a picture of one colour.
func (r *raster) blockSize(ctx context.Context) int {
	side, at := gcd(r.size.X, r.size.Y), r.reader()
	for y := 0; y < r.size.Y && side > 1 && ctx.Err() == nil; y++ {
		for x := range r.size.X {
			here := at(x, y)
			if x > 0 && here != at(x-1, y) {
				side = gcd(side, x)
			}
			if y > 0 && here != at(x, y-1) {
				side = gcd(side, y)
			}
		}
	}
	if min(r.size.X, r.size.Y) < 3*side {
		return 1
	}
	return side
}

// maze reads the top left pixel of each square.
func (r *raster) maze(ctx context.Context, scale int) (*Maze, error) {
	m, err := solid(r.size.X/scale, r.size.Y/scale)
	if err != nil {
		return nil, err
	}
	at := r.reader()
	for y := range m.height {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for x := range m.width {
			c, kind := m.cellAt(x, y), at(x*scale, y*scale)
			switch kind {
			case wallPixel:
				continue
			case floorPixel:
			case goalPixel:
				m.goals = append(roomForOne(m.goals, 4), c)
			case startPixel:
				if m.start != nowhere {
					return nil, fmt.Errorf("the picture has a second start at %s; the first is at %s", m.name(c), m.name(m.start))
				}
				m.start = c
			default:
				if err := checkWeightedSize(m.width, m.height); err != nil {
					return nil, err
				}
				m.putCost(c, int(kind))
			}
			m.floor.set(c)
		}
	}
	return m, nil
}
