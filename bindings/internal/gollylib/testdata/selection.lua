for _, name in ipairs{"clear", "flip", "rotate", "randfill", "fitsel", "cut", "copy"} do
  fails("g." .. name .. ": there is no selection", g[name], 1)
end
fails("there is no selection", g.shrink)
fails("there is no selection", g.advance, 0, 1)

for _, rule in ipairs{"B3/S23", "B3/S23:T40,40", "B3/S23:P0,40"} do
  local function given(array, selection)
    g.new("")
    g.setrule(rule)
    g.putcells(array)
    g.setgen("3")
    g.select(selection)
  end
  given(glider, {1, 1, 10, 10})
  g.shrink()
  is("{1,1,2,2}", g.getselrect())
  g.clear(0)
  is("{1,0,0,2} '3' '2'", cells(), g.getgen(), g.getpop())
  g.shrink()
  is("{1,1,2,2}", g.getselrect())
  g.shrink(true)
  is("{}", g.getselrect())
  given(glider, {1, 1, 10, 10})
  g.clear(1)
  is("{2,1,1,2,2,2}", cells())

  given({0,0, 9,9}, {0, 0, 4, 3})
  g.flip(0)
  is("{3,0,9,9}", cells())
  g.flip(1)
  is("{3,2,9,9}", cells())

  -- A turned selection replaces what it lands on.
  given({0,0, 2,2, 9,9}, {0, 0, 5, 1})
  g.rotate(0)
  is("{2,-2,1,5} {2,-2,9,9}", g.getselrect(), cells())
  given({0,0}, {0, 0, 4, 2})
  g.rotate(1)
  is("{1,-1,2,4} {1,2}", g.getselrect(), cells())
  g.rotate(0)
  is("{0,0,4,2} {0,0}", g.getselrect(), cells())

  -- Two blinkers. What grows out of the advancing part is lost.
  local blinkers = {0,0, 1,0, 2,0, 10,0, 11,0, 12,0}
  given(blinkers, {0, -1, 3, 2})
  g.advance(0, 1)
  is("{1,-1,1,0,10,0,11,0,12,0} '3'", cells(), g.getgen())
  given(blinkers, {0, -1, 3, 2})
  g.advance(1, 3)
  is("{11,-1,0,0,1,0,2,0,11,0,11,1} '3'", cells(), g.getgen())

  given({0,0, -5,-5}, {0, 0, 20, 20})
  g.randfill(100)
  is("'401'", g.getpop())
  g.randfill(25)
  is("true 1", math.abs(g.getpop() - 100) < 40, g.getcell(-5, -5))
end
fails("from 1 to 100", g.randfill, 0)
g.select({0, 19, 9, 1})
g.rotate(0) --> The rotated selection would be outside the grid.
is("{0,19,9,1}", g.getselrect())

-- The shell's seed repeats a fill, which uses every state.
g.new("")
g.setrule("/2/4")
local function fill()
  math.randomseed(7)
  g.select({0, 0, 10, 10})
  g.randfill(100)
  return g.hash({0, 0, 10, 10})
end
is(spelled(fill()), fill())
for state = 1, 3 do
  is("true", g.world():population{state = state} > 10)
end

-- A selection costs what it holds.
g.select({-1e15, -1e15, 2e15, 2e15})
g.flip(0)
g.shrink()
is("{-10,0,10,10}", g.getselrect())
g.select({0, 0, 1e6, 1e6})
fails("limit of 2^32", g.randfill, 50)
