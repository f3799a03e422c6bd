-- An empty world does not advance, and counts are strings.
g.run(5)
g.step()
is("'0' '0'", g.getgen(), g.getpop())
g.putcells(glider)
g.run(0)
g.run(-3)
g.run(4)
is("'4' '5' 9 {1,1,3,3}", g.getgen(), g.getpop(), g.getgen() + g.getpop(), g.getrect())

-- A step is base^exponent generations.
is("10 0", g.getbase(), g.getstep())
g.setstep(3)
g.step()
is("'1004' '1,004'", g.getgen(), g.getgen(",x"))
g.setstep(-99)
g.step()
is("-4 '1005'", g.getstep(), g.getgen())
g.setbase(1)
g.setstep(100)
g.step()
is("2 '1267650600228229401496703206381' '5'", g.getbase(), g.getgen(), g.getpop())
fails("too big", g.getrect)
is("{}", g.getcells({0, 0, 1000, 1000}))
g.setstep(1e9)
fails("past the limit", g.step)

-- reset goes back to before the first step: cells, rule, name, step and selection.
g.setrule("B36/S23")
g.setname("later")
g.select({0, 0, 1, 1})
g.reset()
is("'0' 'B3/S23' 'untitled' 10 0 {} " .. spelled(glider), g.getgen(), g.getrule(), g.getname(), g.getbase(), g.getstep(), g.getselrect(), cells())
g.setcell(9, 9, 1)
g.reset()
g.run(1)
g.reset()
is("'6'", g.getpop())

g.setgen("1,000")
g.setgen("+5")
g.setgen(-2)
is("'1003'", g.getgen())
g.setgen("-9999")
is("'0'", g.getgen())
g.setgen("2^70")
is("'1180591620717411303424'", g.getgen())
fails("must be a whole number", g.setgen, "1e3")

-- Setting the generation back makes the present cells the start.
g.setgen("0")
g.run(8)
g.setgen("0")
g.run(4)
g.reset()
is("{2,2,3,3}", g.getrect())

-- Under B0 a cell is its difference from the background, on a grid too.
for _, rule in ipairs{"B0/S8", "B01/S2"} do
  g.new("")
  g.setrule(rule)
  local on_plane = g.evolve(glider, 5)
  for _, bounds in ipairs{":T30,30", ":P30,30"} do
    g.new("")
    g.setrule(rule .. bounds)
    g.putcells(glider)
    g.run(3)
    g.save("b0.rle", "rle")
    g.open("b0.rle")
    g.run(2)
    is(spelled(on_plane, "5", rule .. bounds), cells(), g.getgen(), g.getrule())
  end
end
