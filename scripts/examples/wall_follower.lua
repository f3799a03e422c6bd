-- Get out of a maze by keeping your left hand on the wall.
--
--     gridsh scripts/examples/wall_follower.lua [FILE]
--
-- Try swapping left and right. In a maze with loops, this may walk for ever:
-- can you make it notice?

local m = arg[1] and maze.load(arg[1]) or maze.generate{width = 31, height = 15}
local w = m:walker()
while not w:at_goal() do
  if not w:blocked("left") then
    w:turn("left"):forward()
  elseif not w:blocked("ahead") then
    w:forward()
  else
    w:turn("right")
  end
end
show(w) -- animate(w) replays the walk
print(("%d moves, where %d would do"):format(w:length(), m:solve().length))
