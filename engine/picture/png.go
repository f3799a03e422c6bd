package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"strconv"

	"github.com/gridsh/gridsh/engine/internal/imagefile"
	"github.com/gridsh/gridsh/engine/machine"
)

const (
	// cellSizeKey starts the note that records how many pixels wide a cell is.
	cellSizeKey = "gridsh cell size\x00"
	// legendHeightKey starts the one that records how many rows of pixels are not cells.
	legendHeightKey = "gridsh legend height\x00"
)

// WritePNG writes the sheet as it now stands. For a lone picture it records the scale; see [CellSize].
func (s Sheet) WritePNG(ctx context.Context, w io.Writer) error {
	l, err := s.layout(s.extents(), limits{side: 4096, exact: true})
	if err != nil {
		return err
	}
	img, err := l.image(ctx, s.Pictures)
	if err != nil {
		return err
	}
	out := &pngWriter{to: w, stopped: ctx.Err}
	for _, note := range append(l.notes(), l.automatonNotes()...) {
		out.note = append(out.note, pngChunk("tEXt"+note)...)
	}
	var encoder png.Encoder
	if l.size.X*l.size.Y > 1<<22 {
		encoder.CompressionLevel = png.BestSpeed
	}
	return encoder.Encode(out, img)
}

// notes returns what a file of a lone picture records, so that its cells can be read back.
func (l layout) notes() []string {
	p := l.panels[0]
	if !l.lone || p.window.Shrink > 0 {
		return nil
	}
	notes := []string{cellSizeKey + strconv.Itoa(p.scale)}
	if legend := l.size.Y - p.size().Y; legend > 0 {
		notes = append(notes, legendHeightKey+strconv.Itoa(legend))
	}
	return notes
}

// automatonNotes returns what a PNG of one automaton records, so that its states can be read back.
func (l layout) automatonNotes() []string {
	p := l.panels[0]
	if len(l.panels) > 1 || len(p.look.States) == 0 || p.look.Exact {
		return nil
	}
	cells := imagefile.Cells{
		Version: imagefile.CellsVersion, Size: [2]int{l.size.X, l.size.Y}, Box: [4]int{p.at.X, p.at.Y, p.size().X, p.size().Y},
	}
	if p.window.Shrink == 0 {
		cells.Scale = p.scale
	}
	for _, ink := range p.look.States {
		cells.Colors = append(cells.Colors, uint32(p.fill(ink)))
	}
	return []string{cells.Note()}
}

// image draws the pictures with a palette if one can hold their colours, and else in full colour.
func (l layout) image(ctx context.Context, pictures []Picture) (image.Image, error) {
	colors, plain := l.colors()
	if len(colors) <= 1<<8 {
		r := newRaster[uint8](l, colors)
		return paletted(r), r.draw(ctx, pictures)
	}
	r := newRaster[uint16](l, quantize(colors, plain, 1<<16))
	if err := r.draw(ctx, pictures); err != nil {
		return nil, err
	}
	machine.Claim(4 * int64(len(r.pixels)))
	img := image.NewRGBA(image.Rectangle{Max: l.size})
	for i, index := range r.pixels {
		binary.BigEndian.PutUint32(img.Pix[4*i:], uint32(r.palette.colors[index])<<8|0xff)
	}
	return img, nil
}

// paletted returns an image that shares the raster's pixels.
func paletted(r *raster[uint8]) *image.Paletted {
	return &image.Paletted{Pix: r.pixels, Stride: r.size.X, Rect: image.Rectangle{Max: r.size}, Palette: r.palette.forImage()}
}

func pngChunk(typeAndData string) []byte {
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(typeAndData)-4))
	chunk = append(chunk, typeAndData...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// A pngWriter adds two things that image/png lacks: a chunk of our own after the header, and a way to stop.
type pngWriter struct {
	to      io.Writer
	stopped func() error
	note    []byte
	written int
}

func (w *pngWriter) Write(data []byte) (int, error) {
	if err := w.stopped(); err != nil {
		return 0, err
	}
	out := data
	if split := imagefile.PNGHeader - w.written; split > 0 && split <= len(data) {
		out = bytes.Join([][]byte{data[:split], w.note, data[split:]}, nil)
	}
	if _, err := w.to.Write(out); err != nil {
		return 0, err
	}
	w.written += len(data)
	return len(data), nil
}

// CellSize returns the side in pixels of a cell in a PNG or GIF file that a [Sheet] wrote, and 0 for any other
// file. The top left pixel of each cell has the cell's own colour.
func CellSize(file []byte) int {
	size := recorded(file, cellSizeKey)
	if size == 0 {
		return 0
	}
	// An editor may have cropped the picture and kept the chunk.
	width, height := fileSize(file)
	if width%size != 0 || height%size != 0 {
		return 0
	}
	return size
}

// LegendHeight returns the number of rows of pixels, at the bottom of a PNG or GIF file that a [Sheet] wrote, that
// hold a legend rather than cells.
func LegendHeight(file []byte) int {
	rows := recorded(file, legendHeightKey)
	if rows == 0 {
		return 0
	}
	if _, height := fileSize(file); rows >= height {
		return 0
	}
	return rows
}

// fileSize returns the size of a picture that has a note.
func fileSize(file []byte) (width, height int) {
	if isGIF(file) {
		return int(binary.LittleEndian.Uint16(file[6:])), int(binary.LittleEndian.Uint16(file[8:]))
	}
	return int(binary.BigEndian.Uint32(file[16:])), int(binary.BigEndian.Uint32(file[20:]))
}

func isGIF(file []byte) bool { return bytes.HasPrefix(file, []byte("GIF")) }

// recorded returns the positive number in the note that starts with key, or 0.
func recorded(file []byte, key string) int {
	find := imagefile.PNGNote
	if isGIF(file) {
		find = gifNote
	}
	number, err := strconv.Atoi(string(find(file, key)))
	if err != nil {
		return 0
	}
	return max(number, 0)
}
