is("'0' '0'", g.getpos())
is("800 600", g.getview())
is("5 1", g.getmag(), g.getscale())

-- At 32 pixels to a cell, the window shows 25 by 18 cells.
is("true false false", g.visrect({-12, -9, 25, 18}), g.visrect({-13, -9, 25, 18}), g.visrect({-12, -9, 25, 19}))
g.setpos("-1,000,000", 250)
is("'-1,000,000' '250'", g.getpos(","))
g.setpos("2^80", "0")
is("'1208925819614629174706176' '0'", g.getpos())
fails("must be a whole number", g.setpos, "left", "0")
g.setmag(99)
is("5", g.getmag())

-- Scripts zoom out until something shows.
g.setpos("2175", "2000")
while not g.visrect({2100, 1750, 225, 300}) do
  g.setmag(g.getmag() - 1)
end
is("0", g.getmag())

g.putcells({0,0, 3199,9})
g.fit()
is("-2 true '1600' '5'", g.getmag(), g.visrect(g.getrect()), g.getpos())
g.setview(400, 300)
g.fit()
is("-3 400 300", g.getmag(), g.getview(0))
g.select({10, 10, 21, 5})
g.fitsel()
is("4 '20' '12'", g.getmag(), g.getpos())
g.new("")
is("5 '0' '0'", g.getmag(), g.getpos())

-- doevent moves the view, and nothing else.
g.doevent("key [ none")
g.doevent("key right none")
g.doevent("key space none")
g.doevent("")
is("4 '2' '0'", g.getmag(), g.getpos())

g.setrule("B3/S23:T100,100")
g.setcell(-50, 49, 1)
g.fit()
is("'-50' '49'", g.getpos())
fails("outside the grid", g.setpos, "50", "0")

-- Drawing prints nothing in a pipe, but autofit still follows the cells.
g.setoption("autofit", 1)
g.putcells({49, 49})
g.update()
is("2", g.getmag())
g.autoupdate(true)
g.setcell(49, 49, 0)
is("5", g.getmag())
fails("true or false", g.autoupdate, 1)
