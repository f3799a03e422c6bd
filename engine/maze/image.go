package maze

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"

	"golang.org/x/image/bmp"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/picture"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

type imageFormat struct {
	name        string
	config      func(io.Reader) (image.Config, error)
	decode      func(io.Reader) (image.Image, error)
	mostPerByte int // pixels, at the format's best compression
}

func imageFormatOf(data []byte) (imageFormat, bool) {
	switch {
	case bytes.HasPrefix(data, []byte(pngSignature)):
		return imageFormat{"PNG", png.DecodeConfig, png.Decode, 1032 * 8}, true
	case bytes.HasPrefix(data, []byte("GIF87a")) || bytes.HasPrefix(data, []byte("GIF89a")):
		return imageFormat{"GIF", gif.DecodeConfig, gif.Decode, 4096}, true
	case bytes.HasPrefix(data, []byte("BM")) && bytes.IndexByte(data[:min(len(data), 18)], 0) >= 0:
		return imageFormat{"BMP", bmp.DecodeConfig, bmp.Decode, 8}, true
	}
	return imageFormat{}, false
}

// parseImage reads a picture of a maze. One that gridsh wrote states its scale and shows its start and goals;
// for any other, both are inferred.
func parseImage(ctx context.Context, format imageFormat, data []byte) (*Maze, error) {
	img, err := format.read(ctx, data)
	if err != nil {
		return nil, err
	}
	r, scale := newRaster(img), picture.CellSize(data)
	foreign := scale == 0
	if foreign {
		r.judge(ctx)
		scale = r.blockSize(ctx)
	} else {
		r.size.Y -= picture.LegendHeight(data) // If nothing is left, the size is refused.
		r.own = true
	}
	m, err := r.maze(ctx, scale)
	if err == nil && foreign {
		m.findEnds()
	}
	return m, err
}

func (f imageFormat) read(ctx context.Context, data []byte) (image.Image, error) {
	const largestImage = 1 << 28
	config, err := f.config(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, f.explain(err)
	case config.Width < 1 || config.Height < 1:
		return nil, f.explain(errors.New("it has no pixels"))
	case config.Width > largestImage/config.Height:
		return nil, fmt.Errorf("a %dx%d picture is past the limit of 2^28 pixels", config.Width, config.Height)
	case config.Width*config.Height/f.mostPerByte > len(data):
		return nil, f.explain(errors.New("too little data for its size"))
	}
	if err := memory.Check(int64(config.Width*config.Height) * pixelBytes(config.ColorModel)); err != nil {
		return nil, err
	}
	img, err := f.decode(stoppable{ctx, bytes.NewReader(data)})
	if err != nil {
		return nil, f.explain(err)
	}
	return img, nil
}

func (f imageFormat) explain(err error) error {
	if errors.Is(err, bmp.ErrUnsupported) {
		return errors.New("this kind of BMP picture is not read; save it without compression, or as PNG")
	}
	return fmt.Errorf("the %s picture is cut short or damaged (%w)", f.name, err)
}

// pixelBytes is the most that a decoder takes for a pixel. A transparent colour turns grey into four channels.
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
