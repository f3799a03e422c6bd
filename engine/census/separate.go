package census

import (
	"iter"
	"math"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/life"
)

// Separating a periodic cluster means finding the most parts that would each,
// alone, do just what they do in it.
//
// The live cells of all phases are first joined into islands: a cell goes with
// its live neighbours, and with those that make it live in the next phase. So
// what lives or dies on an island never depends on another, and islands can
// matter to each other in one way only: at a dead cell between them, where one
// alone would cause a birth that the others prevent. That is a crowded site.
//
// A grouping of islands is valid if no group alone causes a birth at any such
// site. A group that does must take in one of the site's other groups. Usually
// there is only one, as in a beacon or a pulsar. Otherwise each is tried, which
// also finds the still lifes that fall into three or four parts but not two.

// A partition is a union-find forest.
type partition struct {
	parent []int32
	parts  int
}

func newPartition(n int) partition {
	p := partition{make([]int32, n), n}
	for i := range p.parent {
		p.parent[i] = int32(i)
	}
	return p
}

func (p *partition) find(i int32) int32 {
	for p.parent[i] != i {
		p.parent[i] = p.parent[p.parent[i]]
		i = p.parent[i]
	}
	return i
}

func (p *partition) join(i, j int32) {
	if i, j = p.find(i), p.find(j); i != j {
		p.parent[max(i, j)] = min(i, j)
		p.parts--
	}
}

// A contact says that a live cell is in the neighbourhood of a site.
type contact struct {
	cell int32  // numbered through all the phases
	bit  uint16 // of the cell in the site's neighbourhood
}

const centre = 1 << 4 // a cell's own bit in its neighbourhood

// reach returns the bits of a neighbourhood that can matter under the rule, and the centre.
func reach(rule life.Rule) (mask uint16) {
	for n := range uint16(512) {
		for bit := uint16(1); bit < 512; bit <<= 1 {
			if rule.Next(n) != rule.Next(n^bit) {
				mask |= bit
			}
		}
	}
	return mask | centre
}

// A separator splits the clusters of one rule.
type separator struct {
	rule  life.Rule
	reach uint16

	crowded [][]contact
	best    partition
	budget  int // visits to crowded sites, after which the search takes what comes first
}

// separate returns the objects of a cluster.
func (s *separator) separate(c *cycle) []*cycle {
	if c.oversized() {
		return []*cycle{c}
	}
	s.best, s.budget = partition{}, 1<<20
	s.refine(s.islands(c))
	if s.best.parts == 1 {
		return []*cycle{c}
	}
	var objects []*cycle
	byGroup, cell := map[int32]*cycle{}, int32(0)
	for t, phase := range c.phases {
		for _, p := range phase {
			group := s.best.find(cell)
			if byGroup[group] == nil {
				byGroup[group] = &cycle{period: c.period, shift: c.shift, phases: make([][]point, c.period)}
				objects = append(objects, byGroup[group])
			}
			byGroup[group].phases[t] = append(byGroup[group].phases[t], p)
			cell++
		}
	}
	for i, object := range objects {
		objects[i] = object.shortened()
	}
	return objects
}

// islands joins the cells into islands, and lists the crowded sites.
func (s *separator) islands(c *cycle) partition {
	islands, total, first := newPartition(c.size()), c.size(), 0
	s.crowded = s.crowded[:0]
	for t, phase := range c.phases {
		next, offset := c.at(int64(t) + 1)
		for at, site := range s.sites(phase, first) {
			var neighbourhood uint16
			for _, c := range site {
				neighbourhood |= c.bit
			}
			if s.rule.Next(neighbourhood) {
				child, _ := slices.BinarySearchFunc(next, cellset.Minus(at, offset), point.Compare)
				islands.join(site[0].cell, int32((first+len(phase))%total+child))
			} else if neighbourhood&centre == 0 {
				if s.partGivesBirth(neighbourhood) {
					s.crowded = append(s.crowded, slices.Clone(site))
				}
				continue
			}
			for _, other := range site[1:] {
				islands.join(site[0].cell, other.cell)
			}
		}
		first += len(phase)
	}
	return islands
}

// sites yields each site that has contacts with a phase, whose cells are numbered
// from first. It merges nine copies of the phase, each moved by one neighbour.
func (s *separator) sites(phase []point, first int) iter.Seq2[point, []contact] {
	return func(yield func(point, []contact) bool) {
		end := point{Y: math.MaxInt64}
		var cursors [9]int
		var heads [9]point
		var contacts [9]contact
		look := func(k int) {
			if heads[k] = end; cursors[k] < len(phase) && s.reach>>k&1 != 0 {
				heads[k] = cellset.Minus(phase[cursors[k]], point{X: int64(k%3 - 1), Y: int64(k/3 - 1)})
			}
		}
		for k := range heads {
			look(k)
		}
		for {
			at, site := end, contacts[:0]
			for _, head := range &heads {
				if head.Y < at.Y || head.Y == at.Y && head.X < at.X {
					at = head
				}
			}
			if at == end {
				return
			}
			for k, head := range &heads {
				if head == at {
					site = append(site, contact{int32(first + cursors[k]), 1 << k})
					cursors[k]++
					look(k)
				}
			}
			if !yield(at, site) {
				return
			}
		}
	}
}

// partGivesBirth reports whether some of these neighbours would, without the rest.
func (s *separator) partGivesBirth(neighbourhood uint16) bool {
	for part := neighbourhood; part != 0; part = (part - 1) & neighbourhood {
		if s.rule.Next(part) {
			return true
		}
	}
	return false
}

// refine merges groups until they are valid, and keeps the finest result in s.best.
func (s *separator) refine(groups partition) {
	var choice []int32
	for forced := true; forced; {
		forced, choice = false, nil
		s.budget -= len(s.crowded)
		for _, site := range s.crowded {
			if c := s.conflict(&groups, site); len(c) == 2 || len(c) > 2 && s.budget < 0 {
				groups.join(c[0], c[1])
				forced = true
			} else if choice == nil {
				choice = c
			}
		}
	}
	if choice == nil {
		if groups.parts > s.best.parts {
			s.best = groups
		}
		return
	}
	for _, other := range choice[1:] {
		if groups.parts-1 <= s.best.parts || s.budget < 0 && s.best.parts > 0 {
			return
		}
		merged := partition{slices.Clone(groups.parent), groups.parts}
		merged.join(choice[0], other)
		s.budget -= len(merged.parent) / 8
		s.refine(merged)
	}
}

// conflict returns nil if no group alone causes a birth at the site. Otherwise
// it returns the site's groups, beginning with one that does.
func (s *separator) conflict(groups *partition, site []contact) []int32 {
	var present [8]int32
	var shares [8]uint16
	n := 0
	for _, c := range site {
		group := groups.find(c.cell)
		i := slices.Index(present[:n], group)
		if i < 0 {
			i, present[n] = n, group
			n++
		}
		shares[i] |= c.bit
	}
	for i, share := range shares[:n] {
		if s.rule.Next(share) {
			present[0], present[i] = present[i], present[0]
			return append([]int32(nil), present[:n]...)
		}
	}
	return nil
}
