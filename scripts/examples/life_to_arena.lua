-- Grow a maze under a Life rule, then let two bots fight in it.
--
--     gridsh scripts/examples/life_to_arena.lua

local world = life.new{width = 48, height = 24, rule = "maze"}:randomize(0.2):step(100)
local m = maze.from(world)

-- The Maze rule leaves many sealed pockets. Knock out a fifth of the walls to join them.
for y = 0, m:height() - 1 do
  for x = 0, m:width() - 1 do
    if math.random() < 0.2 then
      m:set_wall(x, y, false)
    end
  end
end

-- Find the largest region, and put the start and the goal far apart in it.
local region
for y = 0, m:height() - 1 do
  for x = 0, m:width() - 1 do
    if not m:wall(x, y) and not (region and region:at(x, y)) then
      local candidate = m:distances(x, y)
      if not region or candidate:reachable() > region:reachable() then
        region = candidate
      end
    end
  end
end
m:set_start(region:farthest())
m:set_goal(m:distances():farthest())
show((assert(m:solve())))

-- In an arena, X begins on the start and O on the goal.
local rules = {variant = "cycles", arena = m}
show(duel.play("voronoi", "safe", rules))
rules.games, rules.starts = 20, "random"
print(duel.match("voronoi", "safe", rules))
