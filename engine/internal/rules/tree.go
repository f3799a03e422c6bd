package rules

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sync"
)

// A Tree is a transition as a decision diagram, with one level for each input.
// Looking up starts from offset 0. At each level, the entry at the offset plus
// the input's state is the next offset, and at the last level the result.
type Tree struct {
	States int
	Places []int // in a Block, of each level's input
	Levels [][]int32
}

// treeOrder is the order in which Golly's trees read a block. With four neighbours it starts at north.
var treeOrder = []int{northWest, northEast, southWest, southEast, north, west, east, south, centre}

// Next looks up a block.
func (t *Tree) Next(b *Block) uint8 {
	var at int32
	for i, level := range t.Levels {
		at = level[at+int32(b[t.Places[i]])]
	}
	return uint8(at)
}

func (t *Tree) equal(other *Tree) bool {
	return t.States == other.States && slices.EqualFunc(t.Levels, other.Levels, slices.Equal)
}

// maxTreeEntries bounds the nodes of a tree times its states.
const maxTreeEntries = 1 << 24

// ErrTooLarge is the error for a tree of more than 2^24 entries.
var ErrTooLarge = fmt.Errorf("the rule is too large to compile: its tree needs more than %d entries", maxTreeEntries)

// A TreeBuilder makes a tree from the bottom up, keeping one of each distinct node.
type TreeBuilder struct {
	states, neighbors int
	children          []int32 // states entries for each node
	ids               map[string]int32
	key               []byte
}

// NewTreeBuilder starts a tree over 4 or 8 neighbours.
func NewTreeBuilder(states, neighbors int) *TreeBuilder {
	return &TreeBuilder{states: states, neighbors: neighbors, ids: map[string]int32{}}
}

// Node returns the number of the node with a child for each state. At level 1,
// which reads the centre, the children are results. Above it they are nodes of
// the level below.
func (b *TreeBuilder) Node(level int, children []int32) (int32, error) {
	b.key = append(b.key[:0], byte(level))
	for _, child := range children {
		b.key = binary.AppendUvarint(b.key, uint64(child))
	}
	if id, ok := b.ids[string(b.key)]; ok {
		return id, nil
	}
	if len(b.children)+b.states > maxTreeEntries {
		return 0, ErrTooLarge
	}
	id := int32(len(b.ids))
	b.ids[string(b.key)], b.children = id, append(b.children, children...)
	return id, nil
}

// Tree returns the tree under a node of the top level, which is one more than the
// number of neighbours. Equal transitions give equal trees.
func (b *TreeBuilder) Tree(root int32) *Tree {
	t := &Tree{States: b.states, Places: treeOrder[8-b.neighbors:]}
	nodes, offsets := []int32{root}, make([]int32, len(b.ids))
	for level := b.neighbors + 1; level >= 1; level-- {
		entries := make([]int32, 0, len(nodes)*b.states)
		for _, node := range nodes {
			entries = append(entries, b.children[int(node)*b.states:][:b.states]...)
		}
		t.Levels, nodes = append(t.Levels, entries), nil
		if level == 1 {
			break
		}
		for i, child := range entries {
			if offsets[child] == 0 { // it is held plus one
				offsets[child], nodes = int32(len(nodes)*b.states)+1, append(nodes, child)
			}
			entries[i] = offsets[child] - 1
		}
	}
	return t
}

// FromTree returns the rule with a tree's transitions.
func FromTree(name string, tree *Tree) *Rule {
	t := &Transition{States: tree.States, Next: tree.Next, Tree: func() *Tree { return tree }}
	if tree.States == 2 {
		t.Life = new(plainestLife(func(neighbourhood uint16) bool {
			var b Block
			for i := range b {
				b[i] = uint8(neighbourhood >> i & 1)
			}
			return tree.Next(&b) == 1
		}))
	}
	return &Rule{name: name, transition: t, colors: gradient(tree.States, red, yellow), filed: true}
}

// tabulated returns a function that makes the tree of t.Next once. view says all
// that Next can tell of a neighbour, so that it is tried on just one state of each kind.
func tabulated[V comparable](t *Transition, neighbors int, view func(place int, state uint8) V) func() *Tree {
	return sync.OnceValue(func() *Tree {
		var first [9][]int // by place and state, the lowest state that looks the same
		for _, place := range treeOrder[8-neighbors : 8] {
			seen := map[V]int{}
			for state := range t.States {
				v := view(place, uint8(state))
				if _, ok := seen[v]; !ok {
					seen[v] = state
				}
				first[place] = append(first[place], seen[v])
			}
		}
		builder, block := NewTreeBuilder(t.States, neighbors), new(Block)
		children := make([]int32, (neighbors+1)*t.States)
		var build func(level int) int32
		build = func(level int) int32 {
			place, row := treeOrder[9-level], children[(level-1)*t.States:][:t.States]
			for state := range row {
				block[place] = uint8(state)
				switch {
				case level == 1:
					row[state] = int32(t.Next(block))
				case first[place][state] < state:
					row[state] = row[first[place][state]]
				default:
					row[state] = build(level - 1)
				}
			}
			id, _ := builder.Node(level, row) // the families that use this are far below the limit
			return id
		}
		return builder.Tree(build(neighbors + 1))
	})
}

// FromFunction returns a rule whose tree would be too large. It must be given its text by WithSource, after any WithLook.
func FromFunction(name string, states int, next func(*Block) uint8) *Rule {
	return &Rule{name: name, transition: &Transition{States: states, Next: next}, colors: gradient(states, red, yellow), filed: true}
}
