-- Measures the speed of maze searches against their targets:
--
--     gridsh scripts/bench/maze.lua --maps FOLDER --warthog PROGRAM
--
-- FOLDER holds three maps of the Moving AI benchmarks, each with its .map.scen,
-- and PROGRAM is Warthog's warthog-jps. Every time is of a fresh process. Ours
-- count the call from Lua and all that a maze learns on its first queries;
-- Warthog's are the search times that it reports, without its preprocessing.

local bench = require("bench")

local options = cli.parse{
  summary = "Measure maze searches against their targets.",
  options = {
    {name = "maps", value = "FOLDER", help = "where 8room_000, random512-10-0 and maze512-1-0 are"},
    {name = "warthog", value = "PROGRAM", help = "the warthog-jps program to compare with"},
    {name = "baseline", value = "PROGRAM", help = "an earlier gridsh, to compare mazes without costs with"},
    {name = "rounds", type = "integer", default = 3, help = "turns for each contender"},
    {name = "only", choices = {"optimal", "queries", "scale", "heap", "trace", "plain"}, help = "run just one part"},
  },
  max = 0,
}

local MAPS = {"8room_000", "random512-10-0", "maze512-1-0"}
local MOST_QUERIES = 2000 -- to time on one map

---@return number? microseconds per query
---@return number? optimal
---@return number? queries
local function ours(map, scenarios, algorithm)
  local output = bench.gridsh{"maze", map, "--scenarios", scenarios, "--algorithm", algorithm}
  local optimal, queries = output:match("(%d+) of (%d+) queries")
  return tonumber(output:match("([%d.]+) µs")), tonumber(optimal), tonumber(queries)
end

---@return number microseconds per query
---@return integer optimal
local function warthog(map, scenarios, algorithm)
  local output = bench.run{options.warthog, "--alg", algorithm, "--map", map, "--scen", scenarios}
  local total, optimal, queries = 0, 0, 0
  -- The columns end with nanoseconds, steps, the length found, the length expected, and the file.
  for nanoseconds, found, expected in output:gmatch("\t(%d+)\t%d+\t([%d.]+)\t([%d.]+)\t[^\t\n]*\n") do
    total, queries = total + nanoseconds, queries + 1
    optimal = optimal + (math.abs(found - expected) < 0.01 and 1 or 0)
  end
  return total / queries / 1000, optimal
end

---Copies evenly spaced queries to a temporary file.
---@param scenarios string
---@return string path
---@return integer count
local function sample(scenarios)
  local lines = {}
  for line in io.lines(scenarios) do
    lines[#lines + 1] = line
  end
  local path, count = os.tmpname(), 0
  local file = assert(io.open(path, "w"))
  file:write(lines[1], "\n")
  for i = 2, #lines, math.ceil(#lines / MOST_QUERIES) do
    file:write(lines[i], "\n")
    count = count + 1
  end
  file:close()
  return path, count
end

local parts = {}

function parts.optimal()
  local optimal, queries = 0, 0
  for _, name in ipairs(MAPS) do
    local map = ("%s/%s.map"):format(options.maps, name)
    local _, good, all = ours(map, map .. ".scen", "jps")
    optimal, queries = optimal + good, queries + all
  end
  bench.row{work = "Moving AI queries at their optimal length", value = optimal, unit = "", at_least = queries}
end

function parts.queries()
  for _, name in ipairs(MAPS) do
    local map = ("%s/%s.map"):format(options.maps, name)
    local scenarios, count = sample(map .. ".scen")
    ---@param ... [function, string] a way to run the queries, and its algorithm
    local function race(...)
      local contenders = {}
      for i, entrant in ipairs{...} do
        contenders[i] = function() return entrant[1](map, scenarios, entrant[2]) end
      end
      local times, optimal = bench.race(options.rounds, contenders)
      for i = 1, #contenders do
        bench.agree("optimal queries on " .. name, optimal[i], count)
      end
      return unpack(times)
    end

    if options.warthog then
      local jps, online, tabled = race({ours, "jps"}, {warthog, "jps2"}, {warthog, "jps2+"})
      bench.row{work = name .. ": jps against Warthog's best", value = math.min(online, tabled) / jps, at_least = 1,
        detail = ("%.0f µs a query; Warthog %.0f (jps2), %.0f (jps2+)"):format(jps, online, tabled)}
    else
      bench.row{work = name .. ": one jps query", value = race({ours, "jps"}), unit = " µs", detail = "no --warthog to compare with"}
    end
    if name == "8room_000" then
      local jps, astar = race({ours, "jps"}, {ours, "astar"})
      bench.row{work = name .. ": jps against astar", value = astar / jps, at_least = 10,
        detail = ("%.0f and %.0f µs a query"):format(jps, astar)}
    end
    os.remove(scenarios)
  end
end

---Times `gridsh maze FILE` with its output thrown away, and takes its peak memory from GNU time if that is installed.
---@return number seconds
---@return number? megabytes
local function report(path)
  local meter = pcall(bench.run, {"env", "time", "-f", "%M", "true"}) and "env time -f %M " or ""
  local output, seconds = bench.run{"sh", "-c", meter .. '"$0" maze "$1" > /dev/null', bench.executable(), path}
  local kibibytes = tonumber(output:match("(%d+)%s*$") or "")
  return seconds, kibibytes and kibibytes * 1024 / 1e6
end

function parts.scale()
  local base, contenders, paths = os.tmpname(), {}, {}
  for i, side in ipairs{1265, 4001} do
    paths[i] = ("%s-%d.txt"):format(base, side)
    maze.generate{width = side, height = side, seed = 1}:save(paths[i])
    contenders[i] = function() return report(paths[i]) end
  end
  local seconds, megabytes = bench.race(options.rounds, contenders)
  for _, path in ipairs{base, unpack(paths)} do
    os.remove(path)
  end
  bench.row{work = "gridsh maze: time for 4001x4001 over 1265x1265", value = seconds[2] / seconds[1], at_most = 13,
    detail = ("%.0f and %.0f ms"):format(seconds[2] * 1000, seconds[1] * 1000)}
  if megabytes[2] then
    bench.row{work = "gridsh maze: memory for 4001x4001", value = megabytes[2], unit = " MB", at_most = 300}
  else
    bench.skip("gridsh maze: memory for 4001x4001", "needs GNU time")
  end
end

---A binary heap as a careful Lua programmer would write it. Like heap(), it lets ties leave in order of arrival.
local function lua_heap()
  local items, priorities, arrivals, size, count, floor = {}, {}, {}, 0, 0, math.floor
  local queue = {}
  ---@param item integer
  ---@param priority number
  function queue:push(item, priority)
    size, count = size + 1, count + 1
    local i = size
    while i > 1 do
      local parent = floor(i / 2)
      if priorities[parent] <= priority then break end
      items[i], priorities[i], arrivals[i], i = items[parent], priorities[parent], arrivals[parent], parent
    end
    items[i], priorities[i], arrivals[i] = item, priority, count
  end
  function queue:pop()
    local first, least = items[1], priorities[1]
    local item, priority, arrival = items[size], priorities[size], arrivals[size]
    size = size - 1
    local i, child = 1, 2
    while child <= size do
      local p = priorities[child]
      if child < size then
        local q = priorities[child + 1]
        if q < p or q == p and arrivals[child + 1] < arrivals[child] then child, p = child + 1, q end
      end
      if priority < p or priority == p and arrival < arrivals[child] then break end
      items[i], priorities[i], arrivals[i] = items[child], p, arrivals[child]
      i, child = child, 2 * child
    end
    items[i], priorities[i], arrivals[i] = item, priority, arrival
    return first, least
  end
  return queue
end

function parts.heap()
  local OPERATIONS, priorities = 300000, {}
  math.randomseed(1)
  for i = 1, OPERATIONS do
    priorities[i] = math.random(1e6)
  end
  for _, size in ipairs{1000, 100000} do
    ---@param new fun(): table
    local function contender(new)
      return function()
        local began, queue, checksum = os.clock(), new(), 0
        for first = 1, OPERATIONS, size do
          for i = first, first + size - 1 do queue:push(i, priorities[i]) end
          for i = 1, size do checksum = checksum + i * queue:pop() end
        end
        return os.clock() - began, checksum
      end
    end
    local seconds, checksums = bench.race(options.rounds, {contender(heap), contender(lua_heap)})
    bench.agree("the order of a heap", checksums[1], checksums[2])
    bench.row{work = ("heap of %d against one in Lua"):format(size), value = seconds[2] / seconds[1], at_least = 3,
      detail = ("%.0f and %.0f ns a push and pop"):format(1e9 * seconds[1] / OPERATIONS, 1e9 * seconds[2] / OPERATIONS)}
  end
end

function parts.trace()
  local work = "memory for a trace of a million steps, drawn"
  local output = bench.gridsh{"-e", [[
    local t = maze.new(1000, 1000):trace()
    for i = 0, 999999 do
      local x, y = i % 1000, math.floor(i / 1000)
      t:open(x, y, i):visit(x, y)
    end
    local path = os.tmpname()
    t:save(path .. ".png", {scale = 1})
    os.remove(path .. ".png")
    os.remove(path)
    local status = io.open("/proc/self/status")
    print(status and status:read("*a"):match("VmHWM:%s*(%d+)"))
  ]]}
  if tonumber(output) then
    bench.row{work = work, value = tonumber(output) * 1024 / 1e6, unit = " MB", at_most = 100}
  else
    bench.skip(work, "needs Linux")
  end
end

function parts.plain()
  if not options.baseline then
    return bench.skip("mazes without costs", "needs --baseline")
  end
  local works = {
    {"generate", "maze.generate{width = 2001, height = 2001, seed = 2}"}, {"parse", "maze.parse(text)"},
    {"distances", "m:distances()"}, {"follow_wall", "m:follow_wall()"},
  }
  for _, name in ipairs{"bfs", "dijkstra", "astar", "bidirectional", "jps"} do
    works[#works + 1] = {name, ("m:solve{algorithm = %q}"):format(name)}
  end
  for _, work in ipairs(works) do
    local code = "m = maze.generate{width = 2001, height = 2001, braid = 0.3, seed = 1} text = tostring(m) "
      .. ("local began = os.clock() for _ = 1, 3 do %s end print(os.clock() - began)"):format(work[2])
    ---@param program string
    local function contender(program)
      return function() return tonumber((bench.run{program, "-e", code})) / 3 end
    end
    local seconds = bench.race(options.rounds, {contender(bench.executable()), contender(options.baseline)})
    bench.row{work = "without costs: " .. work[1] .. ", time over the baseline's", value = seconds[1] / seconds[2], at_most = 1.1,
      detail = ("%.1f and %.1f ms"):format(1000 * seconds[1], 1000 * seconds[2])}
  end
end

bench.heading("Mazes")
for _, name in ipairs(options.only and {options.only} or {"optimal", "queries", "scale", "heap", "trace", "plain"}) do
  if options.maps or name ~= "optimal" and name ~= "queries" then
    parts[name]()
  else
    bench.skip("Moving AI: " .. name, "needs --maps")
  end
end
bench.finish()
