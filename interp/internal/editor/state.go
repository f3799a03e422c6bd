package editor

import "slices"

// state is an entry, and the cursor in it.
type state struct {
	text []rune
	pos  int
}

// replace puts text in place of a range, and the cursor after it.
func (c *core) replace(from, to int, text string) {
	insert := []rune(text)
	c.set(state{slices.Concat(c.text[:from], insert, c.text[to:]), from + len(insert)})
}

func (c *core) insert(text string) { c.replace(c.pos, c.pos, text) }

// lineSoFar is the cursor's line up to the cursor, and start is where it begins.
func (c *core) lineSoFar() (line string, start int) {
	for start = c.pos; start > 0 && c.text[start-1] != '\n'; {
		start--
	}
	return string(c.text[start:c.pos]), start
}
