package textutil

import (
	"iter"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

const ellipsis = "…"

// Graphemes yields what a reader takes for single characters, such as a letter
// with its accents or a flag, each with the columns that it takes on a terminal.
// Every ASCII character that stands alone takes one.
func Graphemes(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for rest := text; rest != ""; {
			grapheme, columns := firstGrapheme(rest)
			if !yield(grapheme, columns) {
				return
			}
			rest = rest[len(grapheme):]
		}
	}
}

func firstGrapheme(text string) (grapheme string, columns int) {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return text[:1], 1
	}
	grapheme, _, columns, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	if len(grapheme) == 1 {
		columns = 1
	}
	return grapheme, columns
}

// Width is the number of columns that one line of text takes on a terminal.
func Width(text string) int {
	total := 0
	for _, columns := range Graphemes(text) {
		total += columns
	}
	return total
}

// Truncate shortens a line to fit in so many columns, ending it with an ellipsis.
func Truncate(text string, columns int) string {
	used, kept := 0, 0
	for grapheme, width := range Graphemes(text) {
		used += width
		if used > columns {
			return text[:kept] + ellipsis
		}
		if used < columns {
			kept += len(grapheme)
		}
	}
	return text
}
