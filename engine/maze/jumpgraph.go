package maze

import "math/bits"

// Jump point search (Harabor and Grastien, 2011 and 2014) is A* without the ties. Of all the equally short ways
// between two cells it follows only the one that makes its diagonal moves as early as possible. Such a way is a
// chain of jumps, each a diagonal leg and then a straight one, and it changes course only at a jump point: a cell
// where a straight leg has just cleared the end of a wall beside it. Without diagonals the same holds with the
// first leg vertical and the second horizontal.
//
// Straight legs are scanned 56 cells at a time, with a transposed copy of the walls for the vertical ones.
//
// The jumps that leave a jump point, its fan, depend on the walls and on the heading of arrival but not on the
// query. So a fan is scanned the first time that it is needed and kept until a wall changes, and a run of
// queries comes to search a small graph held in flat arrays. The goal is not in that graph. Instead each fan
// knows how far its scans reached, and a goal within that reach is tried with one direct jump.

// A jumpGraph holds the jump points and fans that searches have met so far.
type jumpGraph struct {
	rows, columns *floorPlan
	diagonal      bool

	index []int32 // by cell: the number of its node, or 0
	nodes []node  // node 0 is not used
	fans  []fan   // four for each node, by heading
	jumps []jump
	reach cost // of the fan being scanned

	touched []int32 // the nodes that the last search reached
}

// A node is a jump point, or an end of some query. Its cost and the fields after belong to one search.
type node struct {
	x, y    int32
	cost    cost // unreached, between searches
	parent  int32
	heading uint8
	settled bool
}

const unreached = ^cost(0)

// A fan is a range of the graph's jumps. Its reach is more than the cost of any cell that it scanned, so
// a reach of 0 means that it has not been scanned.
type fan struct {
	first, end int32
	reach      cost
}

type jump struct {
	cost    cost
	to      int32
	heading uint8
}

// forget drops everything that depends on the walls, and keeps the memory.
func (g *jumpGraph) forget() {
	for _, n := range g.nodes {
		g.index[g.rows.cellAt(int(n.x), int(n.y))] = 0
	}
	g.nodes = append(g.nodes[:0], node{})
	g.fans = append(g.fans[:0], fan{}, fan{}, fan{}, fan{})
	g.jumps, g.touched = g.jumps[:0], g.touched[:0]
}

// nodeAt returns the number of the node at x, y, which it makes if need be.
func (g *jumpGraph) nodeAt(x, y int32) int32 {
	number := &g.index[g.rows.cellAt(int(x), int(y))]
	if *number == 0 {
		*number = int32(len(g.nodes))
		g.nodes = append(g.nodes, node{x: x, y: y, cost: unreached})
		g.fans = append(g.fans, fan{}, fan{}, fan{}, fan{})
	}
	return *number
}

// scanStart returns the fan of a start, which goes every way. Its jumps are the last of the graph.
func (g *jumpGraph) scanStart(x, y int32) fan {
	first := len(g.jumps)
	g.reach = 1
	for d := North; d <= West; d++ {
		g.turn(x, y, d)
		if g.diagonal {
			g.sweep(x, y, d, d.turned(Right))
		}
	}
	return fan{int32(first), int32(len(g.jumps)), g.reach}
}

// scanFan returns the fan of a jump point: straight on, and around the end of each wall just cleared.
func (g *jumpGraph) scanFan(x, y int32, heading Direction) fan {
	first := len(g.jumps)
	g.reach = 1
	g.run(x, y, heading, 0)
	c, steps := g.rows.cellAt(int(x), int(y)), g.rows.steps()
	for _, side := range [...]Direction{heading.turned(Left), heading.turned(Right)} {
		if beside := c + steps[side]; g.rows.floor.has(beside) && !g.rows.floor.has(beside-steps[heading]) {
			g.turn(x, y, side)
			if g.diagonal {
				g.sweep(x, y, heading, side)
			}
		}
	}
	return fan{int32(first), int32(len(g.jumps)), g.reach}
}

// turn adds the jumps that begin with a straight move in direction d.
func (g *jumpGraph) turn(x, y int32, d Direction) {
	if g.diagonal || d == East || d == West {
		g.run(x, y, d, 0)
		return
	}
	c, step := g.rows.cellAt(int(x), int(y)), g.rows.steps()[d]
	for soFar := straightCost; g.rows.floor.has(c + step); soFar += straightCost {
		c, y = c+step, y+moveY[d]
		g.run(x, y, East, soFar)
		g.run(x, y, West, soFar)
	}
}

// sweep adds the jumps whose first leg is the diagonal between directions a and b.
func (g *jumpGraph) sweep(x, y int32, a, b Direction) {
	c, steps, floor := g.rows.cellAt(int(x), int(y)), g.rows.steps(), g.rows.floor
	for soFar := diagonalCost; floor.has(c+steps[a]) && floor.has(c+steps[b]); soFar += diagonalCost {
		if c += steps[a] + steps[b]; !floor.has(c) {
			return
		}
		x, y = x+moveX[a]+moveX[b], y+moveY[a]+moveY[b]
		g.run(x, y, a, soFar)
		g.run(x, y, b, soFar)
	}
}

// run scans a straight leg from x, y, and adds a jump if it meets a jump point before a wall.
func (g *jumpGraph) run(x, y int32, d Direction, soFar cost) {
	var length int32
	var found bool
	switch d {
	case North:
		length, found = g.columns.scanWest(g.columns.cellAt(int(y), int(x)))
	case East:
		length, found = g.rows.scanEast(g.rows.cellAt(int(x), int(y)))
	case South:
		length, found = g.columns.scanEast(g.columns.cellAt(int(y), int(x)))
	case West:
		length, found = g.rows.scanWest(g.rows.cellAt(int(x), int(y)))
	}
	total := soFar + cost(length)*straightCost
	g.reach = max(g.reach, total+1)
	if found {
		g.jumps = append(g.jumps, jump{total, g.nodeAt(x+length*moveX[d], y+length*moveY[d]), uint8(d)})
	}
}

// scanned is how many new cells one word shows to a scan. Its first bit is the cell where the scan stands.
const scanned = 56

// scanEast returns the distance from c to the next jump point and true, or to the last cell before a wall and false.
func (p *floorPlan) scanEast(c cell) (int32, bool) {
	for at := c; ; at += scanned {
		walls, above, below := ^p.floor.from(at), p.floor.from(at-p.stride), p.floor.from(at+p.stride)
		stops := walls | (above&^(above<<1)|below&^(below<<1))&^1
		if n := bits.TrailingZeros64(stops); n <= scanned {
			wall := int32(walls >> n & 1)
			return int32(at-c) + int32(n) - wall, wall == 0
		}
	}
}

// scanWest is the mirror image of scanEast.
func (p *floorPlan) scanWest(c cell) (int32, bool) {
	for at := c; ; at -= scanned {
		walls, above, below := ^p.floor.upTo(at), p.floor.upTo(at-p.stride), p.floor.upTo(at+p.stride)
		stops := walls | (above&^(above>>1)|below&^(below>>1))&^(1<<63)
		if n := bits.LeadingZeros64(stops); n <= scanned {
			wall := int32(walls << n >> 63)
			return int32(c-at) + int32(n) - wall, wall == 0
		}
	}
}
