// Package notice writes errors and warnings on standard error. On a terminal, long ones are broken between words.
package notice

import (
	"fmt"
	"strings"

	"github.com/gridsh/gridsh/interp/term"
)

// Error writes the message of an error.
func Error(t *term.Terminal, message string) {
	t.FreshLine()
	fmt.Fprintln(t.Err, t.Err.Paint(term.Red, fit(t, message)))
}

// Warn writes a message after the word "warning".
func Warn(t *term.Terminal, message string) {
	const label = "warning:"
	fmt.Fprintln(t.Err, t.Err.Paint(term.Yellow, label)+fit(t, label+" "+message)[len(label):])
}

func fit(t *term.Terminal, text string) string {
	text = term.Clean(text)
	if !t.Err.IsTerminal() {
		return text
	}
	columns, _ := t.Size()
	return breakAtSpaces(text, columns-1)
}

// breakAtSpaces turns spaces into line ends so that the text fits, and changes nothing else.
func breakAtSpaces(text string, columns int) string {
	var broken strings.Builder
	for line := range strings.Lines(text) {
		used := 0
		for i, word := range strings.Split(line, " ") {
			width := term.Width(strings.TrimSuffix(word, "\n"))
			switch {
			case i == 0:
			case used+1+width > columns && width > 0:
				broken.WriteByte('\n')
				used = 0
			default:
				broken.WriteByte(' ')
				used++
			}
			broken.WriteString(word)
			used += width
		}
	}
	return broken.String()
}
