is("'B3/S23' 2 0 0 'QuickLife' 'Square'", g.getrule(), g.numstates(), g.getwidth(), g.getheight(), g.getalgo(), g.getgridtype())
is("7 'QuickLife' 'RuleLoader'", g.numalgos(), g.getalgo(0), g.getalgo(6))
fails("there is no algorithm 7", g.getalgo, 7)

-- setrule gives the canonical spelling, and changes the algorithm and with it the base.
for _, row in ipairs{
  {"23/36", "'B36/S23' 2 'QuickLife' 10 'Square'"},
  {"b2ka3ii/s32", "'B2ak3i/S23' 2 'QuickLife' 10 'Square'"},
  {"b2/s34h", "'B2/S34H' 2 'QuickLife' 10 'Hexagonal'"},
  {"B2/S1V", "'B2/S1V' 2 'QuickLife' 10 'von Neumann'"},
  {"345/2/4", "'345/2/4' 4 'Generations' 8 'Square'"},
  {"R5,C0,M1,S34..58,B34..45,NN", "'R5,C0,M1,S34..58,B34..45,NN' 2 'Larger than Life' 10 'von Neumann'"},
  {"JvN29", "'JvN29' 29 'JvN' 8 'Square'"},
  {"LifeHistory", "'LifeHistory' 7 'Super' 8 'Square'"},
  {"WireWorld", "'WireWorld' 4 'RuleLoader' 8 'Square'"},
  {"Life", "'B3/S23' 2 'QuickLife' 10 'Square'"},
  {"", "'B3/S23' 2 'QuickLife' 10 'Square'"},
} do
  g.setrule(row[1])
  is(row[2], g.getrule(), g.numstates(), g.getalgo(), g.getbase(), g.getgridtype())
end
for text, canonical in pairs{["B2a2k/S3-a3a"] = "B2ak/S3", ["B3a3-a/S2332"] = "B3-a/S23", ["B2-a2-k/S22a"] = "B2-k/S2", ["22/33/33"] = "2/3/33"} do
  g.setrule(text)
  is(spelled(canonical), g.getrule())
end
g.setrule("Life")
g.setalgo("HashLife")
g.setstep(3)
g.setrule("B36/S23")
is("'HashLife' 8 3", g.getalgo(), g.getbase(), g.getstep())
g.setalgo("RuleTable")
is("'RuleLoader' 'B36/S23'", g.getalgo(), g.getrule())
fails("unknown algorithm 'SlowLife'", g.setalgo, "SlowLife")
fails("unknown rule 'NoSuchRule'", g.setrule, "NoSuchRule")
fails("invalid topology", g.setrule, "B3/S23:Q5")

-- It keeps the generation, and the cells and selection that fit. States that are too high become the highest.
g.setrule("LifeHistory")
g.putcells({0,0,6, -5,0,1, 5,0,2})
g.setgen("7")
g.select({0, 0, 50, 50})
g.setrule("/2/3")
is("{-5,0,1,0,0,2,5,0,2} '7'", cells(), g.getgen())
g.setrule("b3/s23:t10,8")
is("'B3/S23:T10,8' 10 8 {-5,0,0,0} '7' {0,0,5,4}", g.getrule(), g.getwidth(), g.getheight(), cells(), g.getgen(), g.getselrect())
g.setrule("B3/S23:T0,6")
is("0 6 {-5,0,0,0}", g.getwidth(), g.getheight(), cells())
g.setrule("R5,C0,M1,S34..58,B34..45,NM:T4,40")
is("10 40", g.getwidth(), g.getheight())

-- A rule file is used as soon as it is written, and again when it is rewritten.
g.new("")
for states = 3, 4 do
  write(g.getdir("rules") .. "Made.rule", "@RULE Made\n@TABLE\nn_states:" .. states .. "\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n")
  g.setrule("Made")
  is("'Made' " .. states .. " 'von Neumann' {0,0,2}", g.getrule(), g.numstates(), g.getgridtype(), g.evolve({0, 0}, 1))
end
