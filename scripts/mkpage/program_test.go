package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gridsh/gridsh/scripts"
)

func TestThePageIsSmall(t *testing.T) {
	needPage(t)
	info, err := os.Stat(built)
	check(t, err)
	if info.Size() >= 9e6 {
		t.Errorf("the page has %d bytes", info.Size())
	}
}

// A recorded lesson holds all that it prints, and its pictures and animations too.
func TestLessonsPrintWhatTheyPrintNatively(t *testing.T) {
	p, folder := newTab(t).open(onDisk(built)), t.TempDir()
	for _, lesson := range scripts.Lessons() {
		file := lesson.Name + ".html"
		code := fmt.Sprintf(`math.randomseed(1) demo(%q, {file = %q})`, lesson.Name, file)
		native(t, folder, "-e", code)
		want, err := os.ReadFile(filepath.Join(folder, file))
		check(t, err)
		if printed := p.lua(code); printed != "" {
			t.Fatal(lesson.Name, "printed", printed)
		}
		got, at := p.download(file), 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		if got != string(want) {
			t.Errorf("%s differs at byte %d:\n%.200s\nwant\n%.200s", lesson.Name, at, got[max(0, at-50):], want[max(0, at-50):])
		}
	}
}

func TestBotFilesAndSubmissionsGiveWhatTheyGiveNatively(t *testing.T) {
	p, folder := newTab(t).open(onServer(t, built)), t.TempDir()
	files := map[string]string{
		"spin.lua":  "return function() while true do end end",
		"hog.lua":   "local t = {} return function() while true do t[#t + 1] = ('x'):rep(1e6) .. #t end end",
		"nosy.lua":  "return function() return life.load('nosy.lua') end",
		"twice.lua": "return function(n) return 2 * n, math.random(1000) end",
	}
	for _, name := range []string{"bots/roomy.lua", "bots/rollout.lua", "examples/assignment/answer.lua", "examples/assignment/spec.lua"} {
		source, err := os.ReadFile("../" + name)
		check(t, err)
		files[filepath.Base(name)] = string(source)
	}
	for name, text := range files {
		write(t, folder, name, text)
		p.drop(name, text)
	}
	incidental := regexp.MustCompile(`\s+|input \d+|\(command line\)`) // wrapping, and the entry's name
	for _, code := range []string{
		`print(duel.match("roomy.lua", "rollout.lua", {variant = "cycles", games = 4, seed = 7, jobs = 2}))`,
		`print(duel.match("spin.lua", "random", {games = 2, seed = 7}))`,
		`print(sandbox("twice.lua", {seed = 3})(21))`,
		`print(pcall(sandbox("nosy.lua")))`,
		`print(select(2, pcall(sandbox("hog.lua", {memory = "16MB"}))):match("[^\n]*"))`,
		`print(select(2, pcall(sandbox("spin.lua", {instructions = 1e12, seconds = 0.5}))))`,
		`print(grade("spec.lua", {"answer.lua", "spin.lua"}, {seed = 1}))`,
	} {
		got, want := p.lua(code), native(t, folder, "-e", code)
		if incidental.ReplaceAllString(got, " ") != incidental.ReplaceAllString(want, " ") {
			t.Errorf("%s printed\n%s\nwant\n%s", code, got, want)
		}
	}
	p.want(`life.pattern("glider"):save("after.rle") print(life.load("after.rle"):population() * 11)`, "55")
}

var longWork = []struct{ name, code string }{
	{"loop", `while true do end`},
	{"printing", `while true do print("on and on") end`},
	{"grid", `life.new(2000, 2000):randomize(0.4, 1):step(1e9)`},
	{"plane", `life.pattern(life.new(300, 300):randomize(0.5, 1), {rule = "B3/S2345678"}):step(1e15)`},
	{"states", `life.new(500, 500, {rule = "345/2/4"}):randomize(0.4, 1):step(1e9)`},
	{"maze", `while true do maze.generate{width = 8001, height = 8001} end`},
	{"solver", `while true do duel.new{directions = 4}:solve() end`},
	{"gif", `animate(life.new(500, 500):randomize(0.4, 1), {frames = 1e5, file = "/tmp/long.gif"})`},
	{"census", `life.census{soups = 1e9}`},
	{"golly", `require("golly").run_script("soup.lua")`},
	{"match", `duel.match("random", "safe", {games = 1e9})`},
	{"bot", `duel.match("spin.lua", "safe", {instructions = 1e12})`},
	{"sandbox", `sandbox("spin.lua", {instructions = 1e12})()`},
	{"sweep", `sweep({n = {1, 2, 3}}, function() while true do end end, {jobs = 2})`},
	{"pattern", `local _ = ("a"):rep(1e5):match(".-.-.-b")`},
	{"sleep", `sleep(1e4)`},
	{"input", `io.read()`},
	{"animation", `animate(life.pattern("acorn"), {frames = 1e6})`},
}

func (p *tab) dropLongWork() {
	p.drop("spin.lua", "return function() while true do end end")
	p.drop("soup.lua", `local g = golly() g.select{0, 0, 300, 300} g.randfill(40) g.setrule("B34/S34") g.update() g.run(1e9)`)
}

// interrupt starts some work, and gives the time that it takes to stop.
func (p *tab) interrupt(code string, after time.Duration) time.Duration {
	p.t.Helper()
	p.begin(code)
	time.Sleep(after)
	start := time.Now()
	p.control("c")
	p.until(`atPrompt()`)
	took := time.Since(start)
	if printed := p.eval(`plain().slice(-300)`); !strings.Contains(printed, "interrupted") {
		p.t.Errorf("%s printed\n%s", code, printed)
	}
	return took
}

func TestCtrlCStopsLongWork(t *testing.T) {
	p := newTab(t).open(onDisk(built))
	p.dropLongWork()
	p.lua(`kept = 42`)
	for _, work := range longWork {
		p.interrupt(work.code, 300*time.Millisecond)
	}
	p.begin(`while true do end`)
	p.click("#stop")
	p.want(`kept + 1`, "43")
}

func BenchmarkInterrupt(b *testing.B) {
	p := newTab(b).open(onDisk(built))
	p.dropLongWork()
	slowest := map[string]time.Duration{}
	for b.Loop() {
		for _, work := range longWork {
			slowest[work.name] = max(slowest[work.name], p.interrupt(work.code, time.Second))
		}
	}
	for name, took := range slowest {
		b.ReportMetric(float64(took.Milliseconds()), name+"-ms")
	}
}

// BenchmarkPrompt is the time from opening the file in a new browser to the prompt.
func BenchmarkPrompt(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		p := newTab(b)
		b.StartTimer()
		p.open(onDisk(built))
	}
}

func TestLimitsAreLuaErrors(t *testing.T) {
	p := newTab(t).open(onDisk(built))
	p.lua(`kept = 42`)
	for _, test := range [][2]string{
		{`local function f() local _, why = pcall(f) error(why, 0) end f()`, "stack overflow"},
		{`setmetatable({}, {__index = function(t, k) return t[k + 1] + 1 end})[1]`, "stack overflow"},
		{`local function f() return (("a"):gsub("a", f)) end f()`, "stack overflow"},
		{`local function f() coroutine.wrap(f)() end print(select(2, pcall(f)):sub(-30))`, "stack overflow"},
		{`local function f() table.sort({1, 2}, f) end f()`, "stack overflow"},
		{`#json.encode(json.decode(("["):rep(999) .. ("]"):rep(999)))`, "1998"},
		{`#("a"):rep(4900):match(("a?"):rep(4900))`, "4900"},
		{`loadstring("local a = 1 return a" .. ("+a"):rep(9900))()`, "9901"},
		{`loadstring("local a = 1 return a" .. ("|a"):rep(9900))() + 76`, "77"},
		{`loadstring("local a = 1 if a" .. (" and a"):rep(9900) .. " then return 77 end")()`, "77"},
		{`loadstring("local function f() return f end return f" .. ("()"):rep(9900))()`, "function"},
		{`type(loadstring("return " .. ("{"):rep(190) .. ("}"):rep(190))())`, "table"},
		{`do local t = {} while true do t[#t + 1] = ("x"):rep(1e7) end end`, "not enough memory"},
		{`do local t = {} while true do t = {t, {}, {}, x = 1} end end`, "not enough memory"},
		{`life.new(60000, 60000):randomize(0.5):clone():clone():step()`, "not enough memory"},
		{`do local f = io.open("/tmp/big", "w") f:seek("set", 3e8) f:write("x") print(f:close()) end`, "o space left"},
		{`life.pattern("glider"):predecessor()`, "predecessor: this needs a process"},
		{`duel.match("cmd:python3 bot.py", "safe")`, "a program as a bot: this needs a process"},
		{`os.execute("ls")`, "os.execute and io.popen need a process"},
		{`io.popen("ls")`, "os.execute and io.popen need a process"},
		{`.edit`, ".edit needs a process"},
		{`kept + 1`, "43"},
	} {
		p.want(test[0], test[1])
	}
}

func TestThePromptIsATerminal(t *testing.T) {
	p := newTab(t).open(onDisk(built))
	p.keys("life.pattern('glider'):popul\t() * 1001\r") // with no click first
	p.see("5005")
	p.until(`one(".xterm-accessibility-tree").textContent.includes("5005")`)
	p.want(`?life.new`, "life.new(")

	p.begin(`print(io.read():upper())`)
	p.keys("abx" + kb.Backspace + "c\r")
	p.see("ABC")

	p.begin(`g = life.new(20, 20):set_from_pattern("glider") view(g)`)
	p.see("generation 0")
	p.photograph("viewer")
	p.keys(" ")
	p.until(`printed.length > 0 && (printed = "", true)`)
	p.until(`printed.length > 0`)
	p.keys("q")
	p.want(`g:generation() > 0`, "true")

	p.begin(`g = life.new(30, 30) view(g)`)
	p.see("population 0")
	p.do(chromedp.MouseClickXY(400, 300))
	p.keys("q")
	p.want(`g:population() * 111`, "111")

	p.click("#offer")
	p.photograph("lessons")
	p.click(`#lessons button[value*="tour"]`)
	p.see("A first tour")
	for !strings.Contains(p.eval(`plain()`), "wins 196, losses 2") {
		p.until(`atPrompt()`)
		p.eval(`printed = printed.replaceAll("\x1b[?2004", "\x1b[?")`)
		p.keys(kb.Enter)
		p.until(`atPrompt()`)
	}
}
