-- Measures the duel's solver, matches and bot files against their targets, and
-- whether cycles is fair and ranks bots by skill:
--
--     gridsh scripts/bench/duel.lua
--
-- Peak memory is a process's own, so those rows are measured by a fresh gridsh
-- that runs this file with a number of games as its argument.

local bench = require("bench")

local ROUNDS = 3

---@param a string|function
---@param b string|function
---@param games integer
---@param jobs? integer
---@param log? string
local function cycles(a, b, games, jobs, log)
  return duel.match(a, b, {variant = "cycles", width = 11, height = 11, games = games, jobs = jobs, seed = 1, log = log})
end

if arg[1] then
  cycles("safe", "safe", tonumber(arg[1]) --[[@as integer]], 2)
  print(bench.peak_memory() or "")
  return
end

---@param work function
---@return fun(): number, any
local function timed(work)
  return function() return bench.time(work) end
end

---@param work function
---@return number seconds
---@return any answer
local function best(work)
  local seconds, answers = bench.race(ROUNDS, {timed(work)})
  return seconds[1], answers[1]
end

bench.heading("The duel")

for _, case in ipairs{{side = 10, at_most = 100}, {side = 30, at_most = 5000}} do
  for _, directions in ipairs{4, 8} do
    local seconds, value = best(function() return duel.new(case.side, case.side, {directions = directions}):solve() end)
    bench.agree("the value", value.winner .. value.moves, directions == 4 and "O" .. 4 * case.side - 6 or "draw" .. case.side ^ 2)
    bench.row{
      work = ("solve classic %dx%d, %d directions"):format(case.side, case.side, directions),
      value = 1000 * seconds, unit = " ms", at_most = case.at_most,
    }
  end
end
bench.row{work = "solve trails 7x7", value = 1000 * best(function() return duel.new(7, 7, {variant = "trails"}):solve() end), unit = " ms"}

local GAMES = 100000
bench.row{
  work = "safe against safe, cycles 11x11, one core",
  value = GAMES / best(function() cycles("safe", "safe", GAMES, 1) end), unit = "/s", at_least = 50000,
}
bench.row{
  work = "safe against safe, trails 10x10, one core", unit = "/s", at_least = 50000,
  value = GAMES / best(function() duel.match("safe", "safe", {variant = "trails", games = GAMES, jobs = 1, seed = 1}) end),
}

-- A bot that hardly thinks leaves only the overhead: starting its worker,
-- loading it afresh for each game, and the round trip of each move.
do
  local scratch = os.tmpname()
  local bot, log = scratch .. ".lua", scratch .. ".jsonl"
  local file = assert(io.open(bot, "w"))
  file:write("return function(game) return game:moves()[1] end\n")
  file:close()
  local games, moves = 300, 0
  cycles(bot, bot, games, 1, log)
  for _, game in ipairs(duel.games(log)) do
    moves = moves + game:result().moves
  end
  local seconds = best(function() cycles(bot, bot, games, 1) end)
  for _, path in ipairs{scratch, bot, log} do
    os.remove(path)
  end
  bench.row{
    work = "overhead of a bot file, for each move", value = 1e6 * seconds / moves, unit = " us", at_most = 100,
    detail = ("%d moves in %d games"):format(moves, games),
  }
end

do
  local games = 40
  local seconds, reports = bench.race(ROUNDS, {
    timed(function() return tostring(cycles("search", "search", games, 1)) end),
    timed(function() return tostring(cycles("search", "search", games, 2)) end),
  })
  bench.agree("the report", reports[2], reports[1])
  bench.row{
    work = "search against search, two cores over one", value = seconds[1] / seconds[2], at_least = 1.8,
    detail = ("%.1f and %.1f games/s"):format(games / seconds[1], games / seconds[2]),
  }
end

for _, bot in ipairs{"voronoi", "search"} do
  local report = cycles(bot, bot, 1000)
  local colors = report.colors
  local score = 100 * (colors.X + colors.draw / 2) / report.games
  bench.row{work = bot .. " against itself, X's score off 50%", value = math.abs(score - 50), unit = "%", at_most = 6, detail = ("%.1f%%"):format(score)}
  bench.row{work = bot .. " against itself, draws", value = 100 * colors.draw / report.games, unit = "%", at_most = 40}
end
for _, case in ipairs{{"safe", "random"}, {"voronoi", "safe"}, {"search", "voronoi"}} do
  local paired = cycles(case[1], case[2], 200).paired
  bench.row{
    work = ("%s over %s, Elo over its error"):format(case[1], case[2]), value = paired.elo / paired.error, at_least = 1,
    detail = ("%+.0f ± %.0f"):format(paired.elo, paired.error),
  }
end

local few, many = tonumber((bench.gridsh{arg[0], GAMES})), tonumber((bench.gridsh{arg[0], 10 * GAMES}))
if few then
  bench.row{
    work = "peak memory, for ten times the games", value = many / few, at_most = 1.5,
    detail = ("%.1f MB and %.1f MB"):format(few / 2 ^ 20, many / 2 ^ 20),
  }
else
  bench.skip("peak memory, for ten times the games", "the system does not tell")
end

bench.finish()
