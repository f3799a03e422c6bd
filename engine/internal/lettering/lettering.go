// Package lettering sets the text of pictures and charts: as coverage masks for rasters, and as elements for SVG.
package lettering

import (
	"encoding/xml"
	"fmt"
	"image"
	"io"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Family is the font-family of SVG text. Its members are no wider than the font that text is measured in.
const Family = "Helvetica, Arial, sans-serif"

var typeface = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(err) // The font is compiled in.
	}
	return f
})

func face(size float64) font.Face {
	f, err := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		panic(err) // NewFace has no failing case.
	}
	return f
}

// Width returns the width in pixels of text whose em is size pixels.
func Width(text string, size float64) int {
	return font.MeasureString(face(size), oneLine(text)).Ceil()
}

// Shorten cuts text short with an ellipsis if it is wider than room.
func Shorten(text string, size float64, room int) string {
	if Width(text, size) <= room {
		return text
	}
	f, left := face(size), fixed.I(room-Width("…", size))
	for i, r := range text {
		advance, _ := f.GlyphAdvance(r)
		if left -= advance; left < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// Mask returns the coverage of text whose baseline starts at (0, 0).
func Mask(text string, size float64) *image.Alpha {
	text = oneLine(text)
	drawer := font.Drawer{Src: image.Opaque, Face: face(size)}
	box, _ := drawer.BoundString(text)
	mask := image.NewAlpha(image.Rect(box.Min.X.Floor(), box.Min.Y.Floor(), box.Max.X.Ceil(), box.Max.Y.Ceil()))
	drawer.Dst = mask
	drawer.DrawString(text)
	return mask
}

// Element writes an SVG text element with the given attributes.
func Element(w io.Writer, attributes, text string) error {
	var escaped strings.Builder
	if err := xml.EscapeText(&escaped, []byte(oneLine(text))); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "<text %s>%s</text>\n", attributes, escaped.String())
	return err
}

func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
