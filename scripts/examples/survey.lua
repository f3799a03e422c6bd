-- Which rules near Life keep a soup alive, yet sparse?

local options = cli.parse{
  summary = "Classify every rule that is one digit away from a given one.",
  options = {
    {name = "rule", value = "RULE", default = "B3/S23", help = "the rule in the middle"},
    {name = "size", type = "integer", default = 256, help = "the grids' side"},
    {name = "generations", type = "integer", default = 3000, help = "how long each soup runs"},
  },
}

--- The digits with one added, or taken away if it is there.
---@param digits string
---@param digit integer
---@return string
local function toggled(digits, digit)
  local without, found = digits:gsub(digit, "")
  return found > 0 and without or digits .. digit
end

local births, survivals = life.rule(options.rule):match("^B(%d*)/S(%d*)$")
if not births then cli.usage_error("--rule must have digits only, as B3/S23 does") end
local rules = {life.rule(options.rule)}
for digit = 0, 8 do
  rules[#rules + 1] = life.rule("B" .. toggled(births, digit) .. "/S" .. survivals)
  rules[#rules + 1] = life.rule("B" .. births .. "/S" .. toggled(survivals, digit))
end

local rows = sweep({rule = rules}, function(p)
  local g = life.new(options.size, options.size, {rule = p.rule, border = "warping"}):randomize():step(options.generations)
  local now = life.pattern(g:clone():set_rule("Life")) -- only its cells matter, and the plane refuses some rules
  local later = life.pattern(g:after(12):set_rule("Life"))
  return {density = now:population() / g:size(), activity = ((now - later) + (later - now)):population() / g:size()}
end)

table.sort(rows, function(a, b) return a.activity < b.activity or a.activity == b.activity and a.rule < b.rule end)
print(("%-10s %8s %9s"):format("rule", "density", "activity"))
for _, row in ipairs(rows) do
  local verdict = row.density < 0.001 and "dies" or row.activity > 0.05 and "boils" or row.density > 0.2 and "freezes" or "settles"
  print(("%-10s %8.3f %9.3f  %s"):format(row.rule, row.density, row.activity, verdict))
end
