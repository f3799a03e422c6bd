package maze

import (
	"cmp"
	"image"
	"math/bits"
)

// jumpPoints is A* over the jump graph.
func (s *search) jumpPoints() []cell {
	g := s.jumpGraph()
	if g == nil {
		return nil
	}
	h, at := s.estimator(), s.point(s.start)
	start := g.nodeAt(int32(at.X), int32(at.Y))
	open := s.open[0].reset(h.from(int32(at.X), int32(at.Y)))
	g.improve(0, jump{to: start}, 0, &h, open)
	for open.ready() {
		key, number := open.least(), open.pop()
		n := &g.nodes[number]
		if n.settled {
			continue
		}
		n.settled = true
		x, y, soFar := n.x, n.y, n.cost
		c := s.cellAt(int(x), int(y))
		if !s.expand(c) {
			return nil
		}
		if key == soFar && s.isGoal(c) {
			return g.stopsTo(number)
		}
		slot := int(number)*4 + int(n.heading)
		f := g.fans[slot]
		if f.reach == 0 || number == start {
			if !s.running() {
				return nil
			}
			if number == start {
				f = g.scanStart(x, y)
			} else {
				f = g.scanFan(x, y, Direction(n.heading))
				g.fans[slot] = f
			}
		}
		for _, j := range g.jumps[f.first:f.end] {
			if total := soFar + j.cost; total < g.nodes[j.to].cost {
				g.improve(number, j, total, &h, open)
			}
		}
		if number == start {
			g.jumps = g.jumps[:f.first]
		}
		if key-soFar < f.reach && !s.tryGoals(g, number, f.reach, &h, open) {
			return nil
		}
	}
	return nil
}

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
		*slot = &jumpGraph{columns: s.columns, diagonal: s.diagonal, index: make([]int32, s.span())}
		(*slot).forget()
	}
	g := *slot
	g.rows = s.floorPlan
	for _, number := range g.touched {
		g.nodes[number].cost, g.nodes[number].settled = unreached, false
	}
	g.touched = g.touched[:0]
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

// improve records that a jump from parent is the cheapest way yet to its node, and queues the node.
func (g *jumpGraph) improve(parent int32, j jump, total cost, h *estimator, open *openList) {
	n := &g.nodes[j.to]
	g.touched = append(g.touched, j.to)
	n.cost, n.parent, n.heading = total, parent, j.heading
	open.push(total+h.from(n.x, n.y), j.to)
}

// tryGoals queues each goal within reach that one jump from the node leads to. It reports whether to go on.
func (s *search) tryGoals(g *jumpGraph, number int32, reach cost, h *estimator, open *openList) bool {
	n := g.nodes[number]
	for _, goal := range s.goals {
		to := s.point(goal)
		exact := newEstimator(to, s.diagonal)
		if length := exact.from(n.x, n.y); length < reach && g.clearJump(n.point(), to) {
			j := jump{to: g.nodeAt(int32(to.X), int32(to.Y))}
			if total := n.cost + length; total < g.nodes[j.to].cost {
				g.improve(number, j, total, h, open)
			}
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

// stopsTo returns the jump points and bends from a node back to the start.
func (g *jumpGraph) stopsTo(number int32) []cell {
	var stops []cell
	for {
		n := &g.nodes[number]
		to := n.point()
		stops = append(stops, g.rows.cellAt(to.X, to.Y))
		if number = n.parent; number == 0 {
			return stops
		}
		from := g.nodes[number].point()
		if bend := g.bend(from, to); bend != from && bend != to {
			stops = append(stops, g.rows.cellAt(bend.X, bend.Y))
		}
	}
}
