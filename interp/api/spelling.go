package api

import (
	"fmt"
	"strings"
	"unicode"
)

// Fold is the form in which choices are compared: without case, spaces, _ or -.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Unknown is the error for a name that is not among the choices. It suggests
// the nearest, or else lists them if they are few.
func Unknown(noun, name string, choices []string) error {
	const mostListed = 20
	hint := Suggest(name, choices)
	if hint == "" && len(choices) > 0 && len(choices) <= mostListed {
		hint = "; the choices are " + strings.Join(choices, ", ")
	}
	return fmt.Errorf("unknown %s %s%s", noun, Quote(name), hint)
}

// Suggest returns "; did you mean 'x'?" for the candidate nearest to name, or
// "" if none is near: one slip is allowed for every three letters.
func Suggest(name string, candidates []string) string {
	const longestName = 64
	if name == "" || len(name) > longestName {
		return ""
	}
	folded := Fold(name)
	best, bestDistance := "", min(3, len(folded)/3)+1
	for _, candidate := range candidates {
		if d := editDistance(folded, Fold(candidate)); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean '" + best + "'?"
}

// editDistance counts insertions, deletions, substitutions and swaps of neighbours.
func editDistance(a, b string) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			substitution := above[j]
			if a[i] != b[j] {
				substitution++
			}
			row[j+1] = min(substitution, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
