package duel

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/gridsh/gridsh/engine/random"
)

// Starts are the cells on which X and O begin, in that order.
type Starts [2]image.Point

type savedPoint struct {
	X int `json:"x"`
	Y int `json:"y"`
}

type savedStarts struct{ X, O *savedPoint }

// MarshalJSON gives {"X": {"x": 1, "y": 2}, "O": ...}.
func (s Starts) MarshalJSON() ([]byte, error) {
	return json.Marshal(savedStarts{new(savedPoint(s[X])), new(savedPoint(s[O]))})
}

// UnmarshalJSON reads what MarshalJSON gives.
func (s *Starts) UnmarshalJSON(data []byte) error {
	var saved savedStarts
	if json.Unmarshal(data, &saved) != nil || saved.X == nil || saved.O == nil {
		return errors.New("starts must hold a point for X and one for O")
	}
	*s = Starts{image.Point(*saved.X), image.Point(*saved.O)}
	return nil
}

// Place restarts the game with the tokens on other cells. After an error the
// game is as it was.
func (g *Game) Place(starts Starts) error {
	var at [2]int32
	for p := range Player(2) {
		x, y := starts[p].X, starts[p].Y
		if !g.contains(x, y) {
			return fmt.Errorf("%s cannot start at (%d, %d): that is off the %dx%d board", p, x, y, g.Width(), g.Height())
		}
		at[p] = int32(y*g.Width() + x)
		if g.cells[at[p]] == wall {
			return fmt.Errorf("%s cannot start at (%d, %d): that is a wall", p, x, y)
		}
	}
	if at[X] == at[O] {
		return fmt.Errorf("the players cannot both start at (%d, %d)", starts[X].X, starts[X].Y)
	}
	g.Restart()
	g.cells[g.at[X]], g.cells[g.at[O]] = blank, blank
	g.cells[at[X]], g.cells[at[O]] = tokenX, tokenO
	g.at, g.starts = at, &starts
	g.findMoves()
	return nil
}

// RandomStarts draws two well-separated cells in the largest open region of the
// empty board. They are at least half the region's side apart, as if it were a
// square, or else as far as can be from the first cell drawn. Whether there is
// an error does not depend on chance.
//
// The cells are not made symmetric, since good players then mostly draw.
func (g *Game) RandomStarts(chance *random.Source) (Starts, error) {
	claim(16 * len(g.cells))
	g.findRegion.Do(func() { g.region = g.largestRegion() })
	apart := int32(max(2, math.Ceil(math.Sqrt(float64(len(g.region)))/2)))
	memory := make([]int32, 1024) // on the stack, so that a match on a small board makes no garbage
	if 2*len(g.cells) > len(memory) {
		memory = make([]int32, 2*len(g.cells))
	}
	distances, queue := memory[:len(g.cells)], memory[len(g.cells):][:0]
	drawn := chance.IntN(len(g.region))
	for i := range g.region {
		clear(distances)
		reached := g.flood(g.region[(drawn+i)%len(g.region)], distances, queue)
		farthest := distances[reached[len(reached)-1]] - 1
		if farthest < 2 {
			continue
		}
		near := slices.IndexFunc(reached, func(square int32) bool { return distances[square]-1 >= min(apart, farthest) })
		squares := [2]int32{reached[0], reached[near+chance.IntN(len(reached)-near)]}
		first := chance.IntN(2)
		return Starts{image.Pt(g.Point(int(squares[first]))), image.Pt(g.Point(int(squares[1-first])))}, nil
	}
	return Starts{}, errors.New("there is no room for two starts: they need open cells that are joined, and at least two moves apart")
}

// largestRegion returns the most squares of the empty board that are joined.
func (g *Game) largestRegion() (largest []int32) {
	distances, queue := make([]int32, len(g.cells)), make([]int32, 0, len(g.cells))
	for square, c := range g.cells {
		if c == wall || distances[square] != 0 {
			continue
		}
		if region := g.flood(int32(square), distances, queue); len(region) > len(largest) {
			largest = append(largest[:0], region...)
		}
	}
	return largest
}

// flood lists the squares of the empty board that can be reached from one,
// nearest first. It marks each with its distance plus 1, and skips those marked.
func (g *Game) flood(from int32, distances, queue []int32) []int32 {
	distances[from] = 1
	queue = append(queue, from)
	stride := g.stride()
	for head := 0; head < len(queue); head++ {
		square := queue[head]
		for d := 0; d < 8; d += stride {
			if to := g.links[square][d&7]; to != NoSquare && distances[to] == 0 {
				distances[to] = distances[square] + 1
				queue = append(queue, to)
			}
		}
	}
	return queue
}
