package picture

import (
	"bytes"
	"context"
	"fmt"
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
	if !l.bare {
		out.printf(`<rect width="%d" height="%d" fill="%s"/>`+"\n", l.size.X, l.size.Y, paper)
	}
	for _, t := range l.texts {
		out.text(t.words, `x="%d" y="%d" font-size="%g" fill="%s"`, t.anchor.X, t.anchor.Y, t.size, textColor)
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
	marked := func(ink Ink) bool { return p.look.Styles[ink].Mark != 0 && p.scale >= smallestMark }
	paths := make([]bytes.Buffer, len(p.look.Styles))
	flush := func(ink Ink) {
		fill := p.look.Styles[ink].Color
		if marked(ink) {
			fill = p.look.Styles[ink].Ground
		}
		if paths[ink].Len() > 0 {
			w.printf(`<path fill="%s" d="%s"/>`+"\n", fill, paths[ink].Bytes())
			paths[ink].Reset()
		}
	}
	type mark struct {
		x, y int
		ink  Ink
	}
	var marks []mark

	w.printf(`<g transform="translate(%d %d) scale(%d)" shape-rendering="crispEdges">`+"\n", p.at.X, p.at.Y, p.scale)
	w.printf(`<rect width="%d" height="%d" fill="%s"/>`+"\n", width, height, p.look.Styles[Empty].Color)
	err := eachRow(ctx, picture, p.window, func(y int, inks []Ink) {
		for x, end := 0, 0; x < width; x = end {
			ink := inks[x]
			for ; end < width && inks[end] == ink; end++ {
				if marked(ink) {
					marks = append(marks, mark{end, y, ink})
				}
			}
			if ink > Empty {
				fmt.Fprintf(&paths[ink], "M%d %dh%dv1h-%[3]dz", x, y, end-x)
			}
			if paths[ink].Len() > longestPath {
				flush(ink)
			}
		}
	})
	for ink := range paths {
		flush(Ink(ink))
	}
	if p.ruled {
		w.rules(p)
	}
	w.printf("</g>\n")
	size := markSize(p.scale)
	for _, m := range marks {
		style := p.look.Styles[m.ink]
		// Capitals and digits are about 0.72 em tall.
		x, y := p.at.X+m.x*p.scale+p.scale/2, p.at.Y+m.y*p.scale+(p.scale+int(size*0.72)+1)/2
		w.text(string(style.Mark), `x="%d" y="%d" font-size="%.4g" font-weight="bold" fill="%s"`, x, y, size, style.MarkColor)
	}
	return err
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
