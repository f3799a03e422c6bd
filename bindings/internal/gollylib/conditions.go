package gollylib

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Golly reads the conditions of a rule such as B3/S23 one after another, so a count or a letter may
// come twice, and scripts that mutate rules rely on it. gridsh refuses that as a likely slip.

var twoSides = sync.OnceValue(func() *regexp.Regexp {
	const side = `((?:[0-8]-?[aceijknqrtwyz]*)*)`
	return regexp.MustCompile(`(?i)^([bs]?)` + side + `(/[bs]?|[bs])` + side + `((?:/\d+)?[hv]?)$`)
})

// withoutRepeats rewrites such a rule so that each count comes once on a side. It leaves any other text as it is.
func withoutRepeats(rule string) string {
	parts := twoSides().FindStringSubmatch(rule)
	if parts == nil {
		return rule
	}
	return parts[1] + mergeConditions(parts[2]) + parts[3] + mergeConditions(parts[4]) + parts[5]
}

func mergeConditions(side string) string {
	type condition struct {
		all     bool // the count holds but for the letters, and not only for them
		letters []rune
	}
	var conditions [9]condition
	side = strings.ToLower(side)
	for side != "" {
		c, rest := &conditions[side[0]-'0'], strings.TrimLeft(side[1:], "-aceijknqrtwyz")
		letters, negated := strings.CutPrefix(side[1:len(side)-len(rest)], "-")
		if negated || letters == "" {
			*c = condition{all: true}
		}
		for _, letter := range letters {
			c.letters = slices.DeleteFunc(c.letters, func(r rune) bool { return r == letter })
			if negated == c.all {
				c.letters = append(c.letters, letter)
			}
		}
		side = rest
	}
	var merged strings.Builder
	for count, c := range conditions {
		if c.all || len(c.letters) > 0 {
			merged.WriteByte(byte('0' + count))
		}
		if c.all && len(c.letters) > 0 {
			merged.WriteByte('-')
		}
		merged.WriteString(string(c.letters))
	}
	return merged.String()
}
