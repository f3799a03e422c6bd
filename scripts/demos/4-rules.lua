-- Changing the rule

-- Conway's rule is written B3/S23: Born with 3 neighbours, Survives with 2 or 3.
-- Any digits will do, which makes 262,144 rules. Start each from the same blot.
---@param rule string
---@return life.Grid
function blot(rule)
  return life.new(72, 32, {rule = rule, border = "warping"}):set_from_pattern(life.soup("blot"))
end

-- Life itself is balanced: it neither dies at once nor fills the world.
animate(blot("B3/S23"), {frames = 100, fps = 20})

-- What if cells also survive with 1, 4 or 5 neighbours?
animate(blot("B3/S12345"), {frames = 100, fps = 20})

-- What if nothing survives, but two neighbours are enough for a birth?
animate(blot("B2/S"), {frames = 40})

-- And if nothing ever dies?
animate(blot("B3/S012345678"), {frames = 100, fps = 20})

-- One more digit can add something quite new. HighLife is Life with a birth at
-- six, and in it this little shape copies itself.
replicator = life.pattern("2b3o$bo2bo$o3bo$o2bo$3o!", {rule = "B36/S23"})
animate(replicator, {frames = 49, fps = 8})

-- To compare rules, measure them. Here is the population of each over time.
curves = {}
for _, rule in ipairs{"Life", "Maze", "Seeds"} do
  local g, counts = blot(rule), {}
  for t = 1, 150 do
    counts[t] = g:step():population()
  end
  curves[rule] = counts
end
plot(curves, {x_label = "generation", y_label = "population"})

-- Invent your own: change these digits before you press Enter.
animate(blot("B35/S236"), {frames = 100, fps = 20})
