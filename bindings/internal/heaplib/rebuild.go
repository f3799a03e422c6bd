package heaplib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// An item that .dump could not keep is nil.
const pushedAgain = `(function(items, priorities)
  local h = heap()
  for i, priority in ipairs(priorities) do
    if items[i] ~= nil then h:push(items[i], priority) end
  end
  return h
end)(%s, %s)`

// rebuild lists the items in the order in which they would leave, so that ties keep theirs.
func rebuild(c *api.Call, h *heap) (string, []lua.LValue, error) {
	left := h.clone()
	ordered := make([]entry, len(h.entries))
	for i := range ordered {
		ordered[i] = left.pop()
	}
	return pushedAgain, []lua.LValue{
		api.List(ordered, func(e entry) lua.LValue { return lua51.Item(receiver(c).Env, e.slot) }),
		api.List(ordered, func(e entry) lua.LValue { return lua.LNumber(e.priority) }),
	}, nil
}
