-- Measures the soup census against its targets:
--
--     gridsh scripts/bench/census.lua [SOUPS]
--
-- Each measurement is a fresh gridsh held to its number of cores, so that the
-- garbage collector cannot borrow another.

local bench = require("bench")

local ROUNDS = 3
local SOUPS = tonumber(arg[1]) or 40000

-- The child's part: time one census, and report as JSON.
if arg[2] == "child" then
  local seconds, report = bench.time(function() return life.census{ soups = SOUPS, root = "bench", rule = arg[3] } end)
  print(json.encode({ seconds = seconds, report = tostring(report), bytes = bench.peak_memory() }))
  return
end

---@param soups integer
---@param cores integer
---@param rule? string
---@return {seconds: number, report: string, bytes: number?}
local function census(soups, cores, rule)
  return json.decode((bench.gridsh({ arg[0], soups, "child", rule }, { GOMAXPROCS = cores })))
end

---@param cores integer
---@param rule? string
local function contender(cores, rule)
  return function()
    local result = census(SOUPS, cores, rule)
    return result.seconds, result
  end
end

bench.heading("Soup census, B3/S23")
local seconds, results = bench.race(ROUNDS, { contender(1), contender(2), contender(1, "B36/S23") })
bench.agree("the report on two cores", results[2].report, results[1].report)
bench.row({ work = SOUPS .. " soups, one core", value = SOUPS / seconds[1], unit = "/s", at_least = 3000 })
bench.row({
  work = "two cores against one",
  value = seconds[1] / seconds[2],
  at_least = 1.8,
  detail = ("%.0f soups/s"):format(SOUPS / seconds[2]),
})

bench.row({
  work = "HighLife against Life, one core",
  value = seconds[1] / seconds[3],
  at_least = 0.3,
  detail = ("%.0f soups/s"):format(SOUPS / seconds[3]),
})

local work, small = "memory for ten times the soups", results[2].bytes
if small then
  local large = census(10 * SOUPS, 2).bytes
  local detail = ("%.1f against %.1f MB"):format(large / 1e6, small / 1e6)
  bench.row({ work = work, value = large / small, at_most = 1.5, detail = detail })
else
  bench.skip(work, "this system does not tell")
end
bench.finish()
