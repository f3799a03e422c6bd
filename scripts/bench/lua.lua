-- Lua against lua5.1, cheap calls into the engines, and what sparse tables cost.
--
--     gridsh scripts/bench/lua.lua [FOLDER] [--baseline PROGRAM]

local bench = require("bench")

local corpus = os.getenv("GRIDSH_CORPUS")
local options, folders = cli.parse{
  usage = "[OPTION...] [FOLDER]",
  summary = "Time the Lua programs in a folder against lua5.1. The folder is by default lua-bench in GRIDSH_CORPUS.",
  options = {
    {name = "baseline", value = "PROGRAM", help = "the first release's gridsh, to compare g:state with"},
  },
  max = 1,
}

---@type table<string, number>
local targets = { calls = 2, arrays = 2 }

---Races every program in a folder, and gives the geometric mean of the ratios.
---@param folder string
---@return number
local function race_programs(folder)
  local logarithms, count = 0, 0
  for name in bench.run({ "ls", folder }):gmatch("([^\n]+)%.lua\n") do
    local path = folder .. "/" .. name .. ".lua"
    ---@param program string
    local function under(program)
      return function()
        local output, seconds = bench.run({ program, path })
        return seconds, output
      end
    end
    local seconds, outputs = bench.race(5, { under(bench.executable()), under("lua5.1") })
    bench.agree(name, outputs[1], outputs[2])
    bench.row({ work = name .. ", against lua5.1", value = seconds[1] / seconds[2], at_most = targets[name],
      detail = ("%.2f s, %.2f s"):format(seconds[1], seconds[2]) })
    logarithms, count = logarithms + math.log(seconds[1] / seconds[2]), count + 1
  end
  if count == 0 then
    error(folder .. " has no .lua files", 0)
  end
  return math.exp(logarithms / count)
end

bench.heading("Lua")

if bench.installed("lua5.1") then
  local folder = folders[1] or corpus and corpus .. "/lua-bench"
  if folder then
    bench.row({ work = "geometric mean", value = race_programs(folder), at_most = 2.5 })
  else
    bench.skip("a folder of programs", "name it, or set GRIDSH_CORPUS")
  end
  bench.row({ work = "geometric mean of the bundled programs", value = race_programs((arg[0]:gsub("lua%.lua$", "programs"))) })
else
  bench.skip("programs, against lua5.1", "needs lua5.1")
end

---A contender that gives the seconds that one call of g:state takes in a loop.
---@param program string
---@return fun(): number, string
local function reading_cells(program)
  return function()
    local seconds, total = bench.run({ program, "-e", [[
      local g, total, start = life.new(1000, 1000):randomize(0.5, 1), 0, clock()
      for y = 0, 999 do for x = 0, 999 do total = total + g:state(x, y) end end
      print((clock() - start) / 1e6, total)]] }):match("(%S+)%s+(%S+)")
    return assert(tonumber(seconds)), total
  end
end

local seconds, totals = bench.race(5, { reading_cells(bench.executable()), options.baseline and reading_cells(options.baseline) })
bench.row({ work = "g:state(x, y) in a loop", value = seconds[1] * 1e9, unit = " ns" })
if options.baseline then
  bench.agree("g:state", totals[1], totals[2])
  bench.row({ work = "its speed, against the first release's", value = seconds[2] / seconds[1], at_least = 2.5 })
end

---A contender that passes so many items through a queue, and asks for its front each time.
---@param turns integer
---@return fun(): number, any
local function queueing(turns)
  return function()
    return bench.time(function()
      local queue = {}
      for i = 1, turns do
        queue[i], queue[i - 1] = true, nil
        assert(next(queue) == i)
      end
    end)
  end
end

seconds = bench.race(3, { queueing(1e5), queueing(1e6) })
bench.row({ work = "a queue of 1,000,000 turns, against 100,000", value = seconds[2] / seconds[1], at_most = 15 })

local spread, lonely, key = {}, {}, 1
for i = 1, 1e6 do
  key = key * 16807 % 2147483647
  spread[key * 512 + i % 512] = i
end
for i = 1, 1e4 do lonely[i] = { [6e7 - i] = true } end
local work = "a million keys to 2^40, and 10,000 lone ones"
if bench.peak_memory() then
  bench.row({ work = work, value = bench.peak_memory() / 1e6, unit = " MB", at_most = 300 })
else
  bench.skip(work, "needs Linux")
end

bench.finish()
