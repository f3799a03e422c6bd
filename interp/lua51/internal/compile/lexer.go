package compile

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridsh/gridsh/interp/lua51/internal/number"
)

// The kind of a keyword or operator is its own text. These are the other kinds.
const (
	kindName   = "<name>"
	kindNumber = "<number>"
	kindString = "<string>"
	kindEOF    = "<eof>"
)

type token struct {
	kind   string
	source string // as written
	text   string // the value of a string
	number float64
	line   int // where the token ends
}

// lexer cuts source into tokens. It is a plain value, so a copy can look ahead.
type lexer struct {
	source string
	at     int
	line   int

	escapes54 bool
	compiled  bool // the source is valid, so a line break in a string can only follow \z
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
func isBreak(c byte) bool  { return c == '\n' || c == '\r' }

func isKeyword(word string) bool {
	switch word {
	case "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
		"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while":
		return true
	}
	return false
}

// failNear stops the compilation.
func failNear(line int, cause, near string) { failAt(line, cause+quoteNear(near)) }

// quoteNear quotes the offending text, kept short and free of control codes.
func quoteNear(near string) string {
	const longest = 40
	r, size := utf8.DecodeRuneInString(near)
	if size == len(near) && size > 1 && unicode.Is(unicode.Zs, r) {
		return fmt.Sprintf(" near %U, a special space that pasting may bring in; retype it", r)
	}
	if size == len(near) && size > 0 && !showable(r) {
		near = fmt.Sprintf("char(%d)", near[0])
	}
	for i, r := range near {
		if i >= longest || !showable(r) {
			near = near[:i] + "..."
			break
		}
	}
	return " near '" + near + "'"
}

// failAtEnd stops the compilation of a chunk that more text could complete.
func failAtEnd(line int, cause string) {
	panic(&Error{Line: line, Cause: cause + " near '" + kindEOF + "'", Incomplete: true})
}

func showable(r rune) bool { return r != utf8.RuneError && unicode.IsGraphic(r) }

// peek gives the byte n places ahead, or 0 past the end.
func (l *lexer) peek(n int) byte {
	if l.at+n < len(l.source) {
		return l.source[l.at+n]
	}
	return 0
}

func (l *lexer) atEnd() bool { return l.at >= len(l.source) }

// skipBreak passes one line end: \n, \r, or the two in either order.
func (l *lexer) skipBreak() {
	if isBreak(l.peek(1)) && l.peek(1) != l.peek(0) {
		l.at++
	}
	l.at++
	l.line++
}

func (l *lexer) skipBlanks() {
	for {
		switch c := l.peek(0); {
		case isBreak(c):
			l.skipBreak()
		case c == ' ' || c == '\t' || c == '\v' || c == '\f':
			l.at++
		case c == '-' && l.peek(1) == '-':
			l.at += 2
			if level, ok := l.longBracket(); ok {
				l.longText(level, "comment")
				continue
			}
			for !l.atEnd() && !isBreak(l.peek(0)) {
				l.at++
			}
		default:
			return
		}
	}
}

func (l *lexer) next() token {
	l.skipBlanks()
	start := l.at
	var t token
	switch c := l.peek(0); {
	case l.atEnd():
		t.kind = kindEOF
	case isLetter(c):
		l.skipWord()
		if t.kind = l.source[start:l.at]; !isKeyword(t.kind) {
			t.kind = kindName
		}
	case isDigit(c) || c == '.' && isDigit(l.peek(1)):
		t.kind, t.number = kindNumber, l.numeral()
	case c == '"' || c == '\'':
		t.kind, t.text = kindString, l.quotedText()
	case c == '[' && (l.peek(1) == '[' || l.peek(1) == '='):
		level, ok := l.longBracket()
		if !ok {
			failNear(l.line, "invalid long string delimiter", l.source[start:start+1+level])
		}
		t.kind, t.text = kindString, l.longText(level, "string")
	default:
		l.at += l.operatorLength()
		t.kind = l.source[start:l.at]
	}
	t.source, t.line = l.source[start:l.at], l.line
	return t
}

// Tokens gives the tokens of source that has compiled, each as it is written. A string is given
// as a quote and its value, which does not depend on how the lines of its file end.
func Tokens(source string) iter.Seq[string] {
	return func(yield func(string) bool) {
		l := lexer{source: source, compiled: true}
		for t := l.next(); t.kind != kindEOF; t = l.next() {
			if t.kind == kindString {
				t.source = `"` + t.text
			}
			if !yield(t.source) {
				return
			}
		}
	}
}

func (l *lexer) skipWord() {
	for isLetter(l.peek(0)) || isDigit(l.peek(0)) {
		l.at++
	}
}

func (l *lexer) operatorLength() int {
	switch c := l.peek(0); {
	case c == '.' && l.peek(1) == '.' && l.peek(2) == '.':
		return 3
	case c == '.' && l.peek(1) == '.', l.peek(1) == '=' && strings.IndexByte("=~<>", c) >= 0:
		return 2
	case l.peek(1) == c && strings.IndexByte("/<>:", c) >= 0:
		return 2
	}
	_, size := utf8.DecodeRuneInString(l.source[l.at:]) // whole, so that an error can show a curly quote
	return size
}

func (l *lexer) numeral() float64 {
	start := l.at
	for isDigit(l.peek(0)) || l.peek(0) == '.' {
		l.at++
	}
	if l.peek(0)|0x20 == 'e' && (l.peek(1) == '+' || l.peek(1) == '-') {
		l.at += 2
	}
	l.skipWord()
	if text := l.source[start:l.at]; strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") {
		l.skipHexFraction()
	}
	x, ok := number.Parse(l.source[start:l.at])
	if !ok {
		failNear(l.line, "malformed number", l.source[start:l.at])
	}
	return x
}

// skipHexFraction passes the rest of a numeral such as 0x1.8p-3, which Lua 5.1 would cut short.
func (l *lexer) skipHexFraction() {
	if l.peek(0) == '.' && l.peek(1) != '.' {
		l.at++
		l.skipWord()
	}
	if l.source[l.at-1]|0x20 == 'p' && (l.peek(0) == '+' || l.peek(0) == '-') {
		l.at++
		l.skipWord()
	}
}

// longBracket counts the = signs of an opening such as [==[ without passing it.
func (l *lexer) longBracket() (level int, ok bool) {
	if l.peek(0) != '[' {
		return 0, false
	}
	for l.peek(1+level) == '=' {
		level++
	}
	return level, l.peek(1+level) == '['
}

func (l *lexer) longText(level int, what string) string {
	l.at += level + 2
	if isBreak(l.peek(0)) {
		l.skipBreak()
	}
	closing := "]" + strings.Repeat("=", level) + "]"
	var text strings.Builder
	for !strings.HasPrefix(l.source[l.at:], closing) {
		switch {
		case l.atEnd():
			failAtEnd(l.line, "unfinished long "+what)
		case isBreak(l.peek(0)):
			l.skipBreak()
			text.WriteByte('\n')
		default:
			text.WriteByte(l.peek(0))
			l.at++
		}
	}
	l.at += len(closing)
	return text.String()
}

func (l *lexer) quotedText() string {
	start, quote := l.at, l.peek(0)
	l.at++
	var text strings.Builder
	for l.peek(0) != quote {
		switch c := l.peek(0); {
		case l.atEnd():
			failNear(l.line, "unfinished string", kindEOF) // a further line could not mend it
		case isBreak(c) && !l.compiled:
			failNear(l.line, "unfinished string", l.source[start:l.at])
		case c == '\\':
			done := l.escapes54 && l.escape54(&text, start)
			if !done {
				text.WriteByte(l.escape(start))
			}
		default:
			text.WriteByte(c)
			l.at++
		}
	}
	l.at++
	return text.String()
}

// escape reads a backslash and what follows it, in the string that opened at start.
func (l *lexer) escape(start int) byte {
	l.at++
	c := l.peek(0)
	switch {
	case isDigit(c):
		digits := 1
		for digits < 3 && isDigit(l.peek(digits)) {
			digits++
		}
		code, err := strconv.ParseUint(l.source[l.at:l.at+digits], 10, 8)
		if err != nil {
			failNear(l.line, "escape sequence too large", l.source[start:l.at-1])
		}
		l.at += digits
		return byte(code)
	case isBreak(c):
		l.skipBreak()
		c = '\n'
	default:
		l.at++
		if i := strings.IndexByte("abfnrtv", c); i >= 0 {
			c = "\a\b\f\n\r\t\v"[i]
		}
	}
	if l.at > len(l.source) || l.atEnd() && isBreak(l.source[l.at-1]) {
		failAtEnd(l.line, "unfinished string")
	}
	return c
}
