package tables

import (
	"runtime"
	"slices"
	"sort"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

func newTable(items int) *lua.LTable { return (*lua.LState)(nil).CreateTable(items, 0) }

// paddedLength is the border that # gives for a table that gopher-lua has padded.
func paddedLength(t *lua.LTable) int {
	array := peek.Inside(t).Array
	between := func(present, absent int) int {
		return present + sort.Search(absent-present-1, func(i int) bool { return array[present+i] == lua.LNil })
	}
	n := len(array)
	if n > 0 && array[n-1] == lua.LNil {
		return between(0, n)
	}
	if n > 1 && n < cap(array) && array[n-2] == lua.LNil {
		present, absent := 0, 1
		for absent < n-1 && array[absent-1] != lua.LNil {
			present, absent = absent, min(2*absent, n-1)
		}
		return between(present, absent)
	}
	return n
}

func paddedPairs(t *lua.LTable) (list []lua.LValue) {
	for i, value := range peek.Inside(t).Array {
		if value != lua.LNil {
			list = append(list, lua.LNumber(i+1), value)
		}
	}
	for _, key := range peek.Inside(t).Keys {
		if value := t.RawGetH(key); value != lua.LNil {
			list = append(list, key, value)
		}
	}
	return list
}

func pairsOf(t *lua.LTable) (list []lua.LValue) {
	for key, value := range Pairs(t) {
		list = append(list, key, value)
	}
	return list
}

func TestAgainstPaddedTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		room := rapid.SampledFrom([]int{0, 0, 3, 50}).Draw(t, "room")
		most := rapid.SampledFrom([]int{40, 1024, 1024, 9000}).Draw(t, "most")
		ours, padded := newTable(room), newTable(room)
		index := rapid.OneOf(rapid.IntRange(1, most), rapid.SampledFrom([]int{1, 2, 32, 64, 128, 256, 303, 512, 591, 848, 1023}))
		serial := 0
		set := func(key lua.LValue, keep bool) {
			value := lua.LNil
			if serial++; keep {
				value = lua.LNumber(serial)
			}
			Set(ours, key, value)
			padded.RawSet(key, value)
		}
		t.Repeat(map[string]func(*rapid.T){
			"index": func(t *rapid.T) { set(lua.LNumber(index.Draw(t, "i")), rapid.Bool().Draw(t, "keep")) },
			"other": func(t *rapid.T) { // never removed, since Next strikes out what the padded table would not
				set(rapid.SampledFrom([]lua.LValue{lua.LString("a"), lua.LString("b"), lua.LNumber(0), lua.LNumber(1 << 26), lua.LNumber(-1e15), lua.LNumber(1.5), lua.LTrue}).Draw(t, "key"), true)
			},
			"run": func(t *rapid.T) {
				from, to, keep := index.Draw(t, "from"), rapid.IntRange(1, most).Draw(t, "to"), rapid.Bool().Draw(t, "keep")
				step := rapid.SampledFrom([]int{1, 1, 7, 40}).Draw(t, "step")
				if from > to {
					step = -step
				}
				for i := from; (to-i)*step >= 0; i += step {
					set(lua.LNumber(i), keep)
				}
			},
			"traverse": func(t *rapid.T) {
				var list []lua.LValue
				clearing, numbers := rapid.Bool().Draw(t, "clearing"), new(peek.Boxer)
				want := paddedPairs(padded)
				for key, value := Next(ours, lua.LNil, numbers); key != lua.LNil; key, value = Next(ours, key, numbers) {
					list = append(list, key, value)
					if n, ok := key.(lua.LNumber); ok && clearing && n >= 2 && n <= 9000 {
						set(key, false)
					}
				}
				if !slices.Equal(list, want) {
					t.Fatalf("Next gives %v, want %v", list, want)
				}
			},
			"undo": func(t *rapid.T) {
				saved := Save(ours)
				for range 2 {
					for _, i := range rapid.SliceOf(index).Draw(t, "changes") {
						SetItem(ours, i, []lua.LValue{lua.LNil, lua.LTrue}[i%2])
					}
					Set(ours, lua.LNumber(-1e15), lua.LNil)
					Set(ours, lua.LNumber(1e12), lua.LTrue)
					saved.Restore()
				}
			},
			"": func(t *rapid.T) {
				want := paddedPairs(padded)
				if got := pairsOf(ours); !slices.Equal(got, want) {
					t.Fatalf("Pairs gives %v, want %v", got, want)
				}
				for i := 0; i < len(want); i += 2 {
					if got := Get(ours, want[i]); got != want[i+1] {
						t.Fatalf("%v holds %v, want %v", want[i], got, want[i+1])
					}
				}
				n := Length(ours)
				if n > 0 && IsNil(Item(ours, n)) || !IsNil(Item(ours, n+1)) || extent(peek.Inside(ours)) <= shortArray && n != paddedLength(padded) {
					t.Fatalf("the length is %d, want %d", n, paddedLength(padded))
				}
				if after := len(peek.Inside(ours).Array) + 1; !IsNil(Item(ours, after)) {
					t.Fatalf("the trie holds %d, which follows the array", after)
				}
			},
		})
	})
}

func TestLoneKeysKeepTheirLength(t *testing.T) {
	for i := 1; i <= shortArray; i++ {
		ours, padded := newTable(0), newTable(0)
		SetItem(ours, i, lua.LTrue)
		padded.RawSetInt(i, lua.LTrue)
		if Length(ours) != paddedLength(padded) {
			t.Errorf("with only the key %d the length is %d, want %d", i, Length(ours), paddedLength(padded))
		}
	}
}

func TestRemovedKeysComeBackInTheirPlace(t *testing.T) {
	ours, padded := newTable(0), newTable(0)
	for i, letter := range "abcaDAbdBCcbaDd" { // a capital removes
		key := []lua.LValue{lua.LString("a"), lua.LNumber(1e9), lua.LNumber(-1), lua.LNumber(-1e9)}[(letter|0x20)-'a']
		value := lua.LNil
		if letter >= 'a' {
			value = lua.LNumber(i)
		}
		Set(ours, key, value)
		padded.RawSet(key, value)
		if got, want := pairsOf(ours), paddedPairs(padded); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestMemoryFollowsTheKeys(t *testing.T) {
	const keys = 10000
	for name, c := range map[string]struct {
		store      func(shared *lua.LTable, i int)
		bytesToKey int
	}{
		"spread to 2^26": {func(t *lua.LTable, i int) { SetItem(t, i*2654435761%lastIndex+1, lua.LTrue) }, 200},
		"spread to 2^40": {func(t *lua.LTable, i int) { SetItem(t, i*2654435761%(1<<40), lua.LTrue) }, 120},
		"a table each": {func(t *lua.LTable, i int) {
			inner := newTable(0)
			SetItem(inner, []int{1000, 6e7}[i%2], lua.LTrue)
			SetItem(t, i, inner)
		}, 1000},
		"a queue": {func(t *lua.LTable, i int) {
			for j := 20 * i; j < 20*i+20; j++ {
				SetItem(t, j, lua.LTrue)
				SetItem(t, j-1, lua.LNil)
			}
		}, 10},
	} {
		before, table := liveBytes(), newTable(0)
		for i := 1; i <= keys; i++ {
			c.store(table, i)
		}
		if used := liveBytes() - before; used > keys*c.bytesToKey {
			t.Errorf("%s: %d bytes for each key", name, used/keys)
		}
		runtime.KeepAlive(table)
	}
}

// What Next may have to pass over must not grow with the number of items that have left a queue.
func TestQueuesLeaveNoTrail(t *testing.T) {
	const turns = 20000
	for _, first := range []int{1, -2 * turns, 1 << 40, 1<<26 - turns/2} {
		for _, waiting := range []int{1, turns} {
			queue, numbers := newTable(0), new(peek.Boxer)
			for i := range waiting {
				SetItem(queue, first+i, lua.LTrue)
			}
			for i := range turns - 1 {
				if waiting == 1 {
					SetItem(queue, first+i+1, lua.LTrue)
				}
				SetItem(queue, first+i, lua.LNil)
				if key, _ := Next(queue, lua.LNil, numbers); key != lua.LNumber(first+i+1) {
					t.Fatalf("the front is %v, want %d", key, first+i+1)
				}
			}
			if inside := peek.Inside(queue); len(inside.Array)+len(inside.Keys)+len(farKeys(inside)) > 2*shortArray {
				t.Errorf("from %d with %d waiting: %d slots and %d keys remain", first, waiting, len(inside.Array), len(inside.Keys))
			}
		}
	}
}

func TestKeysStoredByGopherLuaAreFound(t *testing.T) {
	table, far := newTable(0), lua.LNumber(1e9)
	table.RawSetInt(1e9, lua.LTrue)
	table.RawSetInt(100, lua.LTrue)
	Set(table, 2*far, lua.LTrue)
	Set(table, far, lua.LFalse)
	next, _ := Next(table, far, new(peek.Boxer))
	if got := pairsOf(table); next != 2*far || !slices.Equal(got, []lua.LValue{lua.LNumber(100), lua.LTrue, far, lua.LFalse, 2 * far, lua.LTrue}) {
		t.Errorf("the table holds %v, and %v follows %v", got, next, far)
	}
}
