package lifelib

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math/big"
	"path/filepath"
	"strings"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

// An image is the buffer that an engine has drawn into. It never changes.
type image struct {
	width, height int
	pixels        []uint32 // 0xAARRGGBB, in reading order
	dead, alive   uint32   // the only two values among them
}

var imageOptions = api.Group{
	api.Option("x", api.Integer, "the column of the image's left edge"),
	api.Option("y", api.Integer, "the row of its top edge"),
	api.Option("width", api.Count, "its width"),
	api.Option("height", api.Count, "its height"),
}

// newImage draws the part of a world that the call's imageOptions select.
func newImage(c *api.Call, w world) (*image, error) {
	box, ok := w.frame()
	if !ok {
		box = newBox(0, 0, 0, 0)
	}
	// A side that is not given reaches to where the frame ends.
	crop := func(startName, lengthName string, start, length *big.Int) (*big.Int, *big.Int) {
		end := new(big.Int).Add(start, length)
		if c.Has(startName) {
			start = bigArgument(c, startName)
		}
		switch {
		case c.Has(lengthName):
			return start, bigArgument(c, lengthName)
		case end.Cmp(start) < 0:
			return start, new(big.Int)
		}
		return start, end.Sub(end, start)
	}
	x, width := crop("x", "width", box.X, box.Width)
	y, height := crop("y", "height", box.Y, box.Height)
	im := &image{dead: argb(w.Color(false)), alive: argb(w.Color(true))}
	switch size := new(big.Int).Mul(width, height); {
	case size.Sign() == 0:
		return im, nil
	case size.Cmp(big.NewInt(picture.MaxPixels)) > 0:
		return nil, fmt.Errorf("an image of %dx%d is past the limit of 2^28 pixels; choose a part with x, y, width and height", width, height)
	}
	im.width, im.height = int(width.Int64()), int(height.Int64())
	machine.Claim(4 * int64(im.width) * int64(im.height))
	im.pixels = make([]uint32, im.width*im.height)
	return im, w.draw(c.Context(), im, x, y)
}

func argb(c color.RGBA) uint32 { return 0xff<<24 | uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B) }

func (im *image) paint(i int, alive bool) {
	if im.pixels[i] = im.dead; alive {
		im.pixels[i] = im.alive
	}
}

func (g gridWorld) draw(ctx context.Context, im *image, x, y *big.Int) error {
	left, top := int(x.Int64()), int(y.Int64())
	if left < 0 || top < 0 || left+im.width > g.Width() || top+im.height > g.Height() {
		return fmt.Errorf("an image of %dx%d at (%d, %d) reaches off the %dx%d grid", im.width, im.height, left, top, g.Width(), g.Height())
	}
	if int64(len(im.pixels)) == g.Size() && g.Size() <= 4*bandPixels { // it cannot be interrupted
		return g.DrawARGB(im.pixels)
	}
	for row := 0; row < im.height && ctx.Err() == nil; row++ {
		for column := range im.width {
			im.paint(row*im.width+column, g.Alive(left+column, top+row))
		}
	}
	return ctx.Err()
}

// bandPixels is about how much of a pattern is drawn between looks at the context.
const bandPixels = 1 << 22

func (p planeWorld) draw(ctx context.Context, im *image, x, y *big.Int) error {
	rows := min(max(bandPixels/im.width, 1), im.height)
	band := make([]uint8, rows*im.width)
	for top := 0; top < im.height && ctx.Err() == nil; top += rows {
		window := plane.Window{X: x, Y: new(big.Int).Add(y, big.NewInt(int64(top))), Width: im.width, Height: min(rows, im.height-top)}
		band = band[:window.Width*window.Height]
		if err := p.Sample(window, band); err != nil {
			return err
		}
		for i, density := range band {
			im.paint(top*im.width+i, density != 0)
		}
	}
	return ctx.Err()
}

// Picture implements picture.Subject. Since an image never changes, it is its own picture.
func (im *image) Picture() picture.Picture { return im }

// Caption implements picture.Picture.
func (im *image) Caption() string { return fmt.Sprintf("%dx%d image", im.width, im.height) }

// Look implements picture.Picture.
func (im *image) Look() picture.Look {
	const rgb = 1<<24 - 1
	dead := picture.Style{Color: picture.Color(im.dead & rgb), Glyph: '.'}
	alive := picture.Style{Color: picture.Color(im.alive & rgb), Glyph: 'O'}
	return picture.Look{Styles: picture.Shades(dead, alive), Dotted: true, Exact: true}
}

// Bounds implements picture.Picture.
func (im *image) Bounds(shrink int) (picture.Rect, bool) {
	return picture.Finite(im.width, im.height, shrink)
}

// Sample implements picture.Picture.
func (im *image) Sample(w picture.Window, inks []picture.Ink) {
	w.Cover(inks, im.width, im.height, func(left, top, right, bottom int) (alive int64) {
		for y := top; y < bottom; y++ {
			for _, pixel := range im.pixels[y*im.width:][left:right] {
				if pixel != im.dead {
					alive++
				}
			}
		}
		return alive
	})
}

func (l *library) declareImage() {
	const sample = `life.pattern("glider"):image()`
	l.image.Method("width", "Give the width in pixels.", api.Returns("integer"), api.Example(sample+":width()")).
		Do(func(c *api.Call, im *image) error { return c.Return(api.Int(im.width)) })

	l.image.Method("height", "Give the height in pixels.", api.Returns("integer"), api.Example(sample+":height()")).
		Do(func(c *api.Call, im *image) error { return c.Return(api.Int(im.height)) })

	l.image.Method("pixel", "Give a pixel as the number 0xAARRGGBB. The top left one is (0, 0).",
		api.Arg("x", api.Integer), api.Arg("y", api.Integer), api.Returns("integer"),
		api.Example(`string.format("%x", `+sample+`:pixel(1, 0))`),
	).Do(func(c *api.Call, im *image) error {
		x, y := c.Int("x"), c.Int("y")
		if err := checkInside(x, y, im.width, im.height, "image"); err != nil {
			return err
		}
		return c.Return(api.Int(im.pixels[y*im.width+x]))
	})

	l.image.Method("save", "Write the image, pixel for pixel, to a .png or .svg file.",
		api.Arg("path", api.Path), api.Example(sample+`:save("glider.png")`),
	).Do(saveImage)
}

func saveImage(c *api.Call, im *image) error {
	path, sheet := c.String("path"), picture.Sheet{Pictures: []picture.Picture{im}, Scale: 1}
	write := sheet.WritePNG
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".svg":
		write = sheet.WriteSVG
	case extension != ".png":
		return fmt.Errorf("an image is saved as .png or .svg, not as %s", api.Quote(path))
	}
	if len(im.pixels) == 0 {
		return errors.New("the image has no pixels")
	}
	return c.Save(path, func(w io.Writer) error { return write(c.Context(), w) })
}
