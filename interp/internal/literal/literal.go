// Package literal writes strings and numbers as Lua source that reads back the same.
package literal

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String writes a string between quotes, on one line and safe to print.
func String(text string) string {
	quoted := []byte{'"'}
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if i := strings.IndexRune("\"\\\n\r\t", r); i >= 0 {
			quoted = append(quoted, '\\', `"\nrt`[i])
		} else if isPlain(r) {
			quoted = append(quoted, text[:size]...)
		} else {
			for _, b := range []byte(text[:size]) {
				quoted = fmt.Appendf(quoted, `\%03d`, b)
			}
		}
		text = text[size:]
	}
	return string(append(quoted, '"'))
}

func isPlain(r rune) bool { return ' ' <= r && r <= '~' || unicode.IsGraphic(r) && r != utf8.RuneError }

// Long writes plain text of several lines between long brackets, as it stands, and any other as String does.
func Long(text string) string {
	if !strings.Contains(text, "\n") || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !isPlain(r) }) {
		return String(text)
	}
	level := ""
	for strings.Contains(text+"]", "]"+level+"]") || level == "" && strings.Contains(text, "[[") {
		level += level + "="
	}
	return "[" + level + "[\n" + text + "]" + level + "]"
}

// Number writes any number exactly.
func Number(n float64) string {
	switch {
	case math.IsNaN(n):
		return "0/0"
	case math.IsInf(n, 0):
		return fmt.Sprintf("%d/0", int(math.Copysign(1, n)))
	case n == 0 && math.Signbit(n):
		return "-0"
	case n == math.Trunc(n) && math.Abs(n) <= 1<<53:
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatFloat(n, 'g', -1, 64)
}
