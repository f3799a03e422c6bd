local slash = package.config:sub(1, 1)
local function ends(text, ending) return text:sub(-#ending) == ending end

write("a.rle", "#CXRLE Pos=5,7 Gen=12\n#N Glider\n#C It moves.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n")
is(spelled(glider) .. " true ''", g.load("a.rle"), g.empty(), g.getpath())
g.select({0, 0, 1, 1})
g.open("a.rle", false)
is("{5,7,3,3} '12' 'B36/S23' 'a.rle' {} true", g.getrect(), g.getgen(), g.getrule(), g.getname(), g.getselrect(), g.visrect(g.getrect()))
is("'#N Glider\n#C It moves.\n'", g.getinfo())
is("true", ends(g.getpath(), slash .. "a.rle"))
g.run(4)
g.reset()
is("'12'", g.getgen())
fails("g.open: none.rle: ", g.open, "none.rle")
fails("g.load: none.rle: ", g.load, "none.rle")

-- The format is the argument's, whatever the name.
for format, first in pairs{rle = "#CXRLE", mc = "[M2]", ["rle.gz"] = "\31\139", ["MC.gz"] = "\31\139"} do
  g.save("saved.txt", format)
  is(spelled(first, "saved.txt"), read("saved.txt"):sub(1, #first), g.getname())
  g.new("")
  g.open("saved.txt")
  is("{5,7,3,3} '12' 'B36/S23'", g.getrect(), g.getgen(), g.getrule())
end
fails("unknown format 'png'", g.save, "a.png", "png")
write("inner.lua", "golly().setname('by inner')")
fails("it is a script", g.save, "inner.lua", "rle")

g.setrule("LifeHistory:T10,10")
g.store({-5,-5,6, -4,-5,1, 0}, "stored.rle")
is("{0,0,6,1,0,1,0}", g.load("stored.rle"))
g.open("stored.rle")
is("'LifeHistory:T10,10' {-5,-5,6,-4,-5,1,0}", g.getrule(), cells())

-- open also takes a script or a rule.
g.open("inner.lua")
is("'by inner'", g.getname())
write("Still.rule", "@RULE Still\n@TABLE\nn_states:9\nneighborhood:Moore\nsymmetries:none\n")
g.open("Still.rule")
is("'Still' 9", g.getrule(), g.numstates())
fails("only scripts in Lua", g.open, "a.py")

-- Folders exist, and their names end in a separator.
for _, name in ipairs{"app", "data", "rules", "files", "download", "patterns"} do
  is("true 'table'", ends(g.getdir(name), slash), type(g.getfiles(g.getdir(name))))
end
fails("unknown folder 'music'", g.getdir, "music")
fails("cannot be changed", g.setdir, "data", ".")
fails("is not a folder", g.setdir, "rules", "a.rle")
g.setrule("Life")
fails("unknown rule", g.setrule, "Still")
g.setdir("rules", ".")
g.setrule("Still")
is("{Still.rule,a.rle,inner.lua,saved.txt,stored.rle} nil", g.getfiles(g.getdir("rules")), g.getfiles("none"))
write(g.getdir("data") .. "note.txt", "")
is("{note.txt,downloads" .. slash .. "}", g.getfiles(g.getdir("data")))
