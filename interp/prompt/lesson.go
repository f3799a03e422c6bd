package prompt

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/editor"
	"github.com/gridsh/gridsh/interp/snapshot"
	"github.com/gridsh/gridsh/interp/term"
)

// lesson is a script being played.
type lesson struct {
	*session
	name   string
	steps  []step // the last has no code, and keeps the prompt open for the class's questions
	before map[int]moment
}

// moment is how a recent step found things.
type moment struct {
	variables *snapshot.Snapshot
	entries   int // in the transcript
}

// stepsBack is how many steps can be undone, which bounds the copies kept.
const stepsBack = 20

func newLesson(s *session, name, source string) *lesson {
	steps := stepsOf(source)
	if len(steps) == 0 || steps[len(steps)-1].code() != "" {
		steps = append(steps, step{})
	}
	return &lesson{s, name, steps, map[int]moment{}}
}

// title is "" if the lesson has none.
func (l *lesson) title() string {
	if narration := l.steps[0].narration; len(narration) > 0 && narration[0].kind == title {
		return narration[0].text
	}
	return ""
}

// present offers each step at the prompt.
func (l *lesson) present(first int) error {
	for i, held := first, false; ; {
		l.narrate(i)
		l.remember(i)
		ran, move, err := l.offer(i, held)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if move < 0 {
			l.goBack(i - 1)
		}
		// Long code would push what the class is looking at off the screen.
		held = ran && l.steps[i].shows() && l.height(i+1) > l.mostText()
		i += move
	}
}

// offer keeps a step at the prompt until it has run or is left, and says which way to move. A held
// step begins put aside.
//
// Whatever the step is edited into counts as the step. What is typed on an empty line never does.
func (l *lesson) offer(i int, held bool) (ran bool, move int, err error) {
	last, aside, strayed := i == len(l.steps)-1, held, false
	for {
		request := l.request(i, aside)
		if held && !last {
			request.HintAfresh, held = l.counter(i)+"Enter shows the code", false
		}
		entry, err := l.read(request)
		switch key := entry.Hotkey; {
		case errors.Is(err, interp.ErrInterrupted):
		case err != nil:
			return false, 0, err
		case key == "ctrl-d":
			return false, 0, io.EOF
		case (key == "page_up" || key == "ctrl-o") && i > 0:
			return false, -1, nil
		case key == "page_down" && !last:
			return false, 1, nil
		case key == "escape" || key == "ctrl-c":
			aside = !entry.Afresh
		case entry.Text == "":
			aside = false
		default:
			ok, err := l.enterLeavingRoom(i, entry.Text)
			if err != nil || (ok || l.steps[i].failsOnPurpose()) && !entry.Afresh {
				return true, 1, err
			}
			aside, strayed = entry.Afresh, entry.Afresh
		}
		if strayed && !aside && !last {
			l.narrate(i)
			strayed = false
		}
	}
}

func (l *lesson) request(i int, aside bool) editor.Request {
	request := editor.Request{
		// Ctrl-O stands in for Page Up, which some terminals keep for scrolling.
		Hotkeys:    []string{"page_up", "ctrl-o", "page_down", "escape", "ctrl-c", "ctrl-d"},
		Hint:       l.counter(i) + "Enter runs · Esc for your own code · PgUp back · PgDn skip · Ctrl-D quit",
		HintAfresh: "Your own code · Enter on an empty line returns to the lesson",
	}
	if i == len(l.steps)-1 {
		request.HintAfresh = "The end. Try your own code · PgUp back · Ctrl-D quit"
	} else if !aside {
		request.Text = l.steps[i].code()
	}
	return request
}

func (l *lesson) counter(i int) string { return fmt.Sprintf("%d/%d ", i+1, len(l.steps)-1) }

// enterLeavingRoom runs code with its pictures small enough to be seen with step i while they
// play, and with the next step afterwards.
func (l *lesson) enterLeavingRoom(i int, code string) (succeeded bool, err error) {
	rows := max(l.height(i)-1, l.height(min(i+1, len(l.steps)-1)))
	defer l.shell.Terminal.Reserve(min(rows, l.mostText()))()
	return l.enter(code)
}

// height is the rows that a step takes while it waits, with the blank line above and the hint below.
func (l *lesson) height(i int) int {
	columns, _ := l.shell.Terminal.Size()
	return len(l.steps[i].narrationRows(l.out, columns)) + strings.Count(l.steps[i].code(), "\n") + 3
}

// mostText is the rows that a picture gives up to the text about it.
func (l *lesson) mostText() int {
	_, rows := l.shell.Terminal.Size()
	return rows * 3 / 8
}

func (l *lesson) narrate(i int) {
	columns, _ := l.shell.Terminal.Size()
	rows := l.steps[i].narrationRows(l.out, columns)
	if l.shell.Terminal.FreshLine(); i > 0 && len(rows) > 0 {
		fmt.Fprintln(l.out)
	}
	for _, row := range rows {
		fmt.Fprintln(l.out, row)
	}
}

func (l *lesson) remember(i int) {
	delete(l.before, i-stepsBack-1)
	if l.before[i].variables == nil {
		// Without a copy, going back still works, but leaves the variables as they are.
		_ = l.inLua(func(c *api.Call) error {
			variables, err := snapshot.Take(c)
			l.before[i] = moment{variables, len(l.transcript)}
			return err
		})
	}
}

func (l *lesson) goBack(to int) {
	delete(l.before, to+1)
	note := fmt.Sprintf("Back at step %d, with the variables as they were then.", to+1)
	saved := l.before[to]
	if saved.variables != nil && l.inLua(saved.variables.Restore) == nil {
		l.transcript = l.transcript[:min(saved.entries, len(l.transcript))]
	} else {
		note = fmt.Sprintf("Back at step %d. The variables stay as they are now.", to+1)
	}
	fmt.Fprintln(l.out, l.out.Paint(term.Dim, note))
}
