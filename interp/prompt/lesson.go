package prompt

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/editor"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/snapshot"
	"github.com/gridsh/gridsh/interp/term"
)

// lesson is a script being played.
type lesson struct {
	*session
	name, source string
	steps        []syntax.Statement
	before       map[int]*snapshot.Snapshot // the variables as each recent step found them
}

// stepsBack is how many steps can be undone, which bounds the copies kept.
const stepsBack = 20

// Play presents Lua source as a lesson. Comments are the narration, and each
// statement waits at the prompt to be run or edited. Off a terminal it plays
// straight through, and stops at the first error.
func Play(shell *interp.Shell, name, source string) error {
	s, err := newSession(shell)
	if err != nil {
		return err
	}
	if strings.HasPrefix(source, "#") {
		source = source[len(strings.SplitN(source, "\n", 2)[0]):]
	}
	l := &lesson{s, name, source, syntax.Split(source, unfinishedStatement), map[int]*snapshot.Snapshot{}}
	if s.editor != nil {
		return l.present()
	}
	for i, step := range l.steps {
		if l.narrate(i); step.Text != "" {
			fmt.Fprintln(s.out, editor.Echo(s.out, step.Text))
		}
		if err := s.run(name, step); err != nil {
			return err
		}
	}
	return nil
}

const (
	keyBack    = "page_up"
	keyBackToo = "ctrl-o" // some terminals keep Page Up for scrolling
	keySkip    = "page_down"
	keyAside   = "ctrl-c"
)

func (l *lesson) present() error {
	// A last, empty step keeps the prompt open for the class's questions.
	if len(l.steps) == 0 || l.steps[len(l.steps)-1].Text != "" {
		l.steps = append(l.steps, syntax.Statement{})
	}
	for i := 0; i < len(l.steps); {
		l.narrate(i)
		l.remember(i)
		next, err := l.offer(i)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if next < i {
			l.goBack(next)
		}
		i = next
	}
	return nil
}

// offer keeps a step at the prompt until it has run or is left, and returns the step to go to.
func (l *lesson) offer(i int) (next int, err error) {
	last, text, aside := i == len(l.steps)-1, l.steps[i].Text, false
	for {
		request := editor.Request{Text: text, Hotkeys: []string{keyBack, keyBackToo, keySkip, keyAside, "escape", "ctrl-d"}}
		request.Hint = fmt.Sprintf("%d/%d  Enter runs · Esc for your own code · PgUp back · PgDn skip · Ctrl-D quit", i+1, len(l.steps)-1)
		if last {
			request.Hint = "The end. Try your own code · PgUp back · Ctrl-D quit"
		} else if aside {
			request.Text, request.Hint = "", "Your own code · Enter on an empty line returns to the lesson"
		}
		entry, err := l.read(request)
		switch {
		case errors.Is(err, interp.ErrInterrupted):
		case err != nil:
			return 0, err
		case entry.Hotkey == "ctrl-d":
			return 0, io.EOF
		case (entry.Hotkey == keyBack || entry.Hotkey == keyBackToo) && i > 0:
			return i - 1, nil
		case entry.Hotkey == keySkip && !last:
			return i + 1, nil
		case entry.Hotkey == keyAside || entry.Hotkey == "escape":
			aside = !aside
		case entry.Text == "":
			aside = false
		default:
			ok, err := l.enter(entry.Text)
			if err != nil || ok && !aside && !last && resembles(entry.Text, l.steps[i].Text) {
				return i + 1, err
			}
		}
	}
}

// resembles tells an edited statement from other code typed in its place, which
// must not count as the step: it begins alike, or keeps most of its names.
func resembles(typed, original string) bool {
	names := map[string]bool{}
	theirs, ours := syntax.Code(typed), syntax.Code(original)
	for _, t := range theirs {
		names[t.Text] = true
	}
	kept, total := 0, 0
	for _, t := range ours {
		if t.Kind == syntax.Name {
			if total++; names[t.Text] {
				kept++
			}
		}
	}
	const opening = 2
	alike := len(theirs) > opening && len(ours) > opening && theirs[0].Text == ours[0].Text && theirs[1].Text == "=" && ours[1].Text == "="
	return alike || 2*kept > total || total == 0
}

func (l *lesson) remember(i int) {
	delete(l.before, i-stepsBack-1)
	if l.before[i] == nil {
		// Without a copy, going back still works, but leaves the variables as they are.
		_ = l.inLua(func(c *api.Call) (err error) {
			l.before[i], err = snapshot.OfGlobals(c)
			return err
		})
	}
}

func (l *lesson) goBack(to int) {
	delete(l.before, to+1)
	note := fmt.Sprintf("Back at step %d, with the variables as they were then.", to+1)
	saved := l.before[to]
	if saved == nil || l.inLua(func(c *api.Call) error { _, err := saved.Restore(c); return err }) != nil {
		note = fmt.Sprintf("Back at step %d. The variables stay as they are now.", to+1)
	}
	fmt.Fprintln(l.out, l.out.Paint(term.Dim, note))
}

// narrate prints the comments before a step as paragraphs. The lesson's first
// line is its title; indented lines keep their layout; annotations are skipped.
func (l *lesson) narrate(i int) {
	comments := l.steps[i].Comments
	columns, _ := l.shell.Terminal.Size()
	var paragraph string
	style, blank := term.Yellow, i > 0
	say := func(lines ...string) {
		for _, line := range lines {
			if blank {
				fmt.Fprintln(l.out)
			}
			fmt.Fprintln(l.out, l.out.Paint(style, term.Clean(line)))
			blank = false
		}
	}
	flush := func() {
		say(term.Wrap(paragraph, min(columns-1, 100))...)
		paragraph = ""
	}
	l.shell.Terminal.FreshLine()
	for j, comment := range comments {
		if strings.HasPrefix(comment.Text, "---@") {
			continue
		}
		if j > 0 && strings.Count(l.source[comments[j-1].End():comment.Start], "\n") > 1 {
			flush()
			blank = true
		}
		for line := range strings.SplitSeq(commentText(comment), "\n") {
			switch {
			case strings.TrimSpace(line) == "":
				flush()
				blank = true
			case i == 0 && j == 0 && comment.Start <= 1 && !strings.Contains(comment.Text, "\n"):
				style = term.Bold
				say(line)
				style = term.Yellow
			case strings.HasPrefix(line, "  "):
				flush()
				say(line)
			default:
				paragraph += " " + line
			}
		}
	}
	flush()
}

func commentText(comment syntax.Token) string {
	text := strings.TrimPrefix(comment.Text, "--")
	if inner := syntax.Scan(text); len(inner) == 1 && inner[0].Kind == syntax.String && text[0] == '[' && !comment.Open {
		bracket := strings.IndexByte(text[1:], '[') + 2
		return strings.TrimSpace(text[bracket : len(text)-bracket])
	}
	return strings.TrimPrefix(strings.TrimLeft(text, "-"), " ")
}
