package tables

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Every key that is no index is hashed, and stands in the table's list of keys in order of arrival.
// It stays there when it is removed, and takes its old place if it comes back.

// farEntry belongs to a far key: a number of 2^26 or more in size, such as a search's hash of a
// position. gopher-lua would keep it in two maps of interfaces, at twice the time and memory.
type farEntry struct {
	value lua.LValue
	place int // in the list of keys
}

// asFar leaves out a key that Go code has stored with gopher-lua's own methods.
func asFar(t *peek.Table, key lua.LValue) (bits uint64, ok bool) {
	n, _ := key.(lua.LNumber)
	ok = n > lastIndex || n < -lastIndex
	if ok && t.Dict != nil {
		_, inMap := t.K2i[key]
		ok = !inMap
	}
	return math.Float64bits(float64(n)), ok
}

// farKeys gives Go's nil for a table that has none.
func farKeys(t *peek.Table) map[uint64]farEntry {
	if s := sparseOf(t); s != nil {
		return s.far
	}
	return nil
}

func getHashed(t *peek.Table, key lua.LValue) lua.LValue {
	var value lua.LValue
	if name, ok := key.(lua.LString); ok {
		value = t.Strdict[string(name)]
	} else if bits, ok := asFar(t, key); ok {
		value = farKeys(t)[bits].value
	} else {
		value = t.Dict[key]
	}
	if value == nil {
		return lua.LNil
	}
	return value
}

// setInMap does what gopher-lua's RawSetH does, with fewer look-ups.
func setInMap[K comparable](t *peek.Table, values *map[K]lua.LValue, k K, key, value lua.LValue) {
	if IsNil(value) {
		delete(*values, k)
		return
	}
	if *values == nil {
		*values = map[K]lua.LValue{}
	}
	before := len(*values)
	(*values)[k] = value
	if len(*values) == before {
		return
	}
	if t.Keys == nil {
		t.Keys, t.K2i = make([]lua.LValue, 0, 2), map[lua.LValue]int{}
	}
	if anyRemoved := len(t.K2i) >= len(t.Strdict)+len(t.Dict); anyRemoved {
		if _, known := t.K2i[key]; known {
			return
		}
	}
	t.K2i[key] = len(t.Keys)
	t.Keys = append(t.Keys, key)
}

func setFar(t *peek.Table, bits uint64, value lua.LValue) {
	entry, known := farKeys(t)[bits]
	if !known && IsNil(value) {
		return
	}
	s := needSparse(t)
	if !known {
		if s.far == nil {
			s.far = map[uint64]farEntry{}
		}
		entry.place = len(t.Keys)
		t.Keys = append(t.Keys, lua.LNumber(math.Float64frombits(bits)))
	}
	s.far[bits] = farEntry{detached(value), entry.place}
}

// detached boxes a number by itself. As the machine makes it, it keeps a page of others alive.
func detached(v lua.LValue) lua.LValue {
	if n, ok := v.(lua.LNumber); ok {
		return n
	}
	return v
}

// hashedKeys lists every hashed key that a table has had, or nil for one that is struck out.
func hashedKeys(t *peek.Table) []lua.LValue {
	if isPlain(t) {
		return t.Keys
	}
	return t.Keys[1:]
}

func placeOf(t *peek.Table, key lua.LValue) (place int, known bool) {
	if bits, ok := asFar(t, key); ok {
		entry, known := farKeys(t)[bits]
		return entry.place, known
	}
	place, known = t.K2i[key]
	return place, known
}

// forgetPlace is for a key that has been removed.
func forgetPlace(t *peek.Table, key lua.LValue) {
	if bits, ok := asFar(t, key); ok {
		delete(farKeys(t), bits)
	} else {
		delete(t.K2i, key)
	}
}

// listKeys gives a table another list of the same keys, and notes their places in it.
func listKeys(t *peek.Table, keys []lua.LValue) {
	t.Keys = keys
	far, places := farKeys(t), make(map[lua.LValue]int, len(t.K2i))
	for i := len(keys) - len(hashedKeys(t)); i < len(keys); i++ {
		if bits, ok := asFar(t, keys[i]); ok {
			far[bits] = farEntry{far[bits].value, i}
		} else if !IsNil(keys[i]) {
			places[keys[i]] = i
		}
	}
	t.K2i = places
}
