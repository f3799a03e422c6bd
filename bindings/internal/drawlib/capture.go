package drawlib

import (
	"github.com/gridsh/gridsh/bindings/internal/host/viewer"
	"github.com/gridsh/gridsh/bindings/internal/host/webpage"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/api"
)

// A capture is the page, if any, that stands in for a Lua state's terminal.
type capture struct{ page *webpage.Page }

// Capture has show, animate, view, plot and the prompt's results add figures to a page, in place of drawing on
// the terminal, until stop is called.
func Capture(r *api.Registry, page *webpage.Page) (stop func()) {
	state := api.Shared[capture](r)
	before := state.page
	state.page = page
	return func() { state.page = before }
}

// capturing returns the page that figures go to, if any, once it has all that was printed before.
func capturing(c *api.Call) *webpage.Page {
	page := api.Shared[capture](c.Registry).page
	if page != nil {
		_ = c.Registry.Terminal.Out.Flush() // The output keeps its error.
	}
	return page
}

func sheetOf(s viewer.Scene) picture.Sheet {
	return picture.Sheet{Pictures: s.Pictures(), Labels: s.Labels, Title: s.Title, Columns: s.Columns, Region: s.Region}
}

// addFigure adds a scene to a page: as it stands if pace is nil.
func addFigure(c *api.Call, page *webpage.Page, s viewer.Scene, pace *picture.Pace) error {
	figure := webpage.Figure{Sheet: sheetOf(s), Pace: pace, Uncaptioned: s.Uncaptioned}
	return page.Figure(c.Context(), figure, c.Progress("recording", 1).Set)
}

func show(c *api.Call, s viewer.Scene) error {
	if page := capturing(c); page != nil {
		return addFigure(c, page, s, nil)
	}
	return viewer.Show(c.Registry.Terminal, s)
}

func animate(c *api.Call, s viewer.Scene) error {
	page := capturing(c)
	if page == nil && !c.Registry.HasInput() {
		return errInWorker
	}
	if page == nil {
		return viewer.Animate(c.Context(), c.Registry.Terminal, s, paceOf(c))
	}
	// The page gets the frames that a terminal would, and the worlds advance as far.
	pictures := s.Pictures()
	pace := paceOf(c).For(pictures, viewer.WorldFrames)
	pace.Frames++
	if err := addFigure(c, page, s, &pace); err != nil {
		return err
	}
	for _, p := range pictures {
		playback := picture.Play(p, 0)
		for range pace.Frames - 1 {
			if err := playback.Forward(c.Context(), pace.Step); err != nil {
				return err
			}
		}
	}
	return nil
}

func view(c *api.Call, s viewer.Scene) error {
	if page := capturing(c); page != nil {
		return addFigure(c, page, s, &picture.Pace{})
	}
	if !c.Registry.HasInput() {
		return errInWorker
	}
	return viewer.View(c.Context(), c.Registry.Terminal, s)
}
