// Package naive steps cellular automata one cell at a time, in the most obvious
// way. It is the oracle that tests hold the fast engines against, and shares no
// code with them.
package naive

// A Rule gives a cell's next state from its 3x3 neighbourhood: nine bits in
// reading order, from bit 0. life.Rule's Next method is one.
type Rule func(neighbourhood uint16) bool

// A Point is a cell of the endless plane.
type Point struct{ X, Y int64 }

// Step returns the generation after the given live cells, on the endless plane.
// The rule must leave empty space empty.
func Step(live map[Point]bool, rule Rule) map[Point]bool {
	neighbourhoods := make(map[Point]uint16, 4*len(live))
	for p, alive := range live {
		for bit := int64(0); alive && bit < 9; bit++ {
			neighbourhoods[Point{p.X - (bit%3 - 1), p.Y - (bit/3 - 1)}] |= 1 << bit
		}
	}
	next := make(map[Point]bool, len(live))
	for p, neighbourhood := range neighbourhoods {
		if rule(neighbourhood) {
			next[p] = true
		}
	}
	return next
}

// StepGrid returns the generation after cells, indexed [y][x], on a finite grid
// whose border has the given name.
func StepGrid(cells [][]bool, rule Rule, border string) [][]bool {
	frozen := border != "warping" && border != "mirror" && border != "open"
	next := make([][]bool, len(cells))
	for y, row := range cells {
		next[y] = make([]bool, len(row))
		for x := range row {
			if frozen && (x == 0 || y == 0 || x == len(row)-1 || y == len(cells)-1) {
				next[y][x] = row[x]
				continue
			}
			var neighbourhood uint16
			for bit := range 9 {
				nx, ny := inside(x+bit%3-1, len(row), border), inside(y+bit/3-1, len(cells), border)
				if nx >= 0 && ny >= 0 && cells[ny][nx] {
					neighbourhood |= 1 << bit
				}
			}
			next[y][x] = rule(neighbourhood)
		}
	}
	return next
}

// inside returns the cell that is read for position i on a side of n, or -1 for none.
func inside(i, n int, border string) int {
	switch {
	case 0 <= i && i < n:
		return i
	case border == "open":
		return -1
	case border == "warping":
		return (i + n) % n
	case n == 1:
		return 0
	case i < 0:
		return 1
	}
	return n - 2
}
