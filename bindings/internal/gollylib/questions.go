package gollylib

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// mostUnanswered is how many questions in a row may take their defaults while no world changes.
// A script that dislikes a default may ask for ever.
const mostUnanswered = 100

func questionFunctions() []function {
	return []function{
		{"getstring", func(c call) int {
			question := joinLines(c.optionalText(3, ""), c.text(1))
			answer, ok := c.ask(question, c.optionalText(2, ""))
			if !ok {
				c.abort()
			}
			return c.give(api.Str(answer))
		}},
		{"query", func(c call) int {
			labels := []string{c.optionalText(3, "Yes"), c.optionalText(4, "No"), c.optionalText(5, "Cancel")}
			if labels[2] == "" {
				labels = labels[:2]
			}
			return c.give(api.Str(c.askChoice(joinLines(c.text(1), c.text(2)), labels...)))
		}},
		{"savechanges", func(c call) int {
			return c.give(api.Str(c.askChoice(joinLines(c.text(1), c.text(2)), "yes", "no", "cancel")))
		}},
		{"opendialog", func(c call) int {
			path := c.askPath(c.optionalText(1, "Choose a file"), c.suggestedPath())
			if path == "" {
				return c.give(api.Str(""))
			}
			if c.optionalText(2, "") == "dir" {
				path = withSeparator(path)
			}
			if c.optionalBoolean(5, true) {
				_, err := os.Stat(path)
				c.check(api.FileError(path, err))
			}
			return c.give(api.Str(path))
		}},
		{"savedialog", func(c call) int {
			suggested := c.suggestedPath()
			if _, err := os.Stat(suggested); err == nil && !c.optionalBoolean(5, false) { // Golly would ask before replacing it
				suggested = ""
			}
			return c.give(api.Str(c.askPath(c.optionalText(1, "Choose a file to save"), suggested)))
		}},
	}
}

func joinLines(first, second string) string { return strings.TrimSpace(first + "\n" + second) }

// suggestedPath is the file at which a dialog opens, or "". One in Golly's own folder goes to the user's.
func (c call) suggestedPath() string {
	folder, name := c.optionalText(3, ""), c.optionalText(4, "")
	if name == "" {
		return ""
	}
	if folder != "" && fullPath(folder) == c.gollyFolder {
		folder = c.userFolder
	}
	return fullPath(filepath.Join(folder, name))
}

// askPath returns a full path, or "" for Cancel. An answer counts from where the user is, and not the script.
func (c call) askPath(question, suggested string) string {
	path, _ := c.ask(question, suggested)
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return fullPath(filepath.Join(c.userFolder, path))
}

// askChoice returns one of some labels. The first is the default, and the last stands for Cancel.
func (c call) askChoice(question string, labels ...string) string {
	for {
		fromFlag := len(c.answers) > 0
		answer, ok := c.ask(question+"\n("+strings.Join(labels, ", ")+")", labels[0])
		if !ok {
			return labels[len(labels)-1]
		}
		i := slices.IndexFunc(labels, func(label string) bool { return api.Fold(label) == api.Fold(answer) })
		if i >= 0 {
			return labels[i]
		}
		if fromFlag {
			c.check(api.Unknown("answer", answer, labels))
		}
	}
}

// ask takes the next answer that was given in advance, or else asks on the terminal, or else takes
// the default. ok is false if the user cancelled.
func (c call) ask(question, otherwise string) (answer string, ok bool) {
	if len(c.answers) > 0 {
		answer, c.answers = c.answers[0], c.answers[1:]
		return answer, true
	}
	t := c.registry.Terminal
	if c.registry.HasInput() && t.In.IsTerminal() && t.Err.IsTerminal() {
		return c.askUser(question, otherwise)
	}
	c.unanswered++
	brief := api.Quote(oneLine(question))
	if c.unanswered > mostUnanswered {
		c.fail("the script keeps asking %s, and has no terminal; give each answer as --answer", brief)
	}
	if question != c.lastUnanswered {
		c.lifeCall().Warnf("there is no --answer for %s, so it is %s", brief, api.Quote(otherwise))
	}
	c.lastUnanswered = question
	return otherwise, true
}

func (c call) askUser(question, otherwise string) (answer string, ok bool) {
	t := c.registry.Terminal
	if c.watching {
		c.stopWatching()
		defer c.watchKeys()
	}
	if c.draws() {
		c.slate.Erase(t)
		c.outdated = c.hasPicture
	}
	hint := ""
	if otherwise != "" {
		hint = "[" + otherwise + "] "
	}
	fmt.Fprint(t.Err, term.Clean(question+"\n"+hint+"> "))
	line, err := t.In.ReadLine(c.ctx())
	c.check(c.ctx().Err())
	if err != nil {
		fmt.Fprintln(t.Err)
		return "", false
	}
	return cmp.Or(strings.TrimRight(line, "\r\n"), otherwise), true
}
