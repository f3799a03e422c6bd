-- The wording of errors, and what the debug library sees.
-- Each case is a chunk; it prints its results or its error.
local function case(source)
  local chunk, problem = loadstring(source, "=m")
  if chunk then print(pcall(chunk)) else print(problem) end
end

case "local t; t.x = 1"
case "missing.x = 1"
case "local t = {a = {}}; return t.a.b.c"
case "local t = {}; return t[1][2]"
case "local u; return (function() return u.x end)()"
case "local t = {}; t:absent()"
case "local s = 'text'; s:absent()"
case "local s = 'text'; s.x = 1"
case "string.absent()"
case "local a, b; return (a or b).x"
case "return setmetatable({}, {__index = 5}).x"
case "local t = {}; setmetatable(t, {__index = t}); return t.x"
case "for k in 5 do end"
case "for k in pairs(nil) do end"
case "for k in next, 5 do end"
case "local n; return 1 + n"
case "local s = 'x'; return s * 2"
case "local s = 'x'; return -s"
case "local t = {}; return '1' + t.n"
case "local t = {}; return 5 % t.n"
case "local t = {}; return 'a' .. t.name .. 'b'"
case "local t = {}; return 'a' .. 'b' .. t"
case "return #size"
case "return 1 < '2'"
case "return {} >= {}"
case "local n; return n > 1"
case "for i = 'x', 2 do end"
case "for i = 1, {} do end"
case "local step; for i = 1, 2, step do end"
case "local t = {}; t[nil] = 1"
case "return {[0/0] = 1}"
case "local t = {}\nlocal x = t\n.a\n.b"
case "print(1,\nmissing.x,\n3)"
case "return ('x'):rep({})"
case "local s = {rep = string.rep}; s:rep(2)"
case "local function f() error('up', 2) end; return f()"
case "local o = setmetatable({}, {__concat = function() error('up', 2) end})\nreturn o .. 'x'"
case "coroutine.wrap(function() error('inside') end)()"
case "return coroutine.resume(coroutine.create(function() return pcall(coroutine.yield) end))"
case "return coroutine.resume(coroutine.create(function() for _ in function() coroutine.yield() end do end end))"
case "return coroutine.wrap(function() return setmetatable({}, {__index = function() return coroutine.yield() end}).x end)()"
case "local function f() return f() + 1 end; f()"
case "local function f() return f() + 1 end; return xpcall(f, function(e) return 'handled ' .. e end)"
case "local p = newproxy(true); getmetatable(p).__len = function() return 7 end; return #p, #newproxy(p)"

case "x = = 1"
case "if x then\n\nprint(1)"
case "x = {1, 2\ny = 3}"
case "x = 'open\ny = 1"
case "x = 3..2"
case "x = '\\300'"
case "x = [==[ never"
case "f()\n(g)()"
case "return 1; x = 2"
case "local function f() return ... end"
case "(x) = 1"
case "x = \1"
case "local goto = 1; goto = goto + 1; return goto"
case "return '\\65\\066\\q\\\n', [[\r\na\r\nb]], 1e2, 0x1p1"
case("return " .. ("("):rep(1000) .. "1" .. (")"):rep(1000))
case("return " .. ("{"):rep(100000))
case(("do "):rep(1000))
case("return " .. ("1 + "):rep(5000) .. "1")
case("local " .. ("a, "):rep(200) .. "a")
case("local t = {" .. ("1, "):rep(30000) .. "k = 2, (function() return 3, 4 end)()}; return #t, t.k, t[30002]")
case("local t = {}\n" .. ("x"):rep(300):gsub("()x", "t.k%1 = %1.5 ") .. "function t:last() return self.k300 + 0.25 end\nreturn t:last()")
print(pcall(loadstring("x = 'a long first line, which the name of the chunk cannot hold' + 1")))
print(select(2, loadstring("x = 1\n+")))

case "local function f(...) return arg.n, arg[2] end; return f(5, 6, nil)"
case "local function f(...) return arg, ... end; return f(5)"
case "return -6 % 3, 5.3 % 0.1, 2 ^ 60 % 1000, 1 / (0 * -1)"
case "return #{1, nil, 3}, #{nil, nil, 3}, #{1, nil, 3, nil}, #{unpack({1, nil, 3})}"
case "local t = {1, 2, 3}; t[100] = 1; local u = {}; u[5] = 1; return #t, #u"
case "local t = {1, 2, 3, a = 1, b = 2}; local n = 0; for k in pairs(t) do t[k] = nil; n = n + 1 + #t * 0 end; return n, next(t)"
case "local t = {[0] = 'z', [-1] = 'm'}; return unpack(t, -1, 0)"
case "return os.date('!%C %D %e %g %G %h %k %l %r %R %u %U %V %W %Y %z %Q', 1704067200 - 3600)"

case "local function f() return debug.getinfo(1, 'nl') end\nlocal i = f(); return i.name, i.namewhat, i.currentline"
case "local i = debug.getinfo(1, 'S'); return i.what, i.short_src, debug.getinfo(print).what, debug.getinfo(100)"
case "\nlocal function f()\nend\nlocal i = debug.getinfo(f); return i.linedefined, i.lastlinedefined, i.nups, i.func == f"
case "local a, b = 1, 2; debug.setlocal(1, 1, 5); return a, debug.getlocal(1, 2)"
case "local u = 1; local function f() return u end; return debug.setupvalue(f, 1, 9), u, debug.getupvalue(f, 1)"
case "local co = coroutine.create(function(a)\ncoroutine.yield()\nend); coroutine.resume(co, 4); return debug.getinfo(co, 1).currentline, debug.getlocal(co, 1, 1)"
case "local t = setmetatable({}, {__metatable = 1}); return type(debug.getmetatable(t)), debug.traceback(t) == t"
