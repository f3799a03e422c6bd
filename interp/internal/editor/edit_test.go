package editor

import (
	"context"
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/interp/term"
)

var keyCodes = strings.NewReplacer(
	"<left>", "\x1b[D", "<right>", "\x1b[C", "<up>", "\x1b[A", "<down>", "\x1b[B", "<bs>", "\x7f", "<del>", "\x1b[3~",
	"^A", "\x01", "^B", "\x02", "^E", "\x05", "^F", "\x06", "^K", "\x0b", "^T", "\x14", "^U", "\x15", "^W", "\x17", "^Y", "\x19",
	"^G", "\a", "^R", "\x12", "^Z", "\x1a", "^_", "\x1f", "M-<bs>", "\x1b\x7f", "M-", "\x1b", "\n", "\x1b\r",
)

// entered types keys, and then a | to show where the cursor is.
func entered(t rapid.TB, keys string, history ...string) string {
	e, err := New(term.Embed(strings.NewReader(keyCodes.Replace(keys)+"|"), io.Discard, io.Discard), &History{entries: history})
	if err != nil {
		t.Fatal(err)
	}
	e.jobControl = false
	e.core.begin()
	defer e.core.end("")
	for {
		key, err := e.terminal.ReadKey(context.Background())
		if err == nil {
			_, err = e.handle(key)
		}
		if errors.Is(err, io.EOF) {
			return string(e.core.text)
		}
	}
}

func TestEditingKeys(t *testing.T) {
	for keys, want := range map[string]string{
		"prnit(1 + 2)^AM-f^W":       "|(1 + 2)",
		"prnit(1 + 2)^AM-f^W^Y":     "prnit|(1 + 2)",
		"total = 1^AM-d":            "| = 1",
		"x = g:set_border ^W":       "x = |",
		"x = g:set_border M-<bs>":   "x = g:set_|",
		"a b c^W^W^A^Y":             "b c|a ",
		"a b c dM-bM-bM-d^W^K^U^Y":  "a b c d|",
		"one^Utwo^Uthree^U^YM-yM-y": "one|",
		"ab^U^U^K^Y^Y":              "abab|",
		"a b^W<bs>^Y":               "ab|",
		"one twoM-t":                "two one|",
		"one two^W^U^_^_":           "one two|",
		"one<bs>two^_":              "on|",
		"cafe\u0301<left>":          "caf|e\u0301",
		"cafe\u0301<bs>":            "caf|",
		"e\u0301te\u0301 x^AM-f":    "e\u0301te\u0301| x",
		"ae\u0301^T":                "e\u0301a|",
		"🇫🇷👩\u200d💻!^A<right><del>": "🇫🇷|!",
		"ab\ncd^U^K^Y":              "ab\ncd|",
		"ab\ncd<up>^K":              "ab|cd",
		"世e\u0301x\nabc<up>":        "世e\u0301|x\nabc",
		"世界\nabc<up><down>":         "世界\nab|c",
		"x = 1 + 2^W^Z":             "x = 1 + 2|", // as on Windows
	} {
		if got := entered(t, keys); got != want {
			t.Errorf("%q gives %q, want %q", keys, got, want)
		}
	}
}

func TestCtrlZLeavesAnEmptyPromptExceptInAWebPage(t *testing.T) {
	if got := entered(t, "x^Z^Zy"); (got == "") == (runtime.GOOS == "js") {
		t.Errorf("the entry is %q", got)
	}
}

// The web page's core must agree with readline.
func TestWalkingAndSearchingTheHistory(t *testing.T) {
	for keys, want := range map[string]string{
		"<up>":                      "third|",
		"<up><up><up>":              "one Two two|",
		"new<up><up><down><down>":   "new|",
		"new<down>":                 "new|",
		"<up>!<up><down>":           "third!|",
		"^Rsec^B":                   "|second",
		"^Rtwo^F":                   "one Two t|wo",
		"^Rtwo^R^F":                 "one T|wo two",
		"^Rtwo^R^R^F":               "one T|wo two",
		"^Rsecx<bs>o^F":             "s|econd",
		"^Rsec^E<up>":               "one Two two|",
		"new^Rsec^G":                "new|",
		"new^Rnothing like this^E!": "new!|",
		"a\nbM-r":                   "|",
		"a\nbM-r^_":                 "a\nb|",
	} {
		if got := entered(t, keys, "one Two two", "second", "third"); got != want {
			t.Errorf("%q gave %q, want %q", keys, got, want)
		}
	}
}
