package rulefile

import (
	"encoding/binary"

	"github.com/gridsh/gridsh/engine/internal/rules"
)

// withCentreLast puts a tree that reads the centre first into Golly's order, which the fastest kernels need. That
// order must keep the fate of every centre in mind at once, which can make a tree far larger. ok is false if it would.
func withCentreLast(tree *rules.Tree) (reordered *rules.Tree, ok bool) {
	const maxWork = 1 << 21
	neighbors := len(tree.Levels) - 1
	builder, known, work := rules.NewTreeBuilder(tree.States, neighbors), map[string]int32{}, 0

	// A node is where each centre has got to in the given tree. At the bottom, those are the results.
	var node func(depth int, places []int32) int32
	node = func(depth int, places []int32) int32 {
		work += len(places)
		key := []byte{byte(depth)}
		for _, place := range places {
			key = binary.AppendUvarint(key, uint64(place))
		}
		if id, ok := known[string(key)]; ok {
			return id
		}
		children := places
		if depth < neighbors {
			children = make([]int32, tree.States)
			next := make([]int32, tree.States)
			for state := 0; state < tree.States && work <= maxWork; state++ {
				for centre, place := range places {
					next[centre] = tree.Levels[depth+1][int(place)+state]
				}
				children[state] = node(depth+1, next)
			}
		}
		id, _ := builder.Node(neighbors+1-depth, children) // maxWork is far below its limit
		known[string(key)] = id
		return id
	}
	root := node(0, tree.Levels[0])
	if work > maxWork {
		return nil, false
	}
	return builder.Tree(root), true
}
