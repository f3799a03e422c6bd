package rulefile

import "github.com/gridsh/gridsh/engine/internal/rules"

// maxMatched is the most transitions that are worth trying in turn for each cell.
const maxMatched = 1 << 14

// blockPlaces gives the place in a rules.Block of each neighbour, in the order of a tree with eight.
var blockPlaces = [...]int{0, 2, 6, 8, 1, 3, 5, 7}

// A matcher runs a table whose tree would be too large, by trying its transitions in turn.
type matcher struct {
	sets       []stateSet
	conditions []condition
	byCentre   [][]int32 // the first conditions of the transitions for each
	places     []int     // of the neighbours that the conditions read
}

func (c *compiler) matcher() *matcher {
	m := &matcher{sets: c.sets, conditions: c.conditions, byCentre: make([][]int32, c.states)}
	for _, e := range c.start {
		for _, centre := range c.members[e.on] {
			m.byCentre[centre] = append(m.byCentre[centre], e.next)
		}
	}
	order := c.neighborhood.treeOrder
	for i, place := range blockPlaces[len(blockPlaces)-len(order):] {
		if order[i] >= 0 {
			m.places = append(m.places, place)
		}
	}
	return m
}

func (m *matcher) next(b *rules.Block) uint8 {
	const centre = 4
	for _, first := range m.byCentre[b[centre]] {
		if m.matches(first, b, m.places) {
			return m.conditions[first].result
		}
	}
	return b[centre]
}

func (m *matcher) matches(number int32, b *rules.Block, places []int) bool {
	condition := &m.conditions[number]
	if condition.sure {
		return true
	}
	for _, e := range condition.edges {
		if m.sets[e.on].has(b[places[0]]) && m.matches(e.next, b, places[1:]) {
			return true
		}
	}
	return false
}
