-- Measures the workbench against its targets:
--
--     gridsh scripts/bench/workbench.lua --baseline OLD_GRIDSH --apgluxe D8_1=PROGRAM --apgluxe C2_4=PROGRAM

local bench = require("bench")

local options = cli.parse{
  summary = "Time catalyst trials, asynchronous steps, find and symmetric censuses.",
  options = {
    {name = "baseline", value = "PROGRAM", help = "a gridsh to run the Lua loop; by default this one"},
    {name = "turing", value = "FILE", default = "/usr/share/golly/Patterns/Life/Signal-Circuitry/Turing-Machine-3-state.rle",
      help = "Golly's Turing machine"},
    {name = "apgluxe", value = "SYMMETRY=PROGRAM", type = "string", repeats = true, help = "an apgluxe built for B3/S23 and that symmetry"},
  },
  max = 0,
}

local ROUNDS, SOUPS = 3, 20000

-- An eater is put at each place round a Herschel, and must come back within 20 generations of being touched.
local TRIALS = [[
local active, eater, results = life.pattern("herschel"), life.pattern("eater"), {}
local start = os.clock()
for x = -24, 24 do
  for y = -24, 24 do
    local catalyst = eater:moved(x, y)
    results[#results + 1] = trial(active + catalyst, catalyst)
  end
end
print(json.encode{seconds = (os.clock() - start) / #results, results = table.concat(results, " ")})]]

local WITH_RUN = "local function trial(p, keep) return p:run{max = 100, keep = keep, recover = 20}.generations end\n"

local WITH_LOOP = [[
local function trial(p, keep)
  local missing = 0
  for generation = 1, 100 do
    missing = (keep - p:step(1)):population() > 0 and missing + 1 or 0
    if missing > 20 or p:population() == 0 then return generation end
  end
  return 100
end
]]

---@param program string
---@param code string
local function trials(program, code)
  return function()
    local result = json.decode((bench.run({program, "-e", code .. TRIALS}, {GOMAXPROCS = 1})))
    return result.seconds, result.results
  end
end

bench.heading("The workbench")
local seconds, answers = bench.race(ROUNDS, {trials(bench.executable(), WITH_RUN), trials(options.baseline or bench.executable(), WITH_LOOP)})
bench.agree("the trials' lengths", answers[1], answers[2])
bench.row{work = "a trial through run, against a Lua loop", value = seconds[2] / seconds[1], at_least = 8,
  detail = ("%.0f against %.0f a second"):format(1 / seconds[1], 1 / seconds[2])}

local STEPS = [[
local torus = life.new(1024, 1024, {border = "warping"}):randomize(0.5, 1):step()
local start = os.clock()
torus:step(2000, %s)
print(os.clock() - start)]]

---@param chance string
local function steps(chance)
  return function() return tonumber((bench.gridsh({"-e", STEPS:format(chance)}, {GOMAXPROCS = 1, GRIDSH_KERNEL = "avx2"}))) end
end

local work = "1024x1024 with alpha 0.9, against plain steps"
if pcall(steps("{}")) then
  local billions = 2000 * 1024 ^ 2 / 1e9
  seconds = bench.race(2 * ROUNDS, {steps("{alpha = 0.9}"), steps("{}")})
  bench.row{work = work, value = 100 * seconds[2] / seconds[1], unit = "%", at_least = 10,
    detail = ("%.3g against %.3g billion/s on AVX2"):format(billions / seconds[1], billions / seconds[2])}
else
  bench.skip(work, "this processor lacks AVX2")
end

work = "find every glider in the Turing machine"
if io.open(options.turing) then
  local machine = life.load(options.turing)
  seconds, answers = bench.race(ROUNDS, {function()
    return bench.time(function() return #machine:find("glider", {orientations = true, phases = true}) end)
  end})
  bench.row{work = work, value = 1000 * seconds[1], unit = " ms", at_most = 50, detail = answers[1] .. " gliders"}
else
  bench.skip(work, "Golly is not installed")
end

for _, peer in ipairs(options.apgluxe) do
  local symmetry, program = peer:match("^(.-)=(.*)$")
  seconds, answers = bench.race(ROUNDS, {
    function()
      local output, taken = bench.gridsh({"census", "--soups", SOUPS, "--root", "bench", "--symmetry", symmetry}, {GOMAXPROCS = 1})
      return taken, output
    end,
    function() return select(2, bench.run{program, "--rule", "b3s23", "--symmetry", symmetry, "-n", SOUPS, "-s", "bench", "-t", 1}) end,
  })
  bench.row{work = symmetry .. " census, against apgluxe", value = seconds[2] / seconds[1], at_least = symmetry == "C1" and 3 or 1,
    detail = ("%.0f against %.0f soups a second"):format(SOUPS / seconds[1], SOUPS / seconds[2])}
end
bench.finish()
