-- Play a Lua file as a live lesson.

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
  },
  choices = names,
  max = 1,
}

if options.step and options.step < 1 then
  cli.usage_error("--step must be 1 or more, not " .. options.step)
end

if words[1] then
  demo(words[1], {step = options.step})
elseif options.step then
  cli.usage_error("--step needs a lesson's name or file")
else
  for _, lesson in ipairs(demos()) do
    print(("%-10s %s"):format(lesson.name, lesson.title))
  end
end
