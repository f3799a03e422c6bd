// Package heaplib is the Lua function heap: a priority queue for scripts, bots and submissions.
//
// The order is kept in Go. The items are kept in the environment table of the heap's userdata, where a snapshot
// or a sweep finds and copies them as it does any Lua value.
package heaplib

import (
	"math"
	"math/bits"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// callCost is the instructions that sandboxed code pays for a push or a pop, besides one for each level of the heap.
const callCost = 4

var (
	itemKind = api.NewKind("a value other than nil", "any", func(_ *api.Call, v lua.LValue) (lua.LValue, error) { return v, nil })

	priorityKind = api.NewKind("a number", "number", func(_ *api.Call, v lua.LValue) (float64, error) {
		n, ok := v.(lua.LNumber)
		if !ok || math.IsNaN(float64(n)) {
			return 0, api.ErrKind
		}
		return float64(n), nil
	})
)

// Declare adds the function heap and its type.
func Declare(r *api.Registry) {
	heap, meter := api.NewType[*queue](r, "heap", "A priority queue. The lowest priority leaves first, and ties in order of arrival."), sandbox.MeterOf(r)
	charge := func(q *queue) error { return meter.Charge(callCost + bits.Len(uint(len(q.entries)))) }
	heap.Rebuild(rebuild)

	r.Globals().Func("heap", "Make an empty priority queue.", api.Returns(heap.Class()),
		api.Example(`print(heap():push("later", 2):push("sooner", 1):pop())`),
	).Do(func(c *api.Call) error {
		object := heap.New(new(queue)).(*lua.LUserData)
		object.Env = lua51.NewTable(1, 0)
		return c.Return(object)
	})

	heap.Method("push", "Add an item.", api.Arg("item", itemKind), api.Arg("priority", priorityKind),
		api.Example(`heap():push({x = 1, y = 2}, 0.5)`),
	).Change(func(c *api.Call, q *queue) error {
		if err := charge(q); err != nil {
			return err
		}
		lua51.Set(items(c), api.Int(q.push(c.Float("priority"))), c.Value("item"))
		return nil
	})

	heap.Method("pop", "Take out the item of the lowest priority, or give nil if there is none.",
		api.Returns("any", "item"), api.Returns("number?", "priority"), api.Example(`print(heap():push("a", 1):pop())`),
	).Do(func(c *api.Call, q *queue) error {
		if err := charge(q); err != nil {
			return err
		}
		if len(q.entries) == 0 {
			return c.Return(lua.LNil)
		}
		first := q.pop()
		item := lua51.Item(items(c), first.slot)
		lua51.Set(items(c), api.Int(first.slot), lua.LFalse)
		return c.Return(item, lua.LNumber(first.priority))
	})

	heap.Method("peek", "Give what pop would, and leave it in the heap.",
		api.Returns("any", "item"), api.Returns("number?", "priority"), api.Example(`print(heap():push("a", 1):peek())`),
	).Do(func(c *api.Call, q *queue) error {
		if len(q.entries) == 0 {
			return c.Return(lua.LNil)
		}
		return c.Return(lua51.Item(items(c), q.entries[0].slot), lua.LNumber(q.entries[0].priority))
	})

	heap.Method("__len", "Count the items.", api.Rest("ignored"), api.Returns("integer"), api.Example(`print(#heap():push("a", 1))`)).
		Do(func(c *api.Call, q *queue) error { return c.Return(api.Int(len(q.entries))) })
}

// items returns the table of the heap whose method is running.
func items(c *api.Call) *lua.LTable { return c.L.Get(1).(*lua.LUserData).Env }
