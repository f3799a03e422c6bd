package maze

import (
	"cmp"
	"math/bits"
	"slices"
)

// An openList is a priority queue whose keys never fall below the last one taken, as in Dijkstra's algorithm
// and A*. Of equal keys, the latest comes out first, which takes A* straight across open ground.
//
// It is a calendar. A key falls on a day, about a twentieth of a move long, and the days wrap around a year of
// linked lists. Adding is a store. Only today's entries are kept in order, and they are few, or else equal.
// An entry for a later year is passed over until its year comes.
type openList struct {
	today   cost
	due     []entry // today's entries, the next one last
	waiting int     // entries in the lists
	entries []entry // the lists' storage; index 0 stands for none
	free    int32
	days    *[daysPerYear]int32
	busy    [daysPerYear / 64]uint64 // a bit for each day whose list is not empty
}

const (
	dayShift    = 26
	daysPerYear = 2048
)

type entry struct {
	key  cost
	item int32
	next int32
}

// reset empties the list, for keys of least or more.
func (o *openList) reset(least cost) *openList {
	if o.days == nil {
		o.days = new([daysPerYear]int32)
	} else if o.waiting > 0 {
		clear(o.days[:])
	}
	*o = openList{today: least >> dayShift, due: o.due[:0], entries: append(o.entries[:0], entry{}), days: o.days}
	return o
}

func (o *openList) push(key cost, item int32) {
	day := key >> dayShift
	if day == o.today {
		o.due = append(o.due, entry{key: key, item: item})
		for i := len(o.due) - 1; i > 0 && o.due[i-1].key < key; i-- {
			o.due[i], o.due[i-1] = o.due[i-1], o.due[i]
		}
		return
	}
	i := o.free
	if i == 0 {
		i = int32(len(o.entries))
		o.entries = append(o.entries, entry{})
	}
	day %= daysPerYear
	o.free = o.entries[i].next
	o.entries[i] = entry{key, item, o.days[day]}
	o.days[day] = i
	o.busy[day/64] |= 1 << (day % 64)
	o.waiting++
}

// ready reports whether there is an entry to take.
func (o *openList) ready() bool { return len(o.due) > 0 || o.advance() }

// least returns the smallest key. The list must be ready.
func (o *openList) least() cost { return o.due[len(o.due)-1].key }

// pop takes the item with the smallest key. The list must be ready.
func (o *openList) pop() int32 {
	last := len(o.due) - 1
	item := o.due[last].item
	o.due = o.due[:last]
	return item
}

// advance moves on to the next day that has entries, if there is one.
func (o *openList) advance() bool {
	if o.waiting == 0 {
		return false
	}
	due, today := o.due, o.today
	for len(due) == 0 {
		today++
		ahead := o.busy[today%daysPerYear/64] >> (today % 64)
		if ahead == 0 {
			today |= 63
			continue
		}
		today += cost(bits.TrailingZeros64(ahead))
		day := today % daysPerYear
		for link := &o.days[day]; *link != 0; {
			i := *link
			e := &o.entries[i]
			if e.key>>dayShift != today {
				link = &e.next
				continue
			}
			due = append(due, *e)
			*link, e.next, o.free = e.next, o.free, i
		}
		if o.days[day] == 0 {
			o.busy[day/64] &^= 1 << (day % 64)
		}
	}
	o.due, o.today = due, today
	o.waiting -= len(due)
	if len(due) > 1 {
		sortDue(due)
	}
	return true
}

// sortDue takes entries with the latest first, and orders them by falling key with the latest last.
func sortDue(due []entry) {
	slices.Reverse(due)
	if len(due) > 64 {
		slices.SortStableFunc(due, func(a, b entry) int { return cmp.Compare(b.key, a.key) })
		return
	}
	for i := 1; i < len(due); i++ {
		e, j := due[i], i
		for ; j > 0 && due[j-1].key < e.key; j-- {
			due[j] = due[j-1]
		}
		due[j] = e
	}
}
