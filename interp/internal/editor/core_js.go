package editor

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// core does what readline does in the native program, since that does not compile for a web page.
type core struct {
	state

	history []string
	drafts  map[int][]rune // entries as they have been edited since begin
	at      int            // the entry on show, or len(history) for the one being made

	searching bool
	query     []rune
	origin    int // the entry on show as the search began
}

const (
	keyAbort     = "\a"
	keyPrevious  = "\x10"
	keyNext      = "\x0e"
	keyBackspace = "\x7f"
	keySearch    = "\x12"
	keyIdle      = "\t"
)

func newCore(history []string) (*core, error) { return &core{history: slices.Clone(history)}, nil }

// begin starts an entry.
func (c *core) begin() {
	c.set(state{})
	c.drafts, c.at = map[int][]rune{}, len(c.history)
}

// end finishes the entry, and adds remember to the history unless it is empty.
func (c *core) end(remember string) {
	if remember != "" && (len(c.history) == 0 || c.history[len(c.history)-1] != remember) {
		c.history = append(c.history[max(0, len(c.history)-historyLength+1):], remember)
	}
}

func (c *core) set(to state) { c.state, c.searching = to, false }

func (c *core) press(key string) {
	switch {
	case key == keyIdle:
		c.searching = false
	case key == keyPrevious:
		c.show(max(c.at-1, 0))
	case key == keyNext:
		c.show(min(c.at+1, len(c.history)))
	case key == keyAbort:
		c.show(c.origin)
		c.searching = false
	case key == keySearch && !c.searching:
		c.searching, c.query, c.origin = true, nil, c.at
	case key == keySearch:
		c.find(c.pos)
	case key == keyBackspace:
		c.query = c.query[:max(0, len(c.query)-1)]
		c.find(c.pos + len(c.query))
	case c.searching:
		c.query = append(c.query, []rune(key)...)
		c.find(c.pos + len(c.query))
	default:
		c.insert(key)
	}
}

func (c *core) entry(i int) []rune {
	if draft, edited := c.drafts[i]; edited || i == len(c.history) {
		return draft
	}
	return []rune(c.history[i])
}

// show changes to another entry, with the cursor at its end.
func (c *core) show(i int) {
	c.drafts[c.at] = c.text
	c.at, c.text = i, c.entry(i)
	c.pos = len(c.text)
}

// find goes back to the nearest match of the query. In the entry on show, it must not reach past end.
func (c *core) find(end int) {
	fold := func(text []rune) string { return strings.Map(unicode.ToLower, string(text)) }
	for i := c.at; i >= 0 && len(c.query) > 0; i-- {
		text := c.entry(i)
		if i == c.at {
			text = c.text[:min(end, len(c.text))]
		}
		folded := fold(text)
		if start := strings.LastIndex(folded, fold(c.query)); start >= 0 {
			c.show(i)
			c.pos = utf8.RuneCountInString(folded[:start])
			return
		}
	}
}
