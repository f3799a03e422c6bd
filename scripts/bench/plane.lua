-- Measures patterns on the plane against Golly's bgolly:
--
--     gridsh scripts/bench/plane.lua [--wide] [--short] [FOLDER]
--
-- FOLDER holds Golly's pattern collection; by default it is where Debian puts it.
-- Each side is a whole process that starts, loads the file, steps and prints the
-- population. gridsh is held against whichever of Golly's two algorithms is the
-- faster on that file. --wide adds a spread of other patterns, rules and counts.
-- --short adds runs of 256 and 4096 generations of all its Life patterns on the plane.
-- Peak memory is read with GNU time, where that is installed.

local bench = require("bench")

local ROUNDS = 3
local HASH, QUICK, BOTH = { "HashLife" }, { "QuickLife" }, { "HashLife", "QuickLife" }

---@class Workload
---@field [1] string a file in the collection, or a title for a soup
---@field [2] integer generations
---@field [3] string[] the algorithms that can finish in reasonable time
---@field side? integer of a random soup
---@field rule? string of the soup

---@type Workload[]
local MAIN = {
  { "HashLife/metapixel-galaxy.mc.gz", 2 ^ 20, HASH },
  { "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 2 ^ 20, HASH },
  { "HashLife/metacatacryst.mc", 2 ^ 26, HASH },
  { "Life/Methuselahs/lidka-predecessor.rle", 2 ^ 15, BOTH },
  { "1024x1024 soup", 2 ^ 10, QUICK, side = 1024 },
}

---@type Workload[]
local WIDE = {
  { "Life/Breeders/breeder.lif", 2 ^ 30, HASH },
  { "Life/Breeders/pi-blink-breeder1.rle", 1e5, HASH },
  { "Life/Guns/golly-ticker.rle", 1e6, HASH },
  { "Life/Guns/2c5-spaceship-gun-p416.rle", 1e6, HASH },
  { "Life/Methuselahs/ark1.rle", 1e6, HASH },
  { "Life/Miscellaneous/twinprimes.rle", 1e5, HASH },
  { "Life/Puffers/line-puffer-unstable.rle", 1e4, QUICK },
  { "HashLife/gotts-dots.mc", 2 ^ 24, HASH },
  { "128x128 soup", 2 ^ 30, HASH, side = 128 },
  { "Day & Night soup", 5000, QUICK, side = 512, rule = "B3678/S34678" },
  { "tlife soup", 2000, QUICK, side = 512, rule = "B3/S2-i34q" },
  { "Seeds soup", 1000, QUICK, side = 16, rule = "B2/S" },
}

local folder, wide, short = "/usr/share/golly/Patterns", false, false
for _, word in ipairs(arg) do
  if word == "--wide" then
    wide = true
  elseif word == "--short" then
    short = true
  else
    folder = word
  end
end

---@param path string
---@param generations integer
---@return string[]
local function our_command(path, generations)
  local code = ('print(life.load(%q):step("%.0f"):population{exact = true})'):format(path, generations)
  return { bench.executable(), "-e", code }
end

---@param path string
---@param generations integer
---@param algorithm string
---@return (string|number)[]
local function their_command(path, generations, algorithm)
  local count = ("%.0f"):format(generations)
  return { "bgolly", "-a", algorithm, "-M", 2000, "-m", count, "-i", count, path }
end

---@param side integer
---@param rule? string
---@return life.Pattern
local function soup(side, rule)
  return life.pattern(life.new { width = side, height = side, border = "open", rule = rule }:randomize(0.5, 1))
end

---Runs one workload, prints its rows, and returns how many times as fast gridsh was.
---@param workload Workload
---@param targets boolean whether to hold the memory to its target
---@return number
local function measure(workload, targets)
  local path, generations = folder .. "/" .. workload[1], workload[2]
  local scratch = workload.side and os.tmpname()
  if scratch then
    path = scratch .. ".rle"
    soup(workload.side, workload.rule):save(path)
  end
  local contenders = { bench.process(our_command(path, generations)) }
  for i, algorithm in ipairs(workload[3]) do
    contenders[i + 1] = bench.process(their_command(path, generations, algorithm))
  end
  local seconds, answers = bench.race(ROUNDS, contenders)
  if scratch then
    os.remove(path)
    os.remove(scratch)
  end

  local peer = seconds[3] and seconds[3] < seconds[2] and 3 or 2
  local name, ours, theirs = workload[1]:match("[^/]*$"), answers[1], answers[peer]
  bench.agree(name, ours.population, theirs.population)
  bench.row {
    work = name,
    value = seconds[peer] / seconds[1],
    at_least = 1,
    detail = ("%.3f s, %s %.3f s; %s cells"):format(seconds[1], workload[3][peer - 1], seconds[peer], ours.population),
  }
  if ours.mebibytes then
    bench.row {
      work = "  memory",
      value = ours.mebibytes,
      unit = " MiB",
      at_most = targets and math.floor(2 * theirs.mebibytes + 10) or nil,
      detail = ("bgolly %.1f MiB"):format(theirs.mebibytes),
    }
  end
  return seconds[peer] / seconds[1]
end

---@param title string
---@param workloads Workload[]
local function measure_all(title, workloads)
  bench.heading(title)
  local logs = 0
  for _, workload in ipairs(workloads) do
    logs = logs + math.log(measure(workload, workloads == MAIN))
  end
  bench.row { work = "geometric mean of the speeds", value = math.exp(logs / #workloads), at_least = 2 }
end

---Returns the best times of gridsh and of bgolly's faster algorithm on one file.
---@param path string
---@param generations integer
---@param rounds integer
---@return number ours
---@return number theirs
local function race_file(path, generations, rounds)
  local commands = { our_command(path, generations), their_command(path, generations, "HashLife") }
  if not path:find("%.mc") then
    commands[3] = their_command(path, generations, "QuickLife")
  end
  local contenders = {}
  for i, command in ipairs(commands) do
    contenders[i] = function() return (select(2, bench.run(command))) end
  end
  local seconds = bench.race(rounds, contenders)
  return seconds[1], math.min(unpack(seconds, 2))
end

-- Most of these take less time than starting does. So the losses are also counted without each side's time for no work.
local function short_runs()
  bench.heading("Short runs")
  local our_start, their_start = race_file(folder .. "/Life/Methuselahs/acorn.lif", 0, 50)
  local runs, lost, lost_running, logs = 0, 0, 0, 0
  local found = bench.run { "find", folder .. "/Life", folder .. "/HashLife", "-type", "f", "!", "-path", "*/Bounded-Grids/*" }
  for path in found:gmatch("[^\n]+") do
    local is_pattern = path:find("%.rle") or path:find("%.lif") or path:find("%.mc")
    for _, generations in ipairs(is_pattern and { 256, 4096 } or {}) do
      local ours, theirs = race_file(path, generations, ROUNDS)
      runs, lost, logs = runs + 1, lost + (ours > theirs and 1 or 0), logs + math.log(theirs / ours)
      if ours - our_start > theirs - their_start + 0.001 then
        lost_running = lost_running + 1
        local work = ("%s, %d"):format(path:match("[^/]*$"), generations)
        bench.row { work = work, value = theirs / ours, detail = ("%.1f against %.1f ms"):format(1000 * ours, 1000 * theirs) }
      end
    end
  end
  local starts = ("starting takes %.1f against %.1f ms"):format(1000 * our_start, 1000 * their_start)
  bench.row { work = ("geometric mean of %d runs"):format(runs), value = math.exp(logs / runs), detail = starts }
  bench.row { work = "runs lost", value = lost, unit = "", at_most = 0 }
  bench.row { work = "runs lost by over 1 ms, without starting", value = lost_running, unit = "", at_most = 0 }
end

local function larger_soup()
  local contenders = {}
  for i, side in ipairs { 1024, 3238 } do
    contenders[i] = function()
      local pattern = soup(side)
      return bench.time(function() return pattern:step(1024):population() end)
    end
  end
  local seconds = bench.race(2 * ROUNDS, contenders)
  local detail = ("%.3f against %.3f s"):format(seconds[2], seconds[1])
  bench.row { work = "a soup of ten times the cells", value = seconds[2] / seconds[1], at_most = 13, detail = detail }
end

if not bench.installed("bgolly") then
  bench.skip("The plane against bgolly", "bgolly is not installed")
else
  measure_all("The plane against bgolly", MAIN)
  -- Mostly the executable's own pages, and all that QuickLife's rows allow.
  local _, idle = bench.process { bench.executable(), "-e", "print(0)" }()
  if idle.mebibytes then
    bench.row { work = "memory of a gridsh that does nothing", value = idle.mebibytes, unit = " MiB" }
  end
  if wide then
    print()
    measure_all("Other patterns", WIDE)
  end
  if short then
    print()
    short_runs()
  end
end
print()
bench.heading("Growth")
larger_soup()
bench.finish()
