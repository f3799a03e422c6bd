-- Measures the rules of more than two states, or of a greater range:
--
--     gridsh scripts/bench/rules.lua [FOLDER]
--
-- FOLDER holds Golly's Patterns and Rules; by default it is where Debian puts them.
-- Against bgolly, each side is a whole process that starts, loads the file, steps
-- and prints the population. Peak memory is read with GNU time, where that is installed.

local bench = require("bench")

local ROUNDS = 3
local folder = arg[1] or "/usr/share/golly"

---@type [string, integer, string][] a file, its generations, and Golly's algorithm
local WORKLOADS = {
  { "Generations/Delta.rle", 2048, "Generations" },
  { "Generations/Lava.mcl", 1024, "Generations" },
  { "Larger-than-Life/GunCollection.rle", 1024, "Larger than Life" },
  { "Larger-than-Life/R100-NN-bug.rle", 256, "Larger than Life" },
  { "Larger-than-Life/R500-alien-bug.rle", 32, "Larger than Life" },
  { "WireWorld/primes.mc", 1048576, "RuleLoader" },
  { "Loops/Evoloop.rle", 8192, "RuleLoader" },
  { "Self-Rep/JvN/NP-replicator.rle.gz", 4194304, "JvN" },
}

---Runs one workload, prints its rows, and returns how many times as fast gridsh was.
---@param file string
---@param generations integer
---@param algorithm string
---@return number
local function against_golly(file, generations, algorithm)
  local path, rules, name = folder .. "/Patterns/" .. file, folder .. "/Rules/", file:match("[^/]*$")
  local code = ("print(life.load(%q):step(%d):population())"):format(path, generations)
  local seconds, answers = bench.race(ROUNDS, {
    bench.process { "env", "GRIDSH_RULES=" .. rules, bench.executable(), "-e", code },
    bench.process { "env", "bgolly", "-a", algorithm, "-s", rules, "-m", generations, path },
  })
  local ours, theirs = answers[1], answers[2]
  bench.agree(name, ours.population, theirs.population)
  bench.row {
    work = name,
    value = seconds[2] / seconds[1],
    at_least = 1,
    detail = ("%.3f s, bgolly %.3f s; %s cells"):format(seconds[1], seconds[2], ours.population),
  }
  if ours.mebibytes then
    bench.row {
      work = "  memory",
      value = ours.mebibytes,
      unit = " MiB",
      at_most = math.floor(2 * theirs.mebibytes + 10),
      detail = ("bgolly %.1f MiB"):format(theirs.mebibytes),
    }
  end
  return seconds[2] / seconds[1]
end

---Steps copies of some grids, in processor time.
---@param grids life.Grid[]
---@param generations integer
---@return number[] rates in cell updates per second
---@return life.Grid[] stepped
local function rates_of(grids, generations)
  local contenders = {}
  for i, grid in ipairs(grids) do
    contenders[i] = function()
      local copy, start = grid:clone(), os.clock()
      copy:step(generations)
      return os.clock() - start, copy
    end
  end
  local rates, stepped = bench.race(2 * ROUNDS, contenders)
  for i, seconds in ipairs(rates) do
    rates[i] = 1024 ^ 2 * generations / seconds
  end
  return rates, stepped
end

---@param rule string
---@return life.Grid
local function torus(rule)
  return life.new { width = 1024, height = 1024, border = "warping", rule = rule }
end

---@param rates number[]
---@return string
local function in_billions(rates)
  return ("%.1f against %.1f billion cells a second"):format(rates[1] / 1e9, rates[2] / 1e9)
end

if bench.installed("bgolly") then
  bench.heading("Other rules against bgolly")
  local logs = 0
  for _, workload in ipairs(WORKLOADS) do
    logs = logs + math.log(against_golly(unpack(workload)))
  end
  bench.row { work = "geometric mean of the speeds", value = math.exp(logs / #WORKLOADS), at_least = 3 }
  print()
else
  bench.skip("Other rules against bgolly", "bgolly is not installed")
end

bench.heading("A 1024x1024 torus")
local rates = rates_of({ torus("/2/3"):randomize(0.5, 1), torus("Life"):randomize(0.5, 1) }, 4096)
bench.row { work = "Brian's Brain against Life", value = 100 * rates[1] / rates[2], unit = "%", at_least = 30, detail = in_billions(rates) }

-- A cell that has a neighbour in state 1 is excited, rests, and is ready again.
life.define_rule {
  name = "Waves",
  states = 3,
  neighborhood = "von_neumann",
  next = function(cell, count) return cell == 0 and math.min(count[1], 1) or (cell + 1) % 3 end,
}
local from_file = life.parse([[
x = 0, y = 0, rule = WavesInAFile:T1024,1024
!
@RULE WavesInAFile
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute
var a={0,1,2}
var b={a}
var c={a}
var d={a}
0,1,a,b,c,1
1,a,b,c,d,2
2,a,b,c,d,0
]])
local spiral = life.pattern("x = 2, y = 2, rule = Waves\nA$B!")
local stepped
rates, stepped = rates_of({
  torus("Waves"):randomize(0.01, 1):place(spiral, 9, 9),
  from_file:randomize(0.01, 1):place(spiral, 9, 9),
}, 512)
bench.agree("a rule from Lua", stepped[1] == stepped[2], true)
-- The two are compiled to the same tree, so the target only allows for noise.
bench.row { work = "a rule from Lua against one from a file", value = rates[1] / rates[2], at_least = 0.9, detail = in_billions(rates) }
bench.finish()
