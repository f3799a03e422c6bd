package patternfile

import (
	"bytes"
)

// unwrap removes what a forum, a chat or an email puts round a pattern. The lines keep their numbers.
func unwrap(text []byte) []byte {
	body := bytes.TrimLeft(text, " \t\n")
	start := len(text) - len(body)
	erase := func(length int) { copy(body, bytes.Repeat([]byte{' '}, length)) }
	upTo := func(closing string) []byte {
		if end := bytes.Index(body, []byte(closing)); end >= 0 {
			return text[:start+end]
		}
		return text
	}
	switch {
	case hasPrefixFold(body, "```"):
		fence, _, _ := bytes.Cut(body, []byte{'\n'})
		if !hasOnly(fence, "`abcdefghijklmnopqrstuvwxyz ") {
			fence = fence[:3] // the pattern begins on this line
		}
		erase(len(fence))
		return upTo("```")
	case hasPrefixFold(body, "[code]"):
		erase(len("[code]"))
		return upTo("[/")
	case hasPrefixFold(body, "Code: Select all"):
		erase(len("Code: Select all"))
	case hasPrefixFold(body, ">"):
		for line := range bytes.Lines(body) {
			quoting := len(line) - len(bytes.TrimLeft(line, "> "))
			copy(line, bytes.Repeat([]byte{' '}, quoting))
		}
	}
	return text
}
