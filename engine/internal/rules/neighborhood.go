package rules

import (
	"fmt"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// shapeOf returns the test for whether an offset within range r is a neighbour, or nil for an unknown letter.
func shapeOf(letter byte, r int) func(x, y int) bool {
	return map[byte]func(x, y int) bool{
		'M': func(_, _ int) bool { return true },
		'N': func(x, y int) bool { return abs(x)+abs(y) <= r },
		'C': func(x, y int) bool { return x*x+y*y <= r*r+r },
		'2': func(x, y int) bool { return x*x+y*y <= r*r },
		'B': func(x, y int) bool { return (x+y)%2 != 0 },
		'D': func(x, y int) bool { return (x+y)%2 == 0 },
		'+': func(x, y int) bool { return x == 0 || y == 0 },
		'X': func(x, y int) bool { return abs(x) == abs(y) },
		'*': func(x, y int) bool { return x == 0 || y == 0 || abs(x) == abs(y) },
		'#': func(x, y int) bool { return abs(x) == 1 || abs(y) == 1 },
		'H': func(x, y int) bool { return abs(x-y) <= r },
		'A': func(x, y int) bool { return x == 0 || y == 0 || x == y },
		'3': func(x, y int) bool { return x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0 },
		'L': func(x, y int) bool { return abs(y) <= r && abs(x) <= 2*r-max(y, -y-1) },
	}[letter]
}

func abs(n int) int { return max(n, -n) }

const maxGaussianRange = 50

// newNeighborhood reads what follows the N, and returns a rule without its sums.
func newNeighborhood(text string, radius, states int) (*Ranged, error) {
	r := &Ranged{Reach: radius}
	r.StateWeights[1] = 1
	letter, rest := text[0], text[1:]
	inShape := shapeOf(letter, radius)
	switch {
	case letter == '@':
		return r, r.readMask(r.cutLattice(rest))
	case letter == 'W':
		return r, r.readWeights(r.cutLattice(rest), states)
	case rest != "" || inShape == nil && letter != 'G':
		return nil, fmt.Errorf("unknown neighbourhood %s; want N and one of M N C 2 B D + X * # H A 3 L G @ W", textutil.Quote("N"+text))
	case letter == 'G' && radius > maxGaussianRange:
		return nil, fmt.Errorf("the range of NG is at most %d", maxGaussianRange)
	case letter == 'G':
		r.weigh(func(x, y int) int { return (radius + 1 - abs(x)) * (radius + 1 - abs(y)) })
		return r, nil
	case letter == 'L' && 2*radius > maxRange:
		return nil, fmt.Errorf("the range of NL is at most %d", maxRange/2)
	case letter == 'L':
		r.Reach, r.Flips = 2*radius, true
	}
	r.weigh(func(x, y int) int {
		if x|y != 0 && inShape(x, y) {
			return 1
		}
		return 0
	})
	return r, nil
}

// weigh sets the spans from the weight of each offset.
func (r *Ranged) weigh(weight func(x, y int) int) {
	for y := -r.Reach; y <= r.Reach; y++ {
		span := Span{Y: y}
		for x := -r.Reach; x <= r.Reach+1; x++ {
			w := 0
			if x <= r.Reach {
				w = weight(x, y)
			}
			if w == span.Weight {
				continue
			}
			if span.Weight != 0 {
				span.X1 = x
				r.Spans = append(r.Spans, span)
			}
			span.X0, span.Weight = x, w
		}
	}
}

// cutLattice takes a last H or L from a list of digits. They say that the
// lattice is hexagonal, which changes nothing, or triangular.
func (r *Ranged) cutLattice(text string) string {
	text, r.Flips = strings.CutSuffix(text, "L")
	return strings.TrimSuffix(text, "H")
}

// hexDigits returns the value of each digit, or nil if there is anything else.
func hexDigits(text string) []int {
	values := make([]int, len(text))
	for i := range values {
		values[i] = strings.IndexByte("0123456789ABCDEF", text[i])
		if values[i] < 0 {
			return nil
		}
	}
	return values
}

// readMask reads a bit for each cell but the middle, in reading order.
func (r *Ranged) readMask(text string) error {
	side, digits := 2*r.Reach+1, hexDigits(text)
	if len(digits) != side*side/4 {
		return fmt.Errorf("the neighbourhood N@ takes %d hexadecimal digits at range %d", side*side/4, r.Reach)
	}
	r.weigh(func(x, y int) int {
		i := y*side + x
		switch {
		case i == 0:
			return 0
		case i > 0:
			i--
		}
		i += side * side / 2
		return digits[i/4] >> (3 - i%4) & 1
	})
	return nil
}

// readWeights reads one or two digits for each cell, the top bit being the sign,
// and perhaps a comma and a digit for each state.
func (r *Ranged) readWeights(text string, states int) error {
	text, ofStates, weighsStates := strings.Cut(text, ",")
	side, digits := 2*r.Reach+1, hexDigits(text)
	if len(digits) != side*side && len(digits) != 2*side*side {
		return fmt.Errorf("the neighbourhood NW takes %d or %d hexadecimal digits at range %d", side*side, 2*side*side, r.Reach)
	}
	width := len(digits) / (side * side)
	r.weigh(func(x, y int) int {
		value, sign := 0, 1<<(4*width-1)
		for _, digit := range digits[((y+r.Reach)*side+x+r.Reach)*width:][:width] {
			value = value<<4 | digit
		}
		if value >= sign {
			return sign - value
		}
		return value
	})
	if !weighsStates {
		return nil
	}
	digits = hexDigits(ofStates)
	if len(digits) != states {
		return fmt.Errorf("the weights of states must be %d hexadecimal digits, one for each", states)
	}
	for state, weight := range digits {
		r.StateWeights[state] = uint8(weight)
	}
	return nil
}
