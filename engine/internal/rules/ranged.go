package rules

import "slices"

// A Ranged rule is one of Larger than Life or HROT. It adds up the neighbours,
// each times its weight, and looks the sum up. Higher states decay.
type Ranged struct {
	Reach int
	Spans []Span // the cells with a weight, in reading order
	Flips bool   // on a triangular lattice: the spans are upside down for odd cells

	StateWeights    [MaxStates]uint8 // usually 1 for state 1, and 0 for the rest
	Birth, Survival []Interval       // in order, and apart
}

// A Span is a row of neighbours of one weight, from X0 up to X1.
type Span struct{ Y, X0, X1, Weight int }

// An Interval is the sums from Low to High, both included.
type Interval struct{ Low, High int }

func (r *Ranged) sum(at func(dx, dy int) uint8, odd bool) (sum int) {
	for _, s := range r.Spans {
		if r.Flips && odd {
			s.Y = -s.Y
		}
		for x := s.X0; x < s.X1; x++ {
			sum += s.Weight * int(r.StateWeights[at(x, s.Y)])
		}
	}
	return sum
}

// lives reports whether a sum gives birth to state 0, or lets another survive.
func (r *Ranged) lives(state uint8, sum int) bool {
	sums := r.Survival
	if state == 0 {
		sums = r.Birth
	}
	return slices.ContainsFunc(sums, func(i Interval) bool { return i.Low <= sum && sum <= i.High })
}

// total adds up the weights.
func (r *Ranged) total() (sum int) {
	for _, s := range r.Spans {
		sum += s.Weight * (s.X1 - s.X0)
	}
	return sum
}

// most adds up the positive weights, times the greatest weight of a state.
func (r *Ranged) most() (sum int) {
	for _, s := range r.Spans {
		sum += max(s.Weight, 0) * (s.X1 - s.X0)
	}
	return sum * int(slices.Max(r.StateWeights[:]))
}

// emulate returns what stands in on the plane for a two-state rule with B0.
func (r *Ranged) emulate() []*Transition {
	most := r.most()
	with := func(birth, survival []Interval) *Transition {
		changed := *r
		changed.Birth, changed.Survival = birth, survival
		return &Transition{States: 2, Ranged: &changed}
	}
	// Exchanging dead and alive in what a rule is given turns a sum into most minus it.
	birth, survival := mirrored(r.Survival, most), mirrored(r.Birth, most)
	if r.lives(1, most) {
		return []*Transition{with(missing(birth, most), missing(survival, most))}
	}
	return []*Transition{with(missing(r.Birth, most), missing(r.Survival, most)), with(birth, survival)}
}

func mirrored(sums []Interval, most int) (out []Interval) {
	for _, i := range slices.Backward(sums) {
		if i.Low <= most {
			out = append(out, Interval{max(most-i.High, 0), most - i.Low})
		}
	}
	return out
}

// missing returns the sums from 0 to most that are not given.
func missing(sums []Interval, most int) (out []Interval) {
	next := 0
	for _, i := range sums {
		if next < i.Low {
			out = append(out, Interval{next, i.Low - 1})
		}
		next = i.High + 1
	}
	if next <= most {
		out = append(out, Interval{next, most})
	}
	return out
}

// merged sorts intervals, and joins those that touch.
func merged(sums []Interval) (out []Interval) {
	slices.SortFunc(sums, func(a, b Interval) int { return a.Low - b.Low })
	for _, i := range sums {
		if last := len(out) - 1; last >= 0 && i.Low <= out[last].High+1 {
			out[last].High = max(out[last].High, i.High)
		} else {
			out = append(out, i)
		}
	}
	return out
}
