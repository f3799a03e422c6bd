-- The model answer: A* with the Manhattan distance, which never overestimates,
-- since every move costs at least 1.

---@class Step: Point
---@field spent number the cost of getting here
---@field before Step?

---@param step Step?
---@return Point[]
local function path_to(step)
  local backwards, path = {}, {}
  while step do
    backwards[#backwards + 1], step = {x = step.x, y = step.y}, step.before
  end
  for i = #backwards, 1, -1 do
    path[#path + 1] = backwards[i]
  end
  return path
end

---@param m maze.Maze
---@param t maze.Trace?
---@return Point[]? path
return function(m, t)
  local start_x, start_y = m:start()
  local goal_x, goal_y = m:goal()
  local queue, cheapest = heap(), {[m:index(start_x, start_y)] = 0}
  queue:push({x = start_x, y = start_y, spent = 0}, 0)

  while #queue > 0 do
    local step = queue:pop()
    -- A cell is queued again whenever a cheaper way to it is found. The older entries are skipped.
    if step.spent == cheapest[m:index(step.x, step.y)] then
      if t then t:visit(step.x, step.y) end
      if step.x == goal_x and step.y == goal_y then
        return path_to(step)
      end
      for _, cell in ipairs(m:neighbors(step.x, step.y)) do
        local key, spent = m:index(cell.x, cell.y), step.spent + cell.cost
        if spent < (cheapest[key] or math.huge) then
          cheapest[key] = spent
          local estimate = math.abs(cell.x - goal_x) + math.abs(cell.y - goal_y)
          queue:push({x = cell.x, y = cell.y, spent = spent, before = step}, spent + estimate)
          if t then t:open(cell.x, cell.y, spent) end
        end
      end
    end
  end
  return nil
end
