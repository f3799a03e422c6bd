package picture

import (
	"image"

	"github.com/gridsh/gridsh/engine/internal/lettering"
)

const (
	gutter     = 16
	titleSize  = 22
	labelSize  = 16
	legendSize = 14
	widestText = 2 * targetRow
)

// A text is centred on its anchor, which lies on the baseline.
type text struct {
	words  string
	size   float64
	anchor image.Point
}

// A swatch is a box of colour in the legend.
type swatch struct {
	box   image.Rectangle
	color Color
}

// arrange places the panels in rows, with their labels, the title and the legend.
func (s Sheet) arrange(l *layout) {
	l.lone = len(l.panels) == 1 && len(s.Labels) == 0 && s.Title == ""
	if !l.lone {
		s.arrangeRows(l)
		l.addLegend()
		return
	}
	p := l.panels[0]
	l.size = p.size()
	if !p.look.Exact && l.addLegend() {
		// CellSize demands a whole number of cells.
		slack := (p.scale - l.size.Y%p.scale) % p.scale
		l.size.Y += slack
		for i := range l.texts {
			l.texts[i].anchor.Y += slack / 2
		}
		for i := range l.swatches {
			l.swatches[i].box = l.swatches[i].box.Add(image.Pt(0, slack/2))
		}
	}
}

func (s Sheet) arrangeRows(l *layout) {
	y, labelBand := gutter, 0
	if s.Title != "" {
		y += titleSize + gutter*3/4
	}
	if len(s.Labels) > 0 {
		labelBand = labelSize + gutter/2
	}
	widths := make([]int, l.columns)
	for i, p := range l.panels {
		widths[i%l.columns] = max(widths[i%l.columns], p.size().X, min(lettering.Width(s.label(i), labelSize), widestText))
	}
	content := -gutter
	for _, width := range widths {
		content += width + gutter
	}
	inner := max(content, min(lettering.Width(s.Title, titleSize), widestText))
	for first := 0; first < len(l.panels); first += l.columns {
		x, tallest := gutter+(inner-content)/2, 0
		for i := first; i < min(first+l.columns, len(l.panels)); i++ {
			p, width := &l.panels[i], widths[i%l.columns]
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

func (l *layout) legend() [][]Style {
	looks := make([]Look, len(l.panels))
	for i, p := range l.panels {
		looks[i] = p.look
	}
	return Legend(looks...)
}

// addLegend makes the layout taller by the rows of its legend. It reports whether there is one, and room for it.
func (l *layout) addLegend() bool {
	const narrowest, rampWidth, space, pitch = 120, 36, 6, legendSize + 10
	entries := l.legend()
	if len(entries) == 0 || l.size.X < narrowest {
		return false
	}
	x, y := gutter/2, l.size.Y+gutter/2
	if !l.lone {
		x, y = gutter, l.size.Y
	}
	margin := x
	for _, entry := range entries {
		width := legendSize
		if entry[0].Color != entry[len(entry)-1].Color {
			width = rampWidth
		}
		room := min(lettering.Width(entry[0].Name, legendSize), l.size.X-2*margin-width-space)
		if x+width+space+room > l.size.X-margin {
			x, y = margin, y+pitch
		}
		l.addSwatch(image.Rect(x, y, x+width, y+legendSize), entry)
		x += width + space
		l.write(entry[0].Name, legendSize, room, image.Pt(x+room/2, y+legendSize-2))
		x += room + gutter
	}
	l.size.Y = y + legendSize + margin
	return true
}

// addSwatch fills a box with the colours of some styles, from left to right, inside a grey line.
func (l *layout) addSwatch(box image.Rectangle, styles []Style) {
	l.swatches = append(l.swatches, swatch{box, Grey})
	box = box.Inset(1)
	bands := min(len(styles), box.Dx()/2)
	for i := range bands {
		band := image.Rect(box.Min.X+i*box.Dx()/bands, box.Min.Y, box.Min.X+(i+1)*box.Dx()/bands, box.Max.Y)
		l.swatches = append(l.swatches, swatch{band, styles[i*len(styles)/bands].Color})
	}
}
