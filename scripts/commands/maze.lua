-- Solve a maze, or generate one.

local options, files = cli.parse{
  name = "gridsh maze",
  usage = "FILE [OPTION...]\nMAP --scenarios FILE [--algorithm NAME]\n--generate WxH [OPTION...]",
  summary = "Show a maze's size, the walk that keeps a left hand on the wall, and each cell's distance from the start. "
    .. "FILE is text (# wall, . floor, S start, G goal, 2 to 9 costs), a drawing of posts and walls, a Pacman layout, "
    .. "a Moving AI map, a micromouse file, or a PNG, BMP or GIF picture. "
    .. "The exit status is 1 if there is no way through.",
  options = {
    {name = "path", help = "also show a shortest route and its length"},
    {name = "algorithm", value = "NAME", choices = maze.solvers(), help = "the solver; implies --path"},
    {name = "diagonal", help = "let the route take diagonal moves; implies --path"},
    {name = "from", value = "X,Y", help = "put the start here"},
    {name = "to", value = "X,Y", help = "put the goal here"},
    {name = "legend", value = "SIGNS", help = "what the file's signs stand for, such as wall=X,floor=O,start=A,goal=B"},
    {name = "reduce", help = "make one cell of each wall and room of a picture"},
    {name = "out", type = "output", kind = "maze", extensions = {".txt", ".map", ".png", ".svg", ".gif", ".html"},
      help = "save the maze as .txt, .map, .png, .svg, .gif or .html; with --path, a picture shows the route"},
    {name = "scenarios", value = "FILE", help = "run the queries of a Moving AI .scen file, and report how many were optimal"},
    {name = "generate", type = "size", help = "make a maze of this size, walls included, and print it unless there is --out"},
    {name = "generator", value = "NAME", choices = maze.generators(), help = "how to make it (default backtracker)"},
    {name = "braid", type = "number", value = "P", help = "the share of its dead ends to open into loops, from 0 to 1"},
    {name = "terrain", type = "number", value = "P", help = "the share of its floor that costs more than 1, from 0 to 1"},
  },
  max = 1,
}
local file = files[1]
local wants_route = options.path or options.algorithm or options.diagonal

---Stops with a usage error if one of the named options was given.
---@param names string[]
---@param why string
local function refuse(names, why)
  for _, name in ipairs(names) do
    if options[name] then
      cli.usage_error("--" .. name .. " " .. why)
    end
  end
end

---@param path string
---@return string? extension in lower case, before any .gz
local function extension_of(path)
  return path:lower():gsub("%.gz$", ""):match("%.(%w+)$")
end

---Reads an option of the form X,Y.
---@param name string
---@return integer[]?
local function point(name)
  if not options[name] then
    return nil
  end
  local x, y = options[name]:match("^(%d+), ?(%d+)$")
  if not x then
    cli.usage_error(("--%s must be X,Y, such as 3,0"):format(name))
  end
  return {tonumber(x), tonumber(y)}
end

---Reads --legend and --reduce as the options of maze.load.
---@return table
local function reading_options()
  local reading, roles = {reduce = options.reduce}, {wall = true, floor = true, start = true, goal = true}
  for item in (options.legend and options.legend .. "," or ""):gmatch("([^,]*),") do
    local role, signs = item:match("^%s*(%a+)=(.+)$")
    role = role and role:lower()
    if not roles[role] then
      cli.usage_error("--legend names the wall, floor, start or goal, such as wall=X,floor=O,start=A,goal=B")
    end
    reading[role] = (reading[role] or "") .. signs
  end
  return reading
end

---Loads the file, and points to --reduce if it is a picture with many pixels to a cell.
---@return maze.Maze
local function load_file()
  local m = maze.load(file, reading_options())
  local extension = extension_of(file)
  if not options.reduce and (extension == "png" or extension == "bmp" or extension == "gif") then
    local small = m:reduced()
    local is_lattice = small:width() % 2 == 1 and small:height() % 2 == 1 and math.min(small:size()) >= 5
    if is_lattice and (3 * small:width() <= 2 * m:width() or small:start() and not m:start()) then
      cli.warn(("%s is read as %dx%d cells; --reduce gives the %dx%d maze that it draws"):format(file, m:width(), m:height(), small:size()))
    end
  end
  return m
end

---Puts the start or the goal where an option says, if it was given.
---@param option string
---@param set fun(m: maze.Maze, x: integer, y: integer)
---@param m maze.Maze
---@param at integer[]?
local function place(option, set, m, at)
  if at then
    local _, cause = cli.try(set, m, unpack(at))
    if cause then
      error(option .. ": " .. cause, 0)
    end
  end
end

---@param m maze.Maze
---@return maze.Route?
local function solve(m)
  local format = options.out and extension_of(options.out)
  local animated = format == "gif" or format == "html"
  -- A maze keeps its search's memory for the next query. There will be none, so a clone takes it away.
  local route = m:clone():solve{algorithm = options.algorithm, diagonal = options.diagonal, trace = animated}
  collectgarbage()
  return route
end

---Writes the file of --out. Text and .map files hold the plain maze, so that they can be read again.
---@param m maze.Maze
---@param route maze.Route?
local function save(m, route)
  local extension = extension_of(options.out)
  local subject = extension ~= "txt" and extension ~= "map" and route or m
  subject:save(options.out)
end

---Prints a result, and frees its text before the next is drawn, since a map may be huge.
---@param result maze.Walk|maze.Distances
local function print_map(result)
  print(result)
  collectgarbage()
end

---@param route maze.Route
local function print_route(route)
  local length = ("%.3f"):format(route.length):gsub("%.000$", "")
  if options.algorithm then
    print(("route by %s: length %s, %d expanded"):format(route.algorithm, length, route.expanded))
  else
    print("shortest route: length " .. length)
  end
  print(route)
end

---@param m maze.Maze
---@param distances maze.Distances
---@return boolean
local function reaches_a_goal(m, distances)
  for _, goal in ipairs(m:goals()) do
    if distances:at(goal.x, goal.y) then
      return true
    end
  end
  return false
end

---@param m maze.Maze
local function report(m)
  print(("width: %d, height: %d"):format(m:size()))
  local missing = not m:start() and "no start; mark one with S, or give --from X,Y"
    or not m:goal() and "no goal; mark one with G, or give --to X,Y"
  if missing and (wants_route or not options.out) then
    error(file .. ": the maze has " .. missing, 0)
  end
  local route = wants_route and solve(m) or nil
  if options.out then
    save(m, route)
  end
  if missing then
    return
  end

  local distances = m:distances()
  if not reaches_a_goal(m, distances) then
    print("No solution to maze.")
    os.exit(1)
  end
  local walk = m:follow_wall("left")
  print_map(walk)
  if not walk.solved then
    io.stderr:write("gridsh maze: the left-hand walk circles without reaching the goal\n")
  end
  print("\ndistances to start:")
  print_map(distances)
  if route then
    print()
    print_route(route)
  end
end

---@return maze.Maze
local function generate()
  local generated, cause = cli.try(maze.generate, {
    width = options.generate.width,
    height = options.generate.height,
    algorithm = options.generator,
    braid = options.braid,
    terrain = options.terrain,
    seed = options.seed,
  })
  return generated or cli.usage_error(cause --[[@as string]])
end

---@param m maze.Maze
local function present(m)
  local route = wants_route and solve(m) or nil
  if options.out then
    save(m, route)
  else
    print(m)
    if route then
      print()
    end
  end
  if route then
    print_route(route)
  end
end

---Raises an error unless a query was written for this map.
---@param m maze.Maze
---@param query table an item of maze.scenarios
local function check_query(m, query)
  local where = ("%s:%d: "):format(options.scenarios, query.line)
  if query.width ~= m:width() or query.height ~= m:height() then
    error(where .. ("the query is for a %dx%d map, but %s is %dx%d"):format(query.width, query.height, file, m:size()), 0)
  end
  for _, p in ipairs{query.from, query.to} do
    if m:wall(p.x, p.y) then
      error(where .. ("(%d, %d) is inside a wall of %s"):format(p.x, p.y, file), 0)
    end
  end
end

---@param m maze.Maze
local function run_scenarios(m)
  local ROUNDING, MISSES_SHOWN = 0.01, 5
  local queries, algorithm = maze.scenarios(options.scenarios), options.algorithm or "jps"
  for _, query in ipairs(queries) do
    check_query(m, query)
  end
  local misses, expanded, began = 0, 0, clock()
  for _, query in ipairs(queries) do
    local route = m:solve{algorithm = algorithm, from = query.from, to = query.to, diagonal = true}
    expanded = expanded + (route and route.expanded or 0)
    if not route or math.abs(route.length - query.length) > ROUNDING then
      misses = misses + 1
      if misses <= MISSES_SHOWN then
        local found = route and ("length %.3f"):format(route.length) or "no route"
        io.stderr:write(("%s:%d: found %s, and the file says %.3f\n"):format(options.scenarios, query.line, found, query.length))
      end
    end
  end
  local seconds, count = clock() - began, math.max(#queries, 1)
  print(("%d of %d queries optimal"):format(#queries - misses, #queries))
  print(("%s: %.1f µs and %.0f cells expanded per query"):format(algorithm, 1e6 * seconds / count, expanded / count))
end

if file and options.generate then
  cli.usage_error("give a FILE or --generate, not both")
elseif not file and not options.generate then
  cli.usage_error("give a maze's FILE, or --generate WxH")
elseif file then
  refuse({"generator", "braid", "terrain"}, "needs --generate")
else
  refuse({"legend", "reduce"}, "needs a FILE")
end
if options.scenarios then
  refuse({"generate", "path", "from", "to", "out"}, "cannot go with --scenarios")
end
if options.algorithm then
  local corridor = maze.parse("SG")
  local _, cause = cli.try(corridor.solve, corridor, {algorithm = options.algorithm, diagonal = options.diagonal or options.scenarios ~= nil})
  if cause then
    cli.usage_error(cause)
  end
end
local from, to = point("from"), point("to")

local m = file and load_file() or generate()
place("--from", m.set_start, m, from)
place("--to", m.set_goal, m, to)

if options.scenarios then
  run_scenarios(m)
elseif file then
  report(m)
else
  present(m)
end
