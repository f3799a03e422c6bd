package rulefile

// A table is compiled as a regular expression is. Each transition becomes a small automaton that reads the
// neighbours in the tree's order. The root of the tree reads the centre. Any other node is the list of conditions
// that are still open after the cells read so far, in the order of their lines, and equal lists share a node.
//
// A condition says only what is left to match, so transitions that end alike share theirs. Under permute, what
// is left is a multiset of sets of states, so a line costs at most 256 conditions, and not 40,320 copies.

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/machine"
)

// These bound a compilation to about a second and 300 MB.
const (
	maxConditions = 1 << 20
	maxWork       = 1 << 27 // conditions passed from a node to a child
	maxRemembered = 1 << 27 // bytes of the lists that have nodes
)

var errTooLarge = errors.New("the table is too large to compile: it tells too many neighbourhoods apart")

type compiler struct {
	setTable
	states       int
	neighborhood *neighborhood

	conditions []condition
	numbers    map[need]int32
	start      []edge // for each transition in order, its centres and its first condition

	builder  *rules.TreeBuilder
	levels   []level
	seen     []int // for each condition, the last pruning that met it
	prunings int

	work, remembered, nextPause int
}

// A level has the nodes made for one level of the tree, and room to make the next.
type level struct {
	nodes    map[string]int32 // by their lists
	key      []byte
	lists    [][]int32 // for each child
	children []int32

	// No line tells some states of this level's neighbour apart, so the first of them stands for all.
	standIn  []uint8
	standIns map[setID][]uint8 // those in each set
}

func newCompiler(states int, n *neighborhood) *compiler {
	return &compiler{setTable: newSetTable(states), states: states, neighborhood: n, numbers: map[need]int32{}}
}

func (c *compiler) compile(ctx context.Context, name string) (*rules.Rule, error) {
	// A cell that no line matches stays as it is.
	fields := slices.Repeat([]setID{c.all}, c.neighborhood.size+2)
	for state := range setID(c.states) {
		fields[0], fields[len(fields)-1] = state, state
		if err := c.add(fields, symmetry{turns: 1, mirror: -1}.copies(c.neighborhood.size), false); err != nil {
			return nil, err
		}
	}
	neighbors := len(c.neighborhood.treeOrder)
	c.builder, c.seen = rules.NewTreeBuilder(c.states, neighbors), make([]int, len(c.conditions))
	c.levels = make([]level, neighbors+1)
	for i := range c.levels {
		c.levels[i] = level{nodes: map[string]int32{}, lists: make([][]int32, c.states), children: make([]int32, c.states)}
	}
	c.findStandIns()
	root, err := c.root(ctx, neighbors+1)
	tooLarge := errors.Is(err, errTooLarge) || errors.Is(err, rules.ErrTooLarge)
	switch {
	case tooLarge && len(c.start) <= maxMatched:
		return rules.FromFunction(name, c.states, c.matcher().next), nil
	case tooLarge:
		return nil, errTooLarge
	case err != nil:
		return nil, err
	}
	tree := c.builder.Tree(root)
	tree.Places = slices.Concat(tree.Places[neighbors:], tree.Places[:neighbors])
	if usual, ok := withCentreLast(tree); ok {
		return rules.FromTree(name, usual), nil
	}
	return rules.FromFunction(name, c.states, tree.Next), nil
}

func (c *compiler) root(ctx context.Context, height int) (root int32, err error) {
	children := make([]int32, c.states)
	var open []int32
	for centre := range children {
		open = open[:0]
		for _, e := range c.start {
			if c.sets[e.on].has(uint8(centre)) {
				open = append(open, e.next)
			}
		}
		c.work += len(c.start) / 4
		if children[centre], err = c.node(ctx, height-1, open); err != nil {
			return 0, err
		}
	}
	return c.builder.Node(height, children)
}

// findStandIns groups the states of each neighbour by the sets that hold them.
func (c *compiler) findStandIns() {
	order := c.neighborhood.treeOrder
	var open []int32
	for _, e := range c.start {
		open = append(open, e.next)
	}
	for i, neighbor := range order {
		if neighbor < 0 {
			continue
		}
		l := &c.levels[len(order)-i]
		l.standIn, l.standIns = make([]uint8, c.states), map[setID][]uint8{}
		var next []int32
		c.prunings++
		for _, number := range open {
			for _, e := range c.conditions[number].edges {
				if _, known := l.standIns[e.on]; !known {
					l.standIns[e.on] = nil
					split(l.standIn, &c.sets[e.on])
				}
				if c.seen[e.next] != c.prunings {
					c.seen[e.next], next = c.prunings, append(next, e.next)
				}
			}
		}
		for set := range l.standIns {
			l.standIns[set] = slices.DeleteFunc(slices.Clone(c.members[set]), func(state uint8) bool { return l.standIn[state] != state })
		}
		open = next
	}
}

// node returns the node of the given height for a list of open conditions, which it may overwrite.
// At height 0 every cell has been read, and it returns the result.
func (c *compiler) node(ctx context.Context, height int, open []int32) (int32, error) {
	if height == 0 {
		return int32(c.conditions[open[0]].result), nil
	}
	l := &c.levels[height]
	c.work += len(open) + 4
	open = c.prune(open)
	l.key = l.key[:0]
	for _, number := range open {
		l.key = binary.AppendUvarint(l.key, uint64(number))
	}
	if id, known := l.nodes[string(l.key)]; known {
		return id, nil
	}
	c.remembered += len(l.key) + 64
	if err := c.checkLimits(ctx); err != nil {
		return 0, err
	}
	if err := c.fillChildren(ctx, height, open); err != nil {
		return 0, err
	}
	id, err := c.builder.Node(height, l.children)
	l.nodes[string(l.key)] = id
	return id, err
}

func (c *compiler) checkLimits(ctx context.Context) error {
	// A table that can be matched line by line is not worth a long wait.
	if c.work > maxWork || c.work > maxWork/16 && len(c.start) <= maxMatched || c.remembered > maxRemembered {
		return errTooLarge
	}
	if c.work < c.nextPause {
		return nil
	}
	c.nextPause = c.work + 1<<20
	machine.Claim(int64(c.remembered))
	return ctx.Err()
}

// prune drops the conditions that can never be the first to match: repeats, and all that follow a sure one.
// It also drops those just before a sure one that have its result.
func (c *compiler) prune(open []int32) []int32 {
	c.prunings++
	kept := open[:0]
	for _, number := range open {
		if c.seen[number] == c.prunings {
			continue
		}
		c.seen[number] = c.prunings
		condition := &c.conditions[number]
		for condition.sure && len(kept) > 0 && c.conditions[kept[len(kept)-1]].result == condition.result {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, number)
		if condition.sure {
			break
		}
	}
	return kept
}

// fillResults gives each state of the last neighbour the result of the first condition that it meets.
func (c *compiler) fillResults(l *level, open []int32) {
	unmet, left := c.sets[c.all], c.states
	for i := 0; left > 0; i++ { // the last condition is a sure one
		condition := &c.conditions[open[i]]
		for _, e := range condition.edges {
			if unmet.without(&c.sets[e.on]) == unmet {
				continue
			}
			for _, state := range c.members[e.on] {
				if unmet.has(state) {
					l.children[state] = int32(condition.result)
					left--
				}
			}
			unmet = unmet.without(&c.sets[e.on])
		}
	}
	c.work += c.states
}

// fillChildren makes a node for each state of the neighbour that is read at a height.
func (c *compiler) fillChildren(ctx context.Context, height int, open []int32) (err error) {
	l, order := &c.levels[height], c.neighborhood.treeOrder
	if order[len(order)-height] < 0 {
		child, err := c.node(ctx, height-1, open)
		for state := range l.children {
			l.children[state] = child
		}
		return err
	}
	if height == 1 {
		c.fillResults(l, open)
		return nil
	}
	for state := range l.lists {
		l.lists[state] = l.lists[state][:0]
	}
	passed := 0
	for _, number := range open {
		for _, e := range c.conditions[number].edges {
			states := l.standIns[e.on]
			for _, state := range states {
				l.lists[state] = append(l.lists[state], e.next)
			}
			passed += len(states)
		}
		if passed > maxRemembered/16 {
			return errTooLarge
		}
	}
	for state := 0; state < c.states && err == nil; state++ {
		if first := int(l.standIn[state]); first < state {
			l.children[state] = l.children[first]
		} else {
			l.children[state], err = c.node(ctx, height-1, l.lists[state])
		}
	}
	c.work += c.states
	return err
}
