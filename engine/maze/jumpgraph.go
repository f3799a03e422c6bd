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

// A jumpGraph holds the jump points and fans that searches have met so far. A search waits mostly on memory,
// so it is packed tight: a node is half a cache line, and a jump is four bytes, its cost being implied by its ends.
type jumpGraph struct {
	rows, columns *floorPlan
	diagonal      bool

	index []int32 // by cell: the number of its node, or 0
	nodes []node  // node 0 is not used
	// Each fan is its reach, the number of its jumps, and the jumps. No fan begins at 0.
	fans  []int32
	reach int32 // of the fan being scanned: the most moves to a cell that it has seen

	arrivals []arrival // of the last search, in order; the first is at the start
}

// A node is a jump point, or an end of some query.
type node struct {
	x, y int32
	cost cost     // the least yet in this search; unreached between searches
	fans [4]int32 // by heading of arrival: where the fan begins, or 0 if it has not been scanned
}

const unreached = ^cost(0)

// A jump is the number of the node that it ends at, times 4, plus the heading of its last leg.
type jump = int32

// An arrival is a jump that a search found to be the cheapest way yet to its node.
type arrival struct {
	jump jump
	from int32 // the arrival that it followed
}

// forget drops everything that depends on the walls, and keeps the memory.
func (g *jumpGraph) forget() {
	for _, n := range g.nodes {
		g.index[g.rows.cellAt(int(n.x), int(n.y))] = 0
	}
	g.nodes, g.fans, g.arrivals = append(g.nodes[:0], node{}), append(g.fans[:0], 0), g.arrivals[:0]
}

// jumpTo returns a jump that ends at x, y, and makes the node there if need be.
func (g *jumpGraph) jumpTo(x, y int32, heading direction) jump {
	number := &g.index[g.rows.cellAt(int(x), int(y))]
	if *number == 0 {
		*number = int32(len(g.nodes))
		g.nodes = append(g.nodes, node{x: x, y: y, cost: unreached})
	}
	return *number<<2 | int32(heading)
}

// addFan stores the jumps that scan finds as the last fan, and returns where it begins.
func (g *jumpGraph) addFan(scan func()) int32 {
	first := len(g.fans)
	g.fans, g.reach = append(g.fans, 0, 0), 0
	scan()
	g.fans[first], g.fans[first+1] = g.reach, int32(len(g.fans)-first-2)
	return int32(first)
}

// scanStart adds the fan of a start, which goes every way.
func (g *jumpGraph) scanStart(x, y int32) int32 {
	return g.addFan(func() {
		for d := north; d <= west; d++ {
			g.turn(x, y, d)
			if g.diagonal {
				g.sweep(x, y, d, d.turned(Right))
			}
		}
	})
}

// scanFan adds the fan of a jump point: straight on, and around the end of each wall just cleared.
func (g *jumpGraph) scanFan(x, y int32, heading direction) int32 {
	return g.addFan(func() {
		g.run(x, y, heading, 0)
		c, steps := g.rows.cellAt(int(x), int(y)), g.rows.steps()
		for _, side := range [...]direction{heading.turned(Left), heading.turned(Right)} {
			if beside := c + steps[side]; g.rows.floor.has(beside) && !g.rows.floor.has(beside-steps[heading]) {
				g.turn(x, y, side)
				if g.diagonal {
					g.sweep(x, y, heading, side)
				}
			}
		}
	})
}

// turn adds the jumps that begin with a straight move in direction d.
func (g *jumpGraph) turn(x, y int32, d direction) {
	if g.diagonal || d == east || d == west {
		g.run(x, y, d, 0)
		return
	}
	c, step := g.rows.cellAt(int(x), int(y)), g.rows.steps()[d]
	for soFar := int32(1); g.rows.floor.has(c + step); soFar++ {
		c, y = c+step, y+moveY[d]
		g.run(x, y, east, soFar)
		g.run(x, y, west, soFar)
	}
}

// sweep adds the jumps whose first leg is the diagonal between directions a and b.
func (g *jumpGraph) sweep(x, y int32, a, b direction) {
	c, steps, floor := g.rows.cellAt(int(x), int(y)), g.rows.steps(), g.rows.floor
	for soFar := int32(1); floor.has(c+steps[a]) && floor.has(c+steps[b]); soFar++ {
		if c += steps[a] + steps[b]; !floor.has(c) {
			return
		}
		x, y = x+moveX[a]+moveX[b], y+moveY[a]+moveY[b]
		g.run(x, y, a, soFar)
		g.run(x, y, b, soFar)
	}
}

// run scans a straight leg from x, y, after a first leg of soFar moves, and adds a jump
// if it meets a jump point before a wall.
func (g *jumpGraph) run(x, y int32, d direction, soFar int32) {
	var length int32
	var found bool
	switch d {
	case north:
		length, found = g.columns.scanWest(g.columns.cellAt(int(y), int(x)))
	case east:
		length, found = g.rows.scanEast(g.rows.cellAt(int(x), int(y)))
	case south:
		length, found = g.columns.scanEast(g.columns.cellAt(int(y), int(x)))
	case west:
		length, found = g.rows.scanWest(g.rows.cellAt(int(x), int(y)))
	}
	g.reach = max(g.reach, soFar+length)
	if found {
		g.fans = append(g.fans, g.jumpTo(x+length*moveX[d], y+length*moveY[d], d))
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
