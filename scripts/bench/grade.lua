-- Measures gridsh grade against its target:
--
--     gridsh scripts/bench/grade.lua
--
-- A class of 100 hands in the model answer, and is marked on 10 weighted mazes, on two cores.

local bench = require("bench")

local STUDENTS, CASES, ROUNDS = 100, 10, 3

local SPEC = [[
local cases = {}
for seed = 1, %d do
  cases[seed] = {name = "maze " .. seed, check = function(solve)
    local m = maze.generate{width = 41, height = 21, braid = 0.5, terrain = 0.3, seed = seed}
    local length = assert(m:check_path(solve(m)))
    assert(length == m:solve().length, "not the shortest")
  end}
end
return cases
]]

local folder = bench.run{ "mktemp", "-d" }:gsub("\n$", "")
local answer = assert(io.open(arg[0]:gsub("[^/]*$", "", 1) .. "../examples/assignment/answer.lua")):read("*a")

---@param name string
---@param text string
---@return string path
local function write(name, text)
  local path = folder .. "/" .. name
  local file = assert(io.open(path, "w"))
  file:write(text)
  file:close()
  return path
end

local arguments = { "grade", "--json", "--jobs", 2, write("spec.lua", SPEC:format(CASES)) }
for student = 1, STUDENTS do
  arguments[#arguments + 1] = write(student .. ".lua", answer .. "-- " .. student)
end

local seconds, outputs = bench.race(ROUNDS, { function()
  local output, elapsed = bench.gridsh(arguments, { GOMAXPROCS = 2 })
  return elapsed, output
end })
bench.run{ "rm", "-r", folder }

local points = 0
for _, submission in ipairs(json.decode(outputs[1]).submissions) do
  points = points + submission.points
end
bench.agree("the points of the class", points, STUDENTS * CASES)

bench.heading("Grading")
bench.row({ work = ("%d submissions on %d cases, two cores"):format(STUDENTS, CASES), value = seconds[1], unit = " s", at_most = 10 })
bench.finish()
