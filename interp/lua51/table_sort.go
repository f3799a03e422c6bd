package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/tables"
)

// sorter is a quicksort on the median of three, which is not stable. It makes the same choices as
// Lua 5.1's, so that items that compare equal end up in the same order. It goes through the table
// for every item, because the comparison may change the table.
type sorter struct {
	*thread
	table       *lua.LTable
	compare     lua.LValue // nil for <
	comparisons int
}

func tableSort(t *thread) int {
	s := sorter{thread: t, table: t.checkTable(1)}
	if !t.absent(2) {
		s.compare = t.checkFunction(2)
	}
	s.sort(1, Length(s.table))
	return 0
}

func (s *sorter) at(i int) lua.LValue { return Item(s.table, i) }

func (s *sorter) swap(i, j int) {
	a, b := s.at(i), s.at(j)
	tables.SetItem(s.table, i, b)
	tables.SetItem(s.table, j, a)
}

func (s *sorter) less(a, b lua.LValue) bool {
	s.comparisons++
	s.pollAt(s.comparisons)
	if s.compare != nil {
		return lua.LVAsBool(s.apply(s.compare, a, b))
	}
	switch a := a.(type) {
	case lua.LNumber:
		if b, ok := b.(lua.LNumber); ok {
			return a < b
		}
	case lua.LString:
		if b, ok := b.(lua.LString); ok {
			return a < b
		}
	}
	method := s.GetMetaField(a, "__lt")
	if a.Type() != b.Type() || method == lua.LNil || method != s.GetMetaField(b, "__lt") {
		s.throw(lua.LString(orderFault(a, b)))
	}
	return lua.LVAsBool(s.apply(method, a, b))
}

// order swaps items i and j if j belongs first, and reports whether it did.
func (s *sorter) order(i, j int) bool {
	swapped := s.less(s.at(j), s.at(i))
	if swapped {
		s.swap(i, j)
	}
	return swapped
}

func (s *sorter) sort(low, high int) {
	for low < high {
		s.order(low, high)
		middle := (low + high) / 2
		if middle > low && !s.order(low, middle) {
			s.order(middle, high)
		}
		if high-low < 3 {
			return
		}
		// Recursion takes the smaller side, and so stays shallow.
		if split := s.partition(low, middle, high); split-low < high-split {
			s.sort(low, split-1)
			low = split + 1
		} else {
			s.sort(split+1, high)
			high = split - 1
		}
	}
}

// partition puts the item at middle in its final place, which it gives. The items at low and high
// already lie on the right sides of it, so a scan that passes them has met an inconsistent order.
func (s *sorter) partition(low, middle, high int) int {
	pivot := s.at(middle)
	s.swap(middle, high-1)
	up, down := low+1, high-2
	for {
		for ; s.less(s.at(up), pivot); up++ {
			s.checkOrder(up <= high)
		}
		for ; s.less(pivot, s.at(down)); down-- {
			s.checkOrder(down >= low)
		}
		if down < up {
			s.swap(high-1, up)
			return up
		}
		s.swap(up, down)
		up, down = up+1, down-1
	}
}

func (s *sorter) checkOrder(consistent bool) {
	if !consistent {
		s.fail("invalid order function for sorting")
	}
}
