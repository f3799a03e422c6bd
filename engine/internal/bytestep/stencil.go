package bytestep

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/rules"
)

// A cell's sum is that of the cell above, plus what the neighbourhood gains and
// loses by moving down: a few straight lines of cells along its edges. The sum
// along a line is in turn the last one, plus the cell that enters the line and
// minus the one that leaves. So a square or a diamond of any size needs only
// four or eight cells read, and a circle a number in proportion to its range.

// A term is a cell at an offset, times a weight.
type term struct {
	image.Point
	weight int
}

// The directions in which running sums are kept.
const (
	alongRow = iota
	downRight
	downLeft
	alone // terms that are in no line
	directions
)

// steps leads from a cell to the next in each direction.
var steps = [...]image.Point{alongRow: {1, 0}, downRight: {1, 1}, downLeft: {-1, 1}}

// A stencil lists the terms by which each running sum changes.
type stencil [directions][]term

// shortestLine is the least that is worth two terms.
const shortestLine = 3

func newStencil(spans []rules.Span) (s stencil) {
	single := map[image.Point]int{}
	for _, span := range verticalChange(spans) {
		if span.X1-span.X0 >= shortestLine {
			s.addLine(alongRow, image.Pt(span.X0, span.Y), image.Pt(span.X1-1, span.Y), span.Weight)
			continue
		}
		for x := span.X0; x < span.X1; x++ {
			single[image.Pt(x, span.Y)] = span.Weight
		}
	}
	for _, first := range slices.SortedFunc(maps.Keys(single), readingOrder) {
		weight := single[first]
		if weight == 0 {
			continue // it is part of an earlier line
		}
		direction, length := downRight, lineLength(single, first, steps[downRight])
		if other := lineLength(single, first, steps[downLeft]); other > length {
			direction, length = downLeft, other
		}
		if length < shortestLine {
			s[alone] = append(s[alone], term{first, weight})
			continue
		}
		for i := range length {
			delete(single, first.Add(steps[direction].Mul(i)))
		}
		s.addLine(direction, first, first.Add(steps[direction].Mul(length-1)), weight)
	}
	// The change along a row is summed anyway, and two terms of it make a lone one.
	if few := s[alone]; len(few) <= 4 && len(s[alongRow]) > 0 {
		for _, t := range few {
			s.addLine(alongRow, t.Point, t.Point, t.weight)
		}
		s[alone] = nil
	}
	return s
}

func (s *stencil) addLine(direction int, first, last image.Point, weight int) {
	s[direction] = append(s[direction], term{last, weight}, term{first.Sub(steps[direction]), -weight})
}

func lineLength(weights map[image.Point]int, first, step image.Point) (length int) {
	for at := first; weights[at] == weights[first]; at = at.Add(step) {
		length++
	}
	return length
}

func readingOrder(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// verticalChange returns a neighbourhood minus that of the cell above.
func verticalChange(spans []rules.Span) (change []rules.Span) {
	edges := make([]term, 0, 4*len(spans)) // where the weight changes along a row, and by how much
	for _, s := range spans {
		edges = append(edges,
			term{image.Pt(s.X0, s.Y), s.Weight}, term{image.Pt(s.X1, s.Y), -s.Weight},
			term{image.Pt(s.X0, s.Y-1), -s.Weight}, term{image.Pt(s.X1, s.Y-1), s.Weight})
	}
	slices.SortFunc(edges, func(a, b term) int { return readingOrder(a.Point, b.Point) })
	weight := 0
	for i, edge := range edges {
		weight += edge.weight
		if weight == 0 || edges[i+1].X == edge.X {
			continue
		}
		span, last := rules.Span{Y: edge.Y, X0: edge.X, X1: edges[i+1].X, Weight: weight}, len(change)-1
		if last >= 0 && change[last].Y == span.Y && change[last].X1 == span.X0 && change[last].Weight == weight {
			change[last].X1 = span.X1
		} else {
			change = append(change, span)
		}
	}
	return change
}
