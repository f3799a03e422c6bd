-- Every way that two gliders can collide, and what each leaves.
local reach = cli.parse{options = {{name = "reach", type = "integer", default = 12, help = "how far the second is shifted"}}}.reach
local glider, gap = life.pattern("glider"), 2 * reach + 16

local rows = sweep({angle = {90, 180}, lane = {from = -reach, to = reach}, delay = {from = 0, to = 8 * reach}}, function(p)
  if p.angle == 180 and p.delay >= 8 then return end -- head on, a longer delay only repeats
  local a, b = glider:clone(), glider:rotated(p.angle):moved(gap + p.lane, p.angle == 180 and gap or 0):step(p.delay)
  if (a + b):step(6 * gap) == a:after(6 * gap) + b:after(6 * gap) then return end -- they pass by
  while (a + b):step() == a:after(1) + b:after(1) do a, b = a:step(), b:step() end
  return {start = (a + b):canonical()} -- just before they touch, turned so that equal collisions are equal
end)

local seen, collisions = {}, {}
for _, row in ipairs(rows) do
  local fate, products = row.start:fate(), {}
  for i, object in ipairs(fate.objects) do products[i] = object.count .. " " .. (object.name or object.apgcode) end
  if not seen[row.start:hash()] then table.insert(collisions, {products = table.concat(products, ", "), lifespan = fate.lifespan}) end
  seen[row.start:hash()] = true
end
local groups = summarize(collisions, {by = "products", value = "lifespan"})
table.sort(groups, function(a, b) return a.count > b.count or a.count == b.count and a.products < b.products end)
print(#collisions .. " collisions")
for _, group in ipairs(groups) do print(("%3d leave %s"):format(group.count, group.products == "" and "nothing" or group.products)) end
