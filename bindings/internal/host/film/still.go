package film

import (
	"context"
	"errors"
	"slices"
	"unsafe"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/picture"
)

// A still is a copy of every cell of a picture. An algorithm changes few rows from one frame to the next, so a still
// shares the others with the one before it.
type still struct {
	bounds picture.Rect
	rows   []*row
	lines  []picture.Line
	bytes  int64 // of what is not shared
}

type row struct {
	inks   []picture.Ink
	labels []string // nil if the picture has none
}

// newStill copies p, or returns nil if that would take more than room bytes.
func newStill(ctx context.Context, p picture.Picture, previous *still, room int64) (*still, error) {
	const stripCells, rowOverhead = 1 << 20, 64
	bounds, ok := p.Bounds(0)
	if !ok || float64(bounds.Width)*float64(bounds.Height) > maxBytes/2 {
		return nil, errors.New("a frame that is not a grid or a pattern has at most 2^27 cells")
	}
	s := &still{bounds: bounds, bytes: 8 * bounds.Height}
	width, height := int(bounds.Width), int(bounds.Height)
	var labels []string
	labeled, ok := p.(picture.Labeled)
	if ok && p.Look().LabelWidth > 0 {
		labels = make([]string, width)
	}
	strip := make([]picture.Ink, width*min(height, max(1, stripCells/max(1, width))))
	for len(s.rows) < height && width > 0 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		machine.Claim(0)
		w := picture.Window{X: bounds.X, Y: bounds.Y + int64(len(s.rows)), Width: width, Height: min(len(strip)/width, height-len(s.rows))}
		p.Sample(w, strip[:width*w.Height])
		for inks := range slices.Chunk(strip[:width*w.Height], width) {
			y := len(s.rows)
			for x := range labels {
				labels[x] = labeled.Label(bounds.X+int64(x), bounds.Y+int64(y))
			}
			if previous != nil && y < len(previous.rows) && previous.rows[y].equal(inks, labels) {
				s.rows = append(s.rows, previous.rows[y])
				continue
			}
			s.rows = append(s.rows, &row{slices.Clone(inks), slices.Clone(labels)})
			s.bytes += rowOverhead + 2*int64(width)
			for _, label := range labels {
				s.bytes += int64(unsafe.Sizeof(label)) + int64(len(label))
			}
		}
		if s.bytes > room {
			return nil, nil
		}
	}
	s.copyLines(p)
	return s, nil
}

func (r *row) equal(inks []picture.Ink, labels []string) bool {
	return slices.Equal(r.inks, inks) && slices.Equal(r.labels, labels)
}

func (s *still) copyLines(p picture.Picture) {
	lined, ok := p.(picture.Lined)
	if !ok {
		return
	}
	for _, line := range lined.Lines() {
		s.lines = append(s.lines, picture.Line{Cells: slices.Clone(line.Cells), Color: line.Color})
		s.bytes += 16 * int64(len(line.Cells))
	}
}

// Look and Caption are the film's to give.
func (*still) Look() picture.Look { return picture.Look{} }
func (*still) Caption() string    { return "" }

func (s *still) Bounds(shrink int) (picture.Rect, bool) {
	r, ok := picture.Finite(int(s.bounds.Width), len(s.rows), shrink)
	r.X, r.Y = s.bounds.X>>shrink, s.bounds.Y>>shrink
	return r, ok
}

// Sample gives a block the highest of the picture's own inks, and else the shade of its filled cells.
func (s *still) Sample(w picture.Window, inks []picture.Ink) {
	clear(inks)
	w.X, w.Y = w.X-s.bounds.X>>w.Shrink, w.Y-s.bounds.Y>>w.Shrink
	w.Blocks(int(s.bounds.Width), len(s.rows), func(i, left, top, right, bottom int) {
		highest, filled := picture.Outside, int64(0)
		for _, r := range s.rows[top:bottom] {
			for _, ink := range r.inks[left:right] {
				highest = max(highest, ink)
				if ink == picture.Full {
					filled++
				}
			}
		}
		inks[i] = highest
		if highest == picture.Full {
			inks[i] = picture.Shade(filled, int64(right-left)*int64(bottom-top))
		}
	})
}

func (s *still) Label(x, y int64) string {
	x, y = x-s.bounds.X, y-s.bounds.Y
	if y < 0 || y >= int64(len(s.rows)) || x < 0 || x >= int64(len(s.rows[y].labels)) {
		return ""
	}
	return s.rows[y].labels[x]
}

func (s *still) Lines() []picture.Line { return s.lines }
