package tables

import (
	"iter"
	"slices"
	"sort"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Next is Lua's next: the indices in ascending order, then the other keys in order of arrival.
// After the last key it gives Lua's nil, and after one that the table never had, Go's.
// It may rearrange the table, so that emptying one from the front takes linear time.
func Next(t *lua.LTable, key lua.LValue, numbers *peek.Boxer) (next, value lua.LValue) {
	inside := peek.Inside(t)
	passed, amongIndices := 0, IsNil(key)
	if n, ok := key.(lua.LNumber); ok {
		passed, amongIndices = asIndex(n)
		amongIndices = amongIndices && passed <= extent(inside)
	}
	if amongIndices {
		if i, value := nextIndex(inside, passed); i != 0 {
			return numbers.Box(float64(i)), value
		}
		return firstHashed(inside)
	}
	place, known := placeOf(inside, key)
	if !known {
		if keys := hashedKeys(inside); len(keys) == 0 || !IsNil(keys[0]) {
			return nil, nil
		}
		return firstHashed(inside) // the key has been struck out, and so has everything before it
	}
	for _, key := range inside.Keys[place+1:] {
		if value := getHashed(inside, key); !IsNil(value) {
			return key, value
		}
	}
	return lua.LNil, lua.LNil
}

// nextIndex gives the least index above passed, or 0. It cuts the array at a long run of holes, rather than cross that again.
func nextIndex(t *peek.Table, passed int) (int, lua.LValue) {
	for i := passed; i < len(t.Array); i++ {
		if !IsNil(t.Array[i]) {
			return i + 1, t.Array[i]
		}
		if i-passed == shortArray {
			cut(t, passed)
		}
	}
	if s := sparseOf(t); s != nil {
		return s.after(passed)
	}
	return 0, lua.LNil
}

// firstHashed gives the oldest key that is no index. gopher-lua never forgets a key, which would
// make emptying a set with t[next(t)] = nil quadratic, so removed keys at the front are struck out.
func firstHashed(inside *peek.Table) (key, value lua.LValue) {
	keys := hashedKeys(inside)
	key, value = lua.LNil, lua.LNil
	struck := sort.Search(len(keys), func(i int) bool { return !IsNil(keys[i]) })
	for ; struck < len(keys); struck++ {
		if value = getHashed(inside, keys[struck]); !IsNil(value) {
			key = keys[struck]
			break
		}
		forgetPlace(inside, keys[struck])
		keys[struck] = lua.LNil
	}
	if struck > max(firstCapacity, len(keys)/2) { // one is left, to show that there were any
		listKeys(inside, slices.Concat(inside.Keys[:len(inside.Keys)-len(keys)], keys[struck-1:]))
	}
	return key, value
}

// Pairs visits the keys in Next's order, and only reads the table.
func Pairs(t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		inside := peek.Inside(t)
		for i := 1; ; i++ {
			var value lua.LValue
			if i <= len(inside.Array) {
				value = inside.Array[i-1]
			} else if s := sparseOf(inside); s != nil {
				i, value = s.after(i - 1)
			}
			if i == 0 || value == nil {
				break
			}
			if !IsNil(value) && !yield(lua.LNumber(i), value) {
				return
			}
		}
		for _, key := range hashedKeys(inside) {
			if value := getHashed(inside, key); !IsNil(value) && !yield(key, value) {
				return
			}
		}
	}
}
