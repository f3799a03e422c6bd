-- Breadth-first search against A*

-- An open room, with one wall in the way.
m = maze.new(37, 14):set_start(8, 7):set_goal(30, 7)
for y = 4, 10 do m:set_wall(19, y, true) end
m

-- Breadth-first search looks at every cell one move away, then two, then three.
-- It has no idea where the goal is.
bfs = m:solve{algorithm = "bfs", trace = true}
animate(bfs, {fps = 15})

-- A* guesses the moves left, as if there were no walls. It looks first where
-- the moves so far plus that guess are fewest.
astar = m:solve{algorithm = "astar", trace = true}
animate(astar, {fps = 15})

-- Race them, cell for cell. The routes are equally long, but not the work.
animate({bfs, astar}, {labels = {"breadth first", "A*"}, fps = 20})

-- Why not trust the guess alone? That is greedy search. Set it a trap.
for x = 11, 19 do m:set_wall(x, 4, true):set_wall(x, 10, true) end
greedy = m:solve{algorithm = "greedy", trace = true}
animate(greedy, {fps = 15})

-- It found a route, but not a short one. A* is not fooled.
astar = m:solve{algorithm = "astar", trace = true}
animate(astar, {fps = 15})

-- In a real maze the guess says little. How much work does it save there?
big = maze.generate{width = 201, height = 201, seed = 1}
work = {bfs = 0, astar = 0, greedy = 0}
for a in pairs(work) do work[a] = big:solve{algorithm = a}.expanded end
plot(work, {title = "Cells looked at"})

-- Very little: A* is only as good as its guess. Draw a trap of your own with
-- the mouse in view(m), and then try it:
--   animate(m:solve{algorithm = "greedy", trace = true})
