package compile

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridsh/gridsh/interp/lua51/internal/number"
)

// escape54 reads \x41, \u{41} or \z into the text of the string that opened at start, and
// reports whether the backslash began one of those.
func (l *lexer) escape54(text *strings.Builder, start int) bool {
	rest := l.source[min(l.at+2, len(l.source)):]
	switch l.peek(1) {
	case 'x':
		code, err := strconv.ParseUint(rest[:min(2, len(rest))], 16, 8)
		if err != nil || len(rest) < 2 {
			failNear(l.line, "hexadecimal digit expected", l.source[start:l.at+2])
		}
		text.WriteByte(byte(code))
		l.at += len(`\x41`)
	case 'u':
		digits, _, closed := strings.Cut(strings.TrimPrefix(rest, "{"), "}")
		code, err := strconv.ParseUint(digits, 16, 31)
		if err != nil || !closed || rest[0] != '{' || !utf8.ValidRune(rune(code)) {
			failNear(l.line, `a character's code in the form \u{41} expected`, l.source[start:l.at+2])
		}
		text.WriteRune(rune(code))
		l.at += len(`\u{}`) + len(digits)
	case 'z':
		l.at += len(`\z`)
		for !l.atEnd() && strings.IndexByte(number.Blanks, l.peek(0)) >= 0 {
			if isBreak(l.peek(0)) {
				l.skipBreak()
			} else {
				l.at++
			}
		}
	default:
		return false
	}
	return true
}
