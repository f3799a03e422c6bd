package census

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/engine/life"
)

// A condition is one that an isotropic rule has or lacks, such as B3a.
type condition struct {
	survival       bool
	text           string // "3a"
	neighbourhoods []uint16
}

// conditionsOf finds the conditions that the parser knows, and what each applies to. They come in a rule's order.
func conditionsOf(letters []string, suffix string) (all []condition) {
	for _, format := range []string{"B%s/S", "B/S%s"} {
		for count := range 9 {
			for _, letter := range letters {
				c := condition{survival: format != "B%s/S", text: fmt.Sprint(count, letter)}
				rule, err := life.ParseRule(fmt.Sprintf(format, c.text) + suffix)
				// A bare count stands for all its letters, unless it has none.
				hasLetters := len(letters) > 1 && count%8 != 0
				if err != nil || hasLetters == (letter == "") {
					continue
				}
				for n := range uint16(512) {
					if rule.Next(n) {
						c.neighbourhoods = append(c.neighbourhoods, n)
					}
				}
				all = append(all, c)
			}
		}
	}
	return all
}

var (
	squareConditions = sync.OnceValue(func() []condition {
		return conditionsOf(append(strings.Split("aceijknqrtwyz", ""), ""), "")
	})
	hexagonalConditions = sync.OnceValue(func() []condition { return conditionsOf([]string{""}, "H") })
)

// ruleRange returns the rule with only the conditions that the cycle needs, and the one with all that it allows.
func (c *cycle) ruleRange(ctx context.Context, rule life.Rule) (least, most string, err error) {
	conditions, suffix := squareConditions(), ""
	if !rule.Isotropic() {
		conditions, suffix = hexagonalConditions(), "H"
	}
	occurs := [512]bool{0: true}
	everyNeighbour := separator{reach: 511}
	for _, phase := range c.phases {
		for _, site := range everyNeighbour.sites(phase, 0) {
			var neighbourhood uint16
			for _, contact := range site {
				neighbourhood |= contact.bit
			}
			occurs[neighbourhood] = true
		}
		if err := ctx.Err(); err != nil {
			return "", "", err
		}
	}
	var needed, allowed []condition
	for _, cond := range conditions {
		holds := rule.Next(cond.neighbourhoods[0])
		if slices.ContainsFunc(cond.neighbourhoods, func(n uint16) bool { return rule.Next(n) != holds }) {
			return "", "", nil
		}
		used := slices.ContainsFunc(cond.neighbourhoods, func(n uint16) bool { return occurs[n] })
		if used && holds {
			needed = append(needed, cond)
		}
		if !used || holds {
			allowed = append(allowed, cond)
		}
	}
	least, err = ruleText(needed, suffix)
	if err == nil {
		most, err = ruleText(allowed, suffix)
	}
	return least, most, err
}

// ruleText returns the canonical text of the rule that has these conditions.
func ruleText(conditions []condition, suffix string) (string, error) {
	sides := map[bool]string{}
	for _, c := range conditions {
		count, letter := c.text[:1], c.text[1:]
		if !strings.Contains(sides[c.survival], count) {
			sides[c.survival] += count
		}
		sides[c.survival] += letter
	}
	rule, err := life.ParseRule("B" + sides[false] + "/S" + sides[true] + suffix)
	return rule.String(), err
}
