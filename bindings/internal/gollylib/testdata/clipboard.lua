is("''", g.getclipstr())
fails("the clipboard is empty", g.paste, 0, 0, "or")
fails("the clipboard is empty", g.getclip)

-- A copy keeps the selection's margins.
g.putcells(glider)
g.select({-2, -1, 7, 6})
g.copy()
is("'x = 7, y = 6, rule = B3/S23\n$3bo$4bo$2b3o!\n'", g.getclipstr())
is("7 6 {3,1,4,2,2,3,3,3,4,3}", g.getclip())
g.select({0, 2, 2, 1})
g.cut()
is("'x = 2, y = 1, rule = B3/S23\n2o!\n' {1,0,2,1,2,2}", g.getclipstr(), cells())

local function paste(before, text, mode)
  g.new("")
  g.putcells(before)
  g.setclipstr(text)
  g.paste(0, 0, mode)
  return cells()
end
local row, clip = {0,0, 1,0, 3,0, 9,0}, "#CXRLE Pos=50,50\nx = 4, y = 1, rule = B36/S23:T4,1\nb2o!"
is("{0,0,1,0,2,0,3,0,9,0} 'B3/S23'", paste(row, clip, "or"), g.getrule())
is("{0,0,2,0,3,0,9,0}", paste(row, clip, "xor"))
is("{1,0,2,0,9,0}", paste(row, clip, "copy"))
is("{1,0,9,0}", paste(row, clip, "and"))
is("{9,0}", paste(row, "x = 5, y = 5\n!", "copy"))
is(spelled(glider), paste({}, ".O.\n..O\nOOO", "or"))
is("{0,0}", paste({}, "x = 1, y = 1, rule = LifeHistory\nF!", "or"))
is("{1,0}", paste({}, "x = 2, y = 1, rule = Unheard\nbo!", "or"))
fails("unknown mode 'not'", paste, row, clip, "not")
fails("g.paste: the clipboard:1: not a pattern", paste, row, "Hello, there.", "or")

-- What falls outside a grid is left out.
g.setrule("B3/S23:T4,4")
is("{0,0,1,0}", paste({}, "5o!", "copy"))
fails("outside the grid", g.paste, 2, 0, "or")

-- Every state goes round, in lines of at most 70 characters.
g.new("")
g.setrule("/2/256")
for state = 1, 255 do
  g.setcell(state, 0, state)
end
g.setclipstr("x = 2, y = 1\nApA!")
is("2 1 {0,0,1,1,0,25,0}", g.getclip())
g.select({0, 0, 256, 1})
g.copy()
is("256 1 " .. spelled(cells()), g.getclip())
is("nil", g.getclipstr():find(("[^\n]"):rep(71)))
