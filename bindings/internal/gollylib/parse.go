package gollylib

import (
	"errors"
	"strings"
)

// parseCells reads rows of . and *, or else RLE without its header. As in Golly, it skips whatever else it meets.
func parseCells(text string) (cellList, error) {
	text, _, _ = strings.Cut(text, "\x00")
	if strings.Contains(text, "*") {
		return parseRows(text)
	}
	return parseRuns(text)
}

func parseRows(text string) (list cellList, err error) {
	var x, y int64
	for i := 0; i < len(text) && err == nil; i++ {
		switch char := text[i]; {
		case char == '\n' && x > 0:
			x, y = 0, y+1
		case char == '.':
			x++
		case char == '*':
			err = list.add(x, y, 1, 1)
			x++
		}
	}
	return list, err
}

// In RLE of many states, A to X are 1 to 24, and each of the prefixes p to y adds another 24.
func isStateLetter(char byte) bool { return 'A' <= char && char <= 'X' }

func isStatePrefix(char byte) bool { return 'p' <= char && char <= 'y' }

func parseRuns(text string) (list cellList, err error) {
	list.triples = strings.ContainsAny(text, ".ABCDEFGHIJKLMNOPQRSTUVWXpqrstuvwxy")
	var x, y, count int64
	for i := 0; i < len(text) && text[i] != '!' && err == nil; i++ {
		char := text[i]
		if '0' <= char && char <= '9' {
			count = 10*count + int64(char-'0')
			if max(count, x, y) > maxExact {
				return list, errors.New("the runs reach beyond 2^53")
			}
			continue
		}
		length, state := max(count, 1), int64(0)
		count = 0
		switch {
		case char == '$':
			x, y = 0, y+length
		case char == 'b' || char == '.':
			x += length
		case isStateLetter(char):
			state = int64(char-'A') + 1
		case isStatePrefix(char) && i+1 < len(text) && isStateLetter(text[i+1]):
			i++
			state = 24*int64(char-'p'+1) + int64(text[i]-'A') + 1
		case char == 'o' || isStatePrefix(char):
			state = 1
		}
		if state > 0 {
			err = list.add(x, y, length, state)
			x += length
		}
	}
	return list, err
}
