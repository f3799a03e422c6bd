-- Any arguments give a result or an error of the function's own.
local values = {
  0, 1, -1, 1.5, 2^31, -2^53, 2^53, 0/0, math.huge, "", "x", "-5", "\0\255", true, print,
  {}, {0}, {0, 0, 3, 3}, {-2^53, -2^53, 2^53, 2^53}, {2^53, 2^53, 2^53, 2^53}, {1, 1, 300}, {{}, "x"}, life.pattern("glider"),
}
-- These wait, print, write files or run for as long as they are told to.
local skipped = {}
for name in ([[sleep run step advance evolve randfill show error warn note help exit getstring query savechanges opendialog
  savedialog rotate save store]]):gmatch("%a+") do
  skipped[name] = true
end

local names = {}
for name in pairs(g) do
  names[#names + 1] = not skipped[name] and name or nil
end
table.sort(names)
math.randomseed(1)
for _, rule in ipairs{"B3/S23", "/2/3:T9,9", "B3/S23:P0,9"} do
  for _, name in ipairs(names) do
    g.new("")
    g.setrule(rule)
    g.putcells(glider)
    g.select({0, 0, 3, 3})
    for _, first in ipairs(values) do
      local arguments = {first}
      for i = 2, math.random(4) do
        arguments[i] = values[math.random(#values)]
      end
      local ok, message = pcall(g[name], unpack(arguments))
      assert(ok or message:find("g." .. name .. ": ", 1, true) or name == "run_script", name .. ": " .. tostring(message))
      assert(ok or not message:find("internal error"), message)
    end
  end
end
