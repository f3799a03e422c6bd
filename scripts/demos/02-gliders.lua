-- Gliders and guns

-- Some patterns never change. They are called still lifes.
names = {"block", "beehive", "loaf", "boat"}
still = {}
for i, name in ipairs(names) do still[i] = life.pattern(name) end
show(still, {labels = names, caption = false})

-- Oscillators come back to their shape. The pulsar takes three generations.
animate(life.pattern("pulsar"), {frames = 12, fps = 2})

-- The glider comes back too, after four. But look at where it is.
glider, row = life.pattern("glider"), {}
for t = 0, 4 do row[t + 1] = life.new(7, 7):place(glider, 2, 2):step(t) end
show(row, {labels = {0, 1, 2, 3, 4}, caption = false})

-- It has moved one cell right, and one down. So it is a spaceship.
glider:identify()

-- What if two of them meet? Guess first.
animate(glider + glider:rotated(90):moved(12, -1), {frames = 36, fps = 6})

-- Nothing is left. Now start the second one three cells lower.
animate(glider + glider:rotated(90):moved(12, 2), {frames = 40, fps = 6})

-- Four beehives! In 1970 Conway offered 50 dollars for a pattern that grows for
-- ever. Bill Gosper's group won it with this.
gun = life.pattern("gosper glider gun")
animate(gun:clone(), {frames = 90, fps = 12})

-- Every 30 generations it adds a glider, which is five cells.
counts = {}
for t = 0, 3000, 30 do
  table.insert(counts, {t, gun:after(t):population()})
end
plot(counts, {x_label = "generation", y_label = "population"})

-- And so for ever. Here is all of it, after a trillion generations.
gun:step(1e12)

-- Other collisions make other things. Try your own numbers in this:
--   animate(glider + glider:rotated(90):moved(12, 0))
