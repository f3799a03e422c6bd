package chart

import (
	"math"
	"strconv"
	"strings"
)

// A span is the range of some values.
type span struct {
	low, high float64
	whole     bool // every value is a whole number
}

func newSpan() span { return span{math.Inf(1), math.Inf(-1), true} }

func (s *span) include(v float64) {
	s.low, s.high, s.whole = min(s.low, v), max(s.high, v), s.whole && v == math.Trunc(v)
}

// An axis maps values to shares of its length.
type axis struct {
	low, high float64 // logarithms, on a logarithmic axis
	log       bool
	ticks     []tick
}

type tick struct {
	share float64
	label string
}

// share returns where a value lies, from 0 to 1. Values beyond the ends give the ends.
func (a axis) share(v float64) float64 {
	if a.log {
		v = math.Log10(max(v, 0))
	}
	return max(0, min((v-a.low)/(a.high-a.low), 1))
}

// newAxis returns an axis with at most about so many round ticks. A widened axis ends on ticks.
func newAxis(s span, ticks int, log, widen bool) axis {
	if log {
		return logAxis(s, ticks, widen)
	}
	if size := max(-s.low, s.high); s.high-s.low <= max(size*1e-12, 1/largest) {
		margin := size / 10
		if margin < 1/largest || s.whole && margin < 1 {
			margin = 1
		}
		s.low, s.high = s.low-margin, s.high+margin
	}
	step := roundStep((s.high - s.low) / float64(max(ticks, 1)))
	if s.whole {
		step = max(step, 1)
	}
	const slack = 1e-9 // of a step, so that 0.3 is a multiple of 0.1
	first, last := math.Ceil(s.low/step-slack), math.Floor(s.high/step+slack)
	// An end that almost reaches a tick is taken to it, so that x from 1 to 100 is labelled from 0.
	near := (s.high - s.low) / 25
	if below := math.Floor(s.low/step + slack); widen || s.low-below*step <= near {
		first, s.low = below, below*step
	}
	if above := math.Ceil(s.high/step - slack); widen || above*step-s.high <= near {
		last, s.high = above, above*step
	}
	a := axis{low: s.low, high: s.high}
	for i := range int(last-first) + 1 {
		value := (first + float64(i)) * step
		a.ticks = append(a.ticks, tick{a.share(value), tickLabel(value, step, max(-s.low, s.high))})
	}
	return a
}

func namedAxis(names []string) axis {
	a := axis{low: -0.5, high: float64(len(names)) - 0.5}
	for i, name := range names {
		a.ticks = append(a.ticks, tick{a.share(float64(i)), name})
	}
	return a
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is at least rough.
func roundStep(rough float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= rough*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

// tickLabel writes a multiple of step with just the digits that tell it from its neighbours.
func tickLabel(value, step, size float64) string {
	if value == 0 {
		return "0"
	}
	lastDigit := int(math.Floor(math.Log10(step) + 1e-9))
	if size < 1e7 && size >= 1e-4 {
		return strconv.FormatFloat(value, 'f', max(0, -lastDigit), 64)
	}
	firstDigit := int(math.Floor(math.Log10(math.Abs(value)) + 1e-9))
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', max(0, firstDigit-lastDigit), 64), "e")
	power, _ := strconv.Atoi(exponent) // FormatFloat wrote it
	return mantissa + "e" + strconv.Itoa(power)
}
