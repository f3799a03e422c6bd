-- Inventing a rule

-- A rule answers one question: given a cell and its neighbours, what is the
-- cell next? Here a cell is 0 for bare ground, 1 for a tree or 2 for fire, and
-- count[2] is the number of neighbours that are burning.
---@param cell integer
---@param count table<integer, integer>
---@return integer
function fire(cell, count)
  if cell == 1 and count[2] > 0 then return 2 end  -- a tree catches
  if cell == 2 then return 0 end                   -- a fire burns out
  return cell
end

-- Give it a name and colours. gridsh asks the function about every case now,
-- and never again.
life.define_rule{name = "Fire", states = 3, next = fire,
  colors = {[0] = "black", "forestgreen", "orange"},
  names = {"tree", "fire"}}

-- Plant a forest at random, and set light to its left edge.
---@param rule string
---@param trees number
---@param seed integer?
---@return life.Grid
function forest(rule, trees, seed)
  local g = life.new(76, 28, {rule = rule, border = "open"})
  g:randomize(trees, seed or 1)
  for y = 0, 27 do g:set_state(0, y, 2) end
  return g
end

-- Trees cover three tenths of the ground. Will the fire get across?
animate(forest("Fire", 0.3), {frames = 40})

-- And if they cover half?
animate(forest("Fire", 0.5), {frames = 110, fps = 15})

-- Somewhere between, everything changes. Measure the share that burns, in ten
-- forests of each kind.
burnt = {}
for percent = 10, 80, 2 do
  local before, after = 0, 0
  for seed = 1, 10 do
    local g = forest("Fire", percent / 100, seed)
    before = before + g:population{state = 1}
    after = after + g:step(300):population()
  end
  burnt[#burnt + 1] = {percent, 1 - after / before}
end
plot(burnt, {x_label = "trees (%)", y_label = "share burnt"})

-- That step is called the percolation threshold. Now let the forest grow back:
-- a fire leaves ash, which is state 3, and ash turns into a new tree.
life.define_rule{name = "Regrowth", states = 4,
  colors = {[0] = "black", "forestgreen", "orange", "gray"},
  next = function(cell, count)
    if cell == 2 then return 3 end
    if cell == 3 then return 1 end
    return fire(cell, count)
  end}

-- A wave passes, and the trees return behind it. Could a fire last for ever?
-- Here is one with ash on one side of it.
g = life.new(76, 28, {rule = "Regrowth", border = "open"}):fill(1)
for x = 0, 37 do g:set_state(x, 14, 2):set_state(x, 15, 3) end
animate(g, {frames = 60})

-- The loose end winds into a spiral, as waves do in heart muscle.
--
-- Your turn. What if wet trees need two burning neighbours? What if bare ground
-- beside four trees grows one? Change the function before you press Enter.
life.define_rule{name = "Ours", states = 3,
  colors = {[0] = "black", "forestgreen", "orange"},
  next = function(cell, count)
    if cell == 0 and count[1] >= 4 then return 1 end
    return fire(cell, count)
  end}

animate(forest("Ours", 0.45), {frames = 100, fps = 15})

-- Page Up tries again. forest("Ours", 0.45):save("ours.rle") keeps the forest
-- and its rule in one file, which opens on any other computer.
