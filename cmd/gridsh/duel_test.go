//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A classroom is a folder of bots. Every process started in it carries a mark
// in its environment, by which stragglers can be found.
type classroom struct {
	t   *testing.T
	dir string
}

func newClassroom(t *testing.T, files map[string]string) *classroom {
	t.Parallel()
	c := &classroom{t, t.TempDir()}
	for name, text := range files {
		c.write(name, []byte(text))
	}
	return c
}

func (c *classroom) write(name string, data []byte) {
	if err := os.WriteFile(filepath.Join(c.dir, name), data, 0o600); err != nil {
		c.t.Fatal(err)
	}
}

func (c *classroom) log() []byte {
	data, _ := os.ReadFile(filepath.Join(c.dir, "log")) // empty until it is written
	return data
}

func (c *classroom) mark() string { return "GRIDSH_TEST_CLASSROOM=" + c.dir }

func (c *classroom) gridsh(args ...string) *exec.Cmd {
	cmd := exec.Command("gridsh", args...)
	cmd.Dir, cmd.Env = c.dir, append(os.Environ(), c.mark())
	return cmd
}

func (c *classroom) run(args ...string) string {
	c.t.Helper()
	output, err := c.gridsh(args...).CombinedOutput()
	if err != nil {
		c.t.Fatalf("%v: %s", err, output)
	}
	return string(output)
}

func (c *classroom) start(args ...string) *exec.Cmd {
	cmd := c.gridsh(args...)
	if err := cmd.Start(); err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() { _ = cmd.Process.Kill() })
	return cmd
}

// processes lists the command lines of the marked processes. Only Linux tells.
func (c *classroom) processes() (lines []string) {
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		if environment, _ := os.ReadFile(folder + "/environ"); bytes.Contains(environment, []byte(c.mark()+"\x00")) {
			line, _ := os.ReadFile(folder + "/cmdline")
			lines = append(lines, strings.ReplaceAll(string(line), "\x00", " "))
		}
	}
	return lines
}

func (c *classroom) until(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.t.Fatalf("waited in vain for %s; running: %q", what, c.processes())
		}
	}
}

func (c *classroom) expectNoProcesses() {
	c.t.Helper()
	c.until("every process to end", func() bool { return len(c.processes()) == 0 })
}

func TestTournamentResumesAfterAKill(t *testing.T) {
	c := newClassroom(t, map[string]string{
		"dice.lua": "return function(game) local moves = game:moves() return moves[math.random(#moves)] end",
		// While the file "hold" exists, this stalls from its fourth game on.
		"gate.sh": `if [ -e hold ]; then echo >> hold; [ $(wc -l < hold) -lt 4 ] || sleep 60; fi; echo south`,
	})
	args := strings.Fields("tournament --variant cycles --games 8 --seconds 60 dice.lua safe voronoi")
	args = append(args, "cmd:sh gate.sh")
	const games = 6 * 8
	want := c.run(append(args, "--seed", "5", "--jobs", "1")...)

	c.write("hold", nil)
	first := c.start(append(args, "--seed", "5", "--jobs", "2", "--log", "log")...)
	c.until("some games", func() bool { return bytes.Count(c.log(), []byte("\n")) > 6 })
	_, _ = first.Process.Kill(), first.Wait()
	c.expectNoProcesses()
	if err := os.Remove(filepath.Join(c.dir, "hold")); err != nil {
		t.Fatal(err)
	}
	log := c.log()
	if bytes.Count(log, []byte("\n")) > games {
		t.Fatal("the tournament finished before the kill")
	}
	c.write("log", log[:len(log)-20])

	if got := c.run(append(args, "--log", "log")...); got != want {
		t.Errorf("after resuming:\n%s\nwant:\n%s", got, want)
	}
	log = c.log()
	for number := 1; number <= games; number++ {
		if n := bytes.Count(log, fmt.Appendf(nil, `"number":%d,`, number)); n != 1 {
			t.Errorf("game %d is in the log %d times", number, n)
		}
	}
}

// stuckBot is busy for ever inside one built-in function.
const stuckBot = `return function() return ("a"):rep(60):find(("a*"):rep(30) .. "b") end`

func TestNoBotOutlivesItsTournament(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			c := newClassroom(t, map[string]string{"stuck.lua": stuckBot, "parent.sh": `trap "" INT TERM HUP; setsid sleep 61 & sleep 62`})
			cmd := c.start("tournament", "stuck.lua", "cmd:sh parent.sh", "--seconds", "60", "--jobs", "2", "--log", "log")
			c.until("both bots", func() bool {
				running := strings.Join(c.processes(), "\n")
				return strings.Contains("\n"+running, "\nsleep 61") && strings.Contains(running, "bot-worker")
			})
			_, _ = cmd.Process.Signal(signal), cmd.Wait()
			if got := cmd.ProcessState.ExitCode(); got != status {
				t.Errorf("exit status %d, want %d", got, status)
			}
			c.expectNoProcesses()
			if log := c.log(); bytes.Contains(log, []byte("forfeit")) {
				t.Errorf("the signal was blamed on a bot:\n%s", log)
			}
		})
	}
}

func TestBotsPastTheirCapsAreEnded(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("needs /proc, and some seconds")
	}
	for bot, want := range map[string]string{
		"stuck.lua":       "did not answer in time",
		"sparse.lua":      "ran out of memory",
		"cmd:sh mute.sh":  "did not answer in time",
		"cmd:sh hoard.sh": "ran out of memory",
		"cmd:sh spawn.sh": "answered 'done'",
	} {
		t.Run(bot, func(t *testing.T) {
			c := newClassroom(t, map[string]string{
				"stuck.lua":  stuckBot,
				"sparse.lua": "return function() local s = ('x'):rep(2^24) local t = {} for i = 1, 99 do t[i] = s .. s .. s .. s .. s .. s end end",
				"mute.sh":    "sleep 60",
				"hoard.sh":   "cat /dev/zero | tail; true",
				"spawn.sh":   "sleep 60 & setsid sh -c 'echo done; sleep 60'",
			})
			report := c.run("tournament", bot, "safe", "--games", "2", "--seed", "1", "--shard", "1/2", "--memory", "32MiB", "--instructions", "9999", "--seconds", "0.01")
			if !strings.Contains(report, "forfeited game 1: "+want) || strings.Contains(report, "goroutine") {
				t.Errorf("got\n%s", report)
			}
			c.expectNoProcesses()
		})
	}
}

func TestDuelAtTheKeyboard(t *testing.T) {
	c := openConsole(t, "duel", "--size", "4x4", "--directions", "4")
	for i, key := range []string{"\x1b[A", "\x1b[D", "W", "a", "6", "s"} {
		c.waitForKeys()
		c.press(key)
		c.see([]string{"off the board", "O to play move 2", "X to play move 3", "O to play move 4", "X to play move 5", "O to play move 6"}[i])
	}
	c.waitForKeys()
	c.press("8")
	c.seeLast("O wins after 6 moves.")
	c.expectExit(0)
}

func TestDuelStopsAtCtrlC(t *testing.T) {
	c := openConsole(t, "duel", "--x", "search")
	c.see("O to play move 2")
	c.waitForKeys()
	c.press("\x03")
	c.expectExit(130)
	if strings.Contains(c.screen(), "forfeits") {
		t.Errorf("the screen is:\n%s", c.screen())
	}
}

func TestCyclesAtTheKeyboardIsRedrawnInPlace(t *testing.T) {
	c := openConsole(t, "duel", "--variant", "cycles", "--size", "3x3", "--color", "never")
	const start = "..X\n...\nO.."
	for _, step := range []struct{ key, board, status, keys string }{
		{"", start, "X to play round 1", "s ↓   a ←   Ctrl-C"},
		{"a", start, "O to play round 1", "w ↑   d →   u undo"}, // X's choice is not shown
		{"d", ".X#\n...\n#O.", "X to play round 2", "s ↓   a ←   u undo"},
		{"u", start, "X to play round 1", "s ↓   a ←   Ctrl-C"},
		{"sw", "..#\nO.X\n#..", "X to play round 2", "s ↓   a ←   u undo"},
	} {
		c.press(step.key)
		c.until(step.status, func() bool {
			screen := c.screen()
			return strings.Contains(screen, step.status) && strings.Contains(screen, step.keys) &&
				strings.Contains(strings.NewReplacer(" ", "", "|", "").Replace(screen), step.board)
		})
		if screen := c.screen(); strings.Count(screen, "X is human") != 1 {
			t.Fatalf("the screen is:\n%s", screen)
		}
		c.waitForKeys()
	}
	c.press("ad")
	c.seeLast("Draw after 4 moves.")
	c.expectExit(0)
}
