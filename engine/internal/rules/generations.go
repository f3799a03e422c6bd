package rules

import (
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gridsh/gridsh/engine/life"
)

// latestLife spares a script that makes many small worlds from making their rule for each.
var latestLife atomic.Pointer[Rule]

// FromLife returns a two-state rule as a Rule.
func FromLife(rule life.Rule) *Rule {
	if r := latestLife.Load(); r != nil && *r.transition.Life == rule {
		return r
	}
	r := &Rule{name: rule.String(), transition: generations(rule, 2), colors: gradient(2, white, white), isLife: true}
	r.emulate = func() []*Transition {
		if rule.Next(allAlive) {
			return []*Transition{generations(complemented(rule, true, true), 2)}
		}
		return []*Transition{generations(complemented(rule, false, true), 2), generations(complemented(rule, true, false), 2)}
	}
	latestLife.Store(r)
	return r
}

// Emulation returns the rules that the plane applies in turn, from generation 0, in place of a
// life.Rule with B0. For any other rule it returns nil.
func (r *Rule) Emulation() (turns []*Rule) {
	if !r.isLife || !r.transition.Life.HasB0() {
		return nil
	}
	for _, t := range r.emulate() {
		turns = append(turns, FromLife(*t.Life))
	}
	return turns
}

const allAlive = 1<<9 - 1

// complemented returns a rule with dead and alive exchanged in what it is given,
// in what it gives, or in both.
func complemented(rule life.Rule, input, output bool) life.Rule {
	next := func(n uint16) bool {
		if input {
			n ^= allAlive
		}
		return rule.Next(n) != output
	}
	if _, _, totalistic := rule.Totalistic(); !totalistic {
		return lifeFromTable(next)
	}
	// Counts are stepped faster than a table.
	text := ""
	for cell, side := range [...]string{"B", "/S"} {
		text += side
		for count := range 9 {
			around := uint16(1)<<count - 1
			if next(around&0xf | uint16(cell)<<centre | around>>4<<east) {
				text += strconv.Itoa(count)
			}
		}
	}
	return mustParseLife(text)
}

// lifeFromTable returns the MAP rule with the given transitions.
func lifeFromTable(next func(neighbourhood uint16) bool) life.Rule {
	var table [64]byte
	for index := range 512 {
		var n uint16
		for bit := range 9 {
			n |= uint16(index>>(8-bit)&1) << bit
		}
		if next(n) {
			table[index/8] |= 0x80 >> (index % 8)
		}
	}
	return mustParseLife("MAP" + base64.RawStdEncoding.EncodeToString(table[:]))
}

// plainestLife returns the rule with the given transitions: as B3/S23 is written if a count of neighbours decides
// them, and otherwise as a MAP.
func plainestLife(next func(neighbourhood uint16) bool) life.Rule {
	for _, shape := range []struct {
		suffix string
		places []int
	}{{"", clockwise["moore"]}, {"H", clockwise["hexagonal"]}, {"V", clockwise["vonneumann"]}} {
		var birth, survival string
		for count := range len(shape.places) + 1 {
			var neighbours uint16
			for _, place := range shape.places[:count] {
				neighbours |= 1 << place
			}
			if next(neighbours) {
				birth += strconv.Itoa(count)
			}
			if next(neighbours | 1<<centre) {
				survival += strconv.Itoa(count)
			}
		}
		rule, agrees := mustParseLife("B"+birth+"/S"+survival+shape.suffix), true
		for n := range uint16(512) {
			agrees = agrees && rule.Next(n) == next(n)
		}
		if agrees {
			return rule
		}
	}
	return lifeFromTable(next)
}

// mustParseLife reads text that this package has written.
func mustParseLife(text string) life.Rule {
	rule, err := life.ParseRule(text)
	if err != nil {
		panic(err)
	}
	return rule
}

// generations returns the transition in which state 1 follows a two-state rule,
// and a cell that would die decays through the higher states instead.
func generations(rule life.Rule, states int) *Transition {
	t := &Transition{States: states, Life: &rule}
	t.Next = func(b *Block) uint8 { return decay(b[centre], rule.Next(b.where(1<<1)), states) }
	t.Tree = tabulated(t, 8, func(_ int, state uint8) bool { return state == 1 })
	return t
}

// The spellings of a Generations rule. Each has a two-state rule, a number of
// states and perhaps a neighbourhood.
var generationsForms = sync.OnceValue(func() []*regexp.Regexp {
	const digit = `[A-Za-z0-9+/]`
	return []*regexp.Regexp{
		regexp.MustCompile(`(?i)^(?P<base>MAP(?:` + digit + `{86}|` + digit + `{22}|` + digit + `{6})(?:==)?)/(?P<states>\d{1,4})$`),
		regexp.MustCompile(`(?i)^(?P<base>[bs]?(?:\d[^/_]*)?[/_][bs]?(?:\d[^/_]*)?)[/_][cg]?(?P<states>\d+)(?P<shape>[hv]?)$`),
		regexp.MustCompile(`(?i)^g(?P<states>\d+)(?P<base>b[^/_]*s[^/_]*)$`),
	}
})

// parseGenerations reads 345/2/4 (survival, birth, states), B2/S345/4,
// B2/S345/C4, B2/S345/G4, g4b2s345 or a MAP rule followed by /4.
func parseGenerations(text string) (*Rule, error) {
	lower := strings.ToLower(text)
	separators := strings.Count(text, "/") + strings.Count(text, "_")
	if separators < 2 && !strings.HasPrefix(lower, "g") && !strings.HasPrefix(lower, "map") {
		return nil, errOtherFamily // without compiling the forms, which a plain rule need not wait for
	}
	for _, form := range generationsForms() {
		parts := form.FindStringSubmatch(text)
		if parts == nil {
			continue
		}
		base := parts[form.SubexpIndex("base")]
		if shape := form.SubexpIndex("shape"); shape >= 0 {
			base = strings.Replace(base, "_", "/", 1) + parts[shape]
		}
		return newGenerations(base, parts[form.SubexpIndex("states")])
	}
	if strings.Count(text, "/") == 2 && !strings.HasPrefix(lower, "map") {
		return nil, errors.New("want <survival>/<birth>/<states>, such as 345/2/4")
	}
	return nil, errOtherFamily
}

func newGenerations(base, count string) (*Rule, error) {
	rule, err := parseBase(base)
	if err != nil {
		return nil, err
	}
	states, err := strconv.Atoi(count)
	if err != nil || states < 2 || states > MaxStates {
		return nil, fmt.Errorf("the number of states must be from 2 to %d", MaxStates)
	}
	if rule.HasB0() {
		return nil, errors.New("a Generations rule cannot have B0")
	}
	name := fmt.Sprintf("%s/%d", rule, states)
	if counts, ok := strings.CutPrefix(rule.String(), "B"); ok {
		birth, rest, _ := strings.Cut(counts, "/S")
		survival := strings.TrimRight(rest, "HV")
		name = fmt.Sprintf("%s/%s/%d%s", survival, birth, states, rest[len(survival):])
	}
	return &Rule{name: name, transition: generations(rule, states), colors: gradient(states, red, yellow)}, nil
}
