-- Gliders and guns

-- Some patterns never change. They are called still lifes.
block, beehive, loaf = life.pattern("block"), life.pattern("beehive"), life.pattern("loaf")
show({block, beehive, loaf}, {labels = {"block", "beehive", "loaf"}, caption = false})

-- Oscillators come back to their shape. The pulsar takes three generations.
animate(life.pattern("pulsar"), {frames = 12, fps = 3})

-- The glider comes back too, after four. But look at where it is.
glider = life.pattern("glider")
phases = {}
for t = 0, 4 do
  phases[t + 1] = life.new(7, 7):place(glider, 2, 2):step(t)
end
show(phases, {labels = {0, 1, 2, 3, 4}, caption = false})

-- It has moved one cell right, and one down. So it is a spaceship.
glider:identify()

-- What if two of them meet? Guess first.
crash = glider + glider:rotated(90):moved(12, -1)
animate(crash:clone(), {frames = 40})

-- Move one by a cell or two, and the result is quite different. Try other numbers.
crash = glider + glider:rotated(90):moved(12, 2)
animate(crash:clone(), {frames = 40})

-- In 1970 Conway offered 50 dollars for a pattern that grows for ever.
-- Bill Gosper's group won it with this.
gun = life.pattern("gosper glider gun")
animate(gun:clone(), {frames = 120, fps = 20})

-- Every 30 generations it adds a glider, which is five cells.
counts = {}
for t = 1, 300 do
  counts[t] = gun:step():population()
end
plot(counts, {x_label = "generation", y_label = "population"})

-- And so for ever. Here is all of it, after a trillion generations.
gun:step(1e12)
