package viewer

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/term"
)

// A pipe has no window. It takes a text form up to pipeSide characters each way, and else a small overview.
const (
	pipeSide     = 256
	overviewSide = 64
)

// room returns the characters that a scene may take.
func (s Scene) room(t *term.Terminal) image.Point {
	columns, rows := pipeSide, pipeSide
	if t.Out.IsTerminal() {
		columns, rows = t.Room()
	}
	return image.Pt(cmp.Or(s.Size.X, columns), cmp.Or(s.Size.Y, rows))
}

// Show draws the scene where the cursor is, fitted to the window. Without colour it writes text forms.
func Show(t *term.Terminal, s Scene) error {
	return newGallery(s, t.Out.ColorDepth() == term.NoColor).show(t, true)
}

// show writes the gallery. The objects' text forms stand in for plain pictures only if those are current, that
// is, not of an earlier step.
func (g *gallery) show(t *term.Terminal, current bool) error {
	if t.Out.IsTerminal() {
		t.FreshLine()
	}
	room, captions := g.room(t), len(g.panels)*rowsIf(!g.Uncaptioned)
	if t.Out.IsTerminal() {
		captions = g.captionRows(room.Y)
		for i := range captions {
			room.Y -= len(term.Wrap(g.caption(i), room.X))
		}
	}
	var page *picture.Page
	if g.plain {
		overview := room
		if !t.Out.IsTerminal() {
			overview = image.Pt(cmp.Or(g.Size.X, overviewSide), cmp.Or(g.Size.Y, overviewSide))
		}
		page = g.textForms(room, overview, current)
	} else {
		g.pack(room)
		page = picture.NewPage(g.size.X, g.size.Y)
		g.draw(page)
	}
	if err := Print(t.Out, page); err != nil {
		return err
	}
	for i := range captions {
		caption := term.Clean(g.caption(i))
		if t.Out.IsTerminal() {
			columns, _ := t.Size()
			caption = strings.Join(term.Wrap(caption, columns), "\n")
		}
		if _, err := io.WriteString(t.Out, caption+"\n"); err != nil {
			return err
		}
	}
	return nil
}

// textForms lays out each object's own text where that fits the room, and else its picture in glyphs.
func (g *gallery) textForms(room, overview image.Point, current bool) *picture.Page {
	type block struct {
		at    image.Point
		lines []string
	}
	blocks := []block{{lines: []string{g.Title}}}
	at, bottom := image.Pt(0, rowsIf(g.Title != "")), rowsIf(g.Title != "")
	for i := range g.panels {
		var lines []string
		if len(g.Labels) > 0 {
			lines = append(lines, g.label(i))
		}
		lines = slices.AppendSeq(lines, strings.Lines(g.textForm(i, room, overview, current)))
		width := 0
		for j, line := range lines {
			lines[j] = strings.TrimSuffix(line, "\n")
			width = max(width, picture.TextWidth(lines[j]))
		}
		if at.X > 0 && (at.X+width > room.X || g.Columns > 0 && i%g.Columns == 0) {
			at = image.Pt(0, bottom+1)
		}
		blocks = append(blocks, block{at, lines})
		at.X, bottom = at.X+width+gap, max(bottom, at.Y+len(lines))
	}
	page := picture.NewPage(room.X, bottom)
	for _, b := range blocks {
		for y, line := range b.lines {
			page.Write(b.at.X, b.at.Y+y, room.X, line, plainPen())
		}
	}
	return page
}

func (g *gallery) textForm(i int, room, overview image.Point, current bool) string {
	p := &g.panels[i]
	size := p.fit(room, 0, true)
	if p.camera.Zoom() < 0 {
		size = p.fit(overview, 0, true)
	} else if object, ok := g.Objects[i].(fmt.Stringer); ok && current && g.Region.Empty() {
		text := object.String()
		if first, _, _ := strings.Cut(text, "\n"); len(first) <= room.X {
			return text
		}
	}
	page := picture.NewPage(size.X, size.Y)
	p.camera.Draw(page, image.Rectangle{Max: size}, p.picture)
	return page.String()
}
