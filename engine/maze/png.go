package maze

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/picture"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// A pixel is what a colour stands for.
type pixel uint8

const (
	wallPixel pixel = iota
	floorPixel
	startPixel
	goalPixel
)

// classify judges a colour as if on white paper, so that what is transparent is floor.
func classify(c color.Color) pixel {
	r, g, b, a := c.RGBA()
	r, g, b = (r+0xffff-a)>>8, (g+0xffff-a)>>8, (b+0xffff-a)>>8
	switch rgb := picture.Color(r<<16 | g<<8 | b); {
	case rgb == startColor:
		return startPixel
	case rgb == goalColor:
		return goalPixel
	case 299*r+587*g+114*b < 128*1000:
		return wallPixel
	}
	return floorPixel
}

// parsePNG reads a picture of a maze. One that gridsh wrote states its scale and shows its start and goals;
// for any other, both are inferred.
func parsePNG(ctx context.Context, data []byte) (*Maze, error) {
	img, err := decodePNG(ctx, data)
	if err != nil {
		return nil, err
	}
	size, at := img.Bounds().Size(), pixelReader(img)
	scale := picture.CellSize(data)
	foreign := scale == 0
	if foreign {
		scale = blockSize(ctx, size, at)
	}
	m, err := solid(size.X/scale, size.Y/scale)
	if err != nil {
		return nil, err
	}
	for y := range m.height {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for x := range m.width {
			c, kind := m.cellAt(x, y), at(x*scale, y*scale)
			switch {
			case kind == wallPixel:
				continue
			case kind == goalPixel:
				m.goals = append(m.goals, c)
			case kind == startPixel && m.start != nowhere:
				return nil, fmt.Errorf("the picture has a second start at %s; the first is at %s", m.name(c), m.name(m.start))
			case kind == startPixel:
				m.start = c
			}
			m.floor.set(c)
		}
	}
	if foreign && m.start == nowhere && m.goals == nil {
		if openings := m.openings(3); len(openings) == 2 {
			m.start, m.goals = openings[0], openings[1:]
		}
	}
	return m, nil
}

func decodePNG(ctx context.Context, data []byte) (image.Image, error) {
	const (
		damaged      = "the PNG picture is cut short or damaged (%v)"
		mostPerByte  = 1032 * 8 // pixels, at one bit each and deflate's best ratio
		largestImage = 1 << 28
	)
	config, err := png.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, fmt.Errorf(damaged, err)
	case config.Width > largestImage/config.Height:
		return nil, fmt.Errorf("a %dx%d picture is past the limit of 2^28 pixels", config.Width, config.Height)
	case config.Width*config.Height/mostPerByte > len(data):
		return nil, fmt.Errorf(damaged, "too little data for its size")
	}
	machine.Claim(int64(config.Width*config.Height) * pixelBytes(config.ColorModel))
	img, err := png.Decode(stoppable{ctx, bytes.NewReader(data)})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf(damaged, err)
	}
	return img, nil
}

// pixelBytes is the most that image/png takes for a pixel. A transparent colour turns grey into four channels.
func pixelBytes(model color.Model) int64 {
	if _, paletted := model.(color.Palette); paletted {
		return 1
	}
	if model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model {
		return 8
	}
	return 4
}

// stoppable is a reader that fails once its context is done.
type stoppable struct {
	ctx context.Context
	r   io.Reader
}

func (s stoppable) Read(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.r.Read(p)
}

// pixelReader returns a way to classify pixels that does not allocate a colour for each.
func pixelReader(img image.Image) func(x, y int) pixel {
	if paletted, ok := img.(*image.Paletted); ok {
		var kinds [256]pixel
		for i, c := range paletted.Palette {
			kinds[i] = classify(c)
		}
		return func(x, y int) pixel { return kinds[paletted.ColorIndexAt(x, y)] }
	}
	direct := img.(image.RGBA64Image) // as is every image that image/png returns
	last, kind := color.RGBA64{}, classify(color.RGBA64{})
	return func(x, y int) pixel {
		if c := direct.RGBA64At(x, y); c != last {
			last, kind = c, classify(c)
		}
		return kind
	}
}

// blockSize returns the side of the largest squares that the picture is made of. It is 1 if that would leave
// too few cells to be a maze, as for a picture of one colour.
func blockSize(ctx context.Context, size image.Point, at func(x, y int) pixel) int {
	side := gcd(size.X, size.Y)
	for y := 0; y < size.Y && side > 1 && ctx.Err() == nil; y++ {
		for x := range size.X {
			here := at(x, y)
			if x > 0 && here != at(x-1, y) {
				side = gcd(side, x)
			}
			if y > 0 && here != at(x, y-1) {
				side = gcd(side, y)
			}
		}
	}
	if min(size.X, size.Y) < 3*side {
		return 1
	}
	return side
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// openings returns the first few floor cells on the edge of the map, in reading order.
func (m *Maze) openings(most int) []cell {
	var found []cell
	for y := range m.height {
		step := max(m.width-1, 1)
		if y == 0 || y == m.height-1 {
			step = 1
		}
		for x := 0; x < m.width && len(found) < most; x += step {
			if c := m.cellAt(x, y); m.floor.has(c) {
				found = append(found, c)
			}
		}
	}
	return found
}
