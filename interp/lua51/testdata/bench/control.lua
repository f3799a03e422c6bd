local numbers = coroutine.wrap(function() for i = 1, 30000 do coroutine.yield(i) end end)
local function double(n) return 2 * n end
for _ = 1, 30000 do assert(pcall(double, numbers())) end
