//go:build unix

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func openLesson(t *testing.T, source string) *console {
	t.Helper()
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "lesson.lua"), source)
	return startConsole(t, dir, 80, 24, exec.Command("gridsh", "demo", "lesson.lua"))
}

func TestLessonGoesForwardAndBack(t *testing.T) {
	c := openLesson(t, "-- Title\n\n-- First a\n-- world.\ng = life.new()\n-- Then time.\ng:step(10):generation()\n-- Last.\nprint('bye')\n")
	c.see("Title\n\nFirst a world.\n> g = life.new()\n1/3")
	c.press("\r")
	c.see("Then time.\n> g:step(10):generation()\n2/3")
	c.press("\r")
	c.see("\n10\n\nLast.\n> print('bye')\n3/3")

	c.press(pageUp) // back, which undoes the step, and again with an edit
	c.see("as they were then.\n\nThen time.\n> g:step(10):generation()\n2/3")
	c.press(strings.Repeat(arrowLeft, len("):generation()")) + "0\r")
	c.see("\n100\n\nLast.\n> print('bye')\n3/3")

	c.press(pageDown)
	c.see("The end.")
	c.press(ctrlD)
	c.expectExit(0)
}

func TestLessonTellsTheStepFromOtherCode(t *testing.T) {
	const own = "\nYour own code · Enter on an empty line returns to the lesson"
	c := openLesson(t, "-- Title\nx = 1\n-- Again.\nx = 2\n")
	c.see("> x = 1\n1/2")
	c.press("\x01print('any edit counts') --\r")
	c.see("any edit counts\n\nAgain.\n> x = 2\n2/2")
	for _, leave := range []string{"\x1b", "\x15", ctrlC} {
		c.expect(leave, "\n>"+own)
		c.expect("x = 2 print('mine')\r", "\nmine\n>"+own) // however like the step it is
		c.press("\r")
		c.see("\nmine\n\nAgain.\n> x = 2\n2/2")
	}
	c.expect(arrowUp, "> x = 2 print('mine')"+own)
	c.press(arrowDown)
	c.see("> x = 2\n2/2")
	c.press(" +\r+\r") // a step that fails is offered again
	c.see("near '+'\n> x = 2\n2/2")
}

func TestLessonJoinsWhatOnlyPrepares(t *testing.T) {
	c := openLesson(t, "#!/bin/gridsh\n-- A header that\n-- runs on.\nlocal n = #arg\nfor i = 1, 2 do n = n + i end\nprint(n)\nprint(arg[0])\nm = 1\n\nm\n")
	c.see("A header that runs on.\n> local n = #arg\n>> for i = 1, 2 do n = n + i end\n>> print(n)\n1/4")
	c.press("\r")
	c.see("\n3\n> print(arg[0])\n2/4")
	c.press("\r")
	c.see("\nlesson.lua\n> m = 1\n3/4")
}

func TestLessonKeepsPictureAndTextTogether(t *testing.T) {
	c := openLesson(t, "show(life.new(20, 20), {title = 'Top'})\n-- One.\nplot({1, 2}, {title = 'Head'})\n-- Two.\nf = {"+strings.Repeat("\n1,", 15)+"}\n")
	c.see("1/3")
	c.press("\r")
	c.see("2/3")
	c.see("Top")
	c.expect("\r", "Two.\n>\n3/3 Enter shows the code")
	c.see("Head")
	c.press("\r")
	c.see("Two.\n> f = {\n>> 1,")
}

func TestLessonStartsAtAStepAndFailsOnPurpose(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "lesson.lua"), "-- Title\ng = life.new()\nview(g)\nanimate(g, {frames = 5, fps = 0.1})\nprint('hidden', sleep(1000))\n"+
		"-- A slip.\ng:stpe() --> error\n-- Mended.\ng:generation()\n")
	c := startConsole(t, dir, 80, 24, exec.Command("gridsh", "demo", "lesson.lua", "--step", "4"))
	c.see("Title\nFrom step 4. The steps before it have been run.\n\nA slip.\n> g:stpe() --> error\n4/5")
	c.press("\r")
	c.see("did you mean 'step'?\n\nMended.\n> g:generation()\n5/5")
	c.press("\r")
	c.see("> g:generation()\n5\n")
	c.press(strings.Repeat(pageUp, 4) + "\x15g:generation()\r") // the steps that ran unseen can be undone too
	c.see("> g:generation()\n0\n")
	if strings.Contains(c.output(), "\nhidden") {
		t.Error("a step before the fourth printed")
	}
}

func TestLessonKeepsItsPlayerOutOfATraceback(t *testing.T) {
	c := openLesson(t, "function inner() error('no') end function outer() inner() end\n\nouter() --> error\n-- Next.\n")
	c.see("1/2")
	c.press("\r\r")
	c.see("in function 'inner'\n        input 1:1: in function <input 1:1>\n.debug looks at the variables there.\n\nNext.")
}
