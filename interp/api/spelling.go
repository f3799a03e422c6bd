package api

import (
	"fmt"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// Fold is the form in which choices are compared: without case, spaces, _, - or apostrophes.
func Fold(name string) string { return textutil.Fold(name) }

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
	best := textutil.Nearest(name, candidates)
	if best == "" {
		return ""
	}
	return "; did you mean '" + best + "'?"
}
