package peek

import (
	"bytes"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// SavedTable is what a table held at one time, with all that decides the order of its keys and its length.
type SavedTable struct {
	Metatable           lua.LValue
	Array, Keys, Values []lua.LValue // Values go with Keys, which are those outside the array

	owner *lua.LTable
}

// Save records a table's own contents, and not those of the tables in it.
func Save(t *lua.LTable) SavedTable {
	inside := (*table)(unsafe.Pointer(t))
	s := SavedTable{
		Metatable: t.Metatable, owner: t, Array: cloneArray(inside.array),
		Keys: make([]lua.LValue, 0, len(inside.keys)), Values: make([]lua.LValue, 0, len(inside.keys)),
	}
	for _, key := range inside.keys {
		if value := t.RawGetH(key); value != lua.LNil {
			s.Keys, s.Values = append(s.Keys, key), append(s.Values, value)
		}
	}
	// A removed key that comes back takes its old place. Forget those now, as a later Restore would.
	s.Restore()
	return s
}

// cloneArray keeps the capacity, on which the length of a table with holes depends.
func cloneArray(array []lua.LValue) []lua.LValue {
	if array == nil {
		return nil
	}
	return append(make([]lua.LValue, 0, cap(array)), array...)
}

// Restore puts the contents back. It allocates nothing if they have not changed.
func (s *SavedTable) Restore() {
	inside := (*table)(unsafe.Pointer(s.owner))
	inside.Metatable = s.Metatable
	if cap(inside.array) != cap(s.Array) {
		inside.array = cloneArray(s.Array)
	} else if !identical(inside.array, s.Array) {
		inside.array = append(inside.array[:0], s.Array...)
	}
	if !identical(inside.keys, s.Keys) {
		inside.dict, inside.strdict, inside.keys, inside.k2i = nil, nil, nil, nil
	}
	for i, key := range s.Keys {
		if now := s.owner.RawGetH(key); words(&now) != words(&s.Values[i]) {
			s.owner.RawSetH(key, s.Values[i])
		}
	}
}

// Values are compared bit for bit, which is quicker than ==, and tells 0 from -0.
func words(v *lua.LValue) [2]unsafe.Pointer { return *(*[2]unsafe.Pointer)(unsafe.Pointer(v)) }

func identical(a, b []lua.LValue) bool {
	raw := func(values []lua.LValue) []byte {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
	}
	return bytes.Equal(raw(a), raw(b))
}
