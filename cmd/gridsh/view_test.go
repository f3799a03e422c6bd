//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/hinshun/vt10x"
)

// The colours of live and dead cells on a 256-colour terminal.
const (
	whiteCell vt10x.Color = 231
	blackCell vt10x.Color = 16
)

const gliderGrid = `g = life.new(7, 5):set_border("warping"):set_from_pattern("[3x3]001101011") `

func (c *console) glyphAt(x, y int) vt10x.Glyph {
	c.emulator.Lock()
	defer c.emulator.Unlock()
	return c.emulator.Cell(x, y)
}

// cells reads Life cells of so many columns and rows back from the screen's colours.
func (c *console) cells(columns, rows int) string {
	c.emulator.Lock()
	defer c.emulator.Unlock()
	width, height := c.emulator.Size()
	var lines []string
	for y := range height {
		line := ""
		for x := range width {
			line += map[vt10x.Color]string{whiteCell: "O", blackCell: "."}[c.emulator.Cell(x, y).BG]
		}
		if line != "" && y < height-1 { // The last row is the status line.
			lines = append(lines, line)
		}
	}
	var cells strings.Builder
	for y := 0; y < len(lines); y += rows {
		for x := 0; x < len(lines[y]); x += columns {
			cells.WriteByte(lines[y][x])
		}
		cells.WriteByte('/')
	}
	return cells.String()
}

func (c *console) seeCells(columns, rows int, want string) {
	c.t.Helper()
	c.until(want, func() bool { return c.cells(columns, rows) == want })
}

// drag presses a mouse button at the first column and row, moves it through the rest and lets go.
func (c *console) drag(places ...[2]int) {
	const left, moving = 0, 32
	code := left
	for _, at := range places {
		c.press(fmt.Sprintf("\x1b[<%d;%d;%dM", code, at[0]+1, at[1]+1))
		code = moving
	}
	c.press("\x1b[<0;1;1m")
}

func TestShowDrawsSquareCellsInAFrame(t *testing.T) {
	c := openConsole(t, "-e", gliderGrid+`show(g)`)
	c.expectExit(0)
	c.seeLast("└──────────────┘\n7x5 grid, B3/S23, warping, generation 0, population 5")
	c.seeCells(2, 1, "......./....O../..O.O../...OO../......./")
}

func TestShowHonoursColours(t *testing.T) {
	c := openConsole(t, "-e", `show(life.new(1, 1, {border = "open", state = 1}):set_color(1, "#ff0000")) show(duel.new(3, 2))`)
	c.see("X to play")
	const red, blueX, redO = 196, 20, 124
	if cell, x, o := c.glyphAt(1, 1), c.glyphAt(5, 5), c.glyphAt(1, 6); cell.BG != red || x.Char != 'X' || x.FG != blueX || o.Char != 'O' || o.FG != redO {
		t.Errorf("the cell is %+v, and the tokens are %+v and %+v", cell, x, o)
	}
}

func TestShowFitsTheWindow(t *testing.T) {
	for _, object := range []string{
		`life.new(300, 200):randomize()`, `life.pattern("gosper glider gun"):step(1e12)`,
		`maze.generate{width = 201, height = 201}:solve()`, `{life.new(), life.new(), duel.new()}`,
	} {
		c := openConsole(t, "-e", `print("top") show(`+object+`) io.write("end")`)
		c.seeLast("end")
		if rows := strings.Count(c.output(), "\n"); rows > 24 || !strings.Contains(c.screen(), "(at 1:") {
			t.Errorf("%s takes %d rows:\n%s", object, rows, c.screen())
		}
	}
}

func TestViewStepsBothWaysAndKeepsTheWorld(t *testing.T) {
	c := openConsole(t, "-e", gliderGrid+`print("before") view(g) print("after", g:generation())`)
	c.see("paused")
	c.seeCells(8, 4, "......./....O../..O.O../...OO../......./")
	c.press("nnnn")
	c.see("generation 4,")
	c.seeCells(8, 4, "......./......./.....O./...O.O./....OO./")
	c.press("bbbbb")
	c.see("cannot step back")
	c.seeCells(8, 4, "......./....O../..O.O../...OO../......./")
	c.press("?")
	c.see("zoom in, zoom out")
	c.press("?nnq")
	c.expectExit(0)
	c.until("the old screen", func() bool { return strings.Join(strings.Fields(c.screen()), " ") == "before after 2" })
}

func TestViewGivesThePromptBack(t *testing.T) {
	c := openConsole(t)
	c.seeLast(">")
	c.press(`p = life.pattern("glider"); view(p)` + "\r")
	c.see("paused")
	c.press("nnnnq")
	c.seeLast("view(p)\n>")
	c.press("p\r")
	c.seeLast("3x3 pattern at (1, 1), B3/S23, generation 4, population 5\n>")
	c.seeCells(2, 1, "...../..O../...O./.OOO./...../")
}

func TestViewRunsAndChangesSpeed(t *testing.T) {
	c := openConsole(t, "-e", gliderGrid+`view(g) print(g:generation() > 0)`)
	c.see("paused  10/s")
	c.press("++++- ")
	c.see("running  80/s")
	c.until("a later generation", func() bool { return !strings.Contains(c.screen(), "generation 0,") })
	c.press(" ")
	c.see("paused")
	c.press("q")
	c.seeLast("true")
}

func TestViewPansZoomsFitsAndSurvivesAResize(t *testing.T) {
	const glider = "......./....O../..O.O../...OO../......./"
	c := openConsole(t, "-e", gliderGrid+`view(g)`)
	c.see("paused")
	c.press("xxx")
	c.seeCells(2, 1, glider)
	c.press(strings.Repeat("\x1b[C", 6))
	c.seeCells(2, 1, "")
	c.press("xxxx")
	c.see("(at 1:8)")
	c.press("f")
	c.seeCells(8, 4, glider)
	c.resize(40, 14)
	c.seeCells(4, 2, glider)
	c.seeLast("q quit")
	c.resize(100, 30)
	c.seeCells(8, 4, glider)
	c.press("\x1b")
	c.expectExit(0)
}

func TestViewDrawsWithTheMouse(t *testing.T) {
	c := openConsole(t, "-e", `g = life.new(7, 5):set_border("open") view(g) print(g)`)
	c.see("paused")
	c.drag([2]int{22, 6}, [2]int{55, 6})
	c.seeCells(8, 4, "......./.OOOOO./......./......./......./")
	c.drag([2]int{40, 6})
	c.drag([2]int{40, 14})
	c.seeCells(8, 4, "......./.OO.OO./......./...O.../......./")
	c.press("bq")
	c.seeLast(".......\n.OO.OO.\n.......\n.......\n.......")

	c = openConsole(t, "-e", `m = maze.parse("S..\n...\n..G") view(m) print(m)`)
	c.see("paused")
	c.drag([2]int{40, 6}, [2]int{48, 6})
	c.press("q")
	c.seeLast("S##\n...\n..G")
}

func TestViewPlaysASearchAndAGame(t *testing.T) {
	c := openConsole(t, "-e", `view(maze.parse("S...G"):solve{algorithm = "bfs", trace = true})
		d = duel.new():move("south"):move("north") view(d) print(#d:history())`)
	c.see("bfs: 0 cells expanded")
	c.press("nn")
	c.see("bfs: 2 cells expanded")
	c.press("+++ ")
	c.see("route of 4 moves")
	c.see("paused")
	c.press("q")
	c.see("X to play move 1 ")
	c.press("n")
	c.see("O to play move 2 ")
	c.press("q")
	c.seeLast("2")
}

func TestViewCanBeLeftDuringAnEndlessStep(t *testing.T) {
	for key, status := range map[string]int{"q": 0, "\x03": 130} {
		c := openConsole(t, "-e", `pcall(view, life.new(512, 512):set_rule("B2/S"):randomize())`)
		c.see("paused")
		c.press(strings.Repeat("+", 50) + " ")
		c.see("running")
		c.press(key)
		c.expectExit(status)
	}
}

func TestViewWithoutColour(t *testing.T) {
	command := exec.Command("gridsh", "-e", gliderGrid+`view(g)`)
	command.Env = []string{"NO_COLOR=1"}
	c := startConsole(t, t.TempDir(), 30, 9, command)
	c.see("|. . OO. OO. . |")
	if strings.Contains(c.output(), "8;5;") {
		t.Error("colour was written despite NO_COLOR")
	}
}

func TestAnimatePlaysInPlace(t *testing.T) {
	c := openConsole(t, "-e", gliderGrid+`print("above") animate(g, {frames = 4, fps = 1000}) print("below", g:generation())`)
	c.expectExit(0)
	c.seeLast("4")
	c.seeCells(2, 1, "......./......./.....O./...O.O./....OO./")
	if screen := c.screen(); !strings.HasPrefix(screen, "above\n┌") || strings.Count(screen, "generation") != 1 || !strings.Contains(c.output(), "generation 2,") {
		t.Errorf("the frames did not replace each other:\n%s", screen)
	}

	c = openConsole(t, "-e", gliderGrid+`animate(g, {frames = 1e6, fps = 100})`)
	c.see("generation")
	c.press("\r\r\r")
	frames := strings.Count(c.output(), "generation")
	c.until("more frames", func() bool { return strings.Count(c.output(), "generation") > frames+3 })
	c.press("\x03")
	c.expectExit(130)
	if strings.Count(c.screen(), "┌") != 1 {
		t.Errorf("typing displaced the frames:\n%s", c.screen())
	}
}

func TestViewShowsWhereTheMouseIs(t *testing.T) {
	hover := func(x, y int) string { return fmt.Sprintf("\x1b[<35;%d;%dM", x+1, y+1) }
	c := openConsole(t, "-e", gliderGrid+`view(g) view(life.pattern("glider"):step(2^72)) print(g:population())`)
	c.see("paused")
	c.press(hover(0, 0) + hover(22, 6))
	c.see("(1, 1)")
	c.press(hover(55, 14))
	c.see("(5, 3)")
	c.press(hover(0, 0))
	c.until("no coordinates", func() bool { return !strings.Contains(c.screen(), "(5, 3)") })
	c.press("q")
	c.see("3x3 pattern")
	c.press(hover(40, 10))
	c.see("(1.180592e+21, 1.180592e+21)")
	c.press("q")
	c.seeLast("5")
	if output := c.output(); strings.LastIndex(output, "[?1003l") < strings.LastIndex(output, "[?1003h") {
		t.Error("the terminal was left reporting the mouse")
	}
}

func TestViewGoesToATypedGeneration(t *testing.T) {
	c := openConsole(t, "-e", gliderGrid+`view(g:step(3)) print(g:generation()) view(maze.parse("S...G"):solve()) print(g:generation())`)
	c.see("paused")
	c.press("g2^9x\x7f8")
	c.see("go to generation: 2^8_")
	c.press("\r")
	c.see("generation 256,")
	c.press("g144\r") // A glider crosses this torus in 140 generations.
	c.see("generation 144,")
	c.seeCells(8, 4, "......./......./.....O./...O.O./....OO./")
	c.press("g1.5\r")
	c.see("1.5 is not a whole number")
	c.press("g0\r")
	c.see("cannot go back further than generation 3")
	c.press("g9\x1b")
	c.see("? keys")
	c.press("g10\rq")
	c.see("move 0 of 4")
	c.press("g3\r")
	c.see("move 3 of 4")
	c.press("q")
	c.seeLast("10\n10")
}
