-- Search for still lifes that eat a glider and are left as they were.

cli.parse{summary = "Try every small still life of the catalogue, in every orientation, across a glider's path.", max = 0}

local catalysts = {}
for _, name in ipairs{"block", "beehive", "loaf", "boat", "tub", "ship", "eater 1", "tub with tail", "snake", "hat"} do
  for _, turned in ipairs(life.pattern(name):orientations()) do
    catalysts[#catalysts + 1] = turned
  end
end

local glider = life.pattern("glider") -- heading south-east
local found = sweep({catalyst = catalysts, lane = {from = -8, to = 8}}, function(p)
  local catalyst = p.catalyst:moved(12 + p.lane, 12)
  local trial = (glider + catalyst):run{keep = catalyst, recover = 10, max = 100}
  return trial.pattern == catalyst and {start = glider + catalyst}
end)

for _, row in ipairs(found) do
  print(("%s, on lane %d:\n%s"):format(row.catalyst:identify().name, row.lane, row.start:rle()))
end
