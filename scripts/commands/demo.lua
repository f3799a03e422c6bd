-- Play a Lua file as a live lesson.

---@type string[]
local names = {}
for i, lesson in ipairs(demos()) do
  names[i] = lesson.name
end

local _, words = cli.parse{
  name = "gridsh demo",
  usage = "[NAME or FILE.lua]",
  summary = "Step through a lesson. Its comments are the narration, and each statement waits at the prompt to be run "
    .. "with Enter, or edited first. Off a terminal it plays straight through. Alone, list the bundled lessons.",
  choices = names,
  max = 1,
}

if words[1] then
  demo(words[1])
else
  for _, lesson in ipairs(demos()) do
    print(("%-10s %s"):format(lesson.name, lesson.title))
  end
end
