package term

import (
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// Clean makes text from outside safe to print. Control codes other than tab
// and newline, marks that reorder text, and bytes that are not UTF-8 each
// become U+FFFD.
func Clean(text string) string { return textutil.Clean(text) }

// Width is the number of columns that one line of text takes, painted or not.
func Width(text string) int { return textutil.Width(StripEscapes(text)) }

// Truncate shortens a line of unpainted text to fit, ending it with an ellipsis.
func Truncate(text string, columns int) string { return textutil.Truncate(text, columns) }

// Wrap breaks a paragraph into lines that fit, at spaces.
func Wrap(text string, columns int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && Width(lines[last])+1+Width(word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Glossary lays out terms and their explanations in two indented columns.
func Glossary(rows [][2]string, columns int) string {
	const widestTerm = 28
	left := 0
	for _, row := range rows {
		if w := Width(row[0]); w <= widestTerm {
			left = max(left, w)
		}
	}
	indent := "\n" + strings.Repeat(" ", left+4)
	var text strings.Builder
	for _, row := range rows {
		gap := indent
		if w := Width(row[0]); w <= left {
			gap = strings.Repeat(" ", left-w+2)
		}
		entry := "  " + row[0] + gap + strings.Join(Wrap(row[1], columns-left-4), indent)
		text.WriteString(strings.TrimRight(entry, " \n") + "\n")
	}
	return text.String()
}
