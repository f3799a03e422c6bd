-- Every way that two gliders can collide, and what each leaves.

local options = cli.parse{
  summary = "List the two-glider collisions by their products.",
  options = {{name = "reach", type = "integer", default = 12, help = "how far the second glider is shifted each way"}},
}

local glider = life.pattern("glider") -- heading south-east
local gap = 2 * options.reach + 16

--- Two gliders at the last generation before they feel each other, or nil if
--- they pass by. Being canonical, it is the same for equal collisions.
---@param a life.Pattern
---@param b life.Pattern
---@return life.Pattern?
local function meeting(a, b)
  local long = 6 * gap
  if (a + b):step(long) == a:after(long) + b:after(long) then return nil end
  while true do
    local both = a + b
    if both:after(1) ~= a:step() + b:step() then return both:canonical() end
  end
end

local rows = sweep({
  angle = {90, 180},
  lane = {from = -options.reach, to = options.reach},
  delay = {from = 0, to = 8 * options.reach},
}, function(p)
  if p.angle == 180 and p.delay >= 8 then return end -- head on, a longer delay only repeats
  local other = glider:rotated(p.angle):moved(gap + p.lane, p.angle == 180 and gap or 0):step(p.delay)
  local start = meeting(glider:clone(), other)
  if not start then return end
  local fate, products = start:fate(), {}
  for i, object in ipairs(fate.objects) do
    products[i] = object.count .. " " .. (object.name or object.apgcode)
  end
  return {rle = start:rle():match("([^\n]*)\n?$"), lifespan = fate.lifespan, products = table.concat(products, ", ")}
end)

local seen, collisions = {}, {}
for _, row in ipairs(rows) do
  if not seen[row.rle] then
    seen[row.rle] = true
    collisions[#collisions + 1] = row
  end
end

print(#collisions .. " collisions")
local groups = summarize(collisions, {by = "products", value = "lifespan"})
table.sort(groups, function(a, b) return a.count > b.count or a.count == b.count and a.products < b.products end)
for _, group in ipairs(groups) do
  print(("%3d leave %s"):format(group.count, group.products == "" and "nothing" or group.products))
end
