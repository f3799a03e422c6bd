package bytehash

import (
	"context"
	"errors"
	"math/big"
	"math/bits"
	"runtime"

	"github.com/gridsh/gridsh/engine/internal/bytetiles"
	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/picture"
)

// Population returns the number of cells that are not 0.
func (t *Tree) Population() *big.Int { return t.count(bytetiles.NonZero) }

// Count returns the number of cells in a state other than 0.
func (t *Tree) Count(state uint8) *big.Int {
	return t.count(func(cells uint64) uint64 { return 0xff ^ bytetiles.NonZero(cells^uint64(state)*0x0101_0101_0101_0101) })
}

func (t *Tree) count(pick func(cells uint64) uint64) *big.Int {
	defer runtime.KeepAlive(t)
	const smallLevel = 31 // up to which a count fits a word
	small, large := map[id]uint64{0: 0}, map[id]*big.Int{}
	var countSmall func(n id) uint64
	countSmall = func(n id) (sum uint64) {
		if n&leafFlag != 0 {
			for _, row := range t.cells(n) {
				sum += uint64(bits.OnesCount64(pick(row)))
			}
			return sum
		}
		sum, ok := small[n]
		if !ok {
			q := t.kids(n)
			sum = countSmall(q.nw) + countSmall(q.ne) + countSmall(q.sw) + countSmall(q.se)
			small[n] = sum
		}
		return sum
	}
	var countLarge func(n id, level int) *big.Int
	countLarge = func(n id, level int) *big.Int {
		if level <= smallLevel || n == 0 {
			return new(big.Int).SetUint64(countSmall(n))
		}
		if large[n] == nil {
			large[n] = new(big.Int)
			for _, kid := range t.kids(n).list() {
				large[n].Add(large[n], countLarge(kid, level-1))
			}
		}
		return large[n]
	}
	return countLarge(t.root.id, t.root.level)
}

// A placed square is one of a band of them that lie side by side.
type placed struct {
	x  int64
	id id
}

// maxBand bounds the squares that Runs keeps in hand.
const maxBand = 1 << 24

// Runs visits each longest row of cells of one state other than 0, in reading order.
func (t *Tree) Runs(ctx context.Context, visit func(x, y, length int64, state uint8) error) error {
	if t.root.level > 64 {
		return ErrTooFar
	}
	var walk func(band []placed, y int64, level int)
	walk = func(band []placed, y int64, level int) {
		if level == leafLevel {
			for row := range leafSide {
				t.rowRuns(band, row, y+int64(row), visit)
			}
			return
		}
		size := int64(1) << (level - 1)
		thinner, err := memory.Grow([]placed(nil), 2*len(band))
		check(err)
		for half := range 2 {
			thinner = thinner[:0]
			for _, p := range band {
				kids := t.kids(p.id).list()
				for i, kid := range kids[2*half : 2*half+2] {
					if kid != 0 {
						thinner = append(thinner, placed{p.x + int64(i)*size, kid})
					}
				}
				t.tick()
			}
			if len(thinner) > maxBand {
				check(errors.New("the pattern has too many cells side by side to list them"))
			}
			if len(thinner) > 0 {
				walk(thinner, y+int64(half)*size, level-1)
			}
		}
	}
	corner := int64(-1) << (t.root.level - 1)
	return t.try(ctx, func() { walk([]placed{{corner, t.root.id}}, corner, t.root.level) })
}

func (t *Tree) rowRuns(band []placed, row int, y int64, visit func(x, y, length int64, state uint8) error) {
	var start, length int64
	var state uint8
	finish := func() {
		if state != 0 {
			check(visit(start, y, length, state))
		}
	}
	for _, p := range band {
		for x, cells := p.x, t.cells(p.id)[row]; cells != 0; x, cells = x+1, cells>>8 {
			if uint8(cells) != state || x != start+length {
				finish()
				start, length, state = x, 0, uint8(cells)
			}
			length++
		}
		t.tick()
	}
	finish()
}

// Sample writes for each block of a window a state that is common among its live
// cells. It leaves alone the blocks that have none.
func (t *Tree) Sample(w picture.Window, states []uint8) {
	defer runtime.KeepAlive(t)
	known := map[id]majority{}
	var cover func(n id, level int, x, y int64)
	cover = func(n id, level int, x, y int64) {
		size := int64(1) << max(0, level-w.Shrink)
		switch {
		case n == 0 || x >= int64(w.Width) || y >= int64(w.Height) || x+size <= 0 || y+size <= 0:
		case level <= w.Shrink:
			states[int(y)*w.Width+int(x)] = t.majorityOf(n, known).state
		case level == leafLevel:
			for j := max(0, -y); j < min(size, int64(w.Height)-y); j++ {
				for i := max(0, -x); i < min(size, int64(w.Width)-x); i++ {
					states[int(y+j)*w.Width+int(x+i)] = t.cells(n).majority(int(i)<<w.Shrink, int(j)<<w.Shrink, 1<<w.Shrink).state
				}
			}
		default:
			for i, kid := range t.kids(n).list() {
				cover(kid, level-1, x+int64(i%2)*size/2, y+int64(i/2)*size/2)
			}
		}
	}
	// A window lies within a picture's reach of the origin, so any more of the quarters round that is out of sight.
	const widest = 61
	for i, n := range t.kids(t.root.id).list() {
		level := t.root.level - 1
		for ; level-w.Shrink > widest; level-- {
			n = t.kids(n).list()[3-i]
		}
		size := int64(1) << max(0, level-w.Shrink)
		cover(n, level, int64(i%2-1)*size-w.X, int64(i/2-1)*size-w.Y)
	}
}

// A majority is the state that leads a vote among live cells, by the method of
// Boyer and Moore. It is the commonest whenever one has more than half.
type majority struct {
	state uint8
	lead  float64
}

func (m *majority) add(other majority) {
	switch {
	case other.state == m.state:
		m.lead += other.lead
	case other.lead > m.lead || m.state == 0:
		*m = majority{other.state, other.lead - m.lead}
	default:
		m.lead -= other.lead
	}
}

func (c *leaf) majority(left, top, side int) (m majority) {
	for _, row := range c[top : top+side] {
		for x := left; x < left+side; x++ {
			if state := uint8(row >> (8 * x)); state != 0 {
				m.add(majority{state, 1})
			}
		}
	}
	return m
}

func (t *Tree) majorityOf(n id, known map[id]majority) majority {
	m, ok := known[n]
	switch {
	case ok || n == 0:
		return m
	case n&leafFlag != 0:
		m = t.cells(n).majority(0, 0, leafSide)
	default:
		for _, kid := range t.kids(n).list() {
			m.add(t.majorityOf(kid, known))
		}
		m.lead /= 4 // so that it stays finite at any level
	}
	known[n] = m
	return m
}
