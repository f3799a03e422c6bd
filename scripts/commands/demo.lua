-- Play a lesson: a bundled one, or any Lua file.

---@type string[]
local names = {}
for i, lesson in ipairs(demos()) do
  names[i] = lesson.name
end

local options, words = cli.parse{
  name = "gridsh demo",
  usage = "[OPTION...] [NAME or FILE.lua]",
  summary = "Step through a lesson. Its comments are the narration, and each statement waits at the prompt to be run "
    .. "with Enter, or edited first. Off a terminal it plays straight through. Alone, list the bundled lessons.",
  options = {
    {name = "step", type = "integer", help = "start at step N; the steps before it run unseen"},
    {name = "out", short = "o", type = "output", extensions = {".html", ".htm"}, help = "write the lesson as a web page, with its pictures and animations"},
    {name = "live", type = "flag", help = "make that page the whole of gridsh, for students to run and change the lesson"},
    {name = "with", type = "string", value = "FILE", repeats = true, help = "put a file or folder into the live page; may be repeated"},
  },
  choices = names,
  max = 1,
}

if options.step and options.step < 1 then
  cli.usage_error("--step must be 1 or more, not " .. options.step)
end

local with = options.with and options.with[1] and options.with
if options.live and not options.out then
  cli.usage_error("--live needs --out, the page to write")
elseif with and not options.live then
  cli.usage_error("--with needs --live")
end

if words[1] then
  demo(words[1], {step = options.step, file = options.out, live = options.live, with = with})
elseif options.step or options.out then
  cli.usage_error("--step and --out need a lesson's name or file")
else
  for _, lesson in ipairs(demos()) do
    print(("%-10s %s"):format(lesson.name, lesson.title))
  end
end
