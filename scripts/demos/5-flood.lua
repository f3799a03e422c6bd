-- The left hand against the flood

-- You are lost in a maze, in the dark. How do you get out?
m = maze.generate{width = 31, height = 15, seed = 11}
m

-- The old advice is to keep your left hand on the wall, and walk.
walk = m:follow_wall("left")
animate(walk)

-- It works, and needs no memory, but it goes down many a dead end. Now pour
-- water in at the start. Each cell gets its distance, here by its last digit.
m:distances()

-- From the goal, always step to the next smaller number: that is a shortest route.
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
animate(island:follow_wall("left"))

-- The hand never leaves the outer wall, and circles for ever. Water has no such trouble.
island:solve()

-- The walk is only a few lines of Lua. Can you make it use the right hand?
w = m:walker()
while not w:at_goal() do
  if not w:blocked("left") then
    w:turn("left"):forward()
  elseif not w:blocked("ahead") then
    w:forward()
  else
    w:turn("right")
  end
end
w
