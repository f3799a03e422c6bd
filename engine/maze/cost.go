package maze

import "image"

// A cost is a length in whole numbers, so that sums are exact and ties are the same on every machine.
type cost uint64

// diagonalCost/straightCost is a convergent of the continued fraction of √2. No fraction with a smaller
// denominator lies between the two, so routes shorter than straightCost, which is all of them,
// compare exactly as their true lengths do. The costliest route costs less than 2^60.
const (
	straightCost cost = 1311738121
	diagonalCost cost = 1855077841
)

// moves returns the cost in straight moves over plain floor.
func (c cost) moves() float64 { return float64(c) / float64(straightCost) }

// The eight moves are numbered north, east, south, west, then north-east, south-east, south-west, north-west.
var (
	moveX = [8]int32{0, 1, 0, -1, 1, 1, -1, -1}
	moveY = [8]int32{-1, 0, 1, 0, -1, 1, 1, -1}
)

func moveCost(move int) cost { return straightCost + cost(move>>2)*(diagonalCost-straightCost) }

// legalMoves returns a bit for each of the eight moves that can be made from c. A diagonal cuts no corner.
func (p *floorPlan) legalMoves(c cell) uint {
	above, level, below := p.floor.from(c-1-p.stride), p.floor.from(c-1), p.floor.from(c-1+p.stride)
	straight := above>>1&1 | level>>1&2 | below<<1&4 | level<<3&8
	corners := above>>2&1 | below>>1&2 | below<<2&4 | above<<3&8
	return uint(straight | corners&straight&(straight>>1|straight<<3)<<4)
}

// An estimator gives the cost, were there no walls, to the smallest rectangle around some goals. It never
// overestimates and obeys the triangle inequality, and takes the same time for any number of goals.
type estimator struct {
	left, top, right, bottom int32
	extra                    cost // what a move along both axes costs beyond a straight one
}

func newEstimator(goal image.Point, diagonal bool) estimator {
	x, y := int32(goal.X), int32(goal.Y)
	if diagonal {
		return estimator{x, y, x, y, diagonalCost - straightCost}
	}
	return estimator{x, y, x, y, straightCost}
}

func (e *estimator) include(goal image.Point) {
	x, y := int32(goal.X), int32(goal.Y)
	e.left, e.top, e.right, e.bottom = min(e.left, x), min(e.top, y), max(e.right, x), max(e.bottom, y)
}

func (e *estimator) from(x, y int32) cost { return e.across(e.offsets(x, y)) }

// offsets returns the columns and the rows between a cell and the rectangle.
func (e *estimator) offsets(x, y int32) (dx, dy int32) {
	return max(e.left-x, x-e.right, 0), max(e.top-y, y-e.bottom, 0)
}

// across returns the cost of going dx columns and dy rows over open ground.
func (e *estimator) across(dx, dy int32) cost {
	return cost(max(dx, dy))*straightCost + cost(min(dx, dy))*e.extra
}
