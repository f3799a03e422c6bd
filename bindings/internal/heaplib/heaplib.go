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
		priority, ok := toPriority(v)
		if !ok {
			return 0, api.ErrKind
		}
		return priority, nil
	})
)

func toPriority(v lua.LValue) (float64, bool) {
	n, ok := v.(lua.LNumber)
	return float64(n), ok && !math.IsNaN(float64(n))
}

// A heap is the Go value of a heap object.
type heap struct {
	queue
	// object is the userdata, once a method has seen it. A copy belongs to another, so it begins with none.
	object *lua.LUserData
}

// Clone returns a heap with an independent order.
func (h *heap) Clone() *heap { return &heap{queue: h.clone()} }

func (h *heap) put(item lua.LValue, priority float64) {
	lua51.Set(h.object.Env, lua.LNumber(h.push(priority)), item)
}

func (h *heap) first() (item, priority lua.LValue) {
	return lua51.Item(h.object.Env, h.entries[0].slot), lua.LNumber(h.entries[0].priority)
}

func (h *heap) take() (item, priority lua.LValue) {
	item, priority = h.first()
	lua51.Set(h.object.Env, lua.LNumber(h.pop().slot), lua.LFalse)
	return item, priority
}

// Declare adds the function heap and its type.
func Declare(r *api.Registry) {
	class, meter := api.NewType[*heap](r, "heap", "A priority queue. The lowest priority leaves first, and ties in order of arrival."), sandbox.MeterOf(r)
	charge := func(h *heap) error { return meter.Charge(callCost + bits.Len(uint(len(h.entries)))) }
	itemAndPriority := api.Group{api.Returns("any", "item"), api.Returns("number?", "priority")}
	class.Rebuild(rebuild)

	r.Globals().Func("heap", "Make an empty priority queue.", api.Returns(class.Class()),
		api.Example(`print(heap():push("later", 2):push("sooner", 1):pop())`),
	).Do(func(c *api.Call) error {
		h := new(heap)
		h.object = class.New(h).(*lua.LUserData)
		h.object.Env = lua51.NewTable(1, 0)
		return c.Return(h.object)
	})

	class.Method("push", "Add an item.", api.Arg("item", itemKind), api.Arg("priority", priorityKind),
		api.Example(`heap():push({x = 1, y = 2}, 0.5)`),
	).Quick(func(h *heap, args []lua.LValue) (_, _ lua.LValue) {
		priority, ok := toPriority(args[1])
		if !ok || args[0] == lua.LNil || h.object == nil || charge(h) != nil {
			return nil, nil
		}
		h.put(args[0], priority)
		return h.object, nil
	}).Change(func(c *api.Call, h *heap) error {
		if err := charge(h); err != nil {
			return err
		}
		h.object = receiver(c)
		h.put(c.Value("item"), c.Float("priority"))
		return nil
	})

	class.Method("pop", "Take out the item of the lowest priority, or give nil if there is none.",
		itemAndPriority, api.Example(`print(heap():push("a", 1):pop())`),
	).Quick(func(h *heap, _ []lua.LValue) (_, _ lua.LValue) {
		if len(h.entries) == 0 || h.object == nil || charge(h) != nil {
			return nil, nil
		}
		return h.take()
	}).Do(func(c *api.Call, h *heap) error {
		if err := charge(h); err != nil {
			return err
		}
		if len(h.entries) == 0 {
			return c.Return(lua.LNil)
		}
		h.object = receiver(c)
		return c.Return(h.take())
	})

	class.Method("peek", "Give what pop would, and leave it in the heap.",
		itemAndPriority, api.Example(`print(heap():push("a", 1):peek())`),
	).Do(func(c *api.Call, h *heap) error {
		if len(h.entries) == 0 {
			return c.Return(lua.LNil)
		}
		h.object = receiver(c)
		return c.Return(h.first())
	})

	class.Method("__len", "Count the items.", api.Returns("integer"), api.Example(`print(#heap():push("a", 1))`)).
		Quick(func(h *heap, _ []lua.LValue) (_, _ lua.LValue) { return api.Int(len(h.entries)), nil }).
		Do(func(c *api.Call, h *heap) error { return c.Return(api.Int(len(h.entries))) })
}

func receiver(c *api.Call) *lua.LUserData { return c.L.Get(1).(*lua.LUserData) }
