-- Search: finds cheapest routes with a binary heap, over cells packed into large keys.
local size, heap = 300, {}
local function push(entry)
  local i = #heap + 1
  while i > 1 and heap[math.floor(i / 2)][1] > entry[1] do
    heap[i], i = heap[math.floor(i / 2)], math.floor(i / 2)
  end
  heap[i] = entry
end
local function pop()
  local least, last, i = heap[1], table.remove(heap), 1
  if #heap == 0 then return least end
  while 2 * i <= #heap do
    local child = 2 * i
    if child < #heap and heap[child + 1][1] < heap[child][1] then child = child + 1 end
    if heap[child][1] >= last[1] then break end
    heap[i], i = heap[child], child
  end
  heap[i] = last
  return least
end
local best, steps = {[0] = 0}, {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
push({0, 0, 0})
while #heap > 0 do
  local cost, x, y = unpack(pop())
  for _, step in ipairs(steps) do
    local nx, ny = x + step[1], y + step[2]
    local key, total = nx * 100000 + ny, cost + 1 + (nx * 7 + ny * 13) % 10
    if nx >= 0 and ny >= 0 and nx < size and ny < size and total < (best[key] or math.huge) then
      best[key] = total
      push({total, nx, ny})
    end
  end
end
print(best[(size - 1) * 100001])
