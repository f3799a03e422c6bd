-- Which seed in a small box takes longest to settle?

local options = cli.parse{
  summary = "Try every pattern in a box. The log and shard options let a cluster share a large one.",
  options = {
    {name = "box", type = "size", default = "4x4", help = "the box"},
    {name = "jobs", type = "integer", help = "how many cores to use"},
    {name = "log", value = "FILE", help = "record the work, and resume it"},
    {name = "shard", value = "I/N", help = "do one part of it"},
  },
}
local width, height = options.box.width, options.box.height

--- The pattern whose cells are the binary digits of n.
---@param n integer
---@return life.Pattern
local function seed(n)
  local digits = {}
  for i = 1, width * height do
    digits[i], n = n % 2, math.floor(n / 2)
  end
  return life.pattern(("[%dx%d]%s"):format(width, height, table.concat(digits)))
end

local rows = sweep({n = {from = 1, to = 2 ^ (width * height) - 1}}, function(p)
  local fate = seed(p.n):fate()
  if fate.lifespan and fate.lifespan >= 100 then return {lifespan = fate.lifespan} end
end, {seed = 0, jobs = options.jobs, log = options.log, shard = options.shard})

table.sort(rows, function(a, b) return a.lifespan > b.lifespan or a.lifespan == b.lifespan and a.n < b.n end)
print(#rows .. " seeds last 100 generations or more")
if rows[1] then
  show(seed(rows[1].n), {title = "The longest lasts " .. rows[1].lifespan .. " generations"})
end
