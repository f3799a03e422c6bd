-- Seldom used parts of the base, debug, io and os libraries.
-- Each case is a chunk; it prints its results or its error, with the temporary file's name hidden.
path = os.tmpname()
local function case(source)
  local function show(...)
    local texts = {}
    for i = 1, select("#", ...) do texts[i] = tostring((select(i, ...))):gsub(path:gsub("%p", "%%%0"), "FILE") end
    print(table.concat(texts, "\t"))
  end
  show(pcall(assert(loadstring(source, "=c"))))
end

case "return collectgarbage('count') > 0, gcinfo() > 0, collectgarbage(), collectgarbage('stop'), collectgarbage('restart')"
case "collectgarbage('never')"
case "setfenv(print, {})"
case "setfenv(50, {})"
case "getfenv(-1)"
case "local function f() return getfenv(2) end; local function g() return f() end; g()"
case "return coroutine.wrap(function() setfenv(0, {x = 4}); return loadstring('return x')() end)(), x"
case "local f = function() return x end; debug.setfenv(f, {x = 5}); return f(), debug.getfenv(f).x, debug.getfenv(1)"
case "debug.setfenv({}, {})"
case "debug.setmetatable(1, {__index = math}); local n = (2.5):floor(); debug.setmetatable(1, nil); return n"
case "debug.sethook(); return type(debug.getregistry()), debug.gethook()"
case "return load(function() return {} end)"
case "return load(function() error('no more', 0) end)"
case "return os.setlocale(), os.setlocale('C'), os.setlocale('nowhere')"
case "return os.time{year = 2020, month = 14, day = -3, hour = 0} - os.time{year = 2021, month = 1, day = 27, hour = 0}"

case "local f = io.open(path, 'w'); return f:read()"
case "local f = io.open(path); return f:write('x')"
case "local f = io.open(path); return f:seek('set', -5)"
case "local f = io.open(path); f:seek('middle')"
case "local f = io.open(path); f:read('*z')"
case "local f = io.open(path); f:read('x')"
case "local f = io.open(path); f.read(1)"
case "local f = io.open(path); local open = tostring(f):match('^file %(0x%x+%)$') ~= nil; f:close(); return open, tostring(f)"
case "local f = io.open(path); local lines = f:lines(); f:close(); lines()"
case "return io.open(path, 'z')"
case "return io.open('.'):read()"
case "return io.open('.', 'w')"
case "local f = io.open(path, 'w'); f:write({})"
case "local f = io.open(path, 'w'); f:setvbuf('no'); f:write('0x1F .5 -3e2 7up'); return io.open(path):read('*n', '*n', '*n', '*n', '*n')"
case "local f = io.open(path, 'a+'); f:write('!'); f:seek('end', -3); return f:read('*a'), f:close()"
case "io.input(path); local a = io.read(4); local b = io.lines()(); io.input():close(); return a, b, pcall(io.read)"
case "io.input(io.stdin); return io.input() == io.stdin"
case "return os.rename(path, path .. '2'), os.rename(path, path .. '3')"
case "return os.remove(path .. '2'), os.remove(path .. '2')"
case "io.lines(path)"
case "return loadfile(path)"
