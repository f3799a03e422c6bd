package naive

// A Transition gives a cell's next state. at gives the state at an offset from
// it, and odd says whether its coordinates have an odd sum.
type Transition func(at func(dx, dy int) uint8, odd bool) uint8

// Cells maps each cell that is not in state 0 to its state.
type Cells map[Point]uint8

// A Space says which cell is read at a position, if any, and whether the cell there is stepped.
type Space func(Point) (read Point, ok, stepped bool)

// StepStates returns the next generation of the rectangle from low to high, both included.
func StepStates(cells Cells, next Transition, space Space, low, high Point) Cells {
	out := Cells{}
	for y := low.Y; y <= high.Y; y++ {
		for x := low.X; x <= high.X; x++ {
			state := cells[Point{x, y}]
			if _, _, stepped := space(Point{x, y}); stepped {
				state = next(func(dx, dy int) uint8 {
					read, ok, _ := space(Point{x + int64(dx), y + int64(dy)})
					if !ok {
						return 0
					}
					return cells[read]
				}, (x+y)%2 != 0)
			}
			if state != 0 {
				out[Point{x, y}] = state
			}
		}
	}
	return out
}
