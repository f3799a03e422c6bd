// Package imagefile decodes picture files within limits, and reads the notes that gridsh leaves in them.
package imagefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"

	"golang.org/x/image/bmp"

	"github.com/gridsh/gridsh/engine/internal/memory"
)

// PNGHeader is the length of the signature and the IHDR chunk, which every PNG starts with.
const PNGHeader = 8 + 25

const largestImage = 1 << 28

// IsPNG reports whether a file begins as a PNG does.
func IsPNG(data []byte) bool { return bytes.HasPrefix(data, []byte("\x89PNG\r\n\x1a\n")) }

// A Format is PNG, GIF or BMP.
type Format struct {
	name        string
	config      func(io.Reader) (image.Config, error)
	decode      func(io.Reader) (image.Image, error)
	mostPerByte int // pixels, at the format's best compression
}

// FormatOf tells the format from the first bytes.
func FormatOf(data []byte) (Format, bool) {
	switch {
	case IsPNG(data):
		return Format{"PNG", png.DecodeConfig, png.Decode, 1032 * 8}, true
	case bytes.HasPrefix(data, []byte("GIF87a")) || bytes.HasPrefix(data, []byte("GIF89a")):
		return Format{"GIF", gif.DecodeConfig, gif.Decode, 4096}, true
	case bytes.HasPrefix(data, []byte("BM")) && bytes.IndexByte(data[:min(len(data), 18)], 0) >= 0:
		return Format{"BMP", bmp.DecodeConfig, bmp.Decode, 8}, true
	}
	return Format{}, false
}

// Header reads only a file's header, and refuses one that is damaged or too large.
func (f Format) Header(data []byte) (image.Config, error) {
	config, err := f.config(bytes.NewReader(data))
	switch {
	case err != nil:
		err = f.explain(err)
	case config.Width < 1 || config.Height < 1:
		err = f.explain(errors.New("it has no pixels"))
	case config.Width > largestImage/config.Height:
		err = fmt.Errorf("a %dx%d picture is past the limit of 2^28 pixels", config.Width, config.Height)
	case config.Width*config.Height/f.mostPerByte > len(data):
		err = f.explain(errors.New("too little data for its size"))
	}
	return config, err
}

// Read decodes a file, unless it is damaged or too large.
func (f Format) Read(ctx context.Context, data []byte) (image.Image, error) {
	config, err := f.Header(data)
	if err != nil {
		return nil, err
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

func (f Format) explain(err error) error {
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

// PNGNote returns what follows the key in a text chunk.
func PNGNote(file []byte, key string) []byte {
	for rest := file[min(PNGHeader, len(file)):]; len(rest) >= 12; {
		length := int64(binary.BigEndian.Uint32(rest))
		if length > int64(len(rest)-12) {
			break
		}
		if value, ok := bytes.CutPrefix(rest[4:8+length], []byte("tEXt"+key)); ok {
			return value
		}
		rest = rest[12+length:]
	}
	return nil
}
