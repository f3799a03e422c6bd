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
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// An image is a copy of a world's cells and colours. It never changes.
type image struct {
	width, height int
	pixels        []uint8      // the states, in reading order
	colors        []color.RGBA // of each state
}

var imageOptions = api.Group{
	api.Option("x", api.Integer, "the column of the image's left edge"),
	api.Option("y", api.Integer, "the row of its top edge"),
	api.Option("width", api.Count, "its width"),
	api.Option("height", api.Count, "its height"),
}

// newImage draws the part of a world that the call's imageOptions select.
func newImage(c *api.Call, w world.World) (*image, error) {
	box := frame(w)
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
	im := &image{colors: make([]color.RGBA, w.Rule().States())}
	for state := range im.colors {
		im.colors[state] = w.Color(uint8(state))
	}
	size := new(big.Int).Mul(width, height)
	switch {
	case size.Sign() == 0:
		return im, nil
	case size.Cmp(big.NewInt(picture.MaxPixels)) > 0:
		return nil, fmt.Errorf("an image of %dx%d is past the limit of 2^28 pixels; choose a part with x, y, width and height", width, height)
	}
	im.width, im.height = int(width.Int64()), int(height.Int64())
	machine.Claim(size.Int64())
	im.pixels = make([]uint8, im.width*im.height)
	if g, isGrid := w.(world.Grid); isGrid {
		return im, im.drawGrid(c.Context(), g, int(x.Int64()), int(y.Int64()))
	}
	return im, im.drawPattern(c.Context(), w.(world.Pattern), x, y)
}

// frame is the rectangle that an image shows unless told otherwise.
func frame(w world.World) plane.Box {
	box := plane.Box{X: new(big.Int), Y: new(big.Int), Width: new(big.Int), Height: new(big.Int)}
	if isGrid(w) {
		box.Width.SetInt64(int64(w.Topology().Width))
		box.Height.SetInt64(int64(w.Topology().Height))
	} else if bounds, ok := w.Bounds(); ok {
		return bounds
	}
	return box
}

func argb(c color.RGBA) uint32 { return 0xff<<24 | uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B) }

func (im *image) drawGrid(ctx context.Context, g world.Grid, left, top int) error {
	live := g.Live()
	if left < 0 || top < 0 || left+im.width > live.Width() || top+im.height > live.Height() {
		return fmt.Errorf("an image of %dx%d at (%d, %d) reaches off the %dx%d grid", im.width, im.height, left, top, live.Width(), live.Height())
	}
	for y := 0; y < im.height && ctx.Err() == nil; y++ {
		bits, row := live.Row(top+y), im.pixels[y*im.width:][:im.width]
		for i := range row {
			x := uint(left + i)
			row[i] = uint8(bits[x/64] >> (x % 64) & 1)
		}
		im.addStates(g, row, int64(left), int64(top+y))
	}
	return ctx.Err()
}

// addStates gives the live cells of a row that starts at (left, y) their states.
func (im *image) addStates(w world.World, row []uint8, left, y int64) {
	if len(im.colors) == 2 {
		return
	}
	for i, alive := range row {
		if alive != 0 {
			row[i] = w.State(left+int64(i), y)
		}
	}
}

// bandPixels is about how much of a pattern is drawn between looks at the context.
const bandPixels = 1 << 22

func (im *image) drawPattern(ctx context.Context, p world.Pattern, x, y *big.Int) (err error) {
	if len(im.colors) > 2 && max(x.BitLen(), y.BitLen()) > 62 {
		if p, err = p.Moved(ctx, new(big.Int).Neg(x), new(big.Int).Neg(y)); err != nil {
			return err
		}
		x, y = new(big.Int), new(big.Int)
	}
	rows := min(max(bandPixels/im.width, 1), im.height)
	for top := 0; top < im.height && ctx.Err() == nil; top += rows {
		window := plane.Window{X: x, Y: new(big.Int).Add(y, big.NewInt(int64(top))), Width: im.width, Height: min(rows, im.height-top)}
		band := im.pixels[top*im.width:][:window.Width*window.Height]
		if err := p.Live().Sample(window, band); err != nil {
			return err
		}
		for i, density := range band {
			band[i] = min(density, 1)
		}
		for row := range window.Height {
			im.addStates(p, band[row*im.width:][:im.width], x.Int64(), y.Int64()+int64(top+row))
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
	look := picture.MultiState(im.colors, nil)
	look.Ruled, look.Exact, look.States = false, true, nil
	return look
}

// Bounds implements picture.Picture.
func (im *image) Bounds(shrink int) (picture.Rect, bool) {
	return picture.Finite(im.width, im.height, shrink)
}

// Sample implements picture.Picture.
func (im *image) Sample(w picture.Window, inks []picture.Ink) {
	clear(inks)
	w.Blocks(im.width, im.height, func(i, left, top, right, bottom int) {
		var alive int64
		var highest uint8
		for y := top; y < bottom; y++ {
			for _, state := range im.pixels[y*im.width:][left:right] {
				alive, highest = alive+int64(min(state, 1)), max(highest, state)
			}
		}
		inks[i] = picture.StateInk(highest, alive, int64(right-left)*int64(bottom-top))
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
		return c.Return(api.Int(argb(im.colors[im.pixels[y*im.width+x]])))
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
