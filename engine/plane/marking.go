package plane

import (
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/slab"
)

// A marking is the set of squares that survive a collection.
type marking struct {
	f             *forest
	nodes, leaves *survivors
	futures       bool
	bytes, limit  int64 // marking stops once bytes passes limit
}

func (f *forest) markLive(futures bool) *marking {
	m := &marking{f: f, futures: futures, limit: f.size()}
	if futures {
		m.limit /= 2
	}
	m.nodes, m.leaves = newSurvivors(f.nodes.used), newSurvivors(f.leaves.used)
	for _, b := range f.bodies {
		m.mark(b.root)
	}
	for _, stage := range f.stages {
		for _, n := range stage.trail {
			m.mark(n)
			m.mark(f.nodes.Items[n].full)
			m.mark(f.nodes.Items[n].part)
		}
	}
	return m
}

func (m *marking) mark(n id) {
	if n&leafFlag != 0 {
		if m.leaves.add(n &^ leafFlag) {
			m.bytes += int64(slab.SizeOf[leaf]())
		}
		return
	}
	if m.bytes > m.limit || !m.nodes.add(n) {
		return
	}
	m.bytes += int64(slab.SizeOf[node]())
	m.f.tick()
	node := &m.f.nodes.Items[n]
	for _, kid := range node.list() {
		m.mark(kid)
	}
	if m.futures {
		m.mark(node.full)
		m.mark(node.part)
	}
}

func (m *marking) survives(n id) bool {
	if n&leafFlag != 0 {
		return m.leaves.has(n &^ leafFlag)
	}
	return m.nodes.has(n)
}

func (m *marking) renamed(n id) id {
	if n&leafFlag != 0 {
		return m.leaves.rank(n&^leafFlag) | leafFlag
	}
	return m.nodes.rank(n)
}

// survivors is a set of indices that can also tell how many precede a given one.
type survivors struct {
	words []struct{ members, before uint32 }
	size  int // once numbered
	slid  int // words that slide has finished
}

// newSurvivors returns a set of indices below n, holding that of the empty square.
func newSurvivors(n int) *survivors {
	s := &survivors{words: make([]struct{ members, before uint32 }, n/32+1)}
	s.add(0)
	return s
}

func (s *survivors) has(n id) bool { return s.words[n/32].members>>(n%32)&1 != 0 }

func (s *survivors) add(n id) (added bool) {
	added = !s.has(n)
	s.words[n/32].members |= 1 << (n % 32)
	return added
}

// number prepares for rank and slide.
func (s *survivors) number() {
	for i := range s.words {
		s.words[i].before = uint32(s.size)
		s.size += bits.OnesCount32(s.words[i].members)
	}
}

func (s *survivors) rank(n id) id {
	word := s.words[n/32]
	return id(word.before) + id(bits.OnesCount32(word.members&(1<<(n%32)-1)))
}

// slide calls move with each member, in order, and its rank. If it is abandoned,
// the next call goes on from there.
func (s *survivors) slide(f *forest, move func(from, to id)) {
	for ; s.slid < len(s.words); s.slid++ {
		f.tick()
		word := s.words[s.slid]
		for rest, to := word.members, id(word.before); rest != 0; rest, to = rest&(rest-1), to+1 {
			move(id(32*s.slid+bits.TrailingZeros32(rest)), to)
		}
	}
}
