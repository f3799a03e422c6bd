-- A breadth-first search over a torus, as a bot would write it.
local size, steps = 100, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
local queue, head, distance = {{x = 0, y = 0}}, 1, {0}
while head <= #queue do
  local cell = queue[head]
  head = head + 1
  for _, step in ipairs(steps) do
    local x, y = (cell.x + step[1]) % size, (cell.y + step[2]) % size
    if not distance[y * size + x + 1] then
      distance[y * size + x + 1] = distance[cell.y * size + cell.x + 1] + 1
      queue[#queue + 1] = {x = x, y = y}
    end
  end
end
assert(#queue == size * size)
