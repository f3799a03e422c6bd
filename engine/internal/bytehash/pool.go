package bytehash

import (
	"errors"

	"github.com/gridsh/gridsh/engine/internal/slab"
)

// A pool numbers items from 1, and finds them by open addressing. Item 0 is the
// zero value. A slot holds an item's number in the bits under mask, and part of
// its hash in the others, so a search seldom reads an item in vain.
//
// Adding an item may move them all.
type pool[T any] struct {
	slab.Slab[T]
	used  id
	slots slab.Slab[uint32]
	mask  uint32
	hash  func(*T) uint64
}

const firstItems = 64

var (
	errFull   = errors.New("the pattern has too many distinct squares")
	errNoRoom = errors.New("not enough memory for the pattern's distinct squares")
)

func (p *pool[T]) init(hash func(*T) uint64) {
	p.MoveToHeap(firstItems)
	p.slots.MoveToHeap(2 * firstItems)
	p.used, p.mask, p.hash = 1, 2*firstItems-1, hash
}

func (p *pool[T]) free() {
	p.Free()
	p.slots.Free()
}

// matches reports whether a slot could be that of an item with a hash.
func matches(slot, mask uint32, hash uint64) bool { return (slot^uint32(hash>>32))&^mask == 0 }

// add stores an item whose search ended at an empty slot.
func (p *pool[T]) add(t *Tree, at uint32, hash uint64, item T) id {
	n := p.used
	if int(n) == len(p.Items) {
		more := max(len(p.Items)/4, firstItems)
		t.grow(more * slab.SizeOf[T]())
		resize(&p.Slab, len(p.Items)+more)
	}
	if uint32(n) > p.mask/2 {
		p.double(t)
		at = p.emptySlot(hash)
	}
	p.Items[n], p.slots.Items[at] = item, uint32(hash>>32)&^p.mask|uint32(n)
	p.used++
	return n
}

func resize[T any](s *slab.Slab[T], n int) {
	if !s.Resize(n) {
		check(errNoRoom)
	}
}

func (p *pool[T]) emptySlot(hash uint64) uint32 {
	i := uint32(hash) & p.mask
	for p.slots.Items[i] != 0 {
		i = (i + 1) & p.mask
	}
	return i
}

// double makes twice the slots, and fills them afresh.
func (p *pool[T]) double(t *Tree) {
	if p.mask == uint32(leafFlag-1) {
		check(errFull)
	}
	t.grow(4 * len(p.slots.Items))
	resize(&p.slots, 2*len(p.slots.Items))
	clear(p.slots.Items)
	p.mask = 2*p.mask + 1
	// A batch of slots is read first, so that the cache's misses overlap.
	var hashes [32]uint64
	for first := id(1); first < p.used; first += id(len(hashes)) {
		batch := hashes[:min(id(len(hashes)), p.used-first)]
		for i := range batch {
			batch[i] = p.hash(&p.Items[first+id(i)])
			t.touched += p.slots.Items[uint32(batch[i])&p.mask]
		}
		for i, hash := range batch {
			p.slots.Items[p.emptySlot(hash)] = uint32(hash>>32)&^p.mask | uint32(first) + uint32(i)
		}
	}
}
