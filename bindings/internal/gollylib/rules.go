package gollylib

import (
	"cmp"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// An algorithm is only a name, and the base that steps start with. gridsh chooses its own engines.
const (
	quickLife      = "QuickLife"
	hashLife       = "HashLife"
	generations    = "Generations"
	largerThanLife = "Larger than Life"
	vonNeumann     = "JvN"
	super          = "Super"
	ruleLoader     = "RuleLoader"
)

// algorithms is in Golly's order.
var algorithms = [...]string{quickLife, hashLife, generations, largerThanLife, vonNeumann, super, ruleLoader}

func ruleFunctions() []function {
	return []function{
		{"setrule", func(c call) int {
			c.setRule(c.findRule(c.text(1), c.ruleLibrary()))
			return c.changed()
		}},
		{"getrule", func(c call) int { return c.give(api.Str(ruleText(c.world))) }},
		{"numstates", func(c call) int { return c.give(api.Int(c.states())) }},
		{"getwidth", func(c call) int { return c.give(api.Int(c.world.Topology().Width)) }},
		{"getheight", func(c call) int { return c.give(api.Int(c.world.Topology().Height)) }},
		{"getgridtype", func(c call) int { return c.give(api.Str(gridType(c.world.Rule()))) }},
		{"setalgo", func(c call) int {
			name := c.text(1)
			if name == "RuleTable" || name == "RuleTree" {
				name = ruleLoader
			}
			c.setAlgorithm(c.choice(name, "algorithm", algorithms[:]...))
			return 0
		}},
		{"getalgo", func(c call) int {
			if c.count == 0 {
				return c.give(api.Str(c.algorithm))
			}
			return c.give(api.Str(algorithms[c.index(1, len(algorithms), "algorithm")]))
		}},
		{"numalgos", func(c call) int { return c.give(api.Int(len(algorithms))) }},
	}
}

// ruleLibrary looks in the given folders, then in that of getdir("rules"), then wherever gridsh does.
func (c call) ruleLibrary(first ...string) patternfile.Library {
	library := lifelib.RuleLibrary(c.registry)
	var folders []fs.FS
	for _, path := range append(first, c.folders["rules"]) {
		if path != "" {
			folders = append(folders, lifelib.NewFolder(path))
		}
	}
	library.Folders = append(folders, library.Folders...)
	return library
}

// findRule reads a rule with any bounds, such as B3/S23:T10,8.
func (c call) findRule(text string, library patternfile.Library) (*world.Rule, life.Topology) {
	name, bounds, _ := strings.Cut(text, ":")
	rule, err := library.Find(c.ctx(), cmp.Or(withoutRepeats(strings.TrimSpace(name)), "B3/S23"), true)
	c.check(err)
	topology, err := world.ParseBounds(rule, bounds)
	c.check(err)
	return rule, topology
}

// setRule keeps the generation, and the cells that fit within the new bounds.
func (c call) setRule(rule *world.Rule, topology life.Topology) {
	old := c.flushed()
	generation := old.Generation()
	// A world refuses a rule that lacks the state of some cell, which is then copied and reduced.
	if topology != old.Topology() || old.SetRule(rule) != nil {
		v := c.blank(rule, topology)
		c.check(v.place(c.ctx(), c.canvas, c.edges))
		v.world.SetComments(old.Comments())
		c.check(v.world.SetGeneration(generation))
		c.canvas = v
	}
	c.check(c.world.SetGeneration(generation))
	c.selection = c.selection.intersect(c.edges)
	c.restoreColors()
	c.suitAlgorithm()
}

// suitAlgorithm changes to the algorithm that Golly needs for the rule.
func (u *universe) suitAlgorithm() {
	needed := algorithmFor(u.world.Rule())
	if needed != quickLife || u.algorithm != hashLife {
		u.setAlgorithm(needed)
	}
}

func (u *universe) setAlgorithm(name string) {
	if name != u.algorithm {
		u.algorithm = name
		u.resetStep()
	}
}

func (u *universe) resetStep() {
	u.base, u.exponent = 8, 0
	if u.algorithm == quickLife || u.algorithm == largerThanLife {
		u.base = 10
	}
}

func ruleText(w world.World) string {
	if bounds := w.Topology().String(); bounds != "" {
		return w.Rule().String() + ":" + bounds
	}
	return w.Rule().String()
}

func algorithmFor(rule *world.Rule) string {
	name := rule.String()
	_, isLife := rule.Life()
	switch {
	case isLife:
		return quickLife
	case slices.Contains([]string{"JvN29", "Nobili32", "Hutton32"}, name):
		return vonNeumann
	case rule.Section() != "":
		return ruleLoader
	case markedRule(name) != name:
		return super
	case strings.HasPrefix(name, "R"):
		return largerThanLife
	}
	return generations
}

// markedRule returns the rule beneath a History, Super or Investigator rule.
func markedRule(name string) string {
	for _, suffix := range [...]string{"History", "Super", "Investigator"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

func gridType(rule *world.Rule) string {
	const square, hexagonal, triangular, fourSided = "Square", "Hexagonal", "Triangular", "von Neumann"
	type sign struct{ pattern, grid string }
	text, signs := markedRule(rule.String()), []sign{
		{`^MAP[^/]{22}(==)?(/\d+)?$`, hexagonal}, {`^MAP[^/]{6}(==)?(/\d+)?$`, fourSided}, {`^MAP`, square}, {`H$`, hexagonal}, {`V$`, fourSided},
	}
	switch algorithmFor(rule) {
	case largerThanLife:
		signs = []sign{{`,N([3HA]|[@W].*H)$`, hexagonal}, {`,N([@W].*)?L$`, triangular}, {`,NN$`, fourSided}}
	case ruleLoader:
		text, signs = rule.Section(), []sign{{`(?mi)^\s*neighborhood\s*:\s*hexagonal`, hexagonal}, {`(?mi)^\s*neighborhood\s*:\s*vonNeumann`, fourSided}}
	}
	for _, s := range signs {
		if regexp.MustCompile(s.pattern).MatchString(text) {
			return s.grid
		}
	}
	return square
}
