-- Measures patterns on the plane against Golly's bgolly:
--
--     gridsh scripts/bench/plane.lua [--wide] [FOLDER]
--
-- FOLDER holds Golly's pattern collection; by default it is where Debian puts it.
-- Each side is a whole process that starts, loads the file, steps and prints the
-- population. gridsh is held against whichever of Golly's two algorithms is the
-- faster on that file. --wide adds a spread of other patterns, rules and counts.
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

local folder, wide = "/usr/share/golly/Patterns", false
for _, word in ipairs(arg) do
  if word == "--wide" then
    wide = true
  else
    folder = word
  end
end

---Runs one workload, prints its rows, and returns how many times as fast gridsh was.
---@param workload Workload
---@param targets boolean whether to hold the memory to its target
---@return number
local function measure(workload, targets)
  local path, generations = folder .. "/" .. workload[1], ("%.0f"):format(workload[2])
  local scratch = workload.side and os.tmpname()
  if scratch then
    path = scratch .. ".rle"
    local grid = life.new { width = workload.side, height = workload.side, border = "open", rule = workload.rule }
    life.pattern(grid:randomize(0.5, 1)):save(path)
  end
  local code = ("print(life.load(%q):step(%q):population{exact = true})"):format(path, generations)
  local contenders = { bench.process { bench.executable(), "-e", code } }
  for i, algorithm in ipairs(workload[3]) do
    contenders[i + 1] = bench.process { "bgolly", "-a", algorithm, "-M", 2000, "-m", generations, "-i", generations, path }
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
end
bench.finish()
