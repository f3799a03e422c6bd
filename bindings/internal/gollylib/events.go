package gollylib

import (
	"math/big"
	"strings"
	"time"

	"github.com/gridsh/gridsh/interp/api"
)

// input is where a script's events come from.
type input struct {
	events    []string
	pointer   string // "x y" of the last click
	idlePolls int    // calls of getevent that have found nothing since a world last changed

	watching  bool // every function looks for Escape
	unchecked bool // the script has asked that it does not
	escaped   bool // every function raises abortText, until the script calls continue
	nextPoll  time.Time
}

// mostIdlePolls is how often a script may ask for an event that cannot come.
const mostIdlePolls = 10_000

const escapeEvent = "key escape"

func eventFunctions() []function {
	return []function{
		{"getevent", getEvent},
		{"doevent", doEvent},
		{"getxy", func(c call) int { return c.give(api.Str(c.pointer)) }},
	}
}

func (s *session) hasKeys() bool { return s.registry.HasInput() && s.registry.Terminal.Interactive() }

func getEvent(c call) int {
	if !c.optionalBoolean(1, true) {
		return c.give(api.Str(""))
	}
	if c.hasKeys() {
		c.refresh()
		c.pollKeys()
		c.checkEscape()
	}
	if len(c.events) == 0 {
		c.idlePolls++
		if c.idlePolls >= mostIdlePolls && !c.hasKeys() {
			c.fail("the script is waiting for a key or a click, and has no terminal; give each one as --event, " +
				`such as "key space none" or "click 10 20 left none"`)
		}
		return c.give(api.Str(""))
	}
	event := c.events[0]
	c.events, c.idlePolls = c.events[1:], 0
	if strings.HasPrefix(event, escapeEvent) {
		c.abort()
	}
	if words := strings.Fields(event); len(words) >= 3 && words[0] == "click" {
		c.pointer = words[1] + " " + words[2]
	}
	return c.give(api.Str(event))
}

// doEvent acts on the keys and the wheel that move Golly's view. Other events do nothing.
func doEvent(c call) int {
	words := strings.Fields(c.text(1))
	if len(words) < 2 {
		return 0
	}
	action := words[0]
	if action == "key" {
		action = words[1]
	}
	pan := func(n *big.Int, pixels, direction int) *big.Int {
		cells := c.viewport.cellsIn(max(pixels/10, 1<<maxMag))
		return cells.Mul(cells, big.NewInt(int64(direction))).Add(cells, n)
	}
	switch action {
	case "left":
		c.viewport.x = pan(c.viewport.x, c.window.X, -1)
	case "right":
		c.viewport.x = pan(c.viewport.x, c.window.X, 1)
	case "up":
		c.viewport.y = pan(c.viewport.y, c.window.Y, -1)
	case "down":
		c.viewport.y = pan(c.viewport.y, c.window.Y, 1)
	case "]", "zoomin":
		c.setMag(c.viewport.mag + 1)
	case "[", "zoomout":
		c.setMag(c.viewport.mag - 1)
	case "f":
		c.fit()
	default:
		return 0
	}
	return c.update()
}
