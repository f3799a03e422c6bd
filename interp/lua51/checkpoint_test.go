package lua51

import (
	"fmt"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// tinker changes a table at random in every way that Lua can, and describes all that can be seen of it.
const tinker = `
subject = {}
local calls, keys = 0, {1, 2, 3, 4, 9, 40, 1.5, "a", "b", "c", true, subject}
local values = {0, -1 * 0, 0 / 0, "text", false, subject}
local changes = {
  function(t) t[keys[math.random(#keys)]] = values[math.random(#values)] end,
  function(t) t[keys[math.random(#keys)]] = nil end,
  function(t) table.insert(t, 1, 7) end,
  function(t) table.remove(t) end,
  function(t) if next(t) then t[next(t)] = nil end end,
  function(t) setmetatable(t, math.random(2) == 1 and {} or nil) end,
}
function tinker(seed)
  math.randomseed(seed)
  for _ = 1, math.random(0, 20) do changes[math.random(#changes)](subject) end
  calls = calls + 1
  local seen = {calls, #subject, tostring(getmetatable(subject) ~= nil)}
  for key, value in pairs(subject) do seen[#seen + 1] = tostring(key) .. "=" .. tostring(value) end
  return table.concat(seen, " ")
end`

func TestRestoringLeavesNoTraceOfWhatRanSince(t *testing.T) {
	for seed := range 200 {
		s := newSession(t, Options{})
		run := func(n int) string {
			seen, err := s.try(t.Context(), fmt.Sprintf("return tinker(%d)", 3*seed+n))
			if err != nil {
				t.Fatal(err)
			}
			return seen
		}
		s.expect(tinker, "")
		run(0)
		var checkpoint *Checkpoint
		if _, err := Call(t.Context(), s.L, s.L.NewFunction(func(L *lua.LState) int {
			checkpoint, _ = NewCheckpoint(L)
			return 0
		})); err != nil {
			t.Fatal(err)
		}
		first := run(1)
		checkpoint.Restore()
		run(2)
		checkpoint.Restore()
		if again := run(1); again != first {
			t.Fatalf("seed %d: first %s, but after restoring %s", seed, first, again)
		}
	}
}
