package editor

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp/term"
)

// buffer is the entry as the editing keys see it. Its characters are graphemes, so that no key
// parts a letter from its accent. Words and white space are what GNU readline takes them for.
type buffer struct {
	characters []string
	cursor     int
}

func bufferOf(s state) *buffer {
	b, runes := new(buffer), 0
	for character := range textutil.Graphemes(string(s.text)) {
		b.characters = append(b.characters, character)
		if runes < s.pos {
			b.cursor++
		}
		runes += utf8.RuneCountInString(character)
	}
	return b
}

func (b *buffer) state() state {
	return state{[]rune(b.text(0, len(b.characters))), utf8.RuneCountInString(b.text(0, b.cursor))}
}

func (b *buffer) text(from, to int) string { return strings.Join(b.characters[from:to], "") }

// replace puts text in place of a range, and the cursor after it.
func (b *buffer) replace(from, to int, text string) {
	b.characters, b.cursor = slices.Replace(b.characters, from, to, text), from+1
}

// class is a kind of character, told by its first rune.
type class func(rune) bool

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
func blank(r rune) bool  { return r == ' ' || r == '\t' }
func inLine(r rune) bool { return r != '\n' }

func not(is class) class { return func(r rune) bool { return !is(r) } }

func (is class) has(character string) bool {
	first, _ := utf8.DecodeRuneInString(character)
	return is(first)
}

// back passes backwards from a place over a run of each class in turn.
func (b *buffer) back(from int, classes ...class) int {
	for _, class := range classes {
		for from > 0 && class.has(b.characters[from-1]) {
			from--
		}
	}
	return from
}

// forward is the mirror of back.
func (b *buffer) forward(from int, classes ...class) int {
	for _, class := range classes {
		for from < len(b.characters) && class.has(b.characters[from]) {
			from++
		}
	}
	return from
}

func (b *buffer) wordStart(from int) int { return b.back(from, not(inWord), inWord) }
func (b *buffer) wordEnd(from int) int   { return b.forward(from, not(inWord), inWord) }
func (b *buffer) previous() int          { return max(b.cursor-1, 0) }
func (b *buffer) next() int              { return min(b.cursor+1, len(b.characters)) }

// motion gives where a key moves the cursor, if it is one that does so within the entry.
func (b *buffer) motion(key string) (to int, moves bool) {
	switch key {
	case "left", "ctrl-b":
		return b.previous(), true
	case "right", "ctrl-f":
		return b.next(), true
	case "ctrl-left", "alt-left", "alt-b":
		return b.wordStart(b.cursor), true
	case "ctrl-right", "alt-right", "alt-f":
		return b.wordEnd(b.cursor), true
	case "home", "ctrl-a":
		return b.back(b.cursor, inLine), true
	case "end", "ctrl-e":
		return b.forward(b.cursor, inLine), true
	}
	return 0, false
}

// reach gives the far end of what a key cuts, if it is one that does.
func (b *buffer) reach(key string) (to int, cuts bool) {
	switch key {
	case "ctrl-w":
		return b.back(b.cursor, unicode.IsSpace, not(unicode.IsSpace)), true
	case "alt-backspace":
		return b.wordStart(b.cursor), true
	case "alt-d", "ctrl-delete", "alt-delete":
		return b.wordEnd(b.cursor), true
	case "ctrl-u":
		return b.back(b.cursor, inLine), true
	case "ctrl-k": // at a line's end it joins the next
		return max(b.forward(b.cursor, inLine), b.next()), true
	}
	return 0, false
}

// change applies a key that deletes or rewrites text and keeps none of it.
func (b *buffer) change(key string) {
	end := b.wordEnd(b.cursor)
	switch key {
	case "backspace":
		b.replace(b.previous(), b.cursor, "")
	case "delete", "ctrl-d":
		b.replace(b.cursor, b.next(), "")
	case `alt-\`:
		b.replace(b.back(b.cursor, blank), b.forward(b.cursor, blank), "")
	case "alt-u":
		b.replace(b.cursor, end, strings.ToUpper(b.text(b.cursor, end)))
	case "alt-l":
		b.replace(b.cursor, end, strings.ToLower(b.text(b.cursor, end)))
	case "alt-c":
		rest := min(b.forward(b.cursor, not(inWord))+1, end)
		b.replace(b.cursor, end, strings.ToUpper(b.text(b.cursor, rest))+strings.ToLower(b.text(rest, end)))
	case "ctrl-t":
		second := min(b.cursor, b.forward(b.cursor, inLine)-1)
		if second > b.back(b.cursor, inLine) {
			b.replace(second-1, second+1, b.characters[second]+b.characters[second-1])
		}
	case "alt-t":
		second := b.wordStart(end)
		first := b.wordStart(second)
		if gap := b.wordEnd(first); gap <= second && first < second {
			b.replace(first, end, b.text(second, end)+b.text(gap, second)+b.text(first, gap))
		}
	}
}

// changeLine moves the cursor straight up or down, and reports whether there is a line there.
func (b *buffer) changeLine(up bool) bool {
	start, end := b.back(b.cursor, inLine), b.forward(b.cursor, inLine)
	if up && start == 0 || !up && end == len(b.characters) {
		return false
	}
	columns := term.Width(b.text(start, b.cursor))
	b.cursor = end + 1
	if up {
		b.cursor = b.back(start-1, inLine)
	}
	for end = b.forward(b.cursor, inLine); b.cursor < end; b.cursor++ {
		if columns -= term.Width(b.characters[b.cursor]); columns < 0 {
			break
		}
	}
	return true
}
