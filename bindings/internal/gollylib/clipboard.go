package gollylib

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// The clipboard is a string of the session's own. A copied selection is RLE that keeps its empty margins.

func clipboardFunctions() []function {
	return []function{
		{"copy", func(c call) int {
			c.clipboard = c.selectionAsRLE()
			return 0
		}},
		{"cut", func(c call) int {
			c.clipboard = c.selectionAsRLE()
			c.check(c.clear(c.ctx(), c.selection))
			return c.changed()
		}},
		{"paste", paste},
		{"getclip", func(c call) int {
			clip, r := c.readClipboard()
			list := c.cellsOf(clip, r)
			c.transform(list.cells, translation(-r.left, -r.top))
			return c.give(api.Int(r.width()), api.Int(r.height()), c.cellArray(list))
		}},
		{"getclipstr", func(c call) int { return c.give(api.Str(c.clipboard)) }},
		{"setclipstr", func(c call) int {
			c.clipboard = c.text(1)
			return 0
		}},
	}
}

func (c call) selectionAsRLE() string {
	const lineLength = 70
	r, text, column := c.selected(), lua51.NewBuilder(c.L), 0
	fmt.Fprintf(text, "x = %d, y = %d, rule = %s\n", r.width(), r.height(), ruleText(c.world))
	put := func(count int64, tag string) {
		if count > 1 {
			tag = strconv.FormatInt(count, 10) + tag
		}
		if count > 0 && column+len(tag) > lineLength {
			fmt.Fprintln(text)
			column = 0
		}
		if count > 0 {
			fmt.Fprint(text, tag)
			column += len(tag)
		}
	}
	cells, at := c.cellsOf(c.canvas, r).cells, point{r.left, r.top}
	for len(cells) > 0 {
		first, length := cells[0], int64(1)
		for length < int64(len(cells)) && cells[length] == (cell{first.x + length, first.y, first.state}) {
			length++
		}
		if first.y > at.y {
			put(first.y-at.y, "$")
			at.x = r.left
		}
		put(first.x-at.x, c.tag(0))
		put(length, c.tag(first.state))
		cells, at = cells[length:], point{first.x + length, first.y}
	}
	put(1, "!")
	return text.String() + "\n"
}

// tag spells a state in RLE.
func (v *canvas) tag(state int64) string {
	switch {
	case v.states() == 2:
		return "bo"[state : state+1]
	case state == 0:
		return "."
	case state <= 24:
		return string(rune('A' + state - 1))
	}
	return string([]rune{rune('p' + (state-25)/24), rune('A' + (state-1)%24)})
}

// readClipboard returns the clipboard's pattern, and its rectangle with any margins.
func (c call) readClipboard() (*canvas, rect) {
	text := c.clipboard
	if strings.TrimSpace(text) == "" {
		c.fail("the clipboard is empty; gridsh golly loads it with --clipboard FILE")
	}
	// RLE loses its position and its bounds, so that its corner is (0, 0).
	var stated rect
	header := regexp.MustCompile(`(?m)^[ \t]*(x *= *(\d{1,15}) *, *y *= *(\d{1,15})[^:\r\n]*).*`).FindStringSubmatchIndex(text)
	if header != nil {
		stated.right, _ = strconv.ParseInt(text[header[4]:header[5]], 10, 64)
		stated.bottom, _ = strconv.ParseInt(text[header[6]:header[7]], 10, 64)
		text = text[header[2]:header[3]] + text[header[1]:]
	}
	reader := patternfile.Reader{Store: c.store, ForGrid: true, History: true, Library: c.ruleLibrary()}
	file, err := reader.Load(c.ctx(), strings.NewReader(text), nil)
	if err != nil || c.states() > 2 && !strings.Contains(text, "rule") { // its own rule is unknown
		reader.Rule = c.world.Rule()
		file, err = reader.Load(c.ctx(), strings.NewReader(text), nil)
	}
	if err != nil {
		c.check(api.FileError("the clipboard", err))
	}
	clip := newCanvas(file.World, c.store)
	bounds := c.boundsOf(clip)
	if bounds.empty() {
		return clip, stated
	}
	return clip, stated.union(bounds)
}

// paste differs from putcells in that "copy" and "and" act on the whole rectangle.
func paste(c call) int {
	x, y, mode := c.integer(1), c.integer(2), c.choice(c.text(3), "mode", "or", "xor", "copy", "and")
	c.check(c.checkCell(x, y))
	clip, r := c.readClipboard()
	dx, dy, highest := x-r.left, y-r.top, c.states()-1
	target := r.moved(dx, dy).intersect(c.edges)
	if mode == "and" {
		c.check(c.rewrite(c.ctx(), target, func(x, y int64, old uint8) uint8 {
			return uint8(c.blend(mode, int64(old), min(int64(clip.get(x-dx, y-dy)), highest), true))
		}))
		return c.changed()
	}
	list := c.cellsOf(clip, target.moved(-dx, -dy))
	if mode == "copy" {
		c.check(c.clear(c.ctx(), target))
	}
	for _, next := range list.cells {
		state := min(next.state, highest)
		if mode == "xor" {
			state = c.blend(mode, int64(c.get(next.x+dx, next.y+dy)), state, true)
		}
		c.setCell(c.canvas, next.x+dx, next.y+dy, state)
	}
	return c.changed()
}
