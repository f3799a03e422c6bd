package chart

import (
	"math"
	"slices"
	"strconv"
)

// A roundNumber is 1, 2 or 5 times a power of ten.
type roundNumber struct{ digit, power int }

func (n roundNumber) log() float64 { return math.Log10(float64(n.digit)) + float64(n.power) }

func (n roundNumber) String() string {
	if n.power < -3 || n.power > 5 {
		return strconv.Itoa(n.digit) + "e" + strconv.Itoa(n.power)
	}
	return strconv.FormatFloat(float64(n.digit)*math.Pow10(n.power), 'f', max(0, -n.power), 64)
}

// logAxis returns a logarithmic axis with at most about so many ticks. It reaches no further than the round numbers
// on either side of the values, and that far only if it is widened.
func logAxis(s span, ticks int, widen bool) axis {
	const slack, narrow = 1e-9, 5
	if s.high < narrow*s.low {
		if a, ok := narrowLogAxis(s, ticks, widen); ok {
			return a
		}
	}
	a := axis{low: math.Log10(s.low), high: math.Log10(s.high), log: true}
	var numbers []roundNumber
	for power := int(math.Floor(a.low)) - 1; power <= int(math.Ceil(a.high)); power++ {
		numbers = append(numbers, roundNumber{1, power}, roundNumber{2, power}, roundNumber{5, power})
	}
	first := slices.IndexFunc(numbers, func(n roundNumber) bool { return n.log() > a.low+slack }) - 1
	last := slices.IndexFunc(numbers, func(n roundNumber) bool { return n.log() >= a.high-slack })
	if first == last {
		first, last = first-1, last+1
	}
	if widen || s.high < narrow*s.low {
		a.low, a.high = numbers[first].log(), numbers[last].log()
	}
	numbers = slices.DeleteFunc(numbers, func(n roundNumber) bool { return n.log() < a.low-slack || n.log() > a.high+slack })
	for _, n := range thinned(numbers, max(ticks, 1)+1) {
		a.ticks = append(a.ticks, tick{max(0, min((n.log()-a.low)/(a.high-a.low), 1)), n.String()})
	}
	return a
}

// thinned keeps about so many of a run of round numbers: all, or else evenly spaced powers of ten, or else its ends.
func thinned(numbers []roundNumber, most int) []roundNumber {
	if len(numbers) <= most+1 {
		return numbers
	}
	first, last := numbers[0], numbers[len(numbers)-1]
	step := max(1, int(roundStep((last.log()-first.log())/float64(most))))
	powers := slices.DeleteFunc(numbers, func(n roundNumber) bool { return n.digit != 1 || n.power%step != 0 })
	if len(powers) < 2 {
		return []roundNumber{first, last}
	}
	return powers
}

// narrowLogAxis returns a logarithmic axis with the ticks of a linear one, unless those reach far beyond the values.
func narrowLogAxis(s span, ticks int, widen bool) (axis, bool) {
	linear := newAxis(s, ticks, false, widen)
	a := axis{low: math.Log10(linear.low), high: math.Log10(linear.high), log: true}
	if linear.low < s.low/2 || linear.high > 2*s.high || a.low == a.high || len(linear.ticks) == 0 {
		return a, false
	}
	for _, t := range linear.ticks {
		a.ticks = append(a.ticks, tick{a.share(linear.low + t.share*(linear.high-linear.low)), t.label})
	}
	return a, true
}
