-- Makes the README's animation: a glider gun, a search through a maze and a duel, side by side.
-- Run it from the top of the repository, or give it another file name.
local file = arg[1] or "docs/banner.gif"
local height, frames = 19, 90 -- three periods of the gun, so that it loops without a jump

-- An eater swallows the gliders before they reach the edge.
local gun = life.pattern("gosper glider gun") + life.pattern("eater 1"):moved(27, 13)
local world = life.new(38, height):place(gun:step(90), 1, 1)
world:set_color("dead", "#151a2b"):set_color("alive", "#ffd75f")

local route = maze.generate{width = 21, height = height, braid = 0.8, seed = 84}:solve{algorithm = "astar", trace = true}
local game = duel.play("search", "voronoi", {variant = "cycles", starts = "random", width = 15, height = height, seed = 14})

animate({world, route, game}, {
  labels = {"Life", "mazes", "duels"},
  frames = frames, fps = 12, scale = 10, lines = false, file = file,
})
