-- Run a Life pattern, on the plane or on a grid.

local options, words = cli.parse{
  name = "gridsh life",
  usage = "[OPTION...] FILE\n[OPTION...] NAME\n[OPTION...] [--random P]",
  summary = "Run a pattern and report on it. FILE is RLE, plaintext, Life 1.05, Life 1.06 or macrocell, gzipped or not, "
    .. "or - for standard input. NAME is one of --list, or an apgcode. It runs on the endless plane, unless --size "
    .. "or the file asks for a grid. With neither FILE nor NAME, a grid is filled at random.",
  options = {
    {name = "generations", short = "g", value = "N", default = "0", help = "how far to run: 1000, 1e9 or 2^100"},
    {name = "size", type = "size", help = "run on a grid, with the pattern in its middle (for --random, 100x100)"},
    {name = "border", value = "NAME", help = "the grid's border: immutable_as_is, forever_dead (the default), "
      .. "forever_alive, warping, mirror or open",
      suggest = {"immutable_as_is", "forever_dead", "forever_alive", "warping", "mirror", "open"}},
    {name = "random", type = "number", value = "P", help = "make each cell of a grid alive with probability P"},
    {name = "rule", value = "RULE", suggest = life.rules(), help = "a rule instead of the file's, such as B36/S23 or HighLife"},
    {name = "out", short = "o", type = "output", kind = "life", help = "save the result: .rle, .cells, .lif, .mc, .png, .svg or .gif"},
    {name = "view", help = "open the result in the full-screen viewer"},
    {name = "json", help = "print the statistics as JSON"},
    {name = "list", help = "list the patterns that are known by name"},
  },
  max = 1,
  choices = life.patterns(),
  epilogue = "Examples:\n"
    .. "  gridsh life acorn --generations 5206\n"
    .. "  gridsh life 'gosper glider gun' --generations 2^40 --out gun.mc\n"
    .. "  gridsh life --random 0.3 --size 200x100 --border warping --view",
}

---Have the library judge an option's value, so that a slip is reported as wrong usage before any work is done.
---@param name string
---@param use fun(value: any)
local function check(name, use)
  if options[name] == nil then
    return
  end
  local _, cause = cli.try(use, options[name])
  if cause then
    cli.usage_error("--" .. name .. ": " .. cause)
  end
end

---@param path string
local function check_extension(path)
  local known = {rle = true, cells = true, lif = true, life = true, mc = true, png = true, svg = true, gif = true}
  if not known[path:lower():gsub("%.gz$", ""):match("%.(%w+)$") or ""] then
    error("the name must end in .rle, .cells, .lif, .mc, .png, .svg or .gif, with or without .gz", 0)
  end
end

---A word with a folder or an extension is a file even if there is none, so that the error says so.
---@param word string
---@return boolean
local function is_file(word)
  if word:find("\n") then
    return false
  elseif word:find("[/\\]") or word:find("%w%.%a%a+$") then
    return true
  end
  local file = io.open(word)
  if not file then
    return false
  end
  local _, is_folder = file:read(0)
  file:close()
  return not is_folder
end

---@param source string? a file or a name
---@return life.Grid|life.Pattern
local function make_world(source)
  local size = options.size or {}
  local setup = {width = size.width, height = size.height, border = options.border, rule = options.rule and life.rule(options.rule)}
  if not source then
    return life.new(setup):randomize(options.random)
  elseif options.random then
    cli.usage_error("--random fills a grid, so it cannot go with a pattern")
  elseif source == "-" then
    return life.parse(io.read("*a"), setup)
  end
  return (is_file(source) and life.load or life.parse)(source, setup)
end

---@param world life.Grid|life.Pattern
local function report(world)
  local figures = world:statistics()
  local function line(label, format, ...)
    print(("%-10s  " .. format):format(label, ...))
  end
  line("rule", "%s", figures.rule)
  if figures.border then
    line("grid", "%dx%d, %s", figures.width, figures.height, figures.border)
  end
  line("generation", "%s", world:generation{exact = true})
  line("population", "%s", world:population{exact = true})
  if figures.bounds then
    local box = figures.bounds
    line("bounds", "%.15gx%.15g at (%.15g, %.15g)", box.width, box.height, box.x, box.y)
  elseif figures.border and world:generation() > 0 then
    line("tendency", "%+.2f cells a generation (%s)", figures.tendency, figures.trend)
  end
end

if options.list then
  print(table.concat(life.patterns(), "\n"))
  return
end

check("generations", function(n)
  if not pcall(function() life.pattern{}:step(n) end) then
    error("must be a whole number from 0 to 2^16000, such as 1000, 1e9 or 2^100, got '" .. n .. "'", 0)
  end
end)
check("border", function(name) life.new(0, 0):set_border(name) end)
check("random", function(p)
  if p < 0 or p > 1 then
    error("must be a number from 0 to 1, got " .. p, 0)
  end
end)
check("rule", life.rule)
check("out", check_extension)
if options.view and not (term.is_terminal("stdin") and term.is_terminal("stdout")) then
  error("--view needs a terminal; --out can save a picture or an animation instead", 0)
end

local world = make_world(words[1]):step(options.generations)
if options.view then
  view(world)
end
if options.out then
  world:save(options.out)
end
if options.json then
  print(json.encode(world:statistics()))
else
  if term.is_terminal("stdout") and not options.view then
    show(world, {caption = false})
  end
  report(world)
end
