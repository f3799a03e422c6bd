local function names()
  local list = {}
  for i = 1, g.numlayers() do
    list[i] = g.getname(i - 1)
  end
  return list
end

is("0 1 10", g.getlayer(), g.numlayers(), g.maxlayers())
fails("only one layer", g.dellayer)
g.setrule("B36/S23")
g.putcells(glider)
g.setname("first")
is("1", g.addlayer("an extra argument"))
is("true 'B36/S23' 'untitled'", g.empty(), g.getrule(), g.getname())

-- A clone shares the world, the selection and the step, but not the name or the view.
g.setlayer(0)
is("1", g.clone())
g.setname("clone")
g.setmag(0)
g.select({0, 0, 2, 2})
g.run(4)
is("2", g.duplicate())
g.setname("copy")
g.run(4)
is("{first,clone,copy,untitled} '8'", names(), g.getgen())
g.reset()
g.setcell(9, 9, 1)
g.setlayer(0)
is("'4' {0,0,2,2} 5 '5'", g.getgen(), g.getselrect(), g.getmag(), g.getpop())
g.reset()
is(spelled(glider), cells())
g.new("")
g.setlayer(1)
is("true", g.empty())

g.setname("last", 3)
g.setname("clone", 2)
g.setname("copy", 1)
g.movelayer(0, 2)
is("{copy,clone,first,last} 2", names(), g.getlayer())
g.dellayer()
is("{copy,clone,last} 1", names(), g.getlayer())
fails("there is no layer 3; they are numbered from 0 to 2", g.setlayer, 3)
fails("there is no layer -1", g.movelayer, 0, -1)
fails("there is no layer 3", g.getname, 3)
for _ = 4, 10 do
  g.addlayer()
end
fails("already 10 layers", g.clone)

-- Colours go with the world, until its rule changes.
g.setrule("/2/4")
local usual = g.getcolors()
g.setcolors({0,0,0, 100,200,50})
is("{2,50,100,25} {3,100,200,50}", g.getcolors(2), g.getcolors(3))
g.setcolors({-1,1,2,3, 0,9,9,9})
is("{0,9,9,9,1,1,2,3,2,1,2,3,3,1,2,3}", g.getcolors())
g.setcolors({})
is(spelled(usual), g.getcolors(-1))
g.setcolors({1,7,7,7})
g.setrule("B3/S23")
is("{1,255,255,255}", g.getcolors(1))
fails("state 2 is out of range", g.getcolors, 2)
fails("from 0 to 255", g.setcolors, {1, 256, 0, 0})
fails("multiple of 4", g.setcolors, {1, 2})
