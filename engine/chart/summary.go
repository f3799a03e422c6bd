package chart

import "math"

// A Summary describes some values. The zero value has seen none.
type Summary struct {
	Count    int
	Min, Max float64
	sum      float64
	centre   float64 // the running mean, which keeps squares accurate when values are large and close
	squares  float64 // of the differences from the mean
}

// Add takes in a value.
func (s *Summary) Add(v float64) {
	if s.Count++; s.Count == 1 {
		s.Min, s.Max = v, v
	}
	s.Min, s.Max, s.sum = min(s.Min, v), max(s.Max, v), s.sum+v
	before := v - s.centre
	s.centre += before / float64(s.Count)
	// The conversion forbids a fused multiply-add, whose rounding would differ between machines.
	s.squares += float64(before * (v - s.centre))
}

// Mean returns the mean, which rounding never puts outside the values' range.
func (s *Summary) Mean() float64 { return max(s.Min, min(s.sum/float64(s.Count), s.Max)) }

// Error returns the standard error of the mean, and 0 for fewer than two values.
func (s *Summary) Error() float64 {
	if s.Count < 2 {
		return 0
	}
	return math.Sqrt(s.squares / float64(s.Count-1) / float64(s.Count))
}
