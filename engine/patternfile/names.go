package patternfile

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/engine/world"
)

// nameTable has a line for each rule that the community knows by name: the name, a tab and the rule.
// The names are those that Chris Rowett's LifeViewer accepts.
//
//go:embed names.tsv
var nameTable string

// community maps each name, and then each folded name that is not taken, to its rule. A few names differ only in case.
var community = sync.OnceValue(func() map[string]string {
	spellings := map[string]string{}
	for line := range strings.Lines(nameTable) {
		name, rule, _ := strings.Cut(strings.TrimSpace(line), "\t")
		spellings[name] = rule
		if folded := textutil.Fold(name); spellings[folded] == "" {
			spellings[folded] = rule
		}
	}
	return spellings
})

func communityNames() (names []string) {
	for line := range strings.Lines(nameTable) {
		name, _, _ := strings.Cut(line, "\t")
		names = append(names, name)
	}
	return names
}

// communityRule returns the rule of a name, which may be followed by History, Super or Investigator.
func communityRule(name string) (*world.Rule, bool) {
	for _, suffix := range [...]string{"", "History", "Super", "Investigator"} {
		cut := len(name) - len(suffix)
		if cut <= 0 || !strings.EqualFold(name[cut:], suffix) {
			continue
		}
		for _, key := range [...]string{name[:cut], textutil.Fold(name[:cut])} {
			if spelling, known := community()[key]; known {
				rule, err := world.ParseRule(spelling + suffix)
				return rule, err == nil
			}
		}
	}
	return nil, false
}
