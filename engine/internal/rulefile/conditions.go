package rulefile

import (
	"slices"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/machine"
)

// A need is what is left of a transition: a set of states for each neighbour not yet read.
type need struct {
	neighbors [8]setID // the last is read first; under permute they are sorted, and any may be
	count     uint8
	result    uint8
}

// A condition is a need, with where each state of the next neighbour leads.
type condition struct {
	edges  []edge
	result uint8
	sure   bool // any neighbours will do
}

type edge struct {
	on   setID
	next int32
}

// add adds the copies of a transition, whose fields are the centre, the neighbours and a single state.
func (c *compiler) add(fields []setID, copies [][]int, permute bool) (err error) {
	if c.start, err = memory.Grow(c.start, len(copies)); err != nil {
		return err
	}
	for _, places := range copies {
		whole := need{result: uint8(fields[len(fields)-1])}
		for _, neighbor := range slices.Backward(c.neighborhood.treeOrder) {
			if neighbor >= 0 {
				whole.neighbors[whole.count] = fields[1+places[neighbor]]
				whole.count++
			}
		}
		if permute {
			slices.Sort(whole.neighbors[:whole.count])
		}
		c.start = append(c.start, edge{fields[0], c.condition(whole, permute)})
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
	made := condition{result: n.result, sure: true}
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
