package textutil

import (
	"strings"
	"unicode"
)

// Fold is the form in which names are compared: without case, spaces,
// underscores, hyphens or apostrophes.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == '\'' || r == '’' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Nearest returns the first of the candidates that name is likeliest to be a
// slip for, or "" if none is near. One slip is allowed for every three letters,
// and three at most.
func Nearest(name string, candidates []string) string {
	const longestName = 64
	if name == "" || len(name) > longestName {
		return ""
	}
	folded := Fold(name)
	best, bestDistance := "", min(3, len(folded)/3)+1
	for _, candidate := range candidates {
		distance := editDistance(folded, Fold(candidate))
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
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
