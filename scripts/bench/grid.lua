-- Measures the speed of finite grids against its targets:
--
--     gridsh scripts/bench/grid.lua [--lifealg PROGRAM]
--
-- The vector path and the number of cores are fixed when gridsh starts, so each
-- measurement is made by a fresh gridsh that runs this file with its cases as an
-- argument. A rate is in cell updates per second, and covers `step` alone.

local bench = require("bench")

local options, words = cli.parse{
  summary = "Time finite grids.",
  options = {{name = "lifealg", value = "PROGRAM", help = "Tomas Rokicki's lifealgo, built for AVX2"}},
  max = 1,
}

local ROUNDS = 3
local BORDERS = { "immutable_as_is", "forever_dead", "forever_alive", "warping", "mirror", "open" }

---@class Case
---@field side integer
---@field generations integer
---@field turns? integer how many times to step that far, keeping the fastest; 1 by default
---@field border? string warping by default
---@field rule? string B3/S23 by default

---@param case Case
local function soup(case)
  local setup = { width = case.side, height = case.side, border = case.border or "warping", rule = case.rule }
  return life.new(setup):randomize(0.5, 1)
end

---A step of 4096 generations or more would skip the cycles of a soup that has settled.
---@param grid life.Grid
---@param generations integer
local function step_without_skipping(grid, generations)
  for left = generations, 1, -4000 do
    grid:step(math.min(left, 4000))
  end
end

-- The child's part: time each case, and report as JSON.
if words[1] then
  local results, idle = {}, bench.peak_memory()
  for i, case in ipairs(json.decode(words[1])) do
    -- The first step maps the second buffer, which a long run would not notice.
    local grid = soup(case):step():randomize(0.5, 1)
    local seconds = bench.race(case.turns or 1, {
      function() return bench.time(function() step_without_skipping(grid, case.generations) end) end,
    })[1]
    results[i] = {
      rate = case.side ^ 2 * case.generations / seconds,
      population = grid:population(),
      bytes = idle and bench.peak_memory() - idle,
    }
  end
  print(json.encode(results))
  return
end

---@class Trial
---@field cases Case[]
---@field kernel? string the machine's own choice by default
---@field cores? integer 1 by default

---Runs the trials in rotation, and returns the best result of each case of each.
---@param trials Trial[]
---@param rounds? integer
---@return {rate: number, population: integer, bytes: number?}[][]
local function measure(trials, rounds)
  local best = {}
  for _ = 1, rounds or ROUNDS do
    for t, trial in ipairs(trials) do
      local environment = { GOMAXPROCS = trial.cores or 1, GRIDSH_KERNEL = trial.kernel }
      best[t] = best[t] or {}
      for c, result in ipairs(json.decode((bench.gridsh({ arg[0], json.encode(trial.cases) }, environment)))) do
        if not best[t][c] or result.rate > best[t][c].rate then
          best[t][c] = result
        end
      end
    end
  end
  return best
end

---@param ours number cell updates a second
---@param theirs number
---@return string
local function against(ours, theirs)
  return ("%.3g against %.3g billion/s"):format(ours / 1e9, theirs / 1e9)
end

local LIFEALG_KERNELS = { "avx2", "avx22", "avx23" }

---@param kernel string
---@param side integer
---@param generations integer
---@param ... string how to fill the grid
---@return number seconds
---@return number? population
local function run_lifealg(kernel, side, generations, ...)
  local command = { options.lifealg, "-w", side, "-h", side, "-m", generations, "-i", generations, ... }
  command[#command + 1] = kernel
  local population, seconds = bench.run(command):match("Final pop is (%d+) time (%S+)")
  return assert(tonumber(seconds)), tonumber(population)
end

-- Its edges are not quite any border of ours, so the answers are compared on a soup that does not reach them.
local function check_lifealg()
  local grid, path = life.new(256, 256):place(life.new(120, 120):randomize(0.5, 1), 68, 68), os.tmpname()
  local file = assert(io.open(path, "w"))
  assert(file:write(grid:rle()))
  assert(file:close())
  for _, kernel in ipairs(LIFEALG_KERNELS) do
    bench.agree(kernel .. " population", grid:after(64):population(), select(2, run_lifealg(kernel, 256, 64, "-f", path)))
  end
  os.remove(path)
end

local function lifealg()
  if not options.lifealg then
    return bench.skip("AVX2 against lifealg", "--lifealg is not given")
  end
  check_lifealg()
  local sides, product = { 256, 1024, 4096, 16384 }, 1
  for _, side in ipairs(sides) do
    local updates = 2 ^ 34
    local case = { side = side, border = "forever_dead", generations = updates / side ^ 2 }
    local contenders = { function() return updates / measure({ { cases = { case }, kernel = "avx2" } }, 1)[1][1].rate end }
    for i, kernel in ipairs(LIFEALG_KERNELS) do
      contenders[i + 1] = function() return run_lifealg(kernel, side, case.generations, "-r") end
    end
    local seconds = bench.race(4 * ROUNDS, contenders)
    local theirs = math.min(unpack(seconds, 2))
    product = product * theirs / seconds[1]
    local work = ("%dx%d, AVX2 against lifealg's best"):format(side, side)
    bench.row({ work = work, value = theirs / seconds[1], at_least = 1.3, detail = against(updates / seconds[1], updates / theirs) })
  end
  bench.row({ work = "geometric mean", value = product ^ (1 / #sides), at_least = 1.5 })
end

-- bgolly emulates a torus by patching its edges each generation, so this is a check of answers more than a race.
local function golly()
  local work = "1024x1024 torus, one core, against bgolly"
  if not bench.installed("bgolly") then
    return bench.skip(work, "bgolly is not installed")
  end
  local case = { side = 1024, generations = 1000 }
  local path = os.tmpname()
  local file = assert(io.open(path, "w"))
  assert(file:write(soup(case):rle()))
  assert(file:close())
  ---@param generations integer
  local function quicklife(generations)
    local output, seconds = bench.run({ "bgolly", "-a", "QuickLife", "-m", generations, "-i", generations, path })
    return seconds, tonumber((output:match(": ([%d,]+)%s*$"):gsub(",", "")))
  end
  local updates = case.side ^ 2 * case.generations
  local seconds, populations = bench.race(ROUNDS, {
    function()
      local result = measure({ { cases = { case } } })[1][1]
      return updates / result.rate, result.population
    end,
    function() return quicklife(case.generations) end,
    function() return quicklife(0) end, -- reading the file is not held against it
  })
  os.remove(path)
  bench.agree("population after 1000 generations", populations[1], populations[2])
  local ours, theirs = updates / seconds[1], updates / (seconds[2] - seconds[3])
  local detail = ("%s; both end with %d cells"):format(against(ours, theirs), populations[1])
  bench.row({ work = work, value = ours / theirs, at_least = 100, detail = detail })
end

local function vector_paths()
  local cases = {}
  for _, side in ipairs({ 256, 1024, 4096 }) do
    for _, border in ipairs(BORDERS) do
      cases[#cases + 1] = { side = side, border = border, generations = 2 ^ 29 / side ^ 2 }
    end
  end
  local trials = { { kernel = "portable", cases = cases } }
  for _, path in ipairs({ { "avx2", 3 }, { "avx512", 5 } }) do
    if pcall(bench.gridsh, { "-e", "life.new():step()" }, { GRIDSH_KERNEL = path[1] }) then
      trials[#trials + 1] = { kernel = path[1], cases = cases, target = path[2] }
    else
      bench.skip(path[1] .. " against portable", "this processor lacks it")
    end
  end
  local results = measure(trials)
  for t = 2, #trials do
    for first = 1, #cases, #BORDERS do
      local row = { value = math.huge, at_least = trials[t].target }
      for c = first, first + #BORDERS - 1 do
        local ours, portable = results[t][c], results[1][c]
        bench.agree(trials[t].kernel .. " population", ours.population, portable.population)
        if ours.rate / portable.rate < row.value then
          row.value = ours.rate / portable.rate
          row.detail = ("%s (%s)"):format(against(ours.rate, portable.rate), cases[c].border)
        end
      end
      row.work = ("%dx%d, %s against portable, worst border"):format(cases[first].side, cases[first].side, trials[t].kernel)
      bench.row(row)
    end
  end
end

local function other_rules()
  local cases = {}
  for i, rule in ipairs({ "B3/S23", "B36/S23", "B3678/S34678", "B1357/S02468", "B0123478/S01234678" }) do
    cases[i] = { side = 1024, generations = 200, turns = 10, rule = rule }
  end
  local results = measure({ { cases = cases } }, 2 * ROUNDS)[1]
  local worst = 2
  for c = 3, #cases do
    worst = results[c].rate < results[worst].rate and c or worst
  end
  bench.row({
    work = "slowest other B/S rule against B3/S23",
    value = 100 * results[worst].rate / results[1].rate,
    unit = "%",
    at_least = 40,
    detail = ("%s (%s)"):format(against(results[worst].rate, results[1].rate), cases[worst].rule),
  })
end

local function large_grid()
  local results = measure({
    { cases = { { side = 16384, generations = 128 } } },
    { cases = { { side = 1024, generations = 8192 } } },
  })
  local large, small = results[1][1], results[2][1]
  bench.row({
    work = "16384x16384 against 1024x1024, per cell",
    value = 100 * large.rate / small.rate,
    unit = "%",
    at_least = 50,
    detail = against(large.rate, small.rate),
  })
  local work = "16384x16384, memory per cell"
  if not large.bytes then
    return bench.skip(work, "this system does not report it")
  end
  bench.row({ work = work, value = 8 * large.bytes / 16384 ^ 2, unit = " bits", at_most = 3 })
end

local function two_cores()
  local work = "4096x4096, two cores against one"
  if tonumber((bench.run({ "getconf", "_NPROCESSORS_ONLN" }))) < 2 then
    return bench.skip(work, "there is one core")
  end
  local cases = { { side = 4096, generations = 256, turns = 8 } }
  local results = measure({ { cases = cases, cores = 2 }, { cases = cases } }, 2 * ROUNDS)
  local two, one = results[1][1], results[2][1]
  bench.agree("population on two cores", two.population, one.population)
  bench.row({ work = work, value = two.rate / one.rate, at_least = 1.7, detail = against(two.rate, one.rate) })
end

local function settled()
  local grid = soup({ side = 1024, generations = 0 }):step(50000)
  local seconds = bench.time(function() grid:step(1e9) end)
  bench.row({ work = "1024x1024 ash, 10^9 generations", value = 1000 * seconds, unit = " ms", at_most = 1000 })
end

bench.heading("Finite grids")
lifealg()
golly()
vector_paths()
other_rules()
large_grid()
two_cores()
settled()
bench.finish()
