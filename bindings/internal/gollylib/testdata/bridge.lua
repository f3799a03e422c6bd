is("true true true", golly() == g, g() == g, require("gridsh.golly") == g)

-- A world is copied each way.
local acorn = life.pattern("acorn"):step(10)
g.set_world(acorn)
g.run(90)
g.setcell(500, 500, 1)
local later = g.world()
g.new("")
is("10 100 true", acorn:generation(), later:generation(), later == acorn:step(90):set_state(500, 500, true))

-- A grid's corner is (0, 0) in gridsh, and its middle is in Golly.
g.set_world(life.new{topology = "T10,8", rule = "/2/3"}:set_state(0, 0, 2))
is("'/2/3:T10,8' 'Generations' {-5,-4,2}", g.getrule(), g.getalgo(), cells())
g.setcell(4, 3, 1)
is("1", g.world():state(9, 7))
fails("must be a pattern or a grid", g.set_world, glider)
fails("without cells", g.set_world, life.new(0, 0))

write("fill.lua", [[local g = golly() g.select{0, 0, g.getstring(""), 1} g.randfill(100)]])
local filled = sweep({n = {2, 3}}, function(row)
  g.run_script("fill.lua", {answers = {tostring(row.n)}})
  return {cells = g.getpop()}
end)
is("'2' '3'", filled[1].cells, filled[2].cells)

-- Each row of a sweep starts with an empty layer.
local rows = sweep({n = {1, 2, 3}}, function(row)
  g.setcell(row.n, 0, 1)
  golly().setcell(row.n, 1, 1)
  require("golly").setcell(row.n, 2, 1)
  return {cells = g.getpop()}
end, {jobs = 1})
is("'3' '3' '3'", rows[1].cells, rows[2].cells, rows[3].cells)
