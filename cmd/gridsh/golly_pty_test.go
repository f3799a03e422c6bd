//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func openGollyScript(t *testing.T, code string, args ...string) *console {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "script.lua"), []byte("local g = golly() "+code), 0o666); err != nil {
		t.Fatal(err)
	}
	return startConsole(t, dir, 80, 24, exec.Command("gridsh", append([]string{"golly", "script.lua"}, args...)...))
}

func TestGollyScriptAsksDrawsAndTakesKeys(t *testing.T) {
	t.Parallel()
	c := openGollyScript(t, `
		local name, steps = g.getstring("Name?", "mine"), g.getstring("Steps?", "1", "A title")
		g.setname(name)
		local _, err = pcall(function()
		  while true do
		    local event = g.getevent()
		    if event ~= "" then
		      g.run(steps)
		      g.show(event)
		    end
		    g.update()
		    g.sleep(5)
		  end
		end)
		g.continue(err)
		g.show("tidied up")`, "glider", "--out", "out.rle")
	c.see("Name?\n[mine] >")
	c.press("\r")
	c.see("A title\nSteps?\n[1] >")
	c.press("4\r")
	c.see("mine: B3/S23, generation 0, population 5")
	c.press("A")
	c.see("generation 4, population 5\nkey a shift")
	c.press("\x1b[A")
	c.see("generation 8, population 5\nkey up none")
	c.press("\x1b")
	c.expectExit(0)
	c.see("generation 8, population 5\ntidied up\nScript aborted.")
	if frames := strings.Count(c.screen(), "generation"); frames != 1 {
		t.Errorf("%d frames are left on the screen:\n%s", frames, c.screen())
	}
	if _, err := os.Stat(filepath.Join(c.dir, "out.rle")); err != nil {
		t.Error(err)
	}
}

func TestGollyScriptCannotCatchCtrlC(t *testing.T) {
	t.Parallel()
	for _, loop := range []string{"", "pcall(g.getevent)", "pcall(g.run, 1)"} {
		c := openGollyScript(t, `g.show("running") while true do `+loop+` end`, "glider", "--out", "out.rle")
		c.see("running")
		c.press("\x03")
		c.expectExit(exitInterrupted)
		if _, err := os.Stat(filepath.Join(c.dir, "out.rle")); err == nil {
			t.Error("an interrupted script saved its output")
		}
	}
}

func TestGollyScriptRunsAsABackgroundJob(t *testing.T) {
	t.Parallel()
	const job = `echo 'local g = golly() g.getevent() g.update() g.show(g.getpop() .. " cells")' > job.lua
		set -m; gridsh golly job.lua acorn & wait $!`
	c := startConsole(t, t.TempDir(), 80, 24, exec.Command("sh", "-c", job))
	c.see("7 cells")
	c.expectExit(0)
}

func TestGollyQuestionIsCancelledByCtrlD(t *testing.T) {
	t.Parallel()
	c := openGollyScript(t, `print(g.query("Sure?", "")) g.getstring("Name?") error("not reached")`)
	c.see("(Yes, No, Cancel)")
	c.press("\x04")
	c.see("Cancel\nName?")
	c.press("\x04")
	c.expectExit(0)
}
