-- How fast the shell starts, and that two of Lua's everyday jobs take linear time.

local bench = require("bench")

bench.heading("Shell")

if bench.installed("lua5.1") and bench.installed("hyperfine") then
  ---The median time of a command, which hyperfine starts without a shell.
  ---@param command string
  ---@return fun(): number
  local function median(command)
    return function()
      local file = os.tmpname()
      bench.run({ "hyperfine", "-N", "--warmup", 20, "--runs", 200, "--export-csv", file, command })
      local seconds = csv.load(file)[1].median --[[@as number]]
      os.remove(file)
      return seconds
    end
  end
  local seconds = bench.race(3, { median(bench.quote(bench.executable()) .. " -e x=1"), median("lua5.1 -e x=1") })
  bench.row({ work = "start-up, against lua5.1", value = seconds[1] / seconds[2], at_most = 5,
    detail = ("%.2f ms, %.2f ms"):format(seconds[1] * 1e3, seconds[2] * 1e3) })
else
  bench.skip("start-up, against lua5.1", "needs lua5.1 and hyperfine")
end

---Compares a job with the same at ten times the size.
---@param name string
---@param size integer
---@param prepare fun(size: integer): function gives the work to time
local function growth(name, size, prepare)
  local seconds = bench.race(3, {
    function() return bench.time(prepare(size)) end,
    function() return bench.time(prepare(10 * size)) end,
  })
  bench.row({ work = name, value = seconds[2] / seconds[1], at_most = 15,
    detail = ("%.0f ms, %.0f ms"):format(seconds[2] * 1e3, seconds[1] * 1e3) })
end

growth("popping 1,000,000 items, against 100,000", 1e5, function(size)
  local t = {}
  for i = 1, size do t[i] = i end
  return function()
    while #t > 0 do t[#t] = nil end
  end
end)

growth("gsub on 10 MB, against 1 MB", 1e6, function(size)
  local text = ("word "):rep(size / 5)
  return function() return (text:gsub("%w+", "<%0>")) end
end)

bench.finish()
