package picture

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"math/bits"
	"slices"
)

// WriteGIF writes a looping animation that starts from the worlds as they stand, or from the start of the
// recordings, and holds pace.Frames frames in all. It advances no object, and reports its progress.
//
// image/gif wants every frame at once. Here each is written as it is drawn, so memory is two frames however
// long the animation.
func (s Sheet) WriteGIF(ctx context.Context, w io.Writer, pace Pace, progress func(share float64)) error {
	const finalPause, gifColors = 2.0, 255 // one index is for transparency
	m, err := s.movie(ctx, pace)
	if err != nil {
		return err
	}
	if max(m.size.X, m.size.Y) > math.MaxUint16 {
		return fmt.Errorf("a GIF is at most 65535 pixels a side, and this one would be %d x %d", m.size.X, m.size.Y)
	}
	colors, plain := m.colors()
	r := newRaster[uint8](m.layout, quantize(colors, plain, gifColors))
	out := newGIFWriter(w, paletted(r), m.notes())
	err = m.play(ctx, progress, func(pictures []Picture, ended bool) error {
		if err := r.draw(ctx, pictures); err != nil {
			return err
		}
		if ended {
			return out.frame(max(1/m.pace.FPS, finalPause))
		}
		return out.frame(1 / m.pace.FPS)
	})
	if err != nil {
		return err
	}
	return out.close()
}

// A gifWriter writes the successive states of one image, each as the box that changed, with the pixels that
// did not change left transparent.
type gifWriter struct {
	to          *bufio.Writer
	image       *image.Paletted
	previous    []uint8
	transparent uint8
	depth       int
	compressor  lzw.Writer
	compressed  bytes.Buffer
}

func newGIFWriter(w io.Writer, img *image.Paletted, notes []string) *gifWriter {
	g := &gifWriter{to: bufio.NewWriter(w), image: img, transparent: uint8(len(img.Palette))}
	g.depth = max(2, bits.Len8(g.transparent))
	// No pixel is transparent, so the whole first frame counts as changed.
	g.previous = bytes.Repeat([]byte{g.transparent}, len(img.Pix))

	const hasPalette, fullColor = 0x80, 0x70
	header := appendWords([]byte("GIF89a"), img.Rect.Dx(), img.Rect.Dy())
	header = append(header, hasPalette|fullColor|byte(g.depth-1), 0, 0)
	palette := make([]byte, 3<<g.depth)
	for i, c := range img.Palette {
		red, green, blue, _ := c.RGBA()
		copy(palette[3*i:], []byte{byte(red), byte(green), byte(blue)})
	}
	const loopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	_, _ = g.to.Write(slices.Concat(header, palette, []byte(loopForever))) // A bufio.Writer repeats its error.
	for _, note := range notes {
		_, _ = g.to.WriteString(gifComment + string(rune(len(note))) + note + "\x00")
	}
	return g
}

// gifComment begins a comment, whose first block has a length and then text.
const gifComment = "\x21\xfe"

// gifNote returns what follows the key in one of the comments before a GIF's first frame.
func gifNote(file []byte, key string) []byte {
	const longestHeader = 13 + 3*256 + 256
	header := file[:min(len(file), longestHeader)]
	at := bytes.Index(header, []byte(key))
	if at < 3 || string(header[at-3:at-1]) != gifComment {
		return nil
	}
	value, _, _ := bytes.Cut(header[at+len(key):], []byte{0})
	return value
}

func appendWords(data []byte, words ...int) []byte {
	for _, word := range words {
		data = binary.LittleEndian.AppendUint16(data, uint16(word))
	}
	return data
}

func (g *gifWriter) frame(seconds float64) error {
	box := g.changed()
	g.compressed.Reset()
	g.compressor.Reset(&g.compressed, lzw.LSB, g.depth)
	line := make([]uint8, box.Dx())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		offset := g.image.PixOffset(box.Min.X, y)
		now, before := g.image.Pix[offset:][:len(line)], g.previous[offset:][:len(line)]
		for x, pixel := range now {
			if pixel == before[x] {
				pixel = g.transparent
			}
			line[x] = pixel
		}
		copy(before, now)
		if _, err := g.compressor.Write(line); err != nil {
			return err
		}
	}
	if err := g.compressor.Close(); err != nil {
		return err
	}

	// Browsers slow a delay under 2 hundredths to 10.
	delay := int(max(2, min(math.Round(seconds*100), math.MaxUint16)))
	const keepWithTransparency = 1<<2 | 1
	head := appendWords([]byte{0x21, 0xf9, 4, keepWithTransparency}, delay)
	head = appendWords(append(head, g.transparent, 0, 0x2c), box.Min.X, box.Min.Y, box.Dx(), box.Dy())
	_, _ = g.to.Write(append(head, 0, byte(g.depth)))
	for block := range slices.Chunk(g.compressed.Bytes(), 255) {
		_ = g.to.WriteByte(byte(len(block)))
		_, _ = g.to.Write(block)
	}
	return g.to.WriteByte(0)
}

// changed returns the box that differs from the previous frame. A frame must have a pixel, so it is never empty.
func (g *gifWriter) changed() image.Rectangle {
	var box image.Rectangle
	width := g.image.Rect.Dx()
	for y := range g.image.Rect.Dy() {
		now, before := g.image.Pix[y*width:][:width], g.previous[y*width:][:width]
		if bytes.Equal(now, before) {
			continue
		}
		left, right := 0, width
		for now[left] == before[left] {
			left++
		}
		for now[right-1] == before[right-1] {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	if box.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return box
}

func (g *gifWriter) close() error {
	const trailer = 0x3b
	_ = g.to.WriteByte(trailer)
	return g.to.Flush()
}
