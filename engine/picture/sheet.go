package picture

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
)

// MaxPixels is the size of the largest picture file.
const MaxPixels = 1 << 28

const (
	targetSide      = 800 // pixels that a picture fills when no scale is given
	targetRow       = 1200
	largestScale    = 32
	smallestMark    = 10 // pixels a cell must have to carry a mark
	smallestRuled   = 8
	largestDetailed = 64  // in place of largestScale, for a picture with lines or labels
	largestLettered = 256 // letters grow no further, which keeps their stamps small at absurd scales
	dotSize         = 2.2 // of the dot that starts a line, in widths of the line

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
	// Columns is the number of pictures in a row. Zero chooses.
	Columns int
	// Region, unless empty, is the cells to draw of each object.
	Region Rect
}

// A layout is a sheet measured in pixels.
type layout struct {
	size     image.Point
	panels   []panel
	columns  int
	texts    []text
	swatches []swatch
	lone     bool // one picture at the top left, and at most a legend below it
}

type panel struct {
	look       Look
	window     Window
	scale      int // pixels to a block
	ruled      bool
	lettered   bool // some cells may have marks or labels
	edged      bool // a corner of the window is outside the picture, as it may be beside a tube
	lineColors []Color
	at         image.Point
}

func (p panel) size() image.Point { return image.Pt(p.window.Width, p.window.Height).Mul(p.scale) }

func (p panel) box() image.Rectangle { return image.Rectangle{Max: p.size()}.Add(p.at) }

// cell returns the pixels of a block of the window.
func (p panel) cell(at image.Point) image.Rectangle {
	return image.Rect(0, 0, p.scale, p.scale).Add(p.at).Add(at.Mul(p.scale))
}

// limits is what a file format can sensibly hold.
type limits struct {
	side  int64 // blocks, beyond which a picture is reduced unless a scale is given
	exact bool  // exact pictures are never reduced
}

func (s Sheet) extents() []Extent {
	extents := make([]Extent, len(s.Pictures))
	for i, p := range s.Pictures {
		extents[i] = RegionOf(p, s.Region)
	}
	return extents
}

func (s Sheet) layout(extents []Extent, limit limits) (layout, error) {
	if len(s.Pictures) == 0 {
		return layout{}, errors.New("there is nothing to draw")
	}
	columns := len(s.Pictures)
	if s.Columns > 0 {
		columns = min(columns, s.Columns)
	} else if columns > 6 {
		columns = int(math.Ceil(math.Sqrt(float64(columns))))
	}
	l := layout{columns: columns}
	shared := math.MaxInt
	for i, p := range s.Pictures {
		next, err := s.panel(p, extents[i], min(targetSide, targetRow/columns), limit)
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
		p.look.Ruled = p.look.Ruled && !s.Unruled
		p.ruled = p.look.Ruled && p.scale >= smallestRuled
	}
	s.arrange(&l)
	return l, checkSize(float64(l.size.X), float64(l.size.Y))
}

// panel chooses the window and the scale of one picture.
func (s Sheet) panel(p Picture, e Extent, target int, limit limits) (panel, error) {
	look := p.Look()
	if e.at(e.shrink).Empty() {
		if e.region {
			return panel{}, errors.New("the region holds none of the picture's cells")
		}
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
		scale = float64(usualScale(p, look, side(shrink), int64(target)))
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
	lettered := look.LabelWidth > 0 || slices.ContainsFunc(look.Styles, func(s Style) bool { return s.Mark != 0 })
	return panel{look: look, window: window, scale: int(scale), lettered: lettered, edged: edged(p, window), lineColors: lineColors(p)}, nil
}

func edged(p Picture, w Window) bool {
	first := Window{X: w.X, Y: w.Y, Width: 1, Height: 1, Shrink: w.Shrink}
	last := first
	last.X, last.Y = w.X+int64(w.Width)-1, w.Y+int64(w.Height)-1
	return sample(p, first)[0] == Outside || sample(p, last)[0] == Outside
}

// usualScale returns the pixels to a block at which a side of so many blocks about fills the target. It goes up to
// twice that for labels to fit.
func usualScale(p Picture, look Look, side, target int64) int64 {
	largest := int64(largestScale)
	if _, lined := p.(Lined); lined || look.LabelWidth > 0 {
		largest = largestDetailed
	}
	scale := max(1, min(target/side, largest))
	legible := int64(math.Ceil(float64(look.labelWidth()) * smallestLabel * digitWidth / labelShare))
	if legible = max(legible, smallestMark); look.LabelWidth > 0 && legible*side <= 2*target {
		return max(scale, legible)
	}
	return scale
}

// lineColors returns the colours of p's lines. A recording has them all at its last step, where it starts.
func lineColors(p Picture) (colors []Color) {
	if lined, ok := p.(Lined); ok {
		for _, line := range lined.Lines() {
			colors = append(colors, line.Color)
		}
	}
	return colors
}

func checkSize(width, height float64) error {
	if width*height > MaxPixels {
		return fmt.Errorf("a picture of %.12g x %.12g pixels is past the limit of 2^28; give a smaller scale, or none",
			width, height)
	}
	return nil
}
