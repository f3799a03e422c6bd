package sandboxlib

import (
	"bytes"
	"context"
	"flag"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

func init() { _ = flag.Set("rapid.seed", "1") } // the command line may choose another

func newRegistry() *api.Registry {
	return api.Attach(lua51.New(lua51.Options{Sandbox: true}), nil, random.New(1))
}

// drawGraph makes values whose tables hold one another in any way.
func drawGraph(t *rapid.T) []lua.LValue {
	values := []lua.LValue{lua.LTrue, lua.LFalse, lua.LNumber(1), lua.LNumber(2), lua.LNumber(-0.5), lua.LString(""), lua.LString("\x00\xff")}
	var tables []*lua.LTable
	for range rapid.IntRange(1, 6).Draw(t, "tables") {
		table := api.Table()
		values, tables = append(values, table), append(tables, table)
	}
	pick := func() lua.LValue { return values[rapid.IntRange(0, len(values)-1).Draw(t, "value")] }
	for _, table := range tables {
		for range rapid.IntRange(0, 4).Draw(t, "entries") {
			lua51.Set(table, pick(), pick())
		}
	}
	return []lua.LValue{pick(), lua.LNil, pick(), tables[0]}
}

// alike reports whether two graphs are the same but for the identity of their tables, which it pairs off.
func alike(a, b lua.LValue, pairs map[lua.LValue]lua.LValue) bool {
	x, isTable := a.(*lua.LTable)
	y, bothAre := b.(*lua.LTable)
	if !isTable || !bothAre {
		return a == b
	}
	if pairs[x] != nil || pairs[y] != nil {
		return pairs[x] == b
	}
	pairs[x], pairs[y] = y, x
	var others [][2]lua.LValue // those with tables for keys, which keep their order
	count := 0
	for key, value := range lua51.Pairs(y) {
		count++
		if key.Type() == lua.LTTable {
			others = append(others, [2]lua.LValue{key, value})
		}
	}
	for key, value := range lua51.Pairs(x) {
		count--
		theirs := [2]lua.LValue{key, lua51.Get(y, key)}
		if key.Type() == lua.LTTable && len(others) > 0 {
			theirs, others = others[0], others[1:]
		}
		if !alike(key, theirs[0], pairs) || !alike(value, theirs[1], pairs) {
			return false
		}
	}
	return count == 0 && x != y
}

func TestValuesComeOutAsTheyWentIn(t *testing.T) {
	r := newRegistry()
	c := &api.Call{L: r.L, Registry: r}
	rapid.Check(t, func(t *rapid.T) {
		values := drawGraph(t)
		message, _, err := pack(c, values, nil)
		if err != nil {
			t.Fatal(err)
		}
		copies, _, err := unpack(c, message, nil)
		if err != nil || len(copies) != len(values) {
			t.Fatalf("got %d values, and %v", len(copies), err)
		}
		pairs := map[lua.LValue]lua.LValue{}
		for i := range values {
			if !alike(values[i], copies[i], pairs) {
				t.Fatalf("value %d differs", i)
			}
		}
	})
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte{newTableTag, nilTag, endTag, stringTag, 1, 'a', oldTableTag, 0, endTag})
	f.Add([]byte{newTableTag, endTag, nilTag, trueTag, endTag})
	f.Add([]byte{newObjectTag, mazeKind, 2, '{', '}', oldObjectTag, 0, endTag})
	r := newRegistry()
	if err := (guest{}).Prepare(r, &setup{Memory: 64 << 20}); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		err := r.Run(context.Background(), func(c *api.Call) error {
			_, _, _ = unpack(c, bytes.Clone(message), nil) // it may refuse, but not panic
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}
