package life

import (
	"sync"

	"github.com/gridsh/gridsh/engine/textutil"
)

// namedRules lists the rules known by name. Aliases are accepted but not listed.
var namedRules = [...]struct {
	name, rule string
	aliases    []string
}{
	{"Life", "B3/S23", []string{"Conway", "Conway's Life", "Game of Life", "Conway's Game of Life"}},
	{"2x2", "B36/S125", nil},
	{"34 Life", "B34/S34", nil},
	{"Amoeba", "B357/S1358", nil},
	{"Anneal", "B4678/S35678", nil},
	{"AntiLife", "B0123478/S01234678", nil},
	{"Assimilation", "B345/S4567", nil},
	{"Coagulations", "B378/S235678", nil},
	{"Coral", "B3/S45678", nil},
	{"Day & Night", "B3678/S34678", []string{"Day and Night"}},
	{"Diamoeba", "B35678/S5678", nil},
	{"DryLife", "B37/S23", nil},
	{"EightLife", "B3/S238", nil},
	{"Flock", "B3/S12", nil},
	{"Fredkin", "B1357/S02468", nil},
	{"Gnarl", "B1/S1", nil},
	{"HighLife", "B36/S23", nil},
	{"HoneyLife", "B38/S238", nil},
	{"Just Friends", "B2-a/S12", nil},
	{"Life without Death", "B3/S012345678", nil},
	{"Live Free or Die", "B2/S0", nil},
	{"Long Life", "B345/S5", nil},
	{"Maze", "B3/S12345", nil},
	{"Mazectric", "B3/S1234", nil},
	{"Morley", "B368/S245", []string{"Move"}},
	{"Pedestrian Life", "B38/S23", nil},
	{"Replicator", "B1357/S1357", nil},
	{"Seeds", "B2/S", nil},
	{"Serviettes", "B234/S", nil},
	{"Stains", "B3678/S235678", nil},
	{"tlife", "B3/S2-i34q", nil},
	{"Walled Cities", "B45678/S2345", nil},
}

var conway = sync.OnceValue(func() Rule {
	var birth, survival conditions
	birth[3] = allLetters(3)
	survival[2], survival[3] = allLetters(2), allLetters(3)
	return newRule(moore, [2]conditions{birth, survival})
})

// RuleNames returns the names that ParseRule and ParseStrictRule know, Life first.
func RuleNames() []string {
	names := make([]string, len(namedRules))
	for i, r := range namedRules {
		names[i] = r.name
	}
	return names
}

// ruleNamed returns the B/S text of a named rule.
func ruleNamed(name string) (text string, ok bool) {
	name = textutil.Fold(name)
	for _, r := range namedRules {
		if name == textutil.Fold(r.name) {
			return r.rule, true
		}
		for _, alias := range r.aliases {
			if name == textutil.Fold(alias) {
				return r.rule, true
			}
		}
	}
	return "", false
}
