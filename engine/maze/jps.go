package maze

import (
	"cmp"
	"image"
	"math/bits"

	"github.com/gridsh/gridsh/engine/machine"
)

// jumpPoints is A* over the jump graph. Its trace has no labels: a cell that one jump passes over cheaply may be the
// end of a costlier one, and that cost on the route would mislead.
func (s *search) jumpPoints() []cell {
	g := s.jumpGraph()
	if g == nil {
		return nil
	}
	h, at := s.estimator(), s.point(s.start)
	least := h.from(int32(at.X), int32(at.Y))
	open := s.open[0].reset(least)
	open.push(least, g.arrive(g.jumpTo(int32(at.X), int32(at.Y), north), 0, 0))
	s.openedUnlabeled(s.start)
	for open.ready() {
		key, current := open.least(), open.pop()
		landing := g.arrivals[current].jump
		n := &g.nodes[landing>>2]
		x, y, soFar, fan := n.x, n.y, n.cost, n.fans[landing&3]
		toGo := h.from(x, y)
		if key != soFar+toGo {
			continue // a cheaper arrival came later
		}
		c := s.cellAt(int(x), int(y))
		if !s.expand(c) {
			return nil
		}
		if toGo == 0 && s.isGoal(c) {
			return g.stopsTo(current)
		}
		if current == 0 {
			fan = g.scanStart(x, y)
		} else if fan == 0 {
			if !s.running() {
				return nil
			}
			fan = g.scanFan(x, y, direction(landing&3))
			g.nodes[landing>>2].fans[landing&3] = fan
		}
		reach, jumps := g.fans[fan], g.fans[fan+2:][:g.fans[fan+1]]
		for _, j := range jumps {
			to := &g.nodes[j>>2]
			if total := soFar + h.across(max(to.x-x, x-to.x), max(to.y-y, y-to.y)); total < to.cost {
				open.push(total+h.from(to.x, to.y), g.arrive(j, current, total))
				if s.trace != nil {
					s.trace.open(s.cellAt(int(to.x), int(to.y)), 0)
				}
			}
		}
		if current == 0 {
			g.fans = g.fans[:fan] // no other query has a use for it
		}
		if toGo <= cost(reach)*diagonalCost && !s.tryGoals(g, current, reach, &h) {
			return nil
		}
	}
	return nil
}

// mostJumpsKept bounds the memory that a long run of queries can gather.
const mostJumpsKept = 1 << 26

// jumpGraph returns the graph for this query, with no trace of the last, or nil if the search was stopped.
func (s *search) jumpGraph() *jumpGraph {
	if s.columns == nil {
		if s.columns = s.transposed(); s.columns == nil {
			return nil
		}
	}
	slot := &s.graphs[0]
	if s.diagonal {
		slot = &s.graphs[1]
	}
	if *slot == nil {
		machine.Claim(4 * int64(s.span()))
		*slot = &jumpGraph{columns: s.columns, diagonal: s.diagonal, index: make([]int32, s.span())}
		(*slot).forget()
	}
	g := *slot
	g.rows = s.floorPlan
	for _, a := range g.arrivals {
		g.nodes[a.jump>>2].cost = unreached
	}
	g.arrivals = g.arrivals[:0]
	if len(g.fans) > mostJumpsKept {
		g.forget()
	}
	return g
}

// transposed returns the walls with x and y swapped, or nil if the search was stopped.
func (s *search) transposed() *floorPlan {
	t := newFloorPlan(s.height, s.width)
	// Going down strips keeps the rows being written in the cache.
	for left := 0; left < s.width; left += scanned {
		inStrip := uint64(1)<<min(scanned, s.width-left) - 1
		for y := range s.height {
			if y%pollEvery == 0 && !s.running() {
				return nil
			}
			for floor := s.floor.from(s.cellAt(left, y)) & inStrip; floor != 0; floor &= floor - 1 {
				t.floor.set(t.cellAt(y, left+bits.TrailingZeros64(floor)))
			}
		}
	}
	return t
}

// arrive records that a jump is the cheapest way yet to its node, and returns the number of the arrival.
func (g *jumpGraph) arrive(j jump, from int32, total cost) int32 {
	g.nodes[j>>2].cost = total
	g.arrivals = append(g.arrivals, arrival{j, from})
	return int32(len(g.arrivals) - 1)
}

func (g *jumpGraph) nodeOf(arrival int32) *node { return &g.nodes[g.arrivals[arrival].jump>>2] }

// tryGoals queues each goal within reach that is one jump from an arrival. It reports whether to go on.
func (s *search) tryGoals(g *jumpGraph, current, reach int32, h *estimator) bool {
	from, soFar := g.nodeOf(current).point(), g.nodeOf(current).cost
	for _, goal := range s.goals {
		to := s.point(goal)
		dx, dy := int32(abs(to.X-from.X)), int32(abs(to.Y-from.Y))
		if max(dx, dy) > reach || !g.clearJump(from, to) {
			continue
		}
		j := g.jumpTo(int32(to.X), int32(to.Y), north)
		if total := soFar + h.across(dx, dy); total < g.nodes[j>>2].cost {
			s.open[0].push(total, g.arrive(j, current, total))
			s.openedUnlabeled(goal)
		}
	}
	return s.running()
}

func (n *node) point() image.Point { return image.Pt(int(n.x), int(n.y)) }

// bend returns the point between the two legs of a jump.
func (g *jumpGraph) bend(from, to image.Point) image.Point {
	if !g.diagonal {
		return image.Pt(from.X, to.Y)
	}
	return from.Add(toward(from, to).Mul(min(abs(to.X-from.X), abs(to.Y-from.Y))))
}

// toward returns the move that leads from one point toward another.
func toward(from, to image.Point) image.Point {
	return image.Pt(cmp.Compare(to.X, from.X), cmp.Compare(to.Y, from.Y))
}

// clearJump reports whether no wall is in the way of a jump.
func (g *jumpGraph) clearJump(from, to image.Point) bool {
	bend := g.bend(from, to)
	return g.rows.clearLine(from, bend) && g.rows.clearLine(bend, to)
}

// clearLine reports whether a straight or diagonal line can be walked.
func (p *floorPlan) clearLine(from, to image.Point) bool {
	move := toward(from, to)
	across, down := cell(move.X), cell(move.Y)*p.stride
	for c, end := p.cellAt(from.X, from.Y), p.cellAt(to.X, to.Y); c != end; c += across + down {
		if !p.floor.has(c+across) || !p.floor.has(c+down) || !p.floor.has(c+across+down) {
			return false
		}
	}
	return true
}

// stopsTo returns the jump points and bends from an arrival back to the start.
func (g *jumpGraph) stopsTo(last int32) []cell {
	to := g.nodeOf(last).point()
	stops := []cell{g.rows.cellAt(to.X, to.Y)}
	for last != 0 {
		last = g.arrivals[last].from
		from := g.nodeOf(last).point()
		if bend := g.bend(from, to); bend != from && bend != to {
			stops = append(stops, g.rows.cellAt(bend.X, bend.Y))
		}
		stops, to = append(stops, g.rows.cellAt(from.X, from.Y)), from
	}
	return stops
}
