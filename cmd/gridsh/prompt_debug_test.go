//go:build unix

package main

import (
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const scriptToDebug = `local config = {limit = 3}
local calls = 0
local function score(world, n, ...)
  calls = calls + 1
  local total, type = 0, nil
  for i = 1, n do
    total = total + world:step():population()
    if i >= 2 then breakpoint() end
  end
  return total
end
local later = 5
local run = coroutine.wrap(function(k) local r = score(life.pattern("glider"), k, "extra") return r end)
print("result", run(3), calls)
print("kept", peek and peek())
`

func openDebugger(t *testing.T) *console {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "s.lua"), scriptToDebug)
	c := startConsole(t, dir, 80, 24, exec.Command("gridsh", "s.lua"))
	c.see("s.lua:8: in function 'score'\n   6    for i")
	c.see("→  8      if i >= 2 then breakpoint() end")
	c.see("debug>\n.continue goes on")
	return c
}

// debug enters a line, and waits for its answer and the next prompt.
func (c *console) debug(keys, answer string) {
	c.t.Helper()
	c.press(keys + "\r")
	c.seeLast(answer + "\ndebug>\n.continue goes on · .where · .up · .down · .list · .vars · .stop · .help")
}

func TestBreakpointReadsAndChangesVariables(t *testing.T) {
	c := openDebugger(t)
	c.debug("{total, i, calls, config.limit, ...}", `{10, 2, 1, 3, "extra"}`)
	c.debug("type == nil and later == nil", "true") // a local hides a global, and one declared further down is out of sight
	c.debug("wor\t:popu\t()", "debug> world:population()\n5")
	c.debug("totl.x", "did you mean 'total'?")
	c.debug(".where", "→ s.lua:8: in function 'score'\n  s.lua:13: in function <s.lua:13>\n  s.lua:14: in main chunk")
	c.debug(".up 2\rlater", "debug> later\n5")
	c.debug(".up", "this is the outermost call")
	c.debug(".down 9\rscore(world, 2)", "debug> score(world, 2)\n10") // it does not stop within itself
	c.debug("total, calls = 100, 50 function peek() return total end\r.continue\r{i, total}", "{3, 105}")
	c.expect(ctrlD, "result  105     50\nkept    100")
	c.expectExit(0)
}

func TestBreakpointCtrlCStopsAnEntryAndStopTheProgram(t *testing.T) {
	c := openDebugger(t)
	c.expect("print('begun') while true do end\r", "\nbegun")
	c.press(ctrlC)
	c.see("interrupted\ndebug>")
	c.expect(".stop\r", "gridsh: interrupted")
	c.expectExit(130)
}

func TestPromptPointsToDebugOnce(t *testing.T) {
	c := openPrompt(t)
	c.expect("function f(t) return t.x.y end\rf{}\r", ".debug looks at the variables there.\n>")
	c.expect("f{1}\r", "(a nil value)\n>")
	c.press(".debug\rt\r")
	c.see("debug> t\n{1}\ndebug>\nRead-only")
	c.expect("c\r", "debug> c\n>")
}

func TestPromptTakesAPastedPatternAndCopiesItBack(t *testing.T) {
	c := openPrompt(t)
	const rle = "#N Glider\r#C [[ ZOOM 8 ]] don't do that\rx = 3, y = 3, rule = B3/S23\rbo$2b\ro$3o!\r"
	c.expect(pasted(rle+"#C [[ STOP 50 ]]\r")+"\r", "generation 0, population 5\n>")
	c.expect("a = _\r"+rle+"a == _\r", "true\n>") // and without bracketed paste
	c.expect(".copy a:rotated(90)\r", "clipboard.\n>")
	_, sent, _ := strings.Cut(c.output(), "\x1b]52;c;")
	sent, _, _ = strings.Cut(sent, "\a")
	text, err := base64.StdEncoding.DecodeString(sent)
	if err != nil || !strings.Contains(string(text), "x = 3, y = 3") {
		t.Fatalf("it sent %q, %v", text, err)
	}
	c.expect(pasted(string(text))+"\r_:canonical() == a:canonical() and _ ~= a\r", "true\n>")
	c.expect("x = 1, y = 2\r", "near '='\n>") // a slip in Lua does not wait for cells
	c.expect(".copy nothing\r", "nothing has no value\n>")
}

func TestPromptTakesAPastedPatternWithItsRule(t *testing.T) {
	c := openPrompt(t)
	const rule = "@RULE Aging\r\r@TABLE\rn_states:3\rneighborhood:oneDimensional\rsymmetries:none\r# cell, west, east\r1,0,0,2\r"
	c.expect(pasted("x = 1, y = 1, rule = Aging\rA!\r"+rule)+"\r", "Aging, generation 0, population 1\n>")
	c.expect("_:step():state(0, 0) * 21\r", "42\n>")
}

func TestPromptBreaksALongErrorBetweenWords(t *testing.T) {
	c := openPrompt(t)
	c.expect(`error(("twelve chars "):rep(7) .. "end")`+"\r", "\n"+strings.Repeat("twelve chars ", 5)+"twelve chars\ntwelve chars end\n>")
	c.expect(`cli.warn(("twelve chars "):rep(7) .. "end")`+"\r", "\nwarning: "+strings.Repeat("twelve chars ", 4)+"twelve chars\ntwelve chars twelve chars end\n>")
	c.expect(`cli.usage_error(("eleven char "):rep(7))`+"\r", "char eleven char\neleven char\nTry 'gridsh --help'.")
}

func TestPromptSavesAScriptThatDoesNotStopInTheViewer(t *testing.T) {
	c := openPrompt(t)
	for _, entry := range []string{"g = life.pattern('glider') function look() view(g:step(4)) end look()", "view(g)"} {
		c.press(entry + "\r")
		c.until("the viewer", func() bool { return !strings.Contains(c.screen(), "Try life") })
		c.expect("q", entry+"\n>")
	}
	c.expect("print(g:generation())\r.save s.lua\r", "cannot replay what was done in the viewer, in input 2\n>")
	again := startConsole(t, c.dir, 80, 24, exec.Command("gridsh", "s.lua"))
	again.expectExit(0)
	if script, _ := os.ReadFile(filepath.Join(c.dir, "s.lua")); !strings.Contains(string(script), "-- view(g)\n") {
		t.Errorf("the script is:\n%s", script)
	}
	again.seeLast("4")
}
