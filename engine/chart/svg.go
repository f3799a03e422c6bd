package chart

import (
	"bytes"
	"fmt"
	"io"
	"math"

	"github.com/gridsh/gridsh/engine/internal/lettering"
	"github.com/gridsh/gridsh/engine/picture"
)

// WriteSVG writes the chart at 800 by 500 pixels. All its words and figures stay text.
func (c Chart) WriteSVG(w io.Writer) error {
	var s svg
	fmt.Fprintf(&s, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="%s" stroke-linejoin="round" stroke-linecap="round">`+"\n", figureWidth, figureHeight, lettering.Family)
	if err := c.draw(&s); err != nil {
		return err
	}
	s.WriteString("</svg>\n")
	_, err := s.WriteTo(w)
	return err
}

type svg struct{ bytes.Buffer }

func (s *svg) lines(color picture.Color, width float64, lines ...[]position) {
	var path bytes.Buffer
	for _, line := range lines {
		command := 'M'
		for _, p := range line {
			fmt.Fprintf(&path, "%c%.1f %.1f", command, p.x, p.y)
			command = 'L'
		}
	}
	if path.Len() > 0 {
		fmt.Fprintf(s, `<path fill="none" stroke="%s" stroke-width="%g" d="%s"/>`+"\n", color, width, &path)
	}
}

func (s *svg) discs(color picture.Color, radius float64, centres ...position) {
	for _, p := range centres {
		fmt.Fprintf(s, `<circle cx="%.1f" cy="%.1f" r="%g" fill="%s"/>`+"\n", p.x, p.y, radius, color)
	}
}

func (s *svg) box(color picture.Color, a, b position) {
	fmt.Fprintf(s, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`+"\n",
		min(a.x, b.x), min(a.y, b.y), math.Abs(a.x-b.x), math.Abs(a.y-b.y), color)
}

func (s *svg) write(l label) {
	attributes := fmt.Sprintf(`x="%.1f" y="%.1f" font-size="%g" text-anchor="%s" fill="%s"`, l.at.x, l.at.y, l.size, l.anchor, textColor)
	if l.upwards {
		attributes += fmt.Sprintf(` transform="rotate(-90 %.1f %.1f)"`, l.at.x, l.at.y)
	}
	_ = lettering.Element(s, attributes, l.text) // A buffer takes whatever is written.
}
