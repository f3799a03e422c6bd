-- Your own search: breadth first, Dijkstra, A*

-- A marsh lies between S and G. A step on dry ground costs 1, and a step into
-- the marsh costs its digit. What is the cheapest way across?
m = maze.parse[[
  ..................
  .........2........
  ......25552.......
  .....259952.......
  ....2599952.......
  ..S.2599952....G..
  ....2599952.......
  ....2599952.......
  .....2599952......
  ......2599952.....
]]
sx, sy = m:start()
gx, gy = m:goal()
m

-- A search needs to know only where it can go next, and what that costs.
m:neighbors(3, 5)

-- It keeps the cells that it has seen but not yet explored, its frontier, in a
-- heap. The lowest priority leaves first, and ties leave in order of arrival.
heap():push("later", 2):push("sooner", 1):pop()

-- Each cell will remember where it was reached from. That gives the way back.
function path_to(cell)
  local path = {}
  while cell do table.insert(path, 1, cell); cell = cell.from end
  return path
end

-- Here is the whole search. The trace t only records it, for us to watch.
function search(priority)
  local t, frontier, done = m:trace(), heap(), {}
  frontier:push({x = sx, y = sy, paid = 0}, 0)
  while #frontier > 0 do
    local cell = frontier:pop()
    if not done[m:index(cell.x, cell.y)] then
      done[m:index(cell.x, cell.y)] = true
      t:visit(cell.x, cell.y, cell.paid)
      if cell.x == gx and cell.y == gy then return t:path(path_to(cell)) end
      for _, n in ipairs(m:neighbors(cell.x, cell.y)) do
        n.paid, n.from = cell.paid + n.cost, cell
        frontier:push(n, priority(n))
        if not done[m:index(n.x, n.y)] then t:open(n.x, n.y) end
      end
    end
  end
end

-- One choice is left: which cell next? Give them all one priority, and they
-- leave as they came. That is breadth-first search.
bfs = search(function(cell) return 0 end)
animate(bfs, {step = 2, fps = 20})

-- It took the fewest moves, straight through the marsh, and paid for it. Each
-- cell shows the price of getting there. Now take the cheapest cell next.
dijkstra = search(function(cell) return cell.paid end)
animate(dijkstra, {step = 2, fps = 20})

-- That is Dijkstra's algorithm. Its route is the cheapest, but it explored away
-- from G as eagerly as toward it. Add a guess of the cost still to come.
function guess(cell) return math.abs(cell.x - gx) + math.abs(cell.y - gy) end
astar = search(function(cell) return cell.paid + guess(cell) end)
animate(astar, {step = 2, fps = 20})

-- That is A*. The guess is never too high, so the route costs no more than
-- Dijkstra's. Race them, cell for cell.
animate({dijkstra, astar}, {labels = {"Dijkstra", "A*"}, step = 2, fps = 20})

-- What if the guess is too high? Trust it five times as much.
hasty = search(function(cell) return cell.paid + 5 * guess(cell) end)
animate(hasty, {fps = 15})

-- Less work, and a dearer route. Is our A* right? Ask the built-in one.
animate({astar, m:solve{algorithm = "astar", trace = true}},
  {labels = {"ours", "built in"}, step = 2, fps = 20})

-- The costs agree; the work differs only by the order of ties. Your turn: find
-- the greatest factor for the guess that still gives the cheapest route.
--   search(function(cell) return cell.paid + 1.5 * guess(cell) end)
