package rules

import "github.com/gridsh/gridsh/engine/life"

// A Block is a cell and its eight neighbours, in reading order.
type Block [9]uint8

// The places in a Block.
const (
	northWest = iota
	north
	northEast
	west
	centre
	east
	southWest
	south
	southEast
)

// A Transition gives a cell's next state. Either Next or Ranged defines it. The
// other fields, where set, say the same in forms that can be stepped faster.
type Transition struct {
	States int
	Next   func(*Block) uint8
	Ranged *Ranged

	// Life is set if state 1 follows that rule, and any higher states decay.
	Life *life.Rule
	// Tree makes the tree at its first call.
	Tree func() *Tree
}

// Reach returns how far away a cell's furthest neighbour can be.
func (t *Transition) Reach() int {
	if t.Ranged != nil {
		return t.Ranged.Reach
	}
	return 1
}

// Apply returns a cell's next state in the plainest way. at gives the state at
// an offset from it, and odd says whether the sum of its coordinates is odd.
func (t *Transition) Apply(at func(dx, dy int) uint8, odd bool) uint8 {
	if t.Ranged != nil {
		return decay(at(0, 0), t.Ranged.lives(at(0, 0), t.Ranged.sum(at, odd)), t.States)
	}
	var b Block
	for i := range b {
		b[i] = at(i%3-1, i/3-1)
	}
	return t.Next(&b)
}

// Quiescent reports whether empty space stays empty.
func (t *Transition) Quiescent() bool {
	if r := t.Ranged; r != nil {
		return !r.lives(0, int(r.StateWeights[0])*r.total())
	}
	return t.Next(new(Block)) == 0
}

// decay returns the next state where only 0 and 1 can give 1, as lives says they
// do, and any other live cell counts up until it runs out of states.
func decay(state uint8, lives bool, states int) uint8 {
	switch {
	case state <= 1 && lives:
		return 1
	case state == 0 || int(state) == states-1:
		return 0
	}
	return state + 1
}

// where returns the block as a life.Rule takes it, with a bit for each cell whose
// state is in a set. Bit s of the set stands for state s.
func (b *Block) where(set uint32) (neighbourhood uint16) {
	for i, state := range b {
		neighbourhood |= uint16(set>>state&1) << i
	}
	return neighbourhood
}
