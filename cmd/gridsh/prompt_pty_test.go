//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/hinshun/vt10x"
)

const (
	arrowUp, arrowDown, arrowLeft = "\x1b[A", "\x1b[B", "\x1b[D"
	pageUp, pageDown              = "\x1b[5~", "\x1b[6~"
	ctrlC, ctrlD, ctrlR, ctrlZ    = "\x03", "\x04", "\x12", "\x1a"
)

func pasted(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

func promptIn(t *testing.T, dir string, env ...string) *console {
	t.Helper()
	command := exec.Command("gridsh")
	command.Env = env
	c := startConsole(t, dir, 80, 24, command)
	c.seeLast("\n>")
	return c
}

func openPrompt(t *testing.T) *console {
	t.Helper()
	t.Parallel()
	return promptIn(t, t.TempDir())
}

// expect types keys and waits for the screen to end with text.
func (c *console) expect(keys, text string) {
	c.t.Helper()
	c.press(keys)
	c.seeLast(text)
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestPromptBannerAndLeaving(t *testing.T) {
	c := openPrompt(t)
	if lines := strings.Split(c.screen(), "\n"); len(lines) != 3 || !strings.HasPrefix(lines[1], "Try ") {
		t.Errorf("the banner is not two lines that say what to try:\n%s", c.screen())
	}
	c.expect("\x1b[3~6 * 7\r", "42\n>") // Delete on an empty line does not leave
	c.press(ctrlD)
	c.expectExit(0)
}

func TestPromptDrawsObjects(t *testing.T) {
	c := openPrompt(t)
	c.expect(`life.new(7, 5):set_border("warping"):set_from_pattern("glider")`+"\r", "generation 0, population 5\n>")
	c.see("┌──────────────┐")
	c.expect("io.write('no newline');\r", "no newline\n>")
}

func TestPromptEditsSeveralLines(t *testing.T) {
	c := openPrompt(t)
	c.expect("for i = 1, 2 do\r", "> for i = 1, 2 do\n>>")
	c.expect("print(i * 10)\r", ">>   print(i * 10)\n>>")
	c.expect("end\r", ">> end\n10\n20\n>")
	c.expect(arrowUp, "20\n> for i = 1, 2 do\n>>   print(i * 10)\n>> end")
	c.expect(arrowUp+"\x05"+arrowLeft+"0\r", ">>   print(i * 100)\n>> end\n100\n200\n>")
	c.expect("x = 1\x1b\r", "> x = 1\n>>")
	c.expect("junk\x15x + 1\r", ">> x + 1\n2\n>")
}

func TestPromptEditingKeys(t *testing.T) {
	c := openPrompt(t)
	for _, keys := range [][2]string{{"\x1b[1~", "\x1b[4~"}, {"\x1b[H", "\x1b[F"}, {"\x1bOH", "\x1bOF"}, {"\x01", "\x05"}} {
		c.expect("2"+keys[0]+"1"+keys[1]+"3", "> 123")
		c.expect(ctrlC, "> 123^C\n>")
	}
	c.expect("one two\x17\x01\x19 \x1bf\x0b", "> two one")
	c.expect("\x15'é世'"+arrowLeft+"\x7f\r", "\né\n>")
	long := `#"` + strings.Repeat("x", 200) + `"`
	c.expect(long+"\x01 1 + \r", "x\"\n201\n>")
}

func TestPromptColoursAsYouType(t *testing.T) {
	c := openPrompt(t)
	c.expect(`if x == "s`, `> if x == "s`)
	c.emulator.Lock()
	defer c.emulator.Unlock()
	for column, want := range map[int]vt10x.Color{2: vt10x.Magenta, 5: vt10x.DefaultFG, 11: vt10x.Green} {
		if got := c.emulator.Cell(column, 2).FG; got != want {
			t.Errorf("column %d has colour %v, want %v", column, got, want)
		}
	}
}

func TestPromptTakesAPastedBlock(t *testing.T) {
	c := openPrompt(t)
	c.expect(pasted("function f()\r\treturn [[a\tb\r\rc]]\rend\r\r#f()\r")+"\r", "\n6\n>")
	c.expect("function g()\r\tpri = 2\r\r\treturn pri\rend\r", ">> end\n>") // a terminal without bracketed paste
	c.expect("g()\r", "\n2\n>")
}

func TestPromptHistory(t *testing.T) {
	first := openPrompt(t)
	first.expect(ctrlR, "search:") // leaving a search of an empty history
	first.expect(ctrlC+"'alive'\r", "alive\n>")
	second := promptIn(t, first.dir)
	first.expect(pasted("function f()\n  return 'needle'\nend")+"\r", ">> end\n>")
	second.expect("'from the second shell'\r", "shell\n>")

	later := promptIn(t, first.dir)
	later.expect(arrowUp, "> 'from the second shell'")
	later.expect(arrowDown+ctrlR+"NEED", "> function f()\n>>   return 'needle'\n>> end\nsearch: NEED")
	later.expect("?", "no match: NEED?")
	later.expect("\x7f\r", ">> end\n>")
	later.expect("f()\r", "\nneedle\n>")
	if info, err := os.Stat(filepath.Join(first.dir, "history.jsonl")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the history file is not private: %v, %v", info, err)
	}
}

func TestPromptOpensTheReleasedHistory(t *testing.T) {
	t.Parallel()
	sample, err := os.ReadFile("testdata/formats/history_1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "history.jsonl"), string(sample)+`{"version":1,"inp`)
	promptIn(t, dir).expect("'after a torn line'\r", "line\n>")
	c := promptIn(t, dir)
	c.expect(arrowUp, "> 'after a torn line'")
	c.expect(arrowUp, "> for i = 1, 3 do\n>>   print(i)\n>> end")
}

func TestPromptCompletes(t *testing.T) {
	c := openPrompt(t)
	writeFile(t, filepath.Join(c.dir, "my glider.rle"), "bo$2bo$3o!")
	c.expect("g = life.new() t = {inner = {"+strings.Repeat("w", 100)+" = 1, wide = 2}}\r", "\n>")
	for typed, want := range map[string]string{
		"collectg":          "collectgarbage",
		"g:set_bo":          "g:set_border",
		`g:set_border("mi`:  `g:set_border("mirror"`,
		"life.new{bor":      "life.new{border =",
		`life.load("my`:     `life.load("my glider.rle"`,
		"life.new():random": "life.new():randomize",
		`help("set_bo`:      `help("set_border"`,
		".va":               ".vars",
	} {
		c.expect(typed+"\t", "\n> "+want)
		c.expect(ctrlC, "^C\n>")
	}
	c.expect("t.inner.w\t", "ww…") // a candidate wider than the window
	c.expect("\t\r", "> t.inner.wide\n2\n>")
}

func TestPromptCtrlCStopsAnythingAndKeepsVariables(t *testing.T) {
	c := openPrompt(t)
	c.expect(`kept = 7 g = life.new(512, 512, {border = "warping", rule = "Seeds"}):randomize() twin = g:clone()`+"\r", "\n>")
	for _, code := range []string{
		"while true do pcall(function() while true do end end) end",
		"coroutine.wrap(function() while true do end end)()",
		"g:step(1e12)",
		"sleep(1000)",
		"io.read()",
		"sweep({n = {1, 2}}, function() while true do end end)",
	} {
		c.expect("print('begun') "+code+"\r", "\nbegun")
		c.expect(ctrlC, "\ninterrupted\n>")
	}
	c.expect("kept, twin:step(g:generation()) == g\r", "7       true\n>")
}

func TestPromptLeavesInputToIORead(t *testing.T) {
	c := openPrompt(t)
	c.expect("print('name?') name = io.read()\r", "\nname?")
	c.expect("Ada\r", "Ada\n>")
	c.expect("name:upper()\r", "ADA\n>")
}

func TestPromptSuspends(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("job control needs bash")
	}
	bash := exec.Command("bash", "--norc", "--noediting", "-i")
	bash.Env = []string{"PS1=$ ", "HISTFILE="}
	c := startConsole(t, t.TempDir(), 80, 24, bash)
	c.seeLast("$")
	c.expect("gridsh\r", "\n>")
	c.expect("20 +", "> 20 +")
	c.expect(ctrlZ, "gridsh\n$")
	if c.see("Stopped"); c.settings() != c.cooked {
		t.Error("the terminal was left raw")
	}
	c.expect("fg\r", "\n> 20 +")
	c.expect(" 22\r", "42\n>")

	c.press("animate(life.new(3, 2), {frames = 1e6, fps = 50})\r")
	c.see("3x2 grid")
	c.expect(ctrlZ, "gridsh\n$")
	c.emulator.Lock()
	if !c.emulator.CursorVisible() {
		t.Error("an animation left the cursor hidden")
	}
	c.emulator.Unlock()
	c.press("fg\r")
	c.until("a new frame below", func() bool { return strings.Count(c.screen(), "┌──────┐") == 2 })
	c.expect(ctrlC, "interrupted\n>")
}

func TestPromptRestoresTheTerminalOnASignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGQUIT} {
		c := promptIn(t, t.TempDir())
		if err := c.command.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if c.expectExit(128 + int(signal)); strings.Contains(c.output(), "goroutine") {
			t.Errorf("%v dumped a stack", signal)
		}
	}
}

func TestPromptOnATerminalOfNoSize(t *testing.T) {
	t.Parallel()
	c := startConsole(t, t.TempDir(), 0, 0, exec.Command("gridsh"))
	c.seeLast("\n>")
	c.expect("math.flo\t(2.5)\r", "\n2\n>")
}

func TestPromptEditAndStartUpFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "init.lua"), "local base = 100")
	writeFile(t, filepath.Join(dir, "editor"), "#!/bin/sh\nread more\necho \"$(cat \"$1\") $more\" > \"$1\"\n")
	c := promptIn(t, dir, "VISUAL=./editor")
	c.expect("base + 1\r", "101\n>")
	c.expect(".edit\r", "> .edit")
	c.until("the editor's terminal", func() bool { return c.settings() == c.cooked })
	c.expect("+ 10\r", "> base + 1 + 10\n111\n>")
}

func TestScriptOnATerminal(t *testing.T) {
	t.Parallel()
	c := openConsole(t, "-e", "sweep({n = {1, 2}}, function(p) sleep(p.n == 2 and 1000 or 0) end)")
	c.see("sweep ████████████░░░░░░░░░░░░  50%")
	c.expect(ctrlC, "gridsh: interrupted")
	c.expectExit(130)
}

func TestPromptPagesLongHelp(t *testing.T) {
	c := openPrompt(t)
	c.expect("?duel.match\r", "q to stop")
	c.see("> ?duel.match\nduel.match(")
	c.expect("q", "\n>")
	c.expect("help(life.new())\r", "q to stop")
	c.expect("6 * 7\r", "\n> 6 * 7\n42\n>") // typing on loses no key
	c.expect("?plot\r", "q to stop")
	c.expect(" ", `{title = "Powers"})`+"\n>")
	if strings.Contains(c.screen(), "q to stop") {
		t.Errorf("the pager's line was left standing:\n%s", c.screen())
	}
}

func TestPromptKnowsHabitsFromElsewhere(t *testing.T) {
	c := openPrompt(t)
	c.expect(pasted("> for i = 1, 2 do\n>>   print(i * 7)\n>> end\n7\n14\n> 'copied'")+"\r", ">> 'copied'\n7\n14\ncopied\n>")
	c.expect("lfie.new()\r", "did you mean 'life'?\n>")
	c.expect("g = life.new();\r", "();\n>")
	c.expect("g:step?\r", ":step(4)\n>")
	c.expect("?string.rep\r", "string.rep(s, n)\n  Repeat a string n times.\n>")
	c.expect("?set_from_p\t", "> ?set_from_pattern")
	c.expect(ctrlC, "^C\n>")
	c.expect("x = 1; {x;\r", ">>")
	c.expect("2}; x + 1 -- the last clause shows\r", "shows\n2\n>")
	c.press("exit\r")
	c.expectExit(0)
}

func TestPromptKeepsWhatIsTypedAhead(t *testing.T) {
	c := openPrompt(t)
	c.expect("print('begun') repeat sleep(0.01) until io.open('go')\r", "\nbegun")
	c.expect("x = 20\rx + 2", "x + 2")
	writeFile(t, filepath.Join(c.dir, "go"), "")
	c.seeLast("\n> x = 20\n> x + 2")
	c.expect("2\r", "\n42\n>")
}

func TestPromptFollowsAResize(t *testing.T) {
	c := openPrompt(t)
	c.resize(30, 24)
	c.expect(`#"`+strings.Repeat("x", 40), "\n"+strings.Repeat("x", 15))
	c.resize(80, 24)
	c.seeLast(`> #"` + strings.Repeat("x", 40))
	c.expect("\"\r", "\n40\n>")
}

func TestPromptWithoutColourOrCursorCodes(t *testing.T) {
	t.Parallel()
	for setting, unwanted := range map[string]string{"NO_COLOR=1": "\x1b[0m", "TERM=dumb": "\x1b"} {
		c := promptIn(t, t.TempDir(), setting)
		c.expect("life.pattern('blinker'), {'text', 1}\r", `{"text", 1}`+"\n>")
		if c.see("\nOOO\n"); strings.Contains(c.output(), unwanted) {
			t.Errorf("with %s the output has %q", setting, unwanted)
		}
	}
}

func TestPromptWithItsOutputRedirected(t *testing.T) {
	t.Parallel()
	c := startConsole(t, t.TempDir(), 80, 24, exec.Command("sh", "-c", "exec gridsh > results"))
	c.seeLast("\n>")
	c.expect("{6 *\r", "\n>>")
	c.expect("7}\r", "7}\n>")
	c.press(ctrlD)
	c.expectExit(0)
	if results, err := os.ReadFile(filepath.Join(c.dir, "results")); string(results) != "{42}\n" {
		t.Errorf("the file holds %q, %v", results, err)
	}
}

func TestPromptSavesAScriptThatRuns(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "bot.lua"), "local base = 40\nreturn function() end\n")
	c := promptIn(t, dir, "HOME="+dir)
	c.press(".load ~/bo\t\rbase + 2\rerror('left out')\r?sleep\rprint('got', _)\r.save sitting.lua\r.quit\r")
	c.expectExit(0)
	if got := mustRun(t, dir, "gridsh", "sitting.lua"); got != "got\t42\n" {
		t.Errorf("the saved script printed %q", got)
	}
}
