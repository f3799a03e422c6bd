package picture

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image/png"
	"io"
	"strconv"
)

const (
	// pngHeader is the length of the signature and the IHDR chunk, which every PNG starts with.
	pngHeader = 8 + 25
	// cellSizeKey starts the text chunk that records how many pixels wide a cell is.
	cellSizeKey = "tEXtgridsh cell size\x00"
)

// WritePNG writes the sheet as it now stands. For a lone picture it records the scale; see [CellSize].
func (s Sheet) WritePNG(ctx context.Context, w io.Writer) error {
	l, err := s.layout(s.extents(), limits{side: 4096, exact: true})
	if err != nil {
		return err
	}
	r := newRaster(l)
	if err := r.draw(ctx, s.Pictures); err != nil {
		return err
	}
	out := &pngWriter{to: w, stopped: ctx.Err}
	if l.bare && l.panels[0].window.Shrink == 0 {
		out.note = pngChunk(cellSizeKey + strconv.Itoa(l.panels[0].scale))
	}
	var encoder png.Encoder
	if len(r.image.Pix) > 1<<22 {
		encoder.CompressionLevel = png.BestSpeed
	}
	return encoder.Encode(out, r.image)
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
	if split := pngHeader - w.written; split > 0 && split <= len(data) {
		out = bytes.Join([][]byte{data[:split], w.note, data[split:]}, nil)
	}
	if _, err := w.to.Write(out); err != nil {
		return 0, err
	}
	w.written += len(data)
	return len(data), nil
}

// CellSize returns the side in pixels of a cell in a PNG file that [Sheet.WritePNG] wrote, and 0 for any other
// file. The top left pixel of each cell has the cell's own colour.
func CellSize(file []byte) int {
	for rest := file[min(pngHeader, len(file)):]; len(rest) >= 12; {
		length := int64(binary.BigEndian.Uint32(rest))
		if length > int64(len(rest)-12) {
			break
		}
		if digits, ok := bytes.CutPrefix(rest[4:8+length], []byte(cellSizeKey)); ok {
			size, err := strconv.Atoi(string(digits))
			width, height := int(binary.BigEndian.Uint32(file[16:])), int(binary.BigEndian.Uint32(file[20:]))
			// An editor may have cropped the picture and kept the chunk.
			if err == nil && size > 0 && width%size == 0 && height%size == 0 {
				return size
			}
			break
		}
		rest = rest[12+length:]
	}
	return 0
}
