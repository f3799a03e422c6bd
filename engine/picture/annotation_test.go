package picture_test

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/picture"
)

// spectrum is a 16 by 16 automaton that has one cell in each of 256 states.
type spectrum struct{}

func stateColor(state int) color.RGBA {
	return color.RGBA{R: uint8(state), G: uint8(state * 7), B: uint8(255 - state), A: 0xff}
}

func (spectrum) Look() picture.Look {
	colors := make([]color.RGBA, 256)
	for state := range colors {
		colors[state] = stateColor(state)
	}
	return picture.MultiState(colors, nil)
}

func (spectrum) Bounds(shrink int) (picture.Rect, bool) { return picture.Finite(16, 16, shrink) }

func (spectrum) Sample(w picture.Window, inks []picture.Ink) {
	clear(inks)
	w.Blocks(16, 16, func(i, left, top, _, _ int) { inks[i] = picture.StateInk(uint8(16*top+left), 1, 1) })
}

func (spectrum) Caption() string { return "spectrum" }

func TestAll256StatesKeepTheirColours(t *testing.T) {
	sheet := picture.Sheet{Pictures: []picture.Picture{spectrum{}}, Scale: 10, Title: "States"}
	titled := must(png.Decode(bytes.NewReader(pngOf(t, sheet))))
	sheet.Title = ""
	still := must(png.Decode(bytes.NewReader(pngOf(t, sheet))))
	animated := gifOf(t, sheet, picture.Pace{Frames: 1}).Image[0]
	var svg bytes.Buffer
	check(sheet.WriteSVG(t.Context(), &svg))
	page, _ := drawn(spectrum{}, image.Pt(80, 24), picture.Natural, false)
	inexact := 0
	for state := range 256 {
		x, y, want := state%16, state/16, stateColor(state)
		packed := picture.Color(want.R)<<16 | picture.Color(want.G)<<8 | picture.Color(want.B)
		for form, got := range map[string]color.Color{
			"PNG": still.At(10*x, 10*y), "titled PNG": titled.At(16+10*x, 50+10*y), "terminal": page.Row(y)[2*x].Back,
		} {
			if color.RGBAModel.Convert(got) != want {
				t.Fatalf("state %d is %v in the %s, want %v", state, got, form, want)
			}
		}
		if !strings.Contains(svg.String(), packed.String()) {
			t.Fatalf("the SVG lacks state %d", state)
		}
		if color.RGBAModel.Convert(animated.At(10*x, 10*y)) != want {
			inexact++
		}
	}
	// The lines between cells make 257 colours, of which a GIF keeps 255.
	if inexact > 2 {
		t.Errorf("%d states have other colours in a GIF", inexact)
	}
}

func TestAReducedAutomatonKeepsItsStatesApart(t *testing.T) {
	page, camera := drawn(spectrum{}, image.Pt(8, 4), picture.Natural, false)
	if c := page.Row(0)[1]; camera.Scale() != "1:2" || c.Rune != '▀' || c.Fore != 0x020efd || c.Back != 0x22eedd {
		t.Errorf("at %s, states 2 and 34 are drawn as %+v", camera.Scale(), c)
	}
	look := spectrum{}.Look()
	if got, want := look.Styles[picture.StateInk(200, 1, 1000)].Color, picture.Color(0x0000ff).Mix(0xc87837, 1, 4); got != want {
		t.Errorf("a lone cell in a block is %v, want %v", got, want)
	}
}

// itinerary is 6 by 3 cells, with a number on those of its first row, and a line below them.
type itinerary struct{ first int }

const lineColor picture.Color = 0xe06000

func (it itinerary) Look() picture.Look {
	styles := picture.Shades(picture.Style{Color: 0xffffff, Glyph: '.'}, picture.Style{Color: 0, Glyph: '#', Name: "wall"})
	styles = append(styles, picture.Style{Color: 0xccddff, Name: "<seen>"}, picture.Style{Color: 0x88aaff, Name: "<seen>"})
	return picture.Look{Styles: styles, LabelWidth: len(strconv.Itoa(it.first + 5))}
}

func (itinerary) Bounds(shrink int) (picture.Rect, bool) { return picture.Finite(6, 3, shrink) }

func (itinerary) Sample(w picture.Window, inks []picture.Ink) {
	w.Cover(inks, 6, 3, func(_, _, _, _ int) int64 { return 0 })
}

func (itinerary) Caption() string { return "itinerary" }

func (it itinerary) Label(x, y int64) string {
	if y > 0 {
		return ""
	}
	return strconv.Itoa(it.first + int(x))
}

func (itinerary) Lines() []picture.Line {
	return []picture.Line{{Color: lineColor, Cells: []image.Point{{0, 1}, {1, 1}, {1, 2}, {2, 2}, {3, 1}, {5, 1}, {5, 2}}}}
}

func TestLabelsAndLinesInCharacters(t *testing.T) {
	for _, c := range []struct {
		first int
		zoom  picture.Zoom
		want  string
	}{
		{8, 1, "8 9 10111213\n•━┓   ╱   ╻\n  ┗━•     ╹\n"},
		{98, 1, "9899\n•━┓   ╱   ╻\n  ┗━•     ╹\n"},
		{98, 2, " 98  99 100 101 102 103\n\n •━━━┓       ╱       ╻\n     ┃     ╱         ┃\n     ┗━━━•           ╹\n\n"},
		{8, 0, "\n▀▀▀▀▀▀\n"},
	} {
		page, _ := drawn(itinerary{c.first}, image.Pt(80, 24), c.zoom, false)
		if got := page.String(); got != c.want {
			t.Errorf("from %d at zoom %d:\n%swant\n%s", c.first, c.zoom, got, c.want)
		}
	}
}

func TestLabelsLinesAndLegendInFiles(t *testing.T) {
	const scale = 40
	sheet := picture.Sheet{Pictures: []picture.Picture{itinerary{98}}, Scale: scale}
	file := pngOf(t, sheet)
	still := must(png.Decode(bytes.NewReader(file)))
	if rows := still.Bounds().Dy() - picture.LegendHeight(file); rows != 3*scale || rows == still.Bounds().Dy() || picture.CellSize(file) != scale {
		t.Errorf("%d of %d rows are cells of %d pixels", rows, still.Bounds().Dy(), picture.CellSize(file))
	}
	for form, img := range map[string]image.Image{"PNG": still, "GIF": gifOf(t, sheet, picture.Pace{}).Image[0]} {
		count := func(box image.Rectangle, c picture.Color) (n int) {
			for i := range box.Dx() * box.Dy() {
				if color.RGBAModel.Convert(img.At(box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx())) == color.RGBAModel.Convert(c) {
					n++
				}
			}
			return n
		}
		cell := func(x, y int) image.Rectangle { return image.Rect(x*scale, y*scale, (x+1)*scale, (y+1)*scale) }
		if corner, gap := count(cell(1, 1), lineColor), count(cell(4, 1), lineColor); corner < 300 || gap > 0 {
			t.Errorf("%s: the line has %d pixels at a corner, and %d where it breaks", form, corner, gap)
		}
		if count(image.Rect(0, 0, 1, 1).Add(cell(3, 2).Min), 0xffffff) != 1 {
			t.Errorf("%s: the line covers the pixel by which a cell is read", form)
		}
		if count(cell(5, 0), 0x14182a) == 0 || count(image.Rect(0, 3*scale, 6*scale, 4*scale), 0x88aaff) == 0 {
			t.Errorf("%s lacks a label or a swatch", form)
		}
	}
	var out bytes.Buffer
	check(sheet.WriteSVG(t.Context(), &out))
	var svg struct {
		Texts []string `xml:"text"`
		Lines []struct {
			Points string `xml:"points,attr"`
		} `xml:"svg>polyline"`
	}
	check(xml.Unmarshal(out.Bytes(), &svg))
	if want := strings.Fields("wall <seen> 98 99 100 101 102 103"); !slices.Equal(svg.Texts, want) {
		t.Errorf("the texts are %q, want %q", svg.Texts, want)
	}
	if len(svg.Lines) != 2 || svg.Lines[0].Points != "0,1 1,1 1,2 2,2 3,1 " {
		t.Errorf("the lines are %v", svg.Lines)
	}
}

func TestARegionIsDrawnAlone(t *testing.T) {
	region := picture.Rect{X: 1, Y: 1, Width: 9, Height: 1}
	for want, subject := range map[string]picture.Subject{".O.......": glider(), ".....#": smallMaze()} {
		p := subject.Picture()
		camera, size := picture.Fit(p, picture.RegionOf(p, region), image.Pt(80, 24), 0, true)
		page := picture.NewPage(size.X+4, size.Y+2)
		camera.Draw(page, image.Rect(0, 0, size.X+4, size.Y+2), p)
		sheet := picture.Sheet{Pictures: []picture.Picture{p}, Region: region, Scale: 1}
		file := gifOf(t, sheet, picture.Pace{Frames: 20}).Config
		if got := strings.TrimSpace(page.String()); got != want || file.Width != len(want) || file.Height != 1 {
			t.Errorf("got %q, and a file of %dx%d, want %q", got, file.Width, file.Height, want)
		}
	}
}
