-- Measures the writing of pictures, and that a long GIF takes no more memory than a short one.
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

-- Peak memory belongs to a process, so each GIF is written by a new one.
if arg[1] then
  print(save(256, ".gif", {frames = tonumber(arg[1])}), bench.peak_memory() or 0)
  return
end

local seconds, peak = {}, {}
for _, frames in ipairs{50, 500} do
  seconds[frames], peak[frames] = bench.gridsh{arg[0], frames}:match("(%S+)%s+(%S+)")
end

bench.heading("Pictures")
bench.row{work = "GIF of a 256x256 soup, 768 pixels a side", value = seconds[500] / 500 * 1000, unit = " ms", detail = "a frame"}
if tonumber(peak[50]) == 0 then
  bench.skip("peak memory, 500 frames over 50", "this system does not tell")
else
  bench.row{
    work = "peak memory, 500 frames over 50", value = peak[500] / peak[50], at_most = 1.2,
    detail = ("%.1f MB and %.1f MB"):format(peak[500] / 1e6, peak[50] / 1e6),
  }
end
bench.row{work = "PNG of a 4096x4096 soup", value = save(4096, ".png") * 1000, unit = " ms"}
bench.row{work = "SVG of a 1024x1024 soup", value = save(1024, ".svg") * 1000, unit = " ms"}
bench.finish()
