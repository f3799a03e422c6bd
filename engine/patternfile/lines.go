package patternfile

import (
	"bytes"
	"iter"
)

// A cursor is a place in a file's text.
type cursor struct {
	line   []byte // the current line, without the blanks around it
	indent []byte // the blanks before it
	number int    // its number, from 1
	rest   []byte // the text after it
	done   bool   // there is no current line: the text has ended
}

// advance moves to the next line, or to the end if the context has ended.
func (d *decoder) advance() {
	if len(d.rest) == 0 || d.number%4096 == 0 && d.ctx.Err() != nil {
		d.line, d.done, d.number = nil, true, max(d.number, 1)
		return
	}
	var line []byte
	line, d.rest, _ = bytes.Cut(d.rest, []byte{'\n'})
	d.line = bytes.TrimLeftFunc(line, isBlank)
	d.indent = line[:len(line)-len(d.line)]
	d.line = bytes.TrimRightFunc(d.line, isBlank)
	d.number++
}

// ahead visits the lines from the current one on that are not blank, and then comes back.
func (d *decoder) ahead() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		defer func(start cursor) { d.cursor = start }(d.cursor)
		for ; !d.done; d.advance() {
			if len(d.line) > 0 && !yield(d.line) {
				return
			}
		}
	}
}

// isBlank includes what web pages and old editors leave behind: the no-break
// space, the zero-width space and DOS's end-of-file mark.
func isBlank(r rune) bool {
	return r == ' ' || r == '\t' || r == '\f' || r == '\u00a0' || r == '\u200b' || r == 0x1a
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// hasOnly reports whether every character of text is one of the given ones.
func hasOnly(text []byte, characters string) bool { return len(bytes.TrimLeft(text, characters)) == 0 }

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}
