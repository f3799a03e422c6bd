-- Runs generated programs, and prints what they do in a form that is the same here and in Lua 5.4:
-- numbers by their value, and errors only by their kind.
local function shown(v)
  if type(v) == "number" then return v ~= v and "nan" or ("%.17g"):format(v + 0.0) end
  if type(v) == "string" then return "'" .. table.concat({v:byte(1, -1)}, ".") .. "'" end
  return (v == nil or type(v) == "boolean") and tostring(v) or type(v)
end

local function log(...)
  local texts = table.pack(...)
  for i = 1, texts.n do texts[i] = shown(texts[i]) end
  print(table.concat(texts, " "))
end

local function report(ok, ...)
  if ok then return log(...) end
  print("error", (...):match("out of bounds") or (...):match("invalid UTF") or (...):match("no fuel"))
end

local loud = {}
for _, event in ipairs({"idiv", "band", "bor", "bxor", "shl", "shr", "bnot", "index", "newindex"}) do
  loud["__" .. event] = function(...) log(event, ...); return #event end
end

function run(source)
  local ticks, kept = 0, {}
  local env = setmetatable({
    log = log,
    o = setmetatable({}, loud),
    try = function(f) report(pcall(f)) end,
    keep = function(f) kept[#kept + 1] = f end,
    tick = function() ticks = ticks + 1; return ticks < 80 and ticks or error("no fuel") end,
  }, {__index = _G})
  local chunk = load(source, "=p", "t", env)
  if not chunk then return print("refused") end
  report(pcall(chunk))
  for _, closure in ipairs(kept) do log(closure()) end
end
