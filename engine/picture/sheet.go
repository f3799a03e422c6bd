package picture

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/gridsh/gridsh/engine/internal/lettering"
)

// MaxPixels is the size of the largest picture file.
const MaxPixels = 1 << 28

const (
	targetSide    = 800 // pixels that a picture fills when no scale is given
	targetRow     = 1200
	largestScale  = 32
	smallestMark  = 10 // pixels a cell must have to carry a mark
	smallestRuled = 8
	gutter        = 16
	titleSize     = 22
	labelSize     = 16

	paper     Color = 0xffffff
	textColor Color = 0x222222
)

// A Sheet is one or more pictures, side by side, to be written to a file.
type Sheet struct {
	Pictures []Picture
	// Labels stand above the pictures. There may be fewer, or none.
	Labels []string
	Title  string
	// Scale is the pixels to a cell: a whole number, or 1/2, 1/4 and so on. Zero chooses a sensible size.
	Scale float64
	// Unruled leaves out the lines between large cells.
	Unruled bool
}

// A layout is a sheet measured in pixels.
type layout struct {
	size   image.Point
	panels []panel
	texts  []text
	bare   bool // one picture and nothing else
}

type panel struct {
	look   Look
	window Window
	scale  int // pixels to a block
	ruled  bool
	at     image.Point
}

func (p panel) size() image.Point { return image.Pt(p.window.Width, p.window.Height).Mul(p.scale) }

// A text is centred on its anchor, which lies on the baseline.
type text struct {
	words  string
	size   float64
	anchor image.Point
}

// limits is what a file format can sensibly hold.
type limits struct {
	side  int64 // blocks, beyond which a picture is reduced unless a scale is given
	exact bool  // exact pictures are never reduced
}

func (s Sheet) extents() []Extent {
	extents := make([]Extent, len(s.Pictures))
	for i, p := range s.Pictures {
		extents[i] = ExtentOf(p)
	}
	return extents
}

func (s Sheet) layout(extents []Extent, limit limits) (layout, error) {
	if len(s.Pictures) == 0 {
		return layout{}, errors.New("there is nothing to draw")
	}
	columns := len(s.Pictures)
	if columns > 6 {
		columns = int(math.Ceil(math.Sqrt(float64(columns))))
	}
	var l layout
	shared := largestScale
	for i, p := range s.Pictures {
		next, err := s.panel(p.Look(), extents[i], min(targetSide, targetRow/columns), limit)
		if err != nil {
			return layout{}, err
		}
		if next.window.Shrink == 0 {
			shared = min(shared, next.scale)
		}
		l.panels = append(l.panels, next)
	}
	for i := range l.panels {
		p := &l.panels[i]
		if s.Scale == 0 && p.window.Shrink == 0 {
			p.scale = shared // so that sizes can be compared
		}
		p.ruled = p.look.Ruled && !s.Unruled && p.scale >= smallestRuled
	}
	s.arrange(&l, columns)
	return l, checkSize(float64(l.size.X), float64(l.size.Y))
}

// panel chooses the window and the scale of one picture.
func (s Sheet) panel(look Look, e Extent, target int, limit limits) (panel, error) {
	if e.at(e.shrink).Empty() {
		return panel{}, errors.New("the picture has no cells")
	}
	side := func(shrink int) int64 { return max(e.at(shrink).Width, e.at(shrink).Height) }
	shrink, scale := e.shrink, 1.0
	switch fraction, exponent := math.Frexp(s.Scale); {
	case s.Scale == 0:
		if side(shrink) > limit.side && (!limit.exact || !look.Exact) {
			for side(shrink) > min(limit.side, 1024) {
				shrink++
			}
		}
		scale = float64(max(1, min(int64(target)/side(shrink), largestScale)))
	case s.Scale >= 1 && s.Scale == math.Trunc(s.Scale):
		shrink, scale = 0, s.Scale
	case s.Scale < 1 && fraction == 0.5:
		shrink = 1 - exponent
	default:
		return panel{}, fmt.Errorf("the scale must be a whole number, or 1/2, 1/4, 1/8 and so on, got %g", s.Scale)
	}
	r := e.at(max(shrink, e.shrink))
	pixels := math.Ldexp(scale, max(0, e.shrink-shrink))
	if err := checkSize(float64(r.Width)*pixels, float64(r.Height)*pixels); err != nil {
		return panel{}, err
	}
	if shrink < e.shrink {
		return panel{}, errors.New("the picture lies too far out to draw at this scale")
	}
	window := Window{X: r.X, Y: r.Y, Width: int(r.Width), Height: int(r.Height), Shrink: shrink}
	return panel{look: look, window: window, scale: int(scale)}, nil
}

func checkSize(width, height float64) error {
	if width*height > MaxPixels {
		return fmt.Errorf("a picture of %.12g x %.12g pixels is past the limit of 2^28; give a smaller scale, or none",
			width, height)
	}
	return nil
}

// arrange places the panels in rows, with their labels and the title.
func (s Sheet) arrange(l *layout, columns int) {
	if l.bare = len(l.panels) == 1 && len(s.Labels) == 0 && s.Title == ""; l.bare {
		l.size = l.panels[0].size()
		return
	}
	const widestText = 2 * targetRow
	y, labelBand := gutter, 0
	if s.Title != "" {
		y += titleSize + gutter*3/4
	}
	if len(s.Labels) > 0 {
		labelBand = labelSize + gutter/2
	}
	widths := make([]int, columns)
	for i, p := range l.panels {
		widths[i%columns] = max(widths[i%columns], p.size().X, min(lettering.Width(s.label(i), labelSize), widestText))
	}
	content := -gutter
	for _, width := range widths {
		content += width + gutter
	}
	inner := max(content, min(lettering.Width(s.Title, titleSize), widestText))
	for first := 0; first < len(l.panels); first += columns {
		x, tallest := gutter+(inner-content)/2, 0
		for i := first; i < min(first+columns, len(l.panels)); i++ {
			p, width := &l.panels[i], widths[i%columns]
			p.at = image.Pt(x+(width-p.size().X)/2, y+labelBand)
			l.write(s.label(i), labelSize, width, image.Pt(x+width/2, y+labelSize-2))
			x, tallest = x+width+gutter, max(tallest, p.size().Y)
		}
		y += labelBand + tallest + gutter
	}
	l.size = image.Pt(inner+2*gutter, y)
	l.write(s.Title, titleSize, inner, image.Pt(l.size.X/2, gutter+titleSize-4))
}

func (l *layout) write(words string, size float64, room int, anchor image.Point) {
	if words != "" {
		l.texts = append(l.texts, text{lettering.Shorten(words, size, room), size, anchor})
	}
}

func (s Sheet) label(i int) string {
	if i < len(s.Labels) {
		return s.Labels[i]
	}
	return ""
}

// markSize is the em of a mark in a cell of the given size.
func markSize(scale int) float64 { return float64(scale) * 0.8 }
