package rulefile

// A table is compiled as a regular expression is. Each transition becomes a small automaton that reads the
// neighbours in the tree's order. A node of the tree is then the list of conditions that are still open after the
// neighbours read so far, in the order of their lines, and equal lists share a node.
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

// A need is what is left of a transition: a set of states for each neighbour not yet read, and for the centre.
type need struct {
	neighbors [8]setID // the last is read first; under permute they are sorted, and any may be
	count     uint8
	result    uint8
	centre    setID
}

// A condition is a need, with where each state of the next neighbour leads.
type condition struct {
	edges  []edge
	centre setID
	result uint8
	sure   bool // any neighbours will do
}

type edge struct {
	on   setID
	next int32
}

type compiler struct {
	setTable
	states       int
	neighborhood *neighborhood

	conditions []condition
	numbers    map[need]int32
	start      []int32 // the whole transitions, in order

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
}

func newCompiler(states int, n *neighborhood) *compiler {
	return &compiler{setTable: newSetTable(states), states: states, neighborhood: n, numbers: map[need]int32{}}
}

// add adds the copies of a transition, whose fields are the centre, the neighbours and a single state.
func (c *compiler) add(fields []setID, copies [][]int, permute bool) error {
	for _, places := range copies {
		whole := need{centre: fields[0], result: uint8(fields[len(fields)-1])}
		for _, neighbor := range slices.Backward(c.neighborhood.treeOrder) {
			if neighbor >= 0 {
				whole.neighbors[whole.count] = fields[1+places[neighbor]]
				whole.count++
			}
		}
		if permute {
			slices.Sort(whole.neighbors[:whole.count])
		}
		c.start = append(c.start, c.condition(whole, permute))
	}
	if len(c.conditions) > maxConditions {
		return errTooLarge
	}
	return nil
}

// condition returns the number of the condition for a need, making it and those after it if they are new.
func (c *compiler) condition(n need, permute bool) int32 {
	if number, known := c.numbers[n]; known {
		return number
	}
	left := n.neighbors[:n.count]
	made := condition{centre: n.centre, result: n.result, sure: true}
	for i, set := range left {
		made.sure = made.sure && set == c.all
		lastOfItsKind := i == len(left)-1 || permute && set != left[i+1]
		if !lastOfItsKind {
			continue
		}
		rest := n
		rest.count--
		copy(rest.neighbors[i:], left[i+1:])
		rest.neighbors[rest.count] = 0
		if permute {
			set = c.lessSmaller(set, left)
		}
		made.edges = append(made.edges, edge{set, c.condition(rest, permute)})
	}
	if len(c.conditions)%(1<<16) == 1<<16-1 {
		machine.Claim(256 * int64(len(c.conditions)))
	}
	c.numbers[n] = int32(len(c.conditions))
	c.conditions = append(c.conditions, made)
	return c.numbers[n]
}

// lessSmaller takes from a set the states of those others that lie within it. A neighbour that fits a smaller
// set loses nothing by using that one up.
func (c *compiler) lessSmaller(id setID, others []setID) setID {
	set := c.sets[id]
	for _, other := range others {
		if other != id && c.sets[other].within(&c.sets[id]) {
			set = set.without(&c.sets[other])
		}
	}
	return c.intern(set)
}

func (c *compiler) compile(ctx context.Context) (*rules.Tree, error) {
	neighbors := len(c.neighborhood.treeOrder)
	c.builder, c.seen = rules.NewTreeBuilder(c.states, neighbors), make([]int, len(c.conditions))
	c.levels = make([]level, neighbors+2)
	for i := range c.levels {
		c.levels[i] = level{nodes: map[string]int32{}, lists: make([][]int32, c.states), children: make([]int32, c.states)}
	}
	root, err := c.node(ctx, neighbors+1, c.start)
	if errors.Is(err, rules.ErrTooLarge) {
		return nil, errTooLarge
	}
	if err != nil {
		return nil, err
	}
	return c.builder.Tree(root), nil
}

// node returns the node of the given height for a list of open conditions, which it may overwrite.
func (c *compiler) node(ctx context.Context, height int, open []int32) (int32, error) {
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
	if height == 1 {
		c.fillResults(l.children, open)
	} else if err := c.fillChildren(ctx, height, open); err != nil {
		return 0, err
	}
	id, err := c.builder.Node(height, l.children)
	l.nodes[string(l.key)] = id
	return id, err
}

func (c *compiler) checkLimits(ctx context.Context) error {
	if c.work > maxWork || c.remembered > maxRemembered {
		return errTooLarge
	}
	if c.work < c.nextPause {
		return nil
	}
	c.nextPause = c.work + 1<<20
	machine.Claim(int64(c.remembered))
	return ctx.Err()
}

// prune drops the conditions that can never be the first to match: repeats, and those
// all of whose centres are taken by sure ones before them.
func (c *compiler) prune(open []int32) []int32 {
	c.prunings++
	free, kept := c.sets[c.all], open[:0]
	for _, number := range open {
		condition := &c.conditions[number]
		rest := free.without(&c.sets[condition.centre])
		if rest == free || c.seen[number] == c.prunings {
			continue
		}
		c.seen[number], kept = c.prunings, append(kept, number)
		if condition.sure {
			free = rest
		}
	}
	return kept
}

// fillResults gives each centre the result of its first condition, or else leaves it as it is.
func (c *compiler) fillResults(results []int32, open []int32) {
	for state := range results {
		results[state] = int32(state)
	}
	for _, number := range slices.Backward(open) {
		condition := &c.conditions[number]
		for _, state := range c.members[condition.centre] {
			results[state] = int32(condition.result)
		}
	}
	c.work += c.states
}

// fillChildren makes a node for each state of the neighbour that is read at a height.
func (c *compiler) fillChildren(ctx context.Context, height int, open []int32) (err error) {
	l, order := &c.levels[height], c.neighborhood.treeOrder
	if order[len(order)+1-height] < 0 {
		child, err := c.node(ctx, height-1, open)
		for state := range l.children {
			l.children[state] = child
		}
		return err
	}
	for state := range l.lists {
		l.lists[state] = l.lists[state][:0]
	}
	passed := 0
	for _, number := range open {
		for _, e := range c.conditions[number].edges {
			for _, state := range c.members[e.on] {
				l.lists[state] = append(l.lists[state], e.next)
			}
			passed += len(c.members[e.on])
		}
		if passed > maxRemembered/16 {
			return errTooLarge
		}
	}
	for state := 0; state < c.states && err == nil; state++ {
		l.children[state], err = c.node(ctx, height-1, l.lists[state])
	}
	return err
}
