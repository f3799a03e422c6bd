-- Changing the rule

-- Conway's rule is written B3/S23: Born with 3 neighbours, Survives with 2 or 3.
-- Any digits from 0 to 8 will do, which makes 262,144 rules. Start each from the
-- same random blot.
---@param rule string
---@return life.Grid
function blot(rule)
  local g = life.new(76, 28, {rule = rule, border = "warping"})
  return g:set_color("alive", "gold"):set_from_pattern(life.soup("blot"))
end

-- Life itself is balanced: it neither dies at once nor fills the world.
animate(blot("B3/S23"), {frames = 100, fps = 15})

-- What if cells also survive with 1, 4 or 5 neighbours?
animate(blot("B3/S12345"), {frames = 120, fps = 15})

-- That rule is called Maze. What if nothing survives, but it takes only two
-- neighbours for a birth?
animate(blot("B2/S"), {frames = 60})

-- That is Seeds: every cell dies at once, and still it spreads. And if nothing
-- ever dies?
animate(blot("B3/S012345678"), {frames = 120, fps = 15})

-- One digit can add something quite new. HighLife is Life with a birth at six
-- as well. Watch this little shape for twelve generations.
shape = life.pattern("2b3o$bo2bo$o3bo$o2bo$3o!", {rule = "B36/S23"})
animate(shape, {frames = 12, fps = 2})

-- It has copied itself, and the copies do the same. Where two of them would
-- land on one spot, they cancel.
animate(shape, {frames = 24, fps = 4})

-- To compare rules, measure them. Here is the population of three, over time.
curves = {Life = {}, Maze = {}, Seeds = {}}
for rule, counts in pairs(curves) do
  for t = 1, 150 do counts[t] = blot(rule):step(t):population() end
end
plot(curves, {x_label = "generation", y_label = "population"})

-- Invent your own: change these digits before you press Enter.
animate(blot("B35/S236"), {frames = 100, fps = 15})

-- Page Up tries again, and life.rules() lists the rules that have names.
