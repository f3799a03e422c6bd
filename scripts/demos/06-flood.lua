-- The left hand against the flood

-- You are lost in a maze, in the dark. How do you get from S to G?
m = maze.generate{width = 35, height = 13, seed = 7}
m

-- The old advice is to keep your left hand on the wall, and walk.
walk = m:follow_wall("left")
animate(walk, {step = 1, fps = 25})

-- It works, and needs no memory, but the darker cells were dead ends. Now pour
-- water in at the start. Each cell gets its distance, shown by its last digit.
animate(m:distances(), {fps = 15})

-- From the goal, always step to the next smaller number: a shortest route.
route = m:solve()
route

-- Compare the two, in moves.
walk.length, route.length

-- Does the left hand at least always arrive? Here the goal is on an island.
island = maze.parse[[
  ####S######
  #.........#
  #.#######.#
  #.#..G..#.#
  #.#.###.#.#
  #.#.....#.#
  #.###.###.#
  #.........#
  ###########
]]

-- Put your hand on the wall, and set off.
animate(island:follow_wall("left"), {fps = 6})

-- The hand never leaves the outer wall, so it would circle for ever. Water has
-- no such trouble.
animate(island:distances(), {fps = 4})

-- The walk is only a few lines of Lua. Change it to use the right hand before
-- you run it: is that any quicker in the first maze?
w = m:walker()
while not w:at_goal() do
  w:turn("left")
  while w:blocked("ahead") do w:turn("right") end
  w:forward()
end

-- Here is where it went.
w

-- Which hand is quicker is luck. The flood always finds a shortest route, but
-- must remember every cell that it has reached.
