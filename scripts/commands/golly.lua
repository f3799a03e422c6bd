-- Run a Lua script that was written for Golly, without a window.

local extensions = {".rle", ".cells", ".lif", ".life", ".mc", ".png", ".svg", ".gif", ".html"}

local options, words = cli.parse{
  name = "gridsh golly",
  usage = "[OPTION...] SCRIPT.lua [PATTERN]",
  summary = "Run one of Golly's Lua scripts as it is. PATTERN is loaded first: a file, - for standard input, a name such as "
    .. "acorn, or an apgcode. On a terminal the script asks its questions and draws its world, and Escape stops it.",
  options = {
    {name = "select", value = "X,Y,W,H", help = "select a rectangle first; 'all' selects the pattern's bounds"},
    {name = "clipboard", value = "FILE", help = "read the clipboard from this file, and save it there if it changes"},
    {name = "answer", value = "TEXT", repeats = true, help = "the answer to the script's next question; may be repeated"},
    {name = "event", value = "TEXT", repeats = true,
      help = "its next event, such as 'key space none' or 'click 10 20 left none'; may be repeated"},
    {name = "out", short = "o", type = "output", kind = "life", extensions = extensions,
      help = "save the current layer at the end: " .. table.concat(extensions, ", ")},
  },
  min = 1,
  max = 2,
  epilogue = "Examples:\n"
    .. "  gridsh golly oscar.lua glider\n"
    .. "  gridsh golly goto.lua acorn.rle --answer 5206 --out ash.rle\n"
    .. "  gridsh golly tile.lua glider --select 0,0,10,10 --out tiled.rle",
}

local g = require("gridsh.golly")

---A word with a folder or an extension is a file even if there is none, so that the error says so.
---@param word string
---@return boolean
local function is_file(word)
  if word:find("[/\\]") or word:find("%w%.%a%a+$") then
    return true
  end
  local file = io.open(word)
  if file then
    file:close()
  end
  return file ~= nil
end

---@param text string
---@return integer[]
local function rectangle(text)
  if text == "all" then
    return g.getrect()
  end
  local parts = {text:match("^" .. ("%s*([-+]?%d+)%s*,"):rep(4):sub(1, -2) .. "$")}
  if #parts == 0 then
    error("must be four whole numbers X,Y,W,H, such as 0,0,10,10, or all; got '" .. text .. "'", 0)
  end
  return parts
end

local script, pattern = words[1], words[2]
if script:lower():find("%.py$") then
  cli.usage_error("only scripts in Lua can be run, and " .. script .. " is Python")
end
for _, event in ipairs(options.event) do
  if not event:find("^%a+ %S") then
    cli.usage_error("--event must be written as Golly does, such as 'key space none' or 'click 10 20 left none'; got '" .. event .. "'")
  end
end

if pattern == "-" then
  g.set_world(life.parse(io.read("*a"), {history = true}))
elseif pattern and is_file(pattern) then
  g.open(pattern)
elseif pattern then
  g.set_world(life.parse(pattern))
  g.setname(pattern)
end
if options.select then
  local _, cause = cli.try(function() g.select(rectangle(options.select)) end)
  if cause then
    cli.usage_error("--select: " .. cause)
  end
end

rawset(_G, "arg", nil) -- Golly has none, and scripts tell by that where they are running
g.run_script(script, {answers = options.answer, events = options.event, clipboard = options.clipboard})
if options.out then
  g.world():save(options.out)
end
