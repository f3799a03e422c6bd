package duel

// Searches see the board as a graph of squares, numbered from 0 in reading
// order, so that edges, wrapping and the number of directions need no thought.

// NoSquare is where a step leads when it leads nowhere.
const NoSquare = -1

// Squares returns the number of cells of the board.
func (g *Game) Squares() int { return len(g.cells) }

// Square returns the square of a player's token.
func (g *Game) Square(p Player) int { return int(g.at[p]) }

// Point returns a square's coordinates.
func (g *Game) Point(square int) (x, y int) {
	return square % g.options.Width, square / g.options.Width
}

// Mark returns what a square holds: " ", "X", "O", "#" for a wall of any
// kind, or "*" where the tokens collided.
func (g *Game) Mark(square int) string { return cellMarks[g.cells[square]:][:1] }

// Blocked reports whether a square holds a wall of any kind.
func (g *Game) Blocked(square int) bool { return g.cells[square].blocked() }

// Step returns the square one step away, or NoSquare where the edge, the
// arena or the number of directions forbids the step. Trails are disregarded.
func (g *Game) Step(square int, d Direction) int { return int(g.links[square][d&7]) }

// Exits returns the directions in which a token could leave a square now.
func (g *Game) Exits(square int) DirectionSet { return g.exitsTo(square, wall) }

// exitsTo returns the directions from a square to a cell whose content comes
// before the given one. It is worked out from signs, without branches, which a
// processor could not predict here.
func (g *Game) exitsTo(square int, before cell) DirectionSet {
	var exits uint32
	links, cells := &g.links[square], g.cells
	for d, stride := 0, g.stride(); d < 8; d += stride {
		to := links[d&7]
		margin := int32(cells[max(to, 0)]) - int32(before)
		open := uint32(margin&^to) >> 31 // 1 if margin is negative, and to is not NoSquare
		exits |= open << (d & 7)
	}
	return DirectionSet(exits)
}

// Adjacent reports whether some Step leads from one square to the other.
func (g *Game) Adjacent(from, to int) bool {
	links := &g.links[from]
	for d, stride := 0, g.stride(); d < 8; d += stride {
		if int(links[d&7]) == to {
			return true
		}
	}
	return false
}

// stride is the gap between the numbers of the directions in use.
func (g *Game) stride() int {
	if g.options.Directions == 4 {
		return 2
	}
	return 1
}

// Unreachable is the distance of a square to which there is no way.
const Unreachable = -1

// Distances returns, for each square, how many moves the player would need
// to reach it if the other token stayed still. That token can be reached, but
// not passed.
func (g *Game) Distances(p Player) []int32 {
	n := len(g.cells)
	claim(8 * n)
	memory := make([]int32, 2*n)
	distances, queue := memory[:n:n], memory[n:n]
	for i := range distances {
		distances[i] = Unreachable
	}
	distances[g.at[p]] = 0
	queue = append(queue, g.at[p])
	for head := 0; head < len(queue); head++ {
		from := queue[head]
		for _, to := range &g.links[from] {
			if to == NoSquare || distances[to] != Unreachable || g.cells[to].blocked() {
				continue
			}
			distances[to] = distances[from] + 1
			if to != g.at[p.Other()] {
				queue = append(queue, to)
			}
		}
	}
	return distances
}

// SameSetting reports whether both games descend from one call of New, so
// that what was worked out about the empty board of one holds for the other.
func (g *Game) SameSetting(other *Game) bool { return g.setting == other.setting }
