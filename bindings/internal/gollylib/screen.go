package gollylib

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/gridsh/gridsh/bindings/internal/host/viewer"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/term"
)

// A screen draws the current layer and the status line on a terminal, over and over in one place.
// In a pipe it draws nothing.
type screen struct {
	slate      viewer.Slate
	status     string
	automatic  bool // every change asks for a drawing
	hasPicture bool // the script has asked for one
	outdated   bool
	nextFrame  time.Time
}

const frameTime = time.Second / 30

func screenFunctions() []function {
	message := func(c call) int {
		c.optionalBoolean(2, true)
		c.say(c.text(1))
		return 0
	}
	return []function{
		{"update", func(c call) int { return c.update() }},
		{"autoupdate", func(c call) int {
			c.automatic = c.boolean(1)
			return 0
		}},
		{"show", func(c call) int {
			text := c.text(1)
			switch {
			case c.running:
				c.status, c.outdated = text, true
				c.refresh()
			case strings.TrimSpace(text) != "": // there will be no end at which to print it
				c.say(text)
			}
			return 0
		}},
		{"error", func(c call) int {
			c.replaceStatus(c.text(1))
			return 0
		}},
		{"warn", message},
		{"note", message},
		{"help", func(c call) int {
			c.say("See " + fullPath(c.text(1)))
			return 0
		}},
	}
}

// changed ends a function that has changed a world, and has no results.
func (c call) changed() int {
	c.idlePolls, c.unanswered = 0, 0
	return c.redrawn()
}

// redrawn ends a function that has changed what the window shows, and has no results.
func (c call) redrawn() int {
	if c.automatic {
		c.update()
	}
	return 0
}

func (c call) update() int {
	if c.ownOptions["autofit"] != 0 {
		c.fit()
	}
	c.hasPicture, c.outdated = true, true
	c.refresh()
	return 0
}

func (s *session) draws() bool { return s.registry.HasInput() && s.registry.Terminal.Out.IsTerminal() }

// refresh draws what is outdated, unless the last frame is too recent. Drawing takes at most a fifth of the time.
func (c call) refresh() {
	if !c.outdated || !c.draws() {
		return
	}
	began := time.Now()
	if began.Before(c.nextFrame) || !inForeground() {
		return
	}
	c.draw(c.windowRegion(), oneLine(c.status))
	c.nextFrame = began.Add(max(frameTime, 5*time.Since(began)))
}

func oneLine(text string) string { return strings.Join(strings.Fields(term.Clean(text)), " ") }

// windowRegion returns the cells in the window, in the world's own coordinates. Past their reach it is empty.
func (s *session) windowRegion() picture.Rect {
	seen, ok := rectOf(s.visible())
	if !ok {
		return picture.Rect{}
	}
	return picture.Rect{X: seen.left - s.origin.x, Y: seen.top - s.origin.y, Width: seen.width(), Height: seen.height()}
}

// draw shows a region of the current layer, or all of it if that is empty, above some lines.
func (c call) draw(region picture.Rect, status ...string) {
	var scene viewer.Scene
	if c.hasPicture {
		w := c.flushed()
		scene.Objects, scene.Region = []picture.Subject{w}, region
		caption := fmt.Sprintf("%s: %s, generation %d, population %d", cmp.Or(c.title, c.name), ruleText(w), w.Generation(), w.Population())
		status = append([]string{oneLine(caption)}, status...)
	}
	c.outdated = false
	t := c.registry.Terminal
	c.check(c.slate.Draw(t, scene, status...))
	c.check(t.Out.Flush())
}

// say prints a message at once. On a terminal, the next frame goes below it.
func (c call) say(text string) {
	t := c.registry.Terminal
	if c.draws() {
		c.slate.Erase(t)
		c.outdated = c.hasPicture
	}
	_, err := fmt.Fprintln(t.Out, term.Clean(strings.TrimRight(text, "\n")))
	c.check(cmp.Or(err, t.Out.Flush()))
}

// replaceStatus prints a message that Golly would put in its status bar.
func (c call) replaceStatus(text string) {
	c.status = ""
	if strings.TrimSpace(text) != "" {
		c.say(text)
	}
}

// finishScreen leaves a picture of the whole layer on a terminal, and prints the last status line.
func (c call) finishScreen() {
	t := c.registry.Terminal
	if c.draws() {
		c.slate.Erase(t)
		c.hasPicture = c.hasPicture || !c.isEmpty()
		if c.hasPicture {
			c.draw(picture.Rect{})
		}
		c.slate.Forget()
	}
	c.replaceStatus(c.status)
	c.screen = screen{}
}
