// Package viewer puts pictures on a terminal: once, as an animation in place, or full screen under the user's
// control.
package viewer

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/picture"
)

// A Scene is the objects to draw, side by side.
type Scene struct {
	Objects []picture.Subject
	// Labels stand above the objects. There may be fewer, or none.
	Labels []string
	Title  string
	// Size, in each direction where it is not 0, is the room to use in place of the window's.
	Size image.Point
	// Uncaptioned leaves out the lines that describe the objects.
	Uncaptioned bool
	// Columns is the number of objects in a row. Zero chooses.
	Columns int
	// Region, unless empty, is the cells to draw of each object.
	Region picture.Rect
}

// Pictures returns a new picture of each object.
func (s Scene) Pictures() []picture.Picture {
	pictures := make([]picture.Picture, len(s.Objects))
	for i, object := range s.Objects {
		pictures[i] = object.Picture()
	}
	return pictures
}

func (s Scene) label(i int) string {
	if i < len(s.Labels) {
		return s.Labels[i]
	}
	return ""
}

// gap is the columns between pictures.
const gap = 2

// A gallery is a scene laid out in characters.
type gallery struct {
	Scene
	plain  bool
	panels []panel
	size   image.Point

	keyed     [][]picture.Style // all that a legend could list
	legend    []legendEntry     // what there is room for
	legendTop int
}

type panel struct {
	picture picture.Picture
	look    picture.Look
	extent  picture.Extent
	limit   picture.Zoom
	camera  picture.Camera
	framed  bool
	slot    image.Rectangle // the panel's share of the page, below its label
	box     image.Rectangle // where the camera draws
}

func newGallery(s Scene, plain bool) *gallery {
	g := &gallery{Scene: s, plain: plain}
	var looks []picture.Look
	for _, p := range s.Pictures() {
		look := p.Look()
		// Cells grow until labels fit with a space between them.
		limit := min(picture.Natural+picture.Zoom(look.LabelWidth/2), picture.Closest)
		g.panels = append(g.panels, panel{picture: p, look: look, extent: picture.RegionOf(p, s.Region), limit: limit})
		looks = append(looks, look)
	}
	g.keyed = picture.Legend(looks...)
	return g
}

func (g *gallery) pictures() []picture.Picture {
	pictures := make([]picture.Picture, len(g.panels))
	for i, p := range g.panels {
		pictures[i] = p.picture
	}
	return pictures
}

func rowsIf(present bool) int {
	if present {
		return 1
	}
	return 0
}

// A grid is one way to share out the room.
type grid struct {
	columns int
	slot    image.Point
	zoom    picture.Zoom // of the panel that is most reduced
}

// bestGrid returns the grid that shows the pictures largest, and among equals the one with fewest rows.
func (g *gallery) bestGrid(room image.Point) grid {
	const narrowest = 6
	n, best := len(g.panels), grid{zoom: math.MinInt}
	most, fewest := max(1, min(n, (room.X+gap)/(narrowest+gap))), 1
	if g.Columns > 0 {
		most = min(most, g.Columns)
		fewest = most
	}
	for columns := most; columns >= fewest; columns-- {
		rows := (n + columns - 1) / columns
		slot := image.Pt((room.X+gap)/columns-gap, max(1, (room.Y-rowsIf(g.Title != ""))/rows-rowsIf(len(g.Labels) > 0)))
		next := grid{columns, slot, picture.Closest}
		for _, p := range g.panels {
			camera, _ := picture.Fit(p.picture, p.extent, slot, p.limit, g.plain)
			next.zoom = min(next.zoom, camera.Zoom())
		}
		if next.zoom > best.zoom {
			best = next
		}
	}
	return best
}

// fit aims the camera, and frames the picture if that costs it no size. It returns the size of the box.
func (p *panel) fit(slot image.Point, limit picture.Zoom, plain bool) image.Point {
	camera, size := picture.Fit(p.picture, p.extent, slot, min(limit, p.limit), plain)
	p.camera, p.framed = camera, size.X > 0 && size.X+2 <= slot.X && size.Y+2 <= slot.Y
	return size
}

// pack lays the pictures out as tightly as they go within the room.
func (g *gallery) pack(room image.Point) {
	legendRows := g.placeLegend(room)
	grid := g.bestGrid(room.Sub(image.Pt(0, legendRows)))
	g.size = image.Pt(room.X, rowsIf(g.Title != ""))
	x, top := 0, 0
	for i := range g.panels {
		if i%grid.columns == 0 {
			x, top = 0, g.size.Y+rowsIf(len(g.Labels) > 0)
		}
		p := &g.panels[i]
		// Pictures share a zoom, so that sizes can be compared, but one that is reduced does not reduce the rest.
		size, border := p.fit(grid.slot, max(grid.zoom, 0), g.plain), rowsIf(p.framed)
		width := max(size.X+2*border, min(picture.TextWidth(g.label(i)), grid.slot.X))
		p.slot = image.Rect(x, top, x+width, top+size.Y+2*border)
		p.box = image.Rectangle{Max: size}.Add(image.Pt(x+(width-size.X)/2, top+border))
		x, g.size.Y = x+width+gap, max(g.size.Y, p.slot.Max.Y)
	}
	g.legendTop = g.size.Y
	g.size.Y += legendRows
}

// spread shares the whole room among the pictures, and aims their cameras.
func (g *gallery) spread(room image.Point) {
	g.size, g.legendTop = room, room.Y-g.placeLegend(room)
	grid := g.bestGrid(image.Pt(room.X, g.legendTop))
	pitch := grid.slot.Add(image.Pt(gap, rowsIf(len(g.Labels) > 0)))
	for i := range g.panels {
		p := &g.panels[i]
		corner := image.Pt(i%grid.columns*pitch.X, rowsIf(g.Title != "")+(i/grid.columns+1)*pitch.Y-grid.slot.Y)
		p.slot = image.Rectangle{Min: corner, Max: corner.Add(grid.slot)}
		p.fit(grid.slot, max(grid.zoom, 0), g.plain)
		p.box, p.framed = p.slot, true
	}
}

func plainPen() picture.Char { return picture.Blank() }

func boldPen() picture.Char {
	return picture.Char{Fore: picture.Clear, Back: picture.Clear, Bold: true}
}

// draw puts the title, the labels, the pictures and the legend at the top of a page.
func (g *gallery) draw(page *picture.Page) {
	page.Write(0, 0, g.size.X, g.Title, boldPen())
	for i, p := range g.panels {
		covered := p.camera.Draw(page, p.box, p.picture)
		top := p.slot.Min.Y
		if p.framed && !covered.Empty() {
			page.Frame(covered, p.slot, g.plain)
			top = max(top, covered.Min.Y-1)
		}
		indent := max(0, (p.slot.Dx()-picture.TextWidth(g.label(i)))/2)
		page.Write(p.slot.Min.X+indent, top-1, p.slot.Dx(), g.label(i), boldPen())
	}
	g.drawLegend(page)
}

// captionRows is the number of captions that a window of so many rows has room for: all, or none.
func (g *gallery) captionRows(rows int) int {
	if g.Uncaptioned || len(g.panels) > max(1, rows/4) {
		return 0
	}
	return len(g.panels)
}

// caption describes the ith picture, and says how far it is reduced.
func (g *gallery) caption(i int) string {
	caption := g.panels[i].picture.Caption()
	if scale := g.panels[i].camera.Scale(); scale != "" {
		caption += " (at " + scale + ")"
	}
	label := g.label(i)
	saysLabel := func(word string) bool { return strings.EqualFold(strings.Trim(word, ",:;"), label) }
	if label != "" && len(g.panels) > 1 && !slices.ContainsFunc(strings.Fields(caption), saysLabel) {
		return label + ": " + caption
	}
	return caption
}

// writeCaption puts the ith caption on a row. If it is too long, words go from just after its first ones,
// because what changes from step to step comes last.
func (g *gallery) writeCaption(page *picture.Page, y, i int) {
	const kept = 2
	columns, _ := page.Size()
	text := g.caption(i)
	for words := strings.Fields(text); picture.TextWidth(text) > columns && len(words) > 2*kept; {
		words = slices.Delete(words, kept, kept+1)
		text = strings.Join(words[:kept], " ") + " … " + strings.Join(words[kept:], " ")
	}
	page.Write(0, y, columns, text, plainPen())
}
