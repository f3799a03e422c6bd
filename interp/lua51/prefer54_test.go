package lua51

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// meanings54 pairs a chunk with what it gives in Lua 5.4.
var meanings54 = [][2]string{
	{`return "\x41\u{e9}\z  ` + "\n" + `  B\65"`, "AéBA"},
	{`return ("ab"):rep(3, "-"), ("ab"):rep(1, "-"), ("ab"):rep(0, "-") .. "|", (""):rep(3, "-")`, "ab-ab-ab ab | --"},
	{`return math.log(8, 2) == 3, math.log(1000, 10) == 3, math.log(math.exp(1)) == 1, math.log(81, 3) > 3.99`, "true true true true"},
	{`return math.atan(1, -1) == 3 * math.pi / 4, math.atan(1) == math.pi / 4`, "true true"},
	{`return xpcall(function(a, b) return a + b end, print, 1, 2)`, "true 3"},
	{`return type(debug.traceback(nil, 1)), collectgarbage("isrunning")`, "string true"},
	{`local n = 1234567890123456 return tostring(n), n .. "", table.concat{n}, ("%s"):format(n), (("x"):rep(200) .. n):sub(201)`,
		strings.TrimSpace(strings.Repeat("1234567890123456 ", 5))},
	{`return ("%s %s %s"):format(true, nil, setmetatable({}, {__tostring = function() return "t" end}))`, "true nil t"},
	{`return -7 // 2, -7 % 2, "7" // 2, "7" % 4, 5 % math.huge == 5, -5 % math.huge == math.huge`, "-4 1 3 3 true true"},
	{`local t = setmetatable({}, {__idiv = function() return "q" end, __mod = function() return "r" end}) return t // 1, 1 % t`, "q r"},
	{`return #setmetatable({}, {__len = function() return 7 end}), #setmetatable({1}, {}), #"ab"`, "7 1 2"},
	{`for k in pairs(setmetatable({}, {__pairs = function() return next, {a = 1} end})) do return k end`, "a"},
	{`local f = io.tmpfile() return f:write("a"):write("b") == f, io.write() == io.stdout, f:close()`, "true true true"},
	{`math.randomseed() return os.execute("exit 0"), os.execute("exit 3")`, "true nil exit 3"},
}

func loaded(chunk string) string {
	return fmt.Sprintf("return assert(load([==[%s]==], '=chunk'))()", chunk)
}

func TestPreferLua54(t *testing.T) {
	s := newSession(t, Options{})
	restore := PreferLua54(s.L)
	for _, pair := range meanings54 {
		s.expect(loaded(pair[0]), pair[1])
	}
	const beyond = " is beyond 2^53, where numbers are not exact; there are no 64-bit integers here"
	for chunk, want := range map[string]string{
		`return 2^53 % 7, 2^53 // 2^52`:                "4 2",
		`return "5" & 3, 1 << "4", ~"0"`:               "1 16 -1",
		`return 2^54 % 7`:                              "chunk:1: an operand of %" + beyond,
		`return 1 // -2^54`:                            "chunk:1: an operand of //" + beyond,
		`return "18014398509481984" % 7`:               "chunk:1: an operand of %" + beyond,
		`return (("%016x"):format(2^60))`:              "chunk:1: the number for %x" + beyond,
		`return (("%d"):format(-2^60))`:                "chunk:1: the number for %d" + beyond,
		`local t = {} return 1 // t`:                   "chunk:1: attempt to perform arithmetic on local 't' (a table value)",
		`return select(2, load([["\xg"]], "=inner"))`:  `inner:1: hexadecimal digit expected near '"\x'`,
		`return select(2, load([["\u{"]], "=inner"))`:  `inner:1: a character's code in the form \u{41} expected near '"\u'`,
		`return select(2, load('return "\\u', "=in"))`: `in:1: a character's code in the form \u{41} expected near '"\u'`,
	} {
		s.expect(loaded(chunk), want)
	}
	restore()
	s.expect(loaded(`return "\x41", ("a"):rep(2, "-"), 2^54 % 7, 2^50 .. ""`), "x41 aa 0 1.1258999068426e+15")
}

func TestMeanings54AreThoseOfLua54(t *testing.T) {
	if _, err := exec.LookPath("lua5.4"); err != nil {
		t.Skip("lua5.4 is not installed")
	}
	for _, pair := range meanings54 {
		printed, err := exec.Command("lua5.4", "-e", "print((function() "+pair[0]+" end)())").CombinedOutput()
		if got := strings.Join(strings.Fields(string(printed)), " "); err != nil || got != pair[1] {
			t.Errorf("%s\nlua5.4 gives %s (%v), not %s", pair[0], got, err, pair[1])
		}
	}
}
