package tables

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Saved is what a table held at one time, with all that decides the order of its keys and its length.
type Saved struct {
	owner               *lua.LTable
	metatable           lua.LValue
	array, keys, values []lua.LValue // values go with keys, which are those that are no indices
	sparse              *sparse      // the table's own, if it had one
	indices             *indices     // what that held
	changes             uint64       // its count when it last held that
}

// Save records a table's own contents, and not those of the tables in it.
func Save(t *lua.LTable) Saved {
	inside := peek.Inside(t)
	keys := hashedKeys(inside)
	s := Saved{
		owner: t, metatable: t.Metatable, array: cloneArray(inside.Array), sparse: sparseOf(inside),
		keys: make([]lua.LValue, 0, len(keys)), values: make([]lua.LValue, 0, len(keys)),
	}
	if s.sparse != nil {
		s.indices, s.changes = s.sparse.clone(), s.sparse.changes
	}
	for _, key := range keys {
		if value := getHashed(inside, key); !IsNil(value) {
			s.keys, s.values = append(s.keys, key), append(s.values, value)
		}
	}
	// A removed key that comes back takes its old place. Forget those now, as a later Restore would.
	s.Restore()
	return s
}

func (s *indices) clone() *indices {
	duplicate := *s
	duplicate.root = s.root.clone()
	return &duplicate
}

// cloneArray keeps the capacity, on which the length of a table with holes depends.
func cloneArray(array []lua.LValue) []lua.LValue {
	if array == nil {
		return nil
	}
	return append(make([]lua.LValue, 0, cap(array)), array...)
}

// Reach calls visit with the metatable, and with every key and value that could refer to others.
func (s *Saved) Reach(visit func(...lua.LValue)) {
	visit(s.metatable)
	visit(s.array...)
	visit(s.keys...)
	visit(s.values...)
	if s.sparse != nil {
		for _, value := range s.indices.all {
			visit(value)
		}
	}
}

// Restore puts the contents back. It allocates nothing if they have not changed.
func (s *Saved) Restore() {
	inside := peek.Inside(s.owner)
	inside.Metatable = s.metatable
	if cap(inside.Array) != cap(s.array) {
		inside.Array = cloneArray(s.array)
	} else if !peek.Identical(inside.Array, s.array) {
		inside.Array = append(inside.Array[:0], s.array...)
	}
	if s.sparse != nil && s.sparse.changes != s.changes {
		s.sparse.changes++ // to a count that no other Saved has seen
		s.sparse.indices, s.changes = *s.indices.clone(), s.sparse.changes
	}
	if sparseOf(inside) != s.sparse || !peek.Identical(hashedKeys(inside), s.keys) {
		inside.Dict, inside.Strdict, inside.Keys, inside.K2i = nil, nil, nil, nil
		if s.sparse != nil {
			s.sparse.far = nil
			listKeys(inside, slices.Grow([]lua.LValue{s.sparse}, len(s.keys)))
		}
	}
	for i, key := range s.keys {
		if now := []lua.LValue{getHashed(inside, key)}; !peek.Identical(now, s.values[i:i+1]) {
			Set(s.owner, key, s.values[i])
			s.values[i] = getHashed(inside, key) // it may have been boxed anew
		}
	}
}
