-- Measures the writing of pictures, and that a long animation takes no more memory than a short one.
-- The viewer's frame time is a Go benchmark: go test -bench Frame ./bindings/internal/host/viewer
local bench = require("bench")

---Saves a soup under a temporary name.
---@param side integer
---@param extension string
---@param options? table
---@return number seconds
local function save(side, extension, options)
  local grid, name = life.new(side, side):randomize(0.4, 1), os.tmpname()
  local seconds = bench.time(function() grid:save(name .. extension, options) end)
  os.remove(name .. extension)
  os.remove(name)
  return seconds
end

-- Peak memory belongs to a process, so each animation is written by a new one.
if arg[1] then
  print(save(256, arg[1], {frames = tonumber(arg[2])}), bench.peak_memory() or 0)
  return
end

---Writes 50 frames and 500, and reports on the longer run with the row that `describe` makes of its time.
---@param extension string
---@param describe fun(seconds: number): bench.Row
local function animation(extension, describe)
  local _, short_peak = bench.gridsh{arg[0], extension, 50}:match("(%S+)%s+(%S+)")
  local seconds, peak = bench.gridsh{arg[0], extension, 500}:match("(%S+)%s+(%S+)")
  bench.row(describe(assert(tonumber(seconds))))
  local work = "its peak memory, 500 frames over 50"
  if tonumber(peak) == 0 then
    bench.skip(work, "this system does not tell")
  else
    bench.row{work = work, value = peak / short_peak, at_most = 1.2, detail = ("%.1f MB and %.1f MB"):format(peak / 1e6, short_peak / 1e6)}
  end
end

bench.heading("Pictures")
animation(".gif", function(seconds)
  return {work = "GIF of a 256x256 soup, 768 pixels a side", value = seconds / 500 * 1000, unit = " ms", detail = "a frame"}
end)
animation(".html", function(seconds)
  return {work = "page of 500 frames of a 256x256 soup", value = seconds, unit = " s", at_most = 1}
end)
bench.row{work = "PNG of a 4096x4096 soup", value = save(4096, ".png") * 1000, unit = " ms"}
bench.row{work = "SVG of a 1024x1024 soup", value = save(1024, ".svg") * 1000, unit = " ms"}
bench.finish()
