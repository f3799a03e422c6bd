-- Measures Golly's functions against their targets:
--
--     gridsh scripts/bench/golly.lua
--
-- Golly runs scripts only in its window, so the targets are times and not ratios.

local bench = require("bench")
local g = require("gridsh.golly")

local ROUNDS, SIDE, STEPS = 3, 1000, 200000

---@param work function
---@return number seconds the best of several turns
---@return any result
local function best(work)
  local seconds, results = bench.race(ROUNDS, { function() return bench.time(work) end })
  return seconds[1], results[1]
end

bench.heading("Golly's functions")

local gun = g.getdir("app") .. "Scripts/Lua/p1100-MWSS-gun.lua"
local installed = io.open(gun)
if installed then
  installed:close()
  local seconds = best(function() g.run_script(gun) end)
  bench.agree("the gun's hash", g.hash(g.getrect()), 1385340627)
  bench.row({ work = "p1100-MWSS-gun.lua", value = seconds, unit = " s", at_most = 4 })
else
  bench.skip("p1100-MWSS-gun.lua", "Golly is not installed")
end

for _, rule in ipairs({ "B3/S23", "LifeHistory", "B3/S23:T1000,1000" }) do
  g.new("")
  g.setrule(rule)
  local highest = g.numstates() - 1
  local writing, population = best(function()
    g.new("")
    math.randomseed(1)
    for y = -SIDE / 2, SIDE / 2 - 1 do
      for x = -SIDE / 2, SIDE / 2 - 1 do
        g.setcell(x, y, math.random(0, highest))
      end
    end
    return tonumber(g.getpop())
  end)
  local reading, alive = best(function()
    local count = 0
    for y = -SIDE / 2, SIDE / 2 - 1 do
      for x = -SIDE / 2, SIDE / 2 - 1 do
        count = count + math.min(g.getcell(x, y), 1)
      end
    end
    return count
  end)
  bench.agree("the cells that were read", alive, population)
  bench.row({ work = "a million of setcell, " .. rule, value = writing, unit = " s", at_most = 1 })
  bench.row({ work = "a million of getcell, " .. rule, value = reading, unit = " s", at_most = 1 })
end

for _, name in ipairs({ "glider", "pulsar" }) do
  local seconds, population = best(function()
    g.set_world(life.pattern(name))
    local latest
    for _ = 1, STEPS do
      g.run(1)
      latest = g.getpop()
    end
    return tonumber(latest)
  end)
  bench.agree("the population", population, life.pattern(name):step(STEPS):population())
  bench.row({ work = "run(1) and getpop, " .. name, value = seconds / STEPS * 1e6, unit = " us", at_most = 5 })
end

bench.finish()
