package bytehash

import (
	"errors"
	"unsafe"
)

// A pool numbers items from 1, and finds them by their hashes. It grows a page
// at a time, so items never move. Item 0 is the zero value.
type pool[T any] struct {
	pages []*[pageItems]T
	used  id

	slots []slot // open addressing, from the top bits of the hash
	shift uint32
	mask  uint32
}

type slot struct {
	hash uint32
	id   id
}

const (
	pageItems    = 1 << 10
	firstSlotLog = 8
)

var errFull = errors.New("the pattern has more than 2^30 distinct squares")

func (p *pool[T]) init() {
	*p = pool[T]{pages: []*[pageItems]T{new([pageItems]T)}, used: 1}
	p.slots, p.shift, p.mask = make([]slot, 1<<firstSlotLog), 32-firstSlotLog, 1<<firstSlotLog-1
}

func (p *pool[T]) at(n id) *T { return &p.pages[n/pageItems][n%pageItems] }

// add stores an item whose search ended at an empty slot.
func (p *pool[T]) add(t *Tree, at, hash uint32, item *T) id {
	n := p.used
	if n%pageItems == 0 {
		t.grow(pageItems * int(unsafe.Sizeof(*item)))
		p.pages = append(p.pages, new([pageItems]T))
	}
	if uint32(n) > p.mask/8*5 {
		p.double(t)
		at = p.emptySlot(hash)
	}
	*p.at(n), p.slots[at] = *item, slot{hash, n}
	p.used++
	return n
}

func (p *pool[T]) emptySlot(hash uint32) uint32 {
	i := hash >> p.shift
	for p.slots[i].id != 0 {
		i = (i + 1) & p.mask
	}
	return i
}

func (p *pool[T]) double(t *Tree) {
	if p.shift == 1 {
		check(errFull)
	}
	old := p.slots
	t.grow(len(old) * int(unsafe.Sizeof(slot{})))
	p.slots, p.shift, p.mask = make([]slot, 2*len(old)), p.shift-1, 2*p.mask+1
	for _, s := range old {
		if s.id != 0 {
			p.slots[p.emptySlot(s.hash)] = s
		}
	}
}
