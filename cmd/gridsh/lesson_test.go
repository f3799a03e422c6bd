package main

import (
	"strings"
	"testing"

	"github.com/gridsh/gridsh/scripts"
)

// What a lesson's narration says will happen: pieces of its output, in order, and Lua that holds afterwards.
var lessonClaims = map[string]struct {
	output []string
	after  string
}{
	"tour": {
		[]string{"generation 0, population 5", "generation 36, population 5", "\n166666728\n", "route of 62", "X wins", "wins 196, losses 2"},
		"game:result().winner == 'X'",
	},
	"gliders": {
		[]string{"generation 12, population 48", "spaceship of period 4, moving (1, 1)", "empty pattern", "generation 40, population 24"},
		"(glider + glider:rotated(90):moved(12, 2)):fate().objects[1].name == 'beehive' and counts[101][2] == 36 + 5 * 100",
	},
	"borders": {
		[]string{"\ntrue\n"},
		`(function()
		  local gliders, empty = five(function(g) g:set_from_pattern("glider"):step(48) end), five(function(g) g:step(12) end)
		  for i = 1, 5 do
		    assert((life.pattern(gliders[i]):identify().name == "glider") == (i == 4))
		    assert((empty[i]:population() > 44) == (i == 3))
		  end
		  return true
		end)()`,
	},
	"rules": {
		[]string{"generation 12, population 24", "generation 36, population 48"},
		`(function()
		  local one = life.pattern("2b3o$bo2bo$o3bo$o2bo$3o!", {rule = "HighLife"})
		  return one:after(12) == one:moved(-2, -2) + one:moved(2, 2)
		end)() and life.rule("Maze") == "B3/S12345" and life.rule("Seeds") == "B2/S"
		and curves.Life[100] > 0 and curves.Life[100] < curves.Seeds[100] and blot("B0/S8"):step():population() > 0`,
	},
	"invent": {
		[]string{"Fire, open, generation 40", "Regrowth, open, generation 60", "Ours, open, generation 100"},
		`burnt[11][2] < 0.2 and burnt[21][2] > 0.9 and g:step(1000):population{state = 2} > 100`,
	},
	"flood": {
		[]string{"reaches the goal in 296 moves", "\n296\t72\n", "without reaching the goal"},
		"w:length() == walk.length and island:solve().length == 22",
	},
	"astar": {
		[]string{"30 moves; bfs expanded 452", "30 moves; astar expanded 130", "46 moves; greedy", "30 moves; astar"},
		"work.astar > 0.9 * work.bfs",
	},
	"weights": {
		[]string{"sooner\t1", "cost 47 in 13 moves", "cost 22 in 21 moves; expanded 136", "cost 22 in 21 moves; expanded 81", "cost 47 in 13 moves; expanded 22", "cost 22 in 21 moves; astar"},
		"m:solve().length == 22 and m:statistics().shortest == 13",
	},
	"draw": {
		[]string{"Draw after 64 moves", "\ndraw\n", "\nO\n", "O wins after 26", "4x8\tO\n5x8\tX\n6x8\tO\n7x8\tX\n8x8\tO\n9x8\tX", "X wins", "{O = 94, X = 98"},
		"game:result().winner == 'draw'",
	},
	"bot": {
		[]string{"X wins", "wins 46, losses 45", "wins 9, losses 90", "wins 47, losses 42", "Elo +77.7 ± 39.6"},
		"d:options().variant == 'cycles'",
	},
}

func TestLessonsTellTheTruth(t *testing.T) {
	for _, lesson := range scripts.Lessons() {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			claims, ok := lessonClaims[lesson.Name]
			if !ok {
				t.Fatal("its claims are not listed")
			}
			output := mustRun(t, t.TempDir(), "gridsh", "--seed", "1", "-e", "demo('"+lesson.Name+"')", "-e", "assert("+claims.after+")")
			if !strings.HasPrefix(output, lesson.Summary()+"\n") || strings.Contains(output, "\x1b") {
				t.Errorf("it does not open with its title, or has control codes:\n%s", output)
			}
			comparePrinted(t, "lesson-"+lesson.Name, output)
			rest := output
			for _, claim := range claims.output {
				if _, rest, ok = strings.Cut(rest, claim); !ok {
					t.Fatalf("%q is not in its place in:\n%s", claim, output)
				}
			}
			for line := range strings.Lines(output) {
				if strings.HasPrefix(line, ">") && len(line) > 80 {
					t.Errorf("this wraps in 80 columns: %s", line)
				}
			}
		})
	}
}
