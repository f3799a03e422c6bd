//go:build unix

package main

import "testing"

func TestViewDrawsTheChosenState(t *testing.T) {
	c := openConsole(t, "-e", `g = life.new(7, 5, {rule = "345/2/14", border = "open"}) view(g) print(g) io.read() view(life.new())`)
	c.see("state 1 ")
	c.drag([2]int{22, 6})
	c.press("s")
	c.drag([2]int{30, 6}, [2]int{40, 6})
	c.see("(3, 1) is 2")
	c.press("12")
	c.see("state 12 ")
	c.drag([2]int{40, 6}, [2]int{55, 6})
	c.drag([2]int{48, 6}) // It has that state already, and is erased.
	c.press("0S")
	c.see("state 13 ")
	c.press("37") // There is no state 37.
	c.drag([2]int{22, 14})
	c.press("q")
	c.seeLast(".......\n.O2c.c.\n.......\n.7.....\n.......")
	c.press("\r")
	c.see("paused")
	c.press("s")
	c.see("there are no more states to choose from")
}
