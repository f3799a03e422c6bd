-- The five borders, side by side

-- A grid is finite, so the cells on its edge lack neighbours. What should
-- happen there? Here are five answers.
borders = {"immutable_as_is", "forever_dead", "forever_alive", "warping", "mirror"}
labels = {"as is", "dead", "alive", "warping", "mirror"}

-- To compare them, make five grids that differ in nothing else.
---@param prepare fun(g: life.Grid): life.Grid
---@return life.Grid[]
function five(prepare)
  local grids = {}
  for i, border in ipairs(borders) do
    grids[i] = prepare(life.new(12, 12):set_border(border))
  end
  return grids
end

-- The first three never step their outer ring. "As is" keeps what it was given;
-- the other two force it dead, or alive.
grids = five(function(g) return g:fill_alternately() end)
show(grids, {labels = labels, caption = false})

-- Now send a glider towards the corner. In which world will it survive?
grids = five(function(g) return g:set_from_pattern("glider") end)
animate(grids, {labels = labels, frames = 49, fps = 6, caption = false})

-- Only on the warping grid, whose opposite edges are joined, as on a doughnut.
-- After 48 generations it is exactly where it began.
torus = life.new(12, 12):set_border("warping"):set_from_pattern("glider")
torus:after(48) == torus

-- A mirror shows each edge cell its inner neighbour again, so the glider met
-- its own reflection. And a living border makes life out of nothing.
grids = five(function(g) return g end)
animate(grids, {labels = labels, frames = 20, fps = 4, caption = false})

-- Last, one random soup in all five. The difference starts at the edge, and
-- spreads inwards by at most a cell each generation.
grids = five(function(g) return g:randomize(0.35, 4) end)
animate(grids, {labels = labels, frames = 30, fps = 4, caption = false})
