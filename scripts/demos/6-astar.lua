-- Breadth-first search against A*

-- An open room, with one wall in the way.
m = maze.new(33, 21):set_start(5, 10):set_goal(27, 10)
for y = 7, 13 do
  m:set_wall(16, y, true)
end
m

-- Breadth-first search looks at every cell one move away, then two, then three.
-- It has no idea where the goal is.
bfs = m:solve{algorithm = "bfs", trace = true}
animate(bfs)

-- A* looks first where the moves so far, plus a hopeful guess at the moves
-- left, are fewest.
astar = m:solve{algorithm = "astar", trace = true}
animate({bfs, astar}, {labels = {"breadth first", "A*"}})

-- The routes are equally long, but the work is not equal.
bfs.length, astar.length
bfs.expanded, astar.expanded

-- Why not trust the guess alone? That is greedy search. Set it a trap.
for x = 8, 16 do
  m:set_wall(x, 7, true):set_wall(x, 13, true)
end
greedy = m:solve{algorithm = "greedy", trace = true}
astar = m:solve{algorithm = "astar", trace = true}
animate({greedy, astar}, {labels = {"greedy", "A*"}})

-- Greedy search promises a route, but not a short one.
greedy.length, astar.length

-- In a real maze the guess says little, for the way may lead anywhere. How many
-- cells does each algorithm look at there?
big = maze.generate{width = 201, height = 201, seed = 1}
work = {}
for _, name in ipairs{"bfs", "astar", "greedy", "bidirectional"} do
  work[name] = big:solve{algorithm = name}.expanded
end
plot(work, {title = "Cells expanded"})
