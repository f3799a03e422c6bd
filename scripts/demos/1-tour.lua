-- A first tour

-- gridsh is a Lua prompt with three kinds of toy. First, Conway's Game of Life:
-- a grid of cells, each alive or dead. Here are five live ones, a glider.
g = life.new(12, 8):set_border("warping"):set_from_pattern("glider")
g

-- At each step, a dead cell with three live neighbours is born, and a live one
-- with two or three survives. Everything else dies.
g:step()

-- That is the whole rule, and yet the shape travels.
animate(g, {frames = 40})

-- A pattern has no edges at all. This one is a gun, which fires a glider every
-- 30 generations.
gun = life.pattern("gosper glider gun")
gun:step(90)

-- How many cells are alive a billion generations later?
gun:step(1e9):population()

-- The second toy is the maze. S is the start, and G the goal.
m = maze.generate{width = 35, height = 15, braid = 0.5, seed = 7}
m

-- Ask for a shortest route.
m:solve()

-- The third is a duel. X and O move in turn, and each leaves a wall behind.
-- Whoever cannot move, or is caught, loses. Here two bots play.
game = duel.play("voronoi", "safe", {variant = "trails", seed = 3})
animate(game)

-- One game proves nothing, so play two hundred.
duel.match("voronoi", "safe", {variant = "trails", games = 200, seed = 1})

-- Now it is your turn. Tab completes names, help(life) explains, and view(g)
-- opens a world full screen, where you can draw with the mouse.
-- demos() lists the other lessons.
