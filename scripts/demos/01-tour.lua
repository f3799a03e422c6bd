-- A first tour

-- gridsh is a Lua prompt with three kinds of toy. First, Conway's Game of Life:
-- a grid of cells, each alive or dead. Here are five live ones, a glider.
g = life.new(16, 8):set_border("warping")
g:set_from_pattern("glider")

-- At each step, a dead cell with three live neighbours is born, and a live one
-- with two or three survives. Everything else dies.
g:step()

-- That is the whole rule, and yet the shape travels. On this grid, what leaves
-- by one edge comes back by the opposite one.
animate(g, {frames = 35, fps = 6})

-- A pattern has no edges at all. This one fires a glider every 30 generations.
gun = life.pattern("gosper glider gun")
animate(gun, {frames = 90, fps = 15})

-- How many cells are alive a billion generations later?
gun:step(1e9):population()

-- The second toy is the maze. S is the start, and G the goal.
m = maze.generate{width = 37, height = 13, braid = 0.5, seed = 7}
m

-- Watch a search spread out from the start, until it has a shortest route.
animate(m:solve{trace = true}, {fps = 20})

-- The third is a duel. X and O move at once, and each leaves a wall behind.
-- Whoever is trapped first loses. Here two bots play.
rules = {variant = "cycles", starts = "random", seed = 4}
game = duel.play("voronoi", "safe", rules)
animate(game, {fps = 6})

-- X, the bot called voronoi, won. One game proves nothing, so play two hundred.
duel.match("voronoi", "safe", {variant = "cycles", games = 200, seed = 1})

-- Now it is your turn. Tab completes names, help(life) explains, and view(g)
-- opens a world full screen, where you can draw with the mouse. demos() lists
-- the other lessons.
