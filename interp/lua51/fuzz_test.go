package lua51

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// survive runs fn for a while, and fails on a Go panic. Any Lua error is fine.
func survive(t *testing.T, L *lua.LState, fn lua.LValue, args ...lua.LValue) []lua.LValue {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	results, err := Call(WithBudget(ctx, 20000), L, fn, args...)
	if err != nil && strings.Contains(err.Error(), "internal error: ") {
		t.Fatal(err)
	}
	return results
}

func FuzzCompile(f *testing.F) {
	f.Add("local a, b = 1, 2; a, b = b, a; return a .. b, #{...}, [==[x]==], '\\65', 0x1f % 3 --[[ ]]")
	f.Add("local n <const> = ~0x1.8p1 // 2;; ::a:: do local x = n << 60 >> 58 | 1 & 2 ~ 3; f = function() return x end goto b end goto a ::b::")
	f.Add("for i = 1, 2 do if i != 1 then break f() end i += 1 end // a remark")
	f.Add("\xff\xfex\x00=\x001\x00")
	for seed := range uint64(8) {
		program := (&author{Rand: rand.New(rand.NewPCG(seed, 0))}).program()
		f.Add("function tick() end function log(...) return ... end saved = {} " + program[:min(len(program), 2000)])
	}
	f.Fuzz(func(t *testing.T, source string) {
		proto, err := Compile([]byte(source), "fuzz")
		if err != nil {
			if strings.ContainsAny(err.Error(), "\n\r\x1b") {
				t.Fatalf("the message is not one clean line: %q", err)
			}
			return
		}
		L := New(Options{Sandbox: true})
		survive(t, L, L.NewFunctionFromProto(proto))
	})
}

func FuzzPattern(f *testing.F) {
	f.Add("key = (a (b))", "^(%w+)%s*=%s*(%b())()$", "%2=%1")
	f.Add("THE (quick) fox", "%f[%a][^%l-]-.?(.)%1*", "%0%%")
	s := newSession(f, Options{Sandbox: true})
	check := s.load(`local s, p, replacement = ...
		local first, last = s:find(p)
		if first and (first < 1 or last > #s or last < first - 1) then return "a match lies outside the text" end
		if (first ~= nil) ~= (s:match(p) ~= nil) then return "find and match disagree" end
		if s:gsub(p, "%0") ~= s then return "replacing each match with itself changes the text" end
		for _ in s:gmatch(p) do end
		s:gsub(p, replacement)`)
	f.Fuzz(func(t *testing.T, text, pattern, replacement string) {
		if complaint := survive(t, s.L, check, lua.LString(text), lua.LString(pattern), lua.LString(replacement)); len(complaint) > 0 {
			t.Fatal(complaint[0])
		}
	})
}

func FuzzFormat(f *testing.F) {
	f.Add("%-+8.3d %#x %q", 12.5, "a\x00\"\n")
	f.Add("%#.0g%5c%.2s%%", -1e300, "0x1p4")
	s := newSession(f, Options{})
	check := s.load(`local format, x, s = ...
		if loadstring(("return %q"):format(s))() ~= s then return "%q does not read back" end
		if x == x and tonumber(("%.17g"):format(x)) ~= x then return "%.17g does not read back" end
		tonumber(s); tonumber(s, 16); os.date(format, x)
		format:format(x, x, s)`)
	f.Fuzz(func(t *testing.T, format string, x float64, text string) {
		if complaint := survive(t, s.L, check, lua.LString(format), lua.LNumber(x), lua.LString(text)); len(complaint) > 0 {
			t.Fatal(complaint[0])
		}
	})
}

// TestLibrariesSurviveAnyArguments leaves out only the functions that touch files and processes.
func TestLibrariesSurviveAnyArguments(t *testing.T) {
	newSession(t, Options{}).expect(`
		local makers = {
			function() return {} end, function() return {1, 2, 3} end, function() return function() end end,
			function() return coroutine.create(function() end) end, function() return newproxy(true) end, function() end,
		}
		for _, v in ipairs({0, 1, -1, 2.5, 1e300, -1e300, 0/0, 2^31, "", "%", "1", true, type}) do
			makers[#makers + 1] = function() return v end
		end
		local function any() return (makers[math.random(#makers)]()) end
		local libraries = {
			string, math, coroutine, getmetatable(""),
			{table.concat, table.remove, table.sort, table.maxn, table.foreach, table.foreachi, os.date, os.time, os.difftime, io.type},
			{assert, error, pcall, xpcall, load, loadstring, getfenv, rawget, rawset, next, select, unpack, tonumber, tostring, newproxy},
			{debug.getinfo, debug.getlocal, debug.traceback, debug.getupvalue, debug.getfenv, debug.getmetatable, debug.sethook},
		}
		for _, library in ipairs(libraries) do
			for name, f in pairs(library) do
				for i = 1, 300 do
					local ok, e = pcall(f, unpack({any(), any(), any(), any()}, 1, i % 5))
					if not ok and tostring(e):find("internal error") then return name, e end
				end
			end
		end`, "")
}
