package patternfile

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/engine/world"
)

// A setting is the rule of a file, the space that it runs in, and what the file's states mean.
type setting struct {
	rule     *world.Rule
	topology life.Topology
	isGrid   bool

	flattened bool // the file has History's states, of which the odd are alive, and the rule has two
	lax       bool // the file has two states, so any letter is a live cell
}

// findSetting acts on the preamble, which must be complete.
func (d *decoder) findSetting() (setting, error) {
	own, bounds, err := d.findRule()
	if _, missing := errors.AsType[*noRuleError](err); missing && d.Rule != nil {
		own, err = d.Rule, nil
	}
	if err != nil {
		return setting{}, d.ruleFault(err)
	}
	s := setting{rule: own, lax: own.States() == 2}
	if !d.History {
		s.rule = withoutHistory(own)
	}
	// Golly ignores such a line. A file of two states has it read all the same, as gridsh's first release did.
	if d.lateCXRLE && withoutHistory(own).States() > 2 {
		d.left, d.top, d.generation = nil, nil, nil
	}
	if d.Rule != nil && !d.Rule.Equal(s.rule) {
		d.generation = nil
	}
	if d.Rule != nil {
		s.rule = d.Rule
	}
	s.lax = s.lax && s.rule.States() == 2
	s.flattened = isHistory(own) && s.rule.States() == 2
	if bounds != "" {
		err = s.bound(own, bounds[1:], d.border)
	}
	if err != nil {
		return setting{}, d.ruleFault(fmt.Errorf("rule %s: %w", textutil.Quote(d.ruleText), err))
	}
	return s, nil
}

// ruleFault gives an error the line of the rule, unless it has a line of the file already.
func (d *decoder) ruleFault(err error) error {
	if _, located := err.(*textfile.Error); located || err == nil { //nolint:errorlint // a wrapped one is about another file
		return err
	}
	return &textfile.Error{Line: max(d.ruleLine, 1), Err: err}
}

// bound reads Golly's notation for a bounded grid. border is the one that our own
// comment gave, or nil; it refines a bounded plane.
func (s *setting) bound(own *world.Rule, suffix string, border *life.Border) (err error) {
	s.topology, err = rules.Fit(own, suffix)
	if border != nil { // we wrote it, and mean the size as it stands
		s.topology, err = life.ParseTopology(suffix)
	}
	s.isGrid = s.topology.Width > 0 && s.topology.Height > 0
	// To Golly a side of 0 is endless, so only our own comment makes a 0x0 grid.
	if border != nil && strings.HasPrefix(strings.ToUpper(suffix), "P") && (s.isGrid || s.topology == life.Topology{}) {
		s.topology.Border, s.isGrid = *border, true
	}
	return err
}

// maxRuleWords bounds the words of a rule's name that are tried.
const maxRuleWords = 16

// findRule returns the file's rule, and its bounds with their colon.
//
// Golly ends a rule at the first blank, so a remark may follow it. But people also put blanks round
// a slash, and names have them, so the rule is the longest run of words that makes one.
func (d *decoder) findRule() (rule *world.Rule, bounds string, err error) {
	words := ruleWords(d.ruleText)
	if len(words) == 0 {
		return conway(), "", nil
	}
	for count := min(len(words), maxRuleWords); count > 0; count-- {
		text := strings.Join(words[:count], " ")
		name, suffix, bounded := strings.Cut(strings.TrimRight(text, ",;"), ":")
		if bounded && strings.Contains(suffix, " ") {
			continue
		}
		bounds = ""
		if bounded {
			bounds = ":" + suffix
		}
		rule, err = d.ruleNamed(name)
		if _, missing := errors.AsType[*noRuleError](err); missing {
			continue
		}
		remark := strings.Join(words[count:], " ")
		if err == nil && remark != "" && !strings.ContainsAny(remark[:1], "([#") && !strings.Contains(remark, "=") {
			d.warnf("the rule is read as %s, and %s as a remark", rule, textutil.Quote(remark))
		}
		return rule, bounds, err
	}
	if !d.ruleIsSure && !strings.Contains(words[0], "/") {
		d.keep("#C", "R "+d.ruleText)
		return conway(), "", nil
	}
	return nil, bounds, err
}

var conway = sync.OnceValue(func() *world.Rule { return world.LifeRule(life.Conway()) })

// ruleWords cuts text at each blank that is not beside a slash or a colon, or within a list such as "R2, C2, S2-3".
func ruleWords(text string) []string {
	if !strings.ContainsFunc(text, isBlank) {
		return strings.Fields(text)
	}
	text = strings.Join(strings.FieldsFunc(text, isBlank), " ")
	for _, sign := range [...]string{"/", ":"} {
		text = strings.ReplaceAll(strings.ReplaceAll(text, " "+sign, sign), sign+" ", sign)
	}
	items := strings.Split(strings.ReplaceAll(text, " ,", ","), ",")
	for i, item := range items {
		rest := strings.TrimPrefix(item, " ")
		if rest != "" && (isDigit(rest[0]) || len(rest) == 1 || !unicode.IsLower(rune(rest[1]))) {
			items[i] = rest
		}
	}
	return strings.Fields(strings.Join(items, ","))
}

func (d *decoder) ruleNamed(name string) (*world.Rule, error) {
	switch {
	case name == "":
		return conway(), nil
	case len(name) > 1 && strings.Trim(name[1:], "012345678") == "" && strings.ContainsAny(name[:1], "BbSs"):
		name += "/" // a side that is empty may be left out
	}
	return d.Library.find(d.ctx, name, vicinity{d.ownRules, d.archive, d.beside})
}

func isHistory(rule *world.Rule) bool {
	return strings.HasSuffix(rule.String(), "History") && rule.Section() == ""
}

// withoutHistory returns the two-state rule under a History rule, and any other as it is.
func withoutHistory(rule *world.Rule) *world.Rule {
	if !isHistory(rule) {
		return rule
	}
	under, err := world.ParseRule(strings.TrimSuffix(rule.String(), "History"))
	if err != nil {
		return rule
	}
	return under
}
