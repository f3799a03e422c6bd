// Package excerpt puts a user's text in an engine's message.
package excerpt

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Quote gives text in single quotes, with control codes and stray bytes escaped, and cut short if long.
func Quote[T string | []byte](text T) string {
	const longest = 60 // characters
	start, rest := string(text[:min(len(text), (longest+1)*utf8.UTFMax)]), ""
	if utf8.RuneCountInString(start) > longest {
		rest = "..."
	}
	escaped := fmt.Sprintf("%.*q", longest, start)
	return "'" + strings.ReplaceAll(escaped[1:len(escaped)-1], `\"`, `"`) + rest + "'"
}
