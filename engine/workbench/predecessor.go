package workbench

import (
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/crillab/gophersat/solver"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// maxParentCells bounds the rectangle in which a parent is sought.
const maxParentCells = 1 << 12

// CheckPredecessor returns the error that Predecessor would give for a search that is too large.
func CheckPredecessor(p *plane.Pattern, margin int) error {
	box, ok := p.Bounds()
	if !ok {
		return nil
	}
	width, _ := box.Width.Float64()
	height, _ := box.Height.Float64()
	width, height = width+2*float64(margin), height+2*float64(margin)
	if margin < 0 || width*height > maxParentCells {
		return fmt.Errorf("the search is too large: with its margin it covers %.0fx%.0f cells, and the limit is %d", width, height, maxParentCells)
	}
	return nil
}

// Predecessor returns a pattern that becomes p in one generation, and lies within margin cells of p's bounds,
// or nil if there is none. The SAT solver may take any time and memory, and does not heed the context, so a
// caller that must be able to stop it runs it in a process of its own.
func Predecessor(ctx context.Context, p *plane.Pattern, margin int) (*plane.Pattern, error) {
	if err := CheckPredecessor(p, margin); err != nil {
		return nil, err
	}
	cells, err := cellset.Of(ctx, p)
	if err != nil || len(cells) == 0 {
		return p.Clone(), err
	}
	box := cellset.Bounds(cells)
	size := cellset.Minus(box.Max, box.Min)
	s := parentSearch{rule: p.Rule(), area: image.Rect(0, 0, int(size.X)+1, int(size.Y)+1).Inset(-margin), child: map[image.Point]bool{}}
	for _, c := range cells {
		s.child[image.Pt(int(c.X-box.Min.X), int(c.Y-box.Min.Y))] = true
	}
	sat := solver.New(solver.ParseSliceNb(s.clauses(), s.area.Dx()*s.area.Dy()))
	if sat.Solve() != solver.Sat {
		return nil, nil
	}
	return cellset.Pattern(ctx, p, cellset.Move(s.thinned(sat.Model()), box.Min))
}

// A parentSearch has a variable for each cell of its area, which is true if the cell is alive in the parent.
type parentSearch struct {
	rule  life.Rule
	area  image.Rectangle
	child map[image.Point]bool
}

// variable numbers the cells of the area from 1, in reading order. A cell outside, which is dead, gets 0.
func (s *parentSearch) variable(cell image.Point) int {
	if !cell.In(s.area) {
		return 0
	}
	return (cell.Y-s.area.Min.Y)*s.area.Dx() + cell.X - s.area.Min.X + 1
}

func neighbour(cell image.Point, bit int) image.Point { return cell.Add(image.Pt(bit%3-1, bit/3-1)) }

// clauses forbids, at each cell that the area can affect, the neighbourhoods that would give it the wrong state.
func (s *parentSearch) clauses() (clauses [][]int) {
	wrong := map[bool][]cube{true: primeCubes(s.rule, false), false: primeCubes(s.rule, true)}
	reach := s.area.Inset(-1)
	for y := reach.Min.Y; y < reach.Max.Y; y++ {
		for x := reach.Min.X; x < reach.Max.X; x++ {
			for _, c := range wrong[s.child[image.Pt(x, y)]] {
				clause, needed := s.clauseAgainst(c, image.Pt(x, y))
				if needed {
					clauses = append(clauses, clause)
				}
			}
		}
	}
	return clauses
}

// clauseAgainst says that a cell's neighbourhood is not in the cube. It is not needed if the cube has a live cell outside the area.
func (s *parentSearch) clauseAgainst(c cube, cell image.Point) (clause []int, needed bool) {
	for bit := range 9 {
		v := s.variable(neighbour(cell, bit))
		switch {
		case c.live>>bit&1 != 0 && v == 0:
			return nil, false
		case c.live>>bit&1 != 0:
			clause = append(clause, -v)
		case c.fixed>>bit&1 != 0 && v != 0:
			clause = append(clause, v)
		}
	}
	return clause, true
}

// thinned lists the live cells of a solution, less those that make no difference, of which a solver leaves many.
func (s *parentSearch) thinned(alive []bool) (cells []point) {
	isWrong := func(cell image.Point) bool {
		var neighbourhood uint16
		for bit := range 9 {
			v := s.variable(neighbour(cell, bit))
			if v != 0 && alive[v-1] {
				neighbourhood |= 1 << bit
			}
		}
		return s.rule.Next(neighbourhood) != s.child[cell]
	}
	for removed := true; removed; {
		removed, cells = false, nil
		for i := range alive {
			if !alive[i] {
				continue
			}
			cell := s.area.Min.Add(image.Pt(i%s.area.Dx(), i/s.area.Dx()))
			alive[i] = false
			for bit := range 9 {
				if isWrong(neighbour(cell, bit)) {
					alive[i] = true
					cells = append(cells, point{X: int64(cell.X), Y: int64(cell.Y)})
					break
				}
			}
			removed = removed || !alive[i]
		}
	}
	return cells
}

// A cube is the neighbourhoods in which some cells are fixed, and of those just some are alive.
type cube struct{ fixed, live uint16 }

// primeCubes returns the largest cubes in which every neighbourhood gives this state. Forbidding all of them, and not
// just enough to cover the table, lets a solver draw each conclusion without a search.
func primeCubes(rule life.Rule, state bool) (primes []cube) {
	var level []cube
	for n := range uint16(512) {
		if rule.Next(n) == state {
			level = append(level, cube{511, n})
		}
	}
	present := make([]bool, 512*512)
	index := func(c cube) int { return int(c.fixed)<<9 | int(c.live) }
	for _, c := range level {
		present[index(c)] = true
	}
	for len(level) > 0 {
		var larger []cube
		for _, c := range level {
			prime := true
			for bit := uint16(1); bit < 512; bit <<= 1 {
				if c.fixed&bit == 0 || !present[index(cube{c.fixed, c.live ^ bit})] {
					continue
				}
				prime = false
				if merged := (cube{c.fixed &^ bit, c.live &^ bit}); !present[index(merged)] {
					present[index(merged)], larger = true, append(larger, merged)
				}
			}
			if prime {
				primes = append(primes, c)
			}
		}
		slices.SortFunc(larger, func(a, b cube) int { return index(a) - index(b) })
		level = larger
	}
	return primes
}
