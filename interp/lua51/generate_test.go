package lua51

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// author writes random programs for testdata/harness.lua. A variable's first letter gives its type
// (number, string, table, function or any value), so that most programs run for a while before an error.
type author struct {
	*rand.Rand
	names  []string
	serial int
	depth  int
	vararg bool
	inLoop bool
	yields bool
}

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

// fill picks a template and expands its placeholders, such as $n for any number expression.
func (a *author) fill(templates ...string) string {
	a.depth++
	defer func() { a.depth-- }()
	var text strings.Builder
	for rest, found := a.pick(templates...), true; found; {
		var plain string
		plain, rest, found = strings.Cut(rest, "$")
		text.WriteString(plain)
		if found {
			text.WriteString(a.expand(rest[0]))
			rest = rest[1:]
		}
	}
	return text.String()
}

func (a *author) expand(letter byte) string {
	leaf := a.IntN(9) < a.depth
	switch letter {
	case 'n':
		return a.number(leaf)
	case 's':
		return a.text(leaf)
	case 'v':
		return a.value(leaf)
	case 'N', 'S', 'T', 'F', 'V':
		return a.variable(letter | 0x20)
	case 'l':
		return a.list()
	case 'i':
		return fmt.Sprint(a.IntN(7) - 1)
	case 'b':
		return a.block()
	case 'c':
		return a.pick("<", "<=", ">", ">=", "==", "~=")
	case 'x':
		return a.fill("$V", "$V", "$V", "$T.x", "$T[$i]", "$T[$N]", "g$V")
	}
	panic("unknown placeholder " + string(letter))
}

func (a *author) variable(kind byte) string {
	for {
		if name := a.pick(a.names...); name[0] == kind {
			return name
		}
	}
}

func (a *author) declare(kind string) string {
	a.serial++
	name := fmt.Sprint(kind, a.serial)
	if old := a.pick(a.names...); a.IntN(4) == 0 && old[:1] == kind {
		name = old
	}
	return name
}

func (a *author) number(leaf bool) string {
	if leaf {
		return a.fill("$N", "$N", "$N", "$i", "2.5", "1e3", "0x10", "0.1")
	}
	return a.fill("$n + $n", "$n - $n", "($n) * $N", "($n + 1) / 7", "($n) % 5", "$N % -3", "$N ^ 2", "- $N", "#($s)",
		"('010' + $n)", "(($v) and $n or $n)", "(log($n))", "select('#', $l)", "math.floor($n)", "(o1 + $n)", "($s ^ o2)", "-o1", "#o1")
}

func (a *author) text(leaf bool) string {
	if leaf {
		return a.fill("$S", "$S", "'a'", "''", `"b\n"`, "[[c]]")
	}
	return a.fill("$s .. $s", "$s .. ($n + 1) .. $s", "($s):upper()", "($s):sub($i, $i)", "type($v)", "(($v) and $s or $s)", "('' .. $S .. o1 .. $s)")
}

func (a *author) value(leaf bool) string {
	if a.IntN(400) == 0 {
		return a.fill("$x + $x", "$x .. $x", "$x.y.z", "$x()", "$x:m()", "#$V", "-$x", "$x < $x", "($x or $x).k", "$x % $V", "error($v)")
	}
	if leaf {
		return a.fill("$V", "$V", "$x", "nil", "true", "false", "$n", "$s")
	}
	if a.vararg && a.IntN(8) == 0 {
		return a.fill("...", "(...)", "select(2, 0, ...)")
	}
	if a.yields && a.IntN(5) == 0 {
		return a.fill("coroutine.yield($l)", "(coroutine.yield())")
	}
	return a.fill("$v and $v", "$v or $v", "($v or $v) and $v", "$v and $v or $v", "not $v", "not ($v)", "($n $c $n)", "($s $c $s)", "(($v) == ($v))",
		"(o1 $c o2)", "o1[$v]", "o2($l)", "o1.k", "$F($l)", "($F($l))", "$T:m($l)", "some($i)", "log($l)", "pcall($F, $l)",
		"({$l})[$i]", "({x = $v, $v; [$i + 9] = $v, $l}).x", "unpack({$l}, 1, 3)")
}

func (a *author) list() string { return a.fill("$v", "$v", "$v, $v", "$v, $v, $v") }

func (a *author) block(names ...string) string {
	outer := a.names
	a.names = append(slices.Clip(outer), names...)
	var text strings.Builder
	for range 1 + a.IntN(max(8-2*a.depth, 2)) {
		text.WriteString(a.statement() + ";\n")
	}
	a.names = outer
	return text.String()
}

func (a *author) loop(header, footer string, names ...string) string {
	wasInLoop := a.inLoop
	a.inLoop = true
	defer func() { a.inLoop = wasInLoop }()
	return header + " tick()\n" + a.block(names...) + footer
}

func (a *author) function(yields bool) string {
	outer := *a
	first, second := a.declare("v"), a.declare("v")
	a.names = append(slices.Clip(a.names), first, second)
	a.vararg, a.inLoop, a.yields = a.IntN(2) == 0, false, yields
	header := "(" + first + ", " + second + ")"
	if a.vararg {
		header = "(" + first + ", " + second + ", ...)"
	}
	text := header + " tick()\n" + a.fill("$b return $l end", "$b return $F($l) end", "$b end")
	a.names, a.vararg, a.inLoop, a.yields = outer.names, outer.vararg, outer.inLoop, outer.yields
	return text
}

func (a *author) local(template string, kinds ...string) string {
	text := a.fill(template)
	for _, kind := range kinds {
		name := a.declare(kind)
		text = strings.Replace(text, "@", name, 1)
		a.names = append(a.names, name)
	}
	return text
}

func (a *author) statement() string {
	choices := 12
	if a.depth < 4 {
		choices = 22
	}
	a.depth++
	defer func() { a.depth-- }()
	switch a.IntN(choices) {
	case 0:
		return a.local(a.pick("local @, @ = $l", "local @, @"), "v", "v")
	case 1:
		return a.local("local @, @, @ = $n, $s, {m = $F, $l}", "n", "s", "t")
	case 2, 3:
		return a.fill("$x = $v", "$x = $l", "$N = ($n) % 1000", "$S = ($s):sub(1, 9)", "o1[($v) or 0] = $v")
	case 4, 5:
		return a.fill("$x, $x = $l", "$x, $x, $x = $l", "$x, $x = $x, $x", "$N, $T[$N], $N = $i, $v, $N", "$T.x, $T = $v, $T", "o1.a, o2.b = $l")
	case 6, 7, 8:
		return a.fill("log($l)", "log($N, $S, $V, $x)", "$F($l)")
	case 9, 10:
		return a.fill("saved[#saved + 1] = function() $N = $N + 1; return $N, $V, $S end")
	case 11:
		if a.inLoop {
			return a.fill("if $v then break end", "do local v0 = $v; saved[#saved + 1] = function() return v0 end; if $v then break end end")
		}
		return a.fill("if $n > 900 then return $l end")
	case 12, 13:
		return a.fill("if $v then\n$b end", "if $v then\n$b elseif $v then\n$b else\n$b end", "do\n$b end")
	case 14:
		name := a.declare("n")
		return a.loop("for "+name+a.fill(" = $i, $i do", " = '1', 3 do", " = 3, $N % 3, -1 do", " = 1, 2, 0.5 do"), "end", name)
	case 15:
		key, value := a.declare("v"), a.declare("v")
		return a.loop("for "+key+", "+value+a.fill(" in ipairs({$l}) do", " in next, {$n} do", " in ($s):gmatch('()(.)') do"), "end", key, value)
	case 16:
		if a.IntN(2) == 0 {
			return a.loop(a.fill("while $v do"), "if math.abs(n1) >= 0 then n1 = n1 + 1 end if n1 % 3 < 1 then break end end")
		}
		return a.loop("repeat", a.fill("n1 = n1 + 1; local v0 = n1; saved[#saved + 1] = function() return v0 end until v0 % 3 < 1 or $v"))
	case 17, 18:
		name := a.declare("f")
		text := a.pick("local function "+name, "local "+name+" = function") + a.function(false)
		a.names = append(a.names, name)
		return text
	case 19:
		return "log(" + a.pick("pcall", "xpcall") + "(function" + a.function(false) + ", log))"
	case 20:
		return "do local co = coroutine.create(function" + a.function(true) + ")" +
			a.fill(" for _ = 1, 4 do log(coroutine.resume(co, $l)); log(coroutine.status(co)) end end",
				" for _ = 1, 3 do log(coroutine.resume(co)) end end")
	default:
		return "do local co = coroutine.wrap(function" + a.function(true) + ")" + a.fill(" log(co($l)); log(pcall(co, $l)) end")
	}
}

func (a *author) program() string {
	a.names, a.vararg = []string{"n1", "n2", "s1", "v1", "v2", "t1", "f1"}, true
	return "local n1, n2, s1, v1, v2 = 1, 2, 'x', 'v'\nlocal f1 = log\nlocal t1 = {m = log}\n" + a.block() + a.block() + "return n1, n2, s1, v1, v2"
}

// lua54Only finds what may be a break in mid-block, which is no mistake here.
var lua54Only = regexp.MustCompile(`break (?:[^e]|$)`)

// garbled gives a program with a few words changed, to compare syntax errors. It is compiled but not run.
func (a *author) garbled() string {
	words := strings.Split(a.program(), " ")
	at := a.IntN(len(words))
	switch a.IntN(3) {
	case 0:
		words = slices.Delete(words, at, at+1)
	case 1:
		words[at] = a.pick("end", "=", ")", "(", "..", "...", ",", "'", "[=", "1e", "0x", "3..", "until", "local", "{", "]", "@", "--[=[", "function", "for", ":", ".")
	default:
		words = words[:at]
	}
	text := strings.Join(words, " ")
	if lua54Only.MatchString(text) {
		return a.garbled()
	}
	return "syntax([====[" + text + "]====])"
}

func (a *author) several(most int, pieces ...string) string {
	var text strings.Builder
	for range a.IntN(most + 1) {
		text.WriteString(a.pick(pieces...))
	}
	return text.String()
}

func (a *author) patternCalls() string {
	subject := a.several(12, "a", "a", "b", "ab", "B", "1", "23", " ", "(", ")", "-", ".", "]", "^", `\0`, `\200`, `\n`)
	pattern := a.several(6, "a", "b", "ab", ".", ".", "%a", "%d", "%s", "%w", "%W", "%p", "%u", "%l", "%x", "%c", "%z", "%.", "%", "*", "*", "+", "-", "?",
		"(", ")", "()", "(.)", "(%a+)", "(.-)", "%1", "%2", "[ab]", "[^a]", "[a-c]", "[%w-.]", "[]]", "[^]]", "[a-]", "[", "]", "^", "$", "%b()", "%b", "%f[%w]", "%f[%W]", "%f")
	return fmt.Sprintf(`local s, p = "%s", "%s"`, subject, pattern) + a.fill(`
		log(pcall(string.find, s, p)); log(pcall(string.find, s, p, $i - 2)); log(s:find(p, $i, true)); log(pcall(string.match, s, p, $i))
		log(pcall(string.gsub, s, p, "<%0%1%%>")); log(pcall(string.gsub, s, p, "%2", $i)); log(pcall(string.gsub, s, p, log))
		log(pcall(string.gsub, s, p, {a = 1, b = false, B = {}, "first"}))
		for a, b in s:gmatch(p) do log(a, b) end
		log(s:byte($i - 3, $i), s:sub($i - 3, $i - 3), s:reverse(), s:upper(), s:lower(), s:rep($i))`)
}

func (a *author) formatCalls() string {
	var text strings.Builder
	for range 10 {
		directive := "%" + a.several(2, "-", "+", " ", "#", "0") + a.pick("", "", "1", "7", "20", "100") + a.pick("", "", ".", ".0", ".3", ".17") +
			a.pick("d", "i", "o", "u", "x", "X", "e", "E", "f", "g", "G", "s", "q", "%", "y", "")
		value := a.pick("0", "1", "-1", "255", "0.5", "-2.5", "1e-5", "123456.789", "1e15", "2^53", "1/3", "100000", "1e-310", "'12'", "'text'", "nil", fmt.Sprint(a.NormFloat64()*1e6))
		if value == "nil" && strings.HasSuffix(directive, "s") { // accepted, as in 5.4
			continue
		}
		if strings.ContainsAny(directive, "eEfgGsq") && a.IntN(5) == 0 {
			value = a.pick("1/0", "-1/0", "1e300")
		}
		numeral := a.several(4, "1", "0", "9", "0x", "f", ".", "e", "-", "+", " ", "E2", "p", "_", "inf")
		fmt.Fprintf(&text, "log(pcall(string.format, '<%s>', %s)); log(tonumber('%s'), %[2]s)\n", directive, value, numeral)
	}
	return text.String()
}

func (a *author) tableCalls() string {
	text := "local t = {" + a.several(30, "1,", "2,", "3,", "11,", "12,", "25,", "7,", "20,") + "}\n"
	for range 12 {
		text += a.fill("table.insert(t, $i)", "table.insert(t, math.min(#t + 1, $i + 2), $i)", "log(table.remove(t))", "log(table.remove(t, $i))",
			"t[#t] = nil", "t[#t + 1] = $i", "table.sort(t)", "table.sort(t, function(a, b) return a % 10 < b % 10 end)",
			"log(pcall(table.sort, {unpack(t)}, function(a, b) return a <= b end))", "log(pcall(table.concat, t, '-', $i, $i))",
			"log(unpack(t, $i, $i))", "log(table.maxn(t), table.getn(t), select(-1, 0, unpack(t)))", "table.foreachi(t, log)",
		) + "; log(#t, table.concat(t, ' '))\n"
	}
	// The order of a traversal is unspecified, so only sums are shown.
	text += "local set = {}\n"
	for range 12 {
		text += a.fill("for i, v in ipairs(t) do set['k' .. v + $i], set[v - 3], set[v / 4] = v, i, 1 end",
			"for k, v in pairs(set) do if v % 3 == $i % 3 then set[k] = nil; next(set) end end",
			"for k in pairs(set) do set[k] = nil; next(set) end", "while next(set) do set[next(set)] = nil end",
		) + "; do local sum = 0; for _, v in pairs(set) do sum = sum + v end; log(sum) end\n"
	}
	return text
}

// oddCalls gives the libraries arguments of any type, and too few or too many.
func (a *author) oddCalls() string {
	functions := strings.Fields(`assert error getmetatable ipairs loadstring next pairs pcall rawequal rawget rawset select setmetatable
		tonumber type unpack xpcall coroutine.create coroutine.resume coroutine.status coroutine.wrap
		math.abs math.ceil math.floor math.frexp math.max math.min math.modf math.sqrt math.log math.log10 math.exp math.deg
		string.byte string.char string.find string.format string.gmatch string.gsub string.len string.lower string.match string.rep string.reverse string.sub
		table.concat table.foreach table.foreachi table.getn table.insert table.maxn table.remove table.sort io.type
		('abc'):byte ('abc'):find ('abc'):rep ('abc'):sub ('%d'):format`)
	var text strings.Builder
	for range 20 {
		arguments := a.several(4, ",nil", ",true", ",false", ",0", ",1", ",2", ",-1", ",2.5", ",16", ",'3'", ",'x'", ",''", ",'#'", ",{}", ",{3, 1, 2}", ",{3, 1, 2}", ",log")
		fmt.Fprintf(&text, "log(pcall(function() log(%s(%s)) end))\n", a.pick(functions...), strings.TrimPrefix(arguments, ","))
		// With two bad arguments, which one these blame depends on the C compiler.
		fmt.Fprintf(&text, "log(pcall(function() log(%s(7%s)) end))\n", a.pick("math.fmod", "math.ldexp", "math.pow", "math.atan2", "os.difftime"), arguments)
	}
	return text.String()
}
