-- Run a Life pattern, on the plane or on a grid.

local borders = {
  "immutable_as_is", "forever_dead", "forever_alive", "warping", "mirror", "open", "klein_bottle", "cross_surface", "sphere",
}
local extensions = {".rle", ".cells", ".lif", ".life", ".mc", ".npy", ".png", ".svg", ".gif", ".html"}

local options, words = cli.parse{
  name = "gridsh life",
  usage = "[OPTION...] FILE\n[OPTION...] NAME\n[OPTION...] [--random P]",
  summary = "Run a pattern and report on it. FILE is RLE, plaintext, Life 1.05, Life 1.06, macrocell or MCell, gzipped, "
    .. "zipped or not, or a NumPy array or a PNG, or - for standard input. NAME is one of --list, or an apgcode. "
    .. "It runs on the endless plane, unless --size, --topology or the file asks for a grid. "
    .. "With neither FILE nor NAME, a grid is filled at random.",
  options = {
    {name = "generations", short = "g", value = "N", default = "0", help = "how far to run: 1000, 1e9 or 2^100"},
    {name = "size", type = "size", help = "run on a grid, with the pattern in its middle (for --random, 100x100)"},
    {name = "border", value = "NAME", suggest = borders,
      help = "the grid's border, by default forever_dead: " .. table.concat(borders, ", ")},
    {name = "topology", value = "BOUNDS", help = "a size and its edges as Golly writes them, such as T30+7,20 or T0,68"},
    {name = "random", type = "number", value = "P", help = "make each cell of a grid alive with probability P"},
    {name = "rule", value = "RULE", suggest = life.rules{all = true},
      help = "a rule instead of the file's, such as B36/S23, HighLife, /2/3 or WireWorld"},
    {name = "history", help = "keep the seven states of a History rule"},
    {name = "entry", value = "NAME", help = "which of a zip archive's patterns to read"},
    {name = "scale", type = "integer", help = "pixels to a cell, in a PNG that is read or a picture that is saved"},
    {name = "alive", value = "TONE", suggest = {"light", "dark"}, help = "which pixels of a PNG are alive: light or dark"},
    {name = "alpha", type = "number", value = "P", help = "on a grid, update each cell with probability P"},
    {name = "noise", type = "number", value = "P", help = "on a grid, flip each cell with probability P after each generation"},
    {name = "out", short = "o", type = "output", kind = "life", help = "save the result: " .. table.concat(extensions, ", ")},
    {name = "view", help = "open the result in the full-screen viewer"},
    {name = "analyze", help = "print the result's period, heat, symmetry and so on, or what it emits"},
    {name = "json", help = "print the statistics, or the analysis, as JSON"},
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
---@return string
local function extension_of(path)
  return path:lower():gsub("%.gz$", ""):match("%.%w+$") or ""
end

---@param path string
local function check_extension(path)
  for _, known in ipairs(extensions) do
    if extension_of(path) == known then
      return
    end
  end
  error("the name must end in one of " .. table.concat(extensions, ", ") .. ", with or without .gz", 0)
end

---@param rule string
---@return string
local function canonical_rule(rule)
  return life.rule(rule, {history = options.history})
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

local saves_picture = ({[".png"] = true, [".svg"] = true, [".gif"] = true, [".html"] = true})[extension_of(options.out or "")]

---@param source string? a file or a name
---@return life.Grid|life.Pattern
local function make_world(source)
  local size = options.size or {}
  local setup = {width = size.width, height = size.height, border = options.border, topology = options.topology}
  -- With a picture to save, --scale is about the source only if that is named as a PNG.
  local scale = (not saves_picture or extension_of(source or "") == ".png") and options.scale or nil
  if (scale or options.alive) and not (source and (source == "-" or is_file(source))) then
    cli.usage_error(scale and "--scale needs a PNG to read, or a picture for --out" or "--alive needs a PNG to read")
  end
  if not source then
    check("rule", canonical_rule)
    setup.rule = options.rule and canonical_rule(options.rule)
    local grid = life.new(setup)
    if not grid:statistics().border then
      cli.usage_error("--topology: only a grid can be filled at random, and " .. options.topology .. " is endless")
    end
    return grid:randomize(options.random)
  elseif options.random then
    cli.usage_error("--random fills a grid, so it cannot go with a pattern")
  end
  setup.rule, setup.history, setup.entry = options.rule, options.history, options.entry
  setup.scale, setup.alive = scale, options.alive
  if is_file(source) and source ~= "-" then
    -- Only load can tell whether a name is that of a rule file beside the pattern.
    local world, cause = cli.try(life.load, source, setup)
    if cause and options.rule and select(2, cli.try(canonical_rule, options.rule)) == cause then
      check("rule", canonical_rule)
    end
    return world or error(cause, 0)
  end
  check("rule", canonical_rule)
  return life.parse(source == "-" and io.read("*a") or source, setup)
end

---@param world life.Grid|life.Pattern
local function report(world)
  local figures = world:statistics()
  ---@param label string
  ---@param format string
  ---@param ... string|number
  local function line(label, format, ...)
    print(("%-10s  " .. format):format(label, ...))
  end
  line("rule", "%s", figures.rule)
  if figures.border then
    line("grid", "%dx%d, %s", figures.width, figures.height, figures.border)
  end
  local topology = world:topology()
  if topology and (not figures.border or topology:find("[-+*]")) then
    line("topology", "%s", topology)
  end
  line("generation", "%s", world:generation{exact = true})
  line("population", "%s", world:population{exact = true})
  local box = figures.bounds
  if box then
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
for _, name in ipairs{"random", "alpha", "noise"} do
  check(name, function(p)
    if p < 0 or p > 1 then
      error("must be a number from 0 to 1, got " .. p, 0)
    end
  end)
end
check("scale", function(n)
  if n < 1 then
    error("must be 1 or more, got " .. n, 0)
  end
end)
check("alive", function(tone)
  if tone:lower() ~= "light" and tone:lower() ~= "dark" then
    error("must be light or dark, got '" .. tone .. "'", 0)
  end
end)
check("topology", function(text) life.pattern({}, {topology = text}) end)
check("out", check_extension)
if options.view and not (term.is_terminal("stdin") and term.is_terminal("stdout")) then
  error("--view needs a terminal; --out can save a picture or an animation instead", 0)
end

local world = make_world(words[1])
check("out", function(path)
  if world:states() > 2 and (extension_of(path) == ".cells" or extension_of(path):find("^%.lif")) then
    error(("%s holds two states, and the rule %s has %d; use .rle or .mc"):format(extension_of(path), world:rule(), world:states()), 0)
  end
end)
if not (options.alpha or options.noise) then
  world:step(options.generations)
elseif world:statistics().border then
  world --[[@as life.Grid]]:step(options.generations, {alpha = options.alpha, noise = options.noise})
else
  cli.usage_error("--alpha and --noise need a grid; give a --size")
end
if options.view then
  view(world)
end
if options.out then
  world:save(options.out, {scale = saves_picture and options.scale})
end
if options.analyze then
  local analysis = life.pattern(world):analyze()
  print(options.json and json.encode(analysis) or analysis)
elseif options.json then
  print(json.encode(world:statistics()))
else
  if term.is_terminal("stdout") and not options.view then
    show(world, {caption = false})
  end
  report(world)
end
