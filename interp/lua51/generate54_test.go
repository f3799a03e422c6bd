package lua51

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

// TestAgainstLua54 compares generated programs that use Lua 5.4's additions with the real thing.
func TestAgainstLua54(t *testing.T) {
	if _, err := exec.LookPath("lua5.4"); err != nil {
		t.Skip("lua5.4 is not installed")
	}
	harness := readFile(t, "testdata/harness54.lua")
	for name, write := range map[string]func(*author) string{
		"operators": (*author).operators54,
		"goto":      (*author).jumps,
		"library":   (*author).calls54,
	} {
		t.Run(name, func(t *testing.T) {
			programs := make([]string, *programCount/4)
			for i := range programs {
				programs[i] = write(&author{Rand: rand.New(rand.NewPCG(*firstSeed+uint64(i), 54))})
			}
			compareBatch(t, "lua5.4", harness, programs)
		})
	}
}

// bits54 gives an expression of bitwise operators, mostly without brackets. Its operands are small enough to be exact.
func (a *author) bits54(depth int) string {
	if depth == 0 {
		return a.pick("a", "b", "c", "0", "1", "3", "31", "32", "63", "64", "-1", "-33", "0xffffffff", "2^4", "0x1.8p1", "(1 << 53)",
			"a // 3", "-a // 7 * 2", "b % 5 + 1", "#'ab'", "c // 0.25 // -2")
	}
	if a.IntN(60) == 0 {
		return a.pick("1 .. 2", "1.5", "nil", "{}", "'x'", "1/0", "0/0")
	}
	left, right := a.bits54(a.IntN(depth)), a.bits54(a.IntN(depth))
	return fmt.Sprintf(a.pick("%s %s %s", "%s %s %s", "(%s %s %s)", "%s %s ~%s", "~(%s %s %s)"), left, a.pick("&", "|", "~", "<<", ">>"), right)
}

func (a *author) operators54() string {
	text := fmt.Sprintf("local a <const>, b, c = %d, %d, %d;;\n", a.Int32()-1<<30, a.Uint32(), a.IntN(70)-5)
	for range 8 {
		text += fmt.Sprintf("try(function() return (%s) & %s end)\n", a.bits54(4), a.pick("0xffffffff", "(1 << 53) - 1", "0xff == 0 or b"))
		text += fmt.Sprintf("try(function() return (%s) >> 11 end)\n", a.bits54(3))
		text += fmt.Sprintf("try(function() return %s %s %s end)\n", a.pick("a", "b", "-7", "7.5", "'9'", "o", "~o", "nil", "(2^53 - 1)", "-2^53"),
			a.pick("//", "//", "&", "|", "~", "// 2 ^", "* 1 //"), a.pick("2", "-2", "3", "0.5", "0.0", "o", "'4'", "true"))
	}
	return text + "try(function() return o << a, 1.5 >> o, ~o & 3 end)"
}

// jumps gives blocks full of gotos, labels and closures, of which some do not compile.
func (a *author) jumps() string {
	var block func(depth int, inLoop bool) string
	block = func(depth int, inLoop bool) string {
		var parts []string
		for range 1 + a.IntN(4) {
			kinds := 9
			if depth == 0 {
				kinds = 5
			}
			switch a.IntN(kinds) {
			case 0:
				parts = append(parts, a.pick("local x = tick()", "local x = tick()", "local x <const> = tick()"), "keep(function() return x end)")
			case 1:
				parts = append(parts, a.pick("log(x)", ";", "local y = tick() keep(function() y = y + 1 return y end)", "y = tick()"))
			case 2, 3:
				parts = append(parts, fmt.Sprintf("if tick() %% 3 == 0 then goto %c%d end", 'a'+a.IntN(2), depth+a.IntN(4-depth)))
			case 4:
				if inLoop {
					parts = append(parts, "if tick() % 4 == 0 then break log(0) end")
				}
			case 5:
				parts = append(parts, "for x = 1, 2 do keep(function() return x end)", block(depth-1, true), "end")
			case 6:
				parts = append(parts, a.pick("for _, y in ipairs{1, 2} do", "while tick() % 3 > 0 do"), block(depth-1, true), "end")
			case 7:
				parts = append(parts, "repeat", block(depth-1, true), "until tick() % 2 == 0")
			default:
				parts = append(parts, "do", block(depth-1, inLoop), "end")
			}
		}
		if a.IntN(40) == 0 {
			parts = append(parts, fmt.Sprintf("do ::%c%d:: end", 'a'+a.IntN(2), depth))
		}
		return fmt.Sprintf("%s ::a%d::\n%s\n::b%[2]d:: %[4]s\n", a.pick("", "local x = tick()"), depth, strings.Join(parts, "\n"), a.pick("", "", "", ";", ";", "", "log(1)"))
	}
	return "local x, y = 0, 0\n" + block(3, false)
}

func (a *author) calls54() string {
	subject := a.several(6, "a", "é", "€", "😀", "z", "é", `\0`, a.pick("b", `\128`, `\237\160\128`, `\192\128`, `\253\191\191\191\191\191`, `\226\130`, `\255`))
	text := fmt.Sprintf("local s, t = '%s', {1, 2, 3, 4, 5}\n", subject)
	text += "local tidy = '" + strings.ReplaceAll(subject, `\128`, "") + "'\n" // releases of 5.4 differ on a stray byte in utf8.codes
	for range 12 {
		number := a.pick("0", "3", "-3", "3.5", "127", "128", "2047", "2048", "65536", "0x7fffffff", "0x80000000", "'7'", "'x'", "nil", "1/0", "0/0")
		text += "try(function() " + a.fill(
			"return utf8.len(s)", "return utf8.len(s, $i, $i - 3)", "return utf8.len(s, 1, -1, true)", "return utf8.offset(s, $i - 2)", "return utf8.offset(s, $i - 2, $i)",
			"return utf8.codepoint(s, $i)", "return utf8.codepoint(s, 1, -1)", "return utf8.codepoint(s, $i, $i, true)", "return utf8.char(65, "+number+")",
			"for p, c in utf8.codes(tidy) do log(p, c) end", "for p, c in utf8.codes(tidy, true) do log(p, c) end", "for c in s:gmatch(utf8.charpattern) do log(c) end",
			"return math.type("+number+")", "return math.tointeger("+number+")", "return rawlen(s), rawlen({1, 2})", "return rawlen($i)",
			"return table.unpack(table.move(t, $i, $i, $i), -1, 9)", "return table.unpack(table.move(t, $i, $i, $i, {}), -1, 9)", "table.move(o, $i, $i, $i, o)",
			"local p = table.pack(table.unpack(t, $i, $i)); return p.n, p[1], p[p.n]",
			"return load('return x, ...', 'name', 't', {x = $i})(2)", "return load('return 1 +') == nil", "return load('return 1', 'name', 'b')",
			"local env = {}; load('y = $i; function f() return y end', nil, nil, env)(); return env.f()",
		) + " end)\n"
	}
	return text
}

// What Lua 5.4 cannot be asked: its integers have 64 bits, and its messages another form.
func TestLimitsOfLua54(t *testing.T) {
	const beyond = " of a bitwise operation is beyond 2^53, where numbers are not exact"
	s := newSession(t, Options{Sandbox: true})
	for source, want := range map[string]string{
		"local x = 0x80000001; return ((x << 30) | (x >> 2)) & 0xffffffff": "1610612736",
		"return 1 << 53 == math.maxinteger, ~0 << 53 == math.mininteger":   "true true",
		"return (1 << 53) | 1":  "test:1: the result" + beyond + "; mask it with & in the same expression",
		"return -1 >> 1":        "test:1: the result" + beyond + "; mask it with & in the same expression",
		"return (2^53 + 2) & 1": "test:1: an operand" + beyond,
		"return 1 << 60 & setmetatable({}, {__band = print})": "test:1: an operand" + beyond,
		"return 1.5 | 1":                  "test:1: number has no integer representation",
		"local t = {}; return 1 & t.mask": "test:1: attempt to perform bitwise operation on field 'mask' (a nil value)",
		"local n = 1 // remark":           "test:1: attempt to perform arithmetic on global 'remark' (a nil value); a comment starts with --, and // divides",
		"return 1 // 0, -1 // 0, 0 // 0":  "inf -inf nan",
		"return math.type(2^53), math.type(2^54), math.tointeger(2^54), 4/2":   "integer float nil 2",
		"local goto = {goto = 1}; goto.goto = goto.goto + 1; return goto.goto": "2",
		`return "\x41", ("a"):rep(2, ","), 0x10 .. 1, 0xA.."", 0x.8p-1`:        "x41 aa 161 10 0.25",
		"return load('return io, os, require, utf8 ~= nil')()":                 "nil nil nil true",
	} {
		s.expect(source, want)
	}
	s.expect("return ('%s %5s %.2s'):format(nil, true, setmetatable({}, {__tostring = function() return 'own' end}))", "nil  true ow")
	s.expect("math.randomseed(1); local x = math.random(); math.randomseed(1); math.randomseed(); return x == math.random()", "true")
	s = newSession(t, Options{})
	s.expect("local f = io.tmpfile(); f:write('a\\n\\nb'); f:seek('set'); return table.concat({f:read('L', '*L', 'L', 'L')}, '|')", "a\n|\n|b")
	s.expect("return require('utf8') == utf8", "true")
	s.expect("local f = io.tmpfile(); f:write('one\\n2 rest'); f:seek('set'); return f:read('l', 'n', 'a')", "one 2  rest")
}
