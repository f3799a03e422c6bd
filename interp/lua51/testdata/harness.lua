-- Runs generated programs, and prints what they do in a form that is the same on every Lua 5.1.
local function shown(v)
  local kind = type(v)
  if kind == "string" then return (("%q"):format(v):gsub("%-nan", "nan"):gsub("\n", "n")) end
  if kind == "number" then return v ~= v and "nan" or tostring(v + 0) end
  if kind == "table" then return tostring(rawget(v, "name") or kind) end
  return (kind == "boolean" or kind == "nil") and tostring(v) or kind
end

local function log(...)
  local texts = {}
  for i = 1, select("#", ...) do texts[i] = shown((select(i, ...))) end
  print(table.concat(texts, " "))
  return ...
end

local loud = {}
for _, event in ipairs({"add", "sub", "mul", "div", "mod", "pow", "concat", "index", "call", "newindex"}) do
  loud["__" .. event] = function(...) log(event, ...); return #event end
end
function loud.__unm(a) log("unm", a); return 1 end
function loud.__eq(a, b) log("eq", a, b); return a.name < b.name and 1 end
function loud.__lt(a, b) log("lt", a, b); return a.name < b.name end
function loud.__len() return 99 end

-- Only the start of the quoted text is compared, since gridsh cuts a long one short.
function syntax(source)
  local _, problem = loadstring(source, "=q")
  log(problem and (problem:gsub("( near '%w*).*", "%1")))
end

function run(source)
  local fuel = 60 -- too little to reach the limit on nested pcalls
  local env = setmetatable({
    log = log,
    saved = {},
    o1 = setmetatable({name = "o1"}, loud),
    o2 = setmetatable({name = "o2"}, loud),
    tick = function() fuel = fuel - 1; if fuel < 0 then error("no fuel", 0) end end,
    some = function(n) return unpack({"a", 2, nil, false, 5}, 1, n) end,
  }, {__index = _G})
  local chunk, problem = loadstring(source, "=p")
  if not chunk then return log(problem) end
  log(pcall(setfenv(chunk, env), 1, nil, "three"))
  for _, closure in ipairs(env.saved) do log(pcall(closure)) end
end
