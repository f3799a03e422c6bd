local function run(code, options)
  write("script.lua", "local g = golly() " .. code)
  g.run_script("script.lua", options)
end

-- Messages are printed at once, but only the last status line, at the end.
run([[g.show("first") g.note("a note") g.warn("a warning", false) g.show(12) print("printed")]])
--> a note
--> a warning
--> printed
--> 12
run([[g.show("busy") g.error("wrong")]]) --> wrong
run([[g.show("busy") g.show(" ")]])
run([[g.note("\27[2J")]]) --> �[2J
g.show("outside a script") --> outside a script
fails("must be a string", g.help)

-- exit is an error that a script can catch, and then tidy up.
run([[g.exit("Done.") error("not reached")]]) --> Done.
run([[local _, err = pcall(g.exit) g.continue(err) print(err)]]) --> GOLLY: ABORT SCRIPT
fails("broken", run, [[local _, err = pcall(error, "broken") g.continue(err) print("tidied")]]) --> tidied
run([[pcall(error, "harmless") g.continue("")]])
run([[g.show("last") os.exit(0)]]) --> last
fails("script.lua:1: boom", run, [[error("boom")]])
write("other.lua", [[golly().exit("\x41")]])
g.open("other.lua") --> A
run([[g.open("other.lua") error("not reached")]]) --> A
fails("already running", run, [[g.run_script("script.lua")]])
fails("unknown option 'answer'", run, "", {answer = {}})

-- Questions take the answers in turn.
write("there.txt", "")
run([[
  is("'one' 'Maybe' 'no'", g.getstring("First?", "default"), g.query("Second?", "", "Surely", "Maybe"), g.savechanges("Third?", ""))
  local opened, saved = g.opendialog(), g.savedialog()
  is("'there.txt' 'new.txt' true", opened:match("%w+%.txt$"), saved:match("%w+%.txt$"), #opened > #"there.txt")
  is("''", g.opendialog())
  is(spelled(package.config:sub(1, 1)), g.opendialog("", "dir"):sub(-1))
  fails("absent.txt", g.opendialog)
  fails("unknown answer 'cancel'", g.query, "?", "", "Yes", "No", "")
]], {answers = {"one", "maybe", "No", "there.txt", "new.txt", "", ".", "absent.txt", "cancel"}})
run("", {answers = {"spare"}}) --> warning: the script asked no question for the answer 'spare'

-- Then they take their defaults, but not for ever, and not so as to replace a file.
run([[is("'7'", g.getstring("How many?", "7"))]]) --> warning: there is no --answer for 'How many?', so it is '7'
run([[is("'Yes'", g.query("Go?", ""))]]) --> warning: there is no --answer for 'Go? (Yes, No, Cancel)', so it is 'Yes'
run([[is("''", g.savedialog("Where?", "*", "", "there.txt"))]]) --> warning: there is no --answer for 'Where?', so it is ''
fails("keeps asking", run, [[while g.getstring("Name?") == "" do end]]) --> warning: there is no --answer for 'Name?', so it is ''

-- Events come in turn, and then there is none.
run([[
  is("'' ''", g.getxy(), g.getevent(false))
  is("'key a none' 'click 3 -4 left none' '' '3 -4'", g.getevent(), g.getevent(true), g.getevent(), g.getxy())
]], {events = {"key a none", "click 3 -4 left none"}})
run([[while true do g.getevent() end]], {events = {"key escape none"}}) --> Script aborted.
fails("--event", run, [[polls = 0 while true do polls = polls + 1 g.getevent() end]])
is("10000", polls)
run([[g.putcells(glider) for _ = 1, 3 do for _ = 1, 9000 do g.getevent() end g.run(1) end]])

-- The clipboard's file is read first, and saved if the script succeeds.
run([[g.setclipstr(g.getclipstr() .. "one")]], {clipboard = "clip.txt"})
run([[g.setclipstr(g.getclipstr() .. "two")]], {clipboard = "clip.txt"})
fails("boom", run, [[g.setclipstr("three") error("boom")]], {clipboard = "clip.txt"})
is("'onetwo'", read("clip.txt"))

-- The temporary folder lasts as long as the script.
run([[temporary = g.getdir("temp") write(temporary .. "a", "")]])
is("nil", g.getfiles(temporary))

-- Only a script has Lua 5.4's meanings, and its limit.
run([[is("'!-!' '1125899906842624'", ("\x21"):rep(2, "-"), tostring(1 << 50))]])
is("'x21x21'", ("\x21"):rep(2, "-"))
for _, wide in ipairs{"(h * 0x100000001b3) & 0xff", "h * h // 2", "h * h % 7", "('%016x'):format(h * h)", "('%d'):format(h * h)"} do
  fails("beyond 2^53", run, "local h = 1 << 40 return " .. wide)
end

fails("g.overlay: this script needs Golly's overlay", g.overlay, "create 1 1")
fails("g.ovtable: this script needs Golly's overlay", g.ovtable, {"fill"})
fails("g.geturl: this script needs the network", g.geturl, "", "")
fails("g.sound: this script needs sound", g.sound, "play", "a.wav")
is("0", g.sound())
is("true", ({Linux = true, Mac = true, Windows = true})[g.os()])
local before = g.millisecs()
g.sleep(-1)
g.sleep(3)
is("true", g.millisecs() - before >= 3)
