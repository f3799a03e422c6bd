package duellib

import (
	"strings"
	"testing"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
)

func TestNames(t *testing.T) {
	// An entry with a dot in it is a path, and any other a built-in.
	for entries, want := range map[string]string{
		"class/ada/bot.lua|class/bob/bot.lua|class/eve.lua": "ada/bot|bob/bot|eve",
		"x/ada/bot.lua|y/ada/bot.lua|./y/bob/bot.lua":       "x/ada/bot|y/ada/bot|bob/bot",
		"bot.lua|ada/bot.lua":                               "bot|ada/bot",
		"ada/bot.lua|ada/bot.py":                            "bot.lua|bot.py",
		"safe|safe.lua|safe":                                "safe|safe.lua|safe#2",
		"a/b.lua|a/b.lua|b#2.lua":                           "b|b#2|b#2#2",
		"=1+1.lua| @x.lua|a\x1b[2J\n\u202eb.lua|.lua":       "_=1+1|_@x|a\ufffd[2J \ufffdb|_",
	} {
		var entrants []*entrant
		for entry := range strings.SplitSeq(entries, "|") {
			e := &entrant{label: entry}
			if strings.Contains(entry, ".") {
				e.path = entry
			}
			entrants = append(entrants, e)
		}
		nameAll(entrants)
		var names []string
		for _, e := range entrants {
			if names = append(names, e.name); !sandbox.Harmless(e.name) {
				t.Errorf("a log would refuse the name %q", e.name)
			}
		}
		if got := strings.Join(names, "|"); got != want {
			t.Errorf("%q: got %q, want %q", entries, got, want)
		}
	}
}

func FuzzNamesAreAcceptedFromALog(f *testing.F) {
	f.Add("ada/bot.lua")
	f.Add(strings.Repeat("é ", 100))
	f.Add(strings.Repeat("\u0301\xff", 1000))
	f.Fuzz(func(t *testing.T, path string) {
		twins := []*entrant{{path: path}, {path: path}}
		nameAll(twins)
		for _, e := range twins {
			if !sandbox.Harmless(e.name) || twins[0].name == twins[1].name {
				t.Errorf("%.99q is named %.99q", path, e.name)
			}
		}
	})
}
