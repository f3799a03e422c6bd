package lua51

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestSyntaxErrors(t *testing.T) {
	for _, c := range []struct {
		source, want string
		incomplete   bool
	}{
		{"if x then\n", "f:2: 'end' expected (to close 'if' at line 1) near '<eof>'", true},
		{"x = 1 +", "f:1: unexpected symbol near '<eof>'", true},
		{"x = [[a", "f:1: unfinished long string near '<eof>'", true},
		{"--[[", "f:1: unfinished long comment near '<eof>'", true},
		{"x = 'a\\\n", "f:2: unfinished string near '<eof>'", true},
		{"x = 'a", "f:1: unfinished string near '<eof>'", false},
		{"break", "f:1: no loop to break near '<eof>'", false},
		{"x = )", "f:1: unexpected symbol near ')'", false},
		{"goto done", "f:1: no visible label 'done' for goto", false},
		{"::a:: f(function()\ngoto a end)", "f:2: no visible label 'a' for goto", false},
		{"do goto done", "f:1: 'end' expected near '<eof>'", true},
		{"::top", "f:1: '::' expected near '<eof>'", true},
		{"::a::\ndo ::a:: end", "f:2: label 'a' already defined on line 1", false},
		{"goto a local x, y\n::a:: f()", "f:2: <goto a> at line 1 jumps into the scope of local 'x'", false},
		{"local x <const> = 1; x = 2", "f:1: attempt to assign to const variable 'x'", false},
		{"local x <const> = 1; function x() end", "f:1: attempt to assign to const variable 'x'", false},
		{"local x <close> = f()", "f:1: <close> is not supported; close the value yourself", false},
		{"local x <constant> = 1", "f:1: unknown attribute 'constant'", false},
		{"local x <const", "f:1: '>' expected near '<eof>'", true},
		{"x = 1 <<", "f:1: unexpected symbol near '<eof>'", true},
		{"if a // b > 1 then", "f:1: 'end' expected near '<eof>'", true},
		{"if a != b then", "f:1: 'then' expected near '!'; write ~= for !=", false},
		{"if !a then", "f:1: unexpected symbol near '!'; write not for !", false},
		{"if a && b then", "f:1: unexpected symbol near '&'; write and for &&", false},
		{"x = a || b", "f:1: unexpected symbol near '|'; write or for ||", false},
		{"t.n += 1", "f:1: '=' expected near '+'; write x = x + y for x += y", false},
		{"s ..= 'a'", "f:1: '=' expected near '..'; write x = x .. y for x ..= y", false},
		{"n++", "f:1: '=' expected near '+'; write x = x + 1 for x++", false},
		{"// a remark", "f:1: unexpected symbol near '//'; a comment starts with --, and // divides", false},
		{"x = 1 // a remark", "f:1: '=' expected near '<eof>'; a comment starts with --, and // divides", false},
		{"t = {1 // a remark\n}", "f:1: '}' expected near 'remark'; a comment starts with --, and // divides", false},
		{"x = “a”", "f:1: unexpected symbol near '“'", false},
		{"x = \x1b[2J", "f:1: unexpected symbol near 'char(27)'", false},
		{"x =\u00a01", "f:1: unexpected symbol near U+00A0, a special space that pasting may bring in; retype it", false},
		{"x = 1 [[a\nb]]", "f:2: unexpected symbol near '[[a...'", false},
		{"\x1bLuaQ", "f: precompiled chunks cannot be loaded; use the source", false},
		{"x = a" + strings.Repeat(".b", 1e5), "f:1: function or expression too complex", false},
		{"f(" + strings.Repeat("1, ", 300) + "1)", "f:1: function or expression too complex", false},
		{"while x do " + strings.Repeat("x=x ", 7e4) + "end", "f:1: control structure too long", false},
	} {
		_, err := Compile([]byte(c.source), "f")
		if err == nil || err.Error() != c.want || Incomplete(err) != c.incomplete {
			t.Errorf("%.40q: got %v (incomplete: %v), want %s", c.source, err, Incomplete(err), c.want)
		}
	}
}

func TestScriptsAsPeopleSaveThem(t *testing.T) {
	const script = "#!/usr/bin/env gridsh\n-- é\nerror([[é\n]])\n"
	little, big := "\xff\xfe", "\xfe\xff"
	for _, unit := range utf16.Encode([]rune(script)) {
		little += string([]byte{byte(unit), byte(unit >> 8)})
		big += string([]byte{byte(unit >> 8), byte(unit)})
	}
	s := newSession(t, Options{})
	for _, saved := range []string{script, "\xef\xbb\xbf" + script, strings.ReplaceAll(script, "\n", "\r\n"), strings.ReplaceAll(script, "\n", "\r"), little, big} {
		s.expect(saved, "test:3: é\n")
	}
}

func TestInteractiveLocalsOutliveTheLine(t *testing.T) {
	s := newSession(t, Options{})
	for _, line := range []string{
		"c = 3", "local a, b, c = 1, 2", "local a, b = b, a",
		"local function fact(n) local m = n; return m < 2 and 1 or m * fact(m - 1) end",
		"do local hidden = 1 end",
	} {
		proto, err := CompileInteractive([]byte(line), "stdin")
		if err == nil {
			_, err = Call(t.Context(), s.L, s.L.NewFunctionFromProto(proto))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	s.expect("return a, b, c, fact(5), m, hidden", "2 1 nil 120 nil nil")
}

func TestRequireLooksBesideTheScript(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd;name")
	write := func(name, source string) {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(source), 0o666) != nil {
			t.Fatal("cannot write", path)
		}
	}
	write("near.lua", "return 'near'")
	write("deep/init.lua", "return require('deep.part') .. '!'")
	write("deep/part.lua", "return ...")
	write("broken.lua", "error('not yet', 0)")
	write("circle.lua", "return select(2, pcall(require, 'circle'))")
	s := newSession(t, Options{})
	SetScriptDir(s.L, dir)
	s.expect("return require('near'), require('deep'), require('string') == string", "near deep.part! true")
	s.expect("return require('circle')", "loop or previous error loading module 'circle'")
	s.expect("require('broken')", "not yet")
	write("broken.lua", "return 'mended'")
	s.expect("return require('broken')", "mended")
	SetScriptDir(s.L, "")
	s.expect("package.path = 'x?'; require('gone')", "test:1: module 'gone' not found:\n\tno field package.preload['gone']\n\tno file 'xgone'")
}
