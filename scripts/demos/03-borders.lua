-- The five borders, side by side

-- A grid is finite, so the cells on its edge lack neighbours. What should
-- happen there? To compare five answers, make grids that differ in nothing else.
---@param prepare fun(g: life.Grid)
---@return life.Grid[]
function five(prepare)
  local grids, borders = {}, {
    "immutable_as_is", "forever_dead", "forever_alive", "warping", "mirror",
  }
  for i, border in ipairs(borders) do
    grids[i] = life.new(12, 12):set_border(border)
    prepare(grids[i]:set_color("alive", "gold"))
  end
  return grids
end

-- Lay a chessboard on each. The first three never step their outer ring: "as
-- is" keeps what it was given, and the next two force it dead, or alive.
look = {labels = {"as is", "dead", "alive", "warping", "mirror"}}
look.caption = false
show(five(function(g) g:fill_alternately() end), look)

-- Now send a glider towards the corner. In which world will it survive?
look.frames, look.fps = 48, 5
animate(five(function(g) g:set_from_pattern("glider") end), look)

-- Only on the warping grid, whose opposite edges are joined, as on a doughnut.
-- After 48 generations, is it exactly where it began?
torus = life.new(12, 12):set_border("warping"):set_from_pattern("glider")
torus:after(48) == torus

-- Beyond a mirror's edge lies the grid's reflection, so there the glider met
-- itself. And the living border? Start all five empty.
look.frames, look.fps = 12, 2
animate(five(function() end), look)

-- It makes life out of nothing. Last, the same random soup inside all five. The
-- difference starts at the edge, and creeps in by at most a cell a generation.
animate(five(function(g) g:randomize(0.35, 4) end), look)

-- No border is the right one: an experiment must say which it used. To have no
-- edge at all, use life.pattern in place of life.new.
