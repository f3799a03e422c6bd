package viewer

import (
	"fmt"
	"image"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/term"
)

// A Slate draws one scene after another in the same place, for a caller that
// reads keys in between. Its zero value is ready.
type Slate struct {
	shown   *picture.Page
	room    image.Point
	rows    int
	written int64 // what the terminal had been sent once the page was drawn
}

// Draw shows the scene, which may be empty, with lines of text below it. If the window's
// size has changed, or anything else has been printed, it starts afresh further down.
func (s *Slate) Draw(t *term.Terminal, scene Scene, lines ...string) error {
	g := newGallery(scene, t.Out.ColorDepth() == term.NoColor)
	room := g.room(t)
	if len(scene.Objects) > 0 {
		g.pack(image.Pt(room.X, max(1, room.Y-len(lines))))
	}
	size := image.Pt(room.X, min(g.size.Y+len(lines), room.Y))
	page := picture.NewPage(size.X, size.Y)
	g.draw(page)
	for i, line := range lines {
		page.Write(0, g.size.Y+i, size.X-1, line, plainPen())
	}
	if room != s.room || t.Written() != s.written {
		s.Forget()
	}
	if size.Y != s.rows {
		s.Erase(t)
	}
	t.FreshLine()
	_, err := t.Out.Write(appendInPlace(nil, s.shown, page, t.Out.ColorDepth()))
	s.shown, s.room, s.rows, s.written = page, room, size.Y, t.Written()
	return err
}

// Erase takes the scene off the screen, unless something has been printed below it.
func (s *Slate) Erase(t *term.Terminal) {
	if s.shown != nil && t.Written() == s.written {
		fmt.Fprintf(t.Out, "\r\x1b[%dA\x1b[J", s.rows)
	}
	s.Forget()
}

// Forget has the next scene drawn afresh, as it must be after a suspension.
func (s *Slate) Forget() { s.shown = nil }
