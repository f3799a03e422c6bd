-- Assignment: find the cheapest route through a maze, with A*.
--
-- Save this file as astar.lua, and fill in the function. To mark it and to watch it:
--
--     gridsh grade spec.lua astar.lua
--     gridsh watch.lua astar.lua
--
-- You may use:
--
--     m:start(), m:goal()    each gives x, y
--     m:neighbors(x, y)      a list of {x=, y=, cost=}; entering a cell costs from 1 to 9
--     m:index(x, y)          a number for a cell, to use as a key
--     heap()                 a priority queue, with push(item, priority), pop() and #
--
-- If you are given a trace t, call t:open(x, y) when you put a cell in the queue,
-- and t:visit(x, y) when you expand it.

---@param m maze.Maze
---@param t maze.Trace?
---@return Point[]? path every cell from the start to the goal, as {x=, y=}, or nil if there is no route
return function(m, t)
  local x, y = m:start()
  if t then t:visit(x, y) end

  -- Your search goes here.

  return {{x = x, y = y}}
end
