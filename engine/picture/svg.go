package picture

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"

	"github.com/gridsh/gridsh/engine/internal/lettering"
)

// WriteSVG writes the sheet as it now stands. Labels, the title and marks stay text.
func (s Sheet) WriteSVG(ctx context.Context, w io.Writer) error {
	l, err := s.layout(s.extents(), limits{side: 1024})
	if err != nil {
		return err
	}
	out := &svgWriter{to: w}
	out.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="%s" text-anchor="middle">`+"\n", l.size.X, l.size.Y, lettering.Family)
	if !l.lone || len(l.texts) > 0 {
		out.printf(`<rect width="%d" height="%d" fill="%s"/>`+"\n", l.size.X, l.size.Y, paper)
	}
	for _, t := range l.texts {
		out.text(t.words, `x="%d" y="%d" font-size="%g" fill="%s"`, t.anchor.X, t.anchor.Y, t.size, textColor)
	}
	for _, s := range l.swatches {
		out.box(s.box, s.color)
	}
	for i, p := range l.panels {
		if err := out.panel(ctx, p, s.Pictures[i]); err != nil {
			return err
		}
	}
	out.printf("</svg>\n")
	return out.err
}

// An svgWriter keeps its first error, and writes nothing after it.
type svgWriter struct {
	to  io.Writer
	err error
}

func (w *svgWriter) printf(format string, args ...any) {
	if w.err == nil {
		_, w.err = fmt.Fprintf(w.to, format, args...)
	}
}

func (w *svgWriter) text(words, format string, args ...any) {
	if w.err == nil {
		w.err = lettering.Element(w.to, fmt.Sprintf(format, args...), words)
	}
}

// panel writes a picture in units of blocks, with a path for each ink that is made of the ink's runs.
func (w *svgWriter) panel(ctx context.Context, p panel, picture Picture) error {
	const longestPath = 1 << 20 // XML parsers refuse much longer attributes
	width, height := p.window.Width, p.window.Height
	paths := make([]bytes.Buffer, len(p.look.Styles))
	flush := func(ink Ink) {
		if paths[ink].Len() > 0 {
			w.printf(`<path fill="%s" d="%s"/>`+"\n", p.fill(ink), paths[ink].Bytes())
			paths[ink].Reset()
		}
	}
	w.printf(`<g transform="translate(%d %d) scale(%d)" shape-rendering="crispEdges">`+"\n", p.at.X, p.at.Y, p.scale)
	w.printf(`<rect width="%d" height="%d" fill="%s"/>`+"\n", width, height, p.look.Styles[Empty].Color)
	err := eachRow(ctx, picture, p.window, func(y int, inks []Ink) {
		for x, end := 0, 0; x < width; x = end {
			ink := inks[x]
			for end < width && inks[end] == ink {
				end++
			}
			if ink != Empty {
				fmt.Fprintf(&paths[ink], "M%d %dh%dv1h-%[3]dz", x, y, end-x)
			}
			if paths[ink].Len() > longestPath {
				flush(ink)
			}
		}
	})
	if err != nil {
		return err
	}
	for ink := range paths {
		flush(Ink(ink))
	}
	if p.ruled {
		w.rules(p)
	}
	w.printf("</g>\n")
	lined := w.lines(p, picture)
	return p.eachNote(ctx, picture, func(n note) { w.note(p, n, lined) })
}

// lines writes a picture's lines, cut off at the edge of its panel, and reports whether it has any.
func (w *svgWriter) lines(p panel, picture Picture) bool {
	found := strokes(picture, p.window)
	if len(found) == 0 || p.lineWidth() == 0 {
		return false
	}
	width := p.lineWidth() / float64(p.scale)
	w.printf(`<svg x="%d" y="%d" width="%d" height="%d" viewBox="-0.5 -0.5 %d %d" fill="none" stroke-width="%.4g" `+
		`stroke-linecap="round" stroke-linejoin="round">`+"\n", p.at.X, p.at.Y, p.size().X, p.size().Y, p.window.Width, p.window.Height, width)
	for _, s := range found {
		if s.dotted {
			w.printf(`<circle cx="%d" cy="%d" r="%.4g" fill="%s"/>`+"\n", s.cells[0].X, s.cells[0].Y, width*dotSize/2, s.color)
		}
		w.printf(`<polyline stroke="%s" points="`, s.color)
		for _, cell := range s.cells {
			w.printf("%d,%d ", cell.X, cell.Y)
		}
		w.printf("\"/>\n")
	}
	w.printf("</svg>\n")
	return true
}

// note writes on a cell. A mark hides the lines in its cell, and a label just those behind it.
func (w *svgWriter) note(p panel, n note, lined bool) {
	cell, em, extra := p.cell(n.at), p.markEm(), ` font-weight="bold"`
	if !n.mark {
		em, extra = p.labelEm(n.text), ""
	}
	if lined && n.mark {
		w.box(cell, n.ground)
	} else if lined {
		extra = fmt.Sprintf(` stroke="%s" stroke-width="%.3g" stroke-linejoin="round" paint-order="stroke"`, n.ground, em/2)
	}
	w.text(n.text, `x="%d" y="%d" font-size="%.4g"%s fill="%s"`, cell.Min.X+p.scale/2, cell.Min.Y+baseline(p.scale, em), em, extra, n.fore)
}

func (w *svgWriter) box(box image.Rectangle, fill Color) {
	w.printf(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", box.Min.X, box.Min.Y, box.Dx(), box.Dy(), fill)
}

func (w *svgWriter) rules(p panel) {
	w.printf(`<path stroke="%s" stroke-width="%.4g" d="`, p.look.rule(), 1/float64(p.scale))
	for x := 1; x < p.window.Width; x++ {
		w.printf("M%d 0v%d", x, p.window.Height)
	}
	for y := 1; y < p.window.Height; y++ {
		w.printf("M0 %dh%d", y, p.window.Width)
	}
	w.printf("\"/>\n")
}
