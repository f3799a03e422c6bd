-- Runs every instruction on both paths of the main loop, and prints as it goes.
local Class = {}
Class.__index = Class
function Class.new(x) return setmetatable({x = x}, Class) end
function Class:twice() return self.x * 2, self.x / 4 end
function Class.__add(a, b) return Class.new(a.x + b.x) end
function Class.__eq(a, b) return a.x == b.x end
function Class.__lt(a, b) return a.x < b.x end
local a, b, c = Class.new(1), Class.new(2)
print((a + b):twice())
print(a == b, a < b, a <= b, a ~= Class.new(1), c == nil, "a" < "b", "\200" < "a", "ab" < "a", not c, -a.x, -(a.x - 1), 0 * -a.x, 2 ^ b.x)
a, b = b, a

local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end
local function down(n, ...) if n == 0 then return select("#", ...), ... end return down(n - 1, n, ...) end
local function last(n, unused) if n > 0 then return last(n - 1) end return unused, tostring(n) end
print(fib(4), down(2))
print(last(2, 1, 2, 3))

local t, total = {3, 1, 2, nil, 5, n = 0, down(1)}, 0
for i = #t, 1, -2 do total = total + (t[i] or 0) % 3 end
for i = "1", 2 do t[i * 10], t[-i], t[i / 4], t["k" .. i] = i, i, i, i end
for i, v in ipairs(t) do total = total + i * v end
for k, v, extra in pairs(t) do print(k, v, extra) t[k] = nil end
for word in ("a b"):gmatch("%a") do shared = word .. total end
for i in function(_, i) return i < 2 and i + 1 or nil end, nil, 0 do total = total - i end
print(shared, total, #shared, #t, next(t))

local proxy = setmetatable({}, {__index = function(_, k) return k end, __newindex = setmetatable({}, {__newindex = t})})
proxy[1], proxy.y = proxy[2], proxy.z
print(t[1], t.y, pcall(function() return t.y.z.w end))
print(pcall(function() t[0 / 0] = 1 end))
print(pcall(function() total[1] = 1 end))
print(pcall(function() return t[7][1] end))

local counters = {}
repeat
  local n = #counters
  counters[n + 1] = function() n = n + 1; total = total + n; return n end
until counters[n + 1]() >= 2
local co = coroutine.wrap(function(x)
  local function pass(y) return coroutine.yield(y) end
  while x do x = pass(x + 1) end
  return coroutine.yield("last")
end)
print(co(1), co(5), co(), co(1, 2))
t = {4, 2, 3}
table.sort(t, function(x, y) return x > y end)
print(total, unpack(t))
