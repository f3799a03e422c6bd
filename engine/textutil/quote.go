package textutil

import (
	"strconv"
	"strings"
	"unicode"
)

// Quote puts a user's text in single quotes for a message: on one line, cut
// short if long, and with escapes for what cannot be seen.
func Quote[T string | []byte](text T) string {
	const columns = 60
	start := string(text[:min(len(text), 8*columns)])
	escaped := strconv.Quote(start)
	escaped = escaped[1 : len(escaped)-1]
	escaped = strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(escaped)
	if len(start) < len(text) {
		escaped += ellipsis
	}
	return "'" + Truncate(escaped, columns) + "'"
}

// Clean makes text from outside safe to print. Control codes other than tab
// and newline, marks that reorder text, and bytes that are not UTF-8 each
// become U+FFFD.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
