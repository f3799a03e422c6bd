package rules

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const maxRange = 500

// A rangedText is a Larger than Life or HROT rule as it is written.
type rangedText struct {
	radius, states  int
	middle          int // 1 if a cell counts itself
	survival, birth []Interval
	neighborhood    string // what follows the N
	hrot            bool
}

// parseRanged reads R5,C0,M1,S34..58,B34..45,NM, or 5,34,45,34,58, or R5,C2,S33-57,B34-45.
func parseRanged(text string) (*Rule, error) {
	text = strings.ToUpper(strings.ReplaceAll(text, " ", ""))
	first, _, several := strings.Cut(strings.TrimPrefix(text, "R"), ",")
	if _, err := strconv.ParseUint(first, 10, 64); err != nil || !several {
		return nil, errOtherFamily
	}
	t, err := splitRanged(text)
	if err != nil {
		return nil, err
	}
	if t.radius < 1 || t.radius > maxRange {
		return nil, fmt.Errorf("the range must be from 1 to %d", maxRange)
	}
	if t.states > MaxStates {
		return nil, fmt.Errorf("the number of states, C, must be from 0 to %d", MaxStates)
	}
	states := max(t.states, 2)
	ranged, err := newNeighborhood(t.neighborhood, t.radius, states)
	if err != nil {
		return nil, err
	}
	if err := t.setSums(ranged); err != nil {
		return nil, err
	}
	r := &Rule{name: t.String(), transition: &Transition{States: states, Ranged: ranged}, colors: gradient(states, yellow, red)}
	if states == 2 && ranged.StateWeights[0] == 0 {
		r.emulate = ranged.emulate
	}
	return r, nil
}

func splitRanged(text string) (t rangedText, err error) {
	const n = `(\d{1,9})`
	match := func(form string) []string { return regexp.MustCompile("^" + form + "$").FindStringSubmatch(text) }
	number := func(digits string) int {
		value, _ := strconv.Atoi(digits) // the forms allow only a few digits
		return value
	}
	interval := func(low, high string) []Interval { return []Interval{{number(low), number(high)}} }

	if p := match(`R` + n + `,C` + n + `,M([01]),S` + n + `\.\.` + n + `,B` + n + `\.\.` + n + `,N(.+)`); p != nil {
		return rangedText{number(p[1]), number(p[2]), number(p[3]), interval(p[4], p[5]), interval(p[6], p[7]), p[8], false}, nil
	}
	if p := match(strings.Repeat(n+",", 4) + n); p != nil {
		return rangedText{number(p[1]), 0, 1, interval(p[4], p[5]), interval(p[2], p[3]), "M", false}, nil
	}
	const list = `((?:\d{1,9}(?:-\d{1,9})?,)*(?:\d{1,9}(?:-\d{1,9})?)?)`
	p := match(`R` + n + `,C` + n + `,S` + list + `,B` + list + `(?:,N(.+))?`)
	if p == nil {
		return t, errors.New("want a form such as R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45")
	}
	intervals := func(list string) (sums []Interval) {
		for item := range strings.FieldsFuncSeq(list, func(c rune) bool { return c == ',' }) {
			ends := strings.Split(item, "-")
			sums = append(sums, interval(ends[0], ends[len(ends)-1])...)
		}
		return sums
	}
	if p[5] == "" {
		p[5] = "M"
	}
	return rangedText{number(p[1]), number(p[2]), 0, intervals(p[3]), intervals(p[4]), p[5], true}, nil
}

// setSums checks the sums, and gives them to a rule whose neighbourhood is known.
func (t *rangedText) setSums(r *Ranged) error {
	most := r.most() + t.middle
	check := func(letter string, sums []Interval) error {
		for _, i := range sums {
			if i.Low > i.High {
				return fmt.Errorf("%s runs from %d down to %d", letter, i.Low, i.High)
			}
			if i.High > most {
				return fmt.Errorf("%s goes up to %d, but the neighbours add up to at most %d", letter, i.High, most)
			}
		}
		return nil
	}
	if err := check("S", t.survival); err != nil {
		return err
	}
	if err := check("B", t.birth); err != nil {
		return err
	}
	t.birth, t.survival = merged(t.birth), merged(t.survival)
	r.Birth = t.birth
	// The spans leave the middle out, unless weights of the user's own say otherwise.
	self := t.middle
	if t.neighborhood[0] == 'W' {
		self = 0
	}
	for _, i := range t.survival {
		if i.High >= self {
			r.Survival = append(r.Survival, Interval{max(i.Low-self, 0), i.High - self})
		}
	}
	return nil
}

// String gives Golly's canonical spelling, which keeps to the notation that was used.
func (t *rangedText) String() string {
	states := t.states
	if states <= 2 {
		states = 0
	}
	if !t.hrot {
		s, b := t.survival[0], t.birth[0]
		return fmt.Sprintf("R%d,C%d,M%d,S%d..%d,B%d..%d,N%s", t.radius, states, t.middle, s.Low, s.High, b.Low, b.High, t.neighborhood)
	}
	list := func(sums []Interval) string {
		items := make([]string, len(sums))
		for k, i := range sums {
			items[k] = strconv.Itoa(i.Low)
			if i.High > i.Low {
				items[k] += "-" + strconv.Itoa(i.High)
			}
		}
		return strings.Join(items, ",")
	}
	return strings.TrimSuffix(fmt.Sprintf("R%d,C%d,S%s,B%s,N%s", t.radius, states, list(t.survival), list(t.birth), t.neighborhood), ",NM")
}
