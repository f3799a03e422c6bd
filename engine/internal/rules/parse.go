package rules

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/textutil"
)

// ErrUnknown is matched by the error for text that is no rule string, but could
// be the name of a rule file.
var ErrUnknown = errors.New("unknown rule")

// errOtherFamily is a family's answer to text that is not in its notation.
var errOtherFamily = errors.New("not of this family")

// families lists the readers of all notations but that of life.Rule.
var families = [...]func(text string) (*Rule, error){
	parseVonNeumann,
	parseRanged,
	parseMarked,
	parseGenerations,
}

// maxTextLength leaves room for a weight for every neighbour at the greatest range.
const maxTextLength = 1 << 21

// Parse reads a rule string of any family, in any spelling.
func Parse(text string) (*Rule, error) { return parse(text, life.ParseRule) }

// ParseStrict is Parse, but refuses the two-state spellings that life.ParseStrictRule does.
func ParseStrict(text string) (*Rule, error) { return parse(text, life.ParseStrictRule) }

func parse(text string, parseLife func(string) (life.Rule, error)) (*Rule, error) {
	spelling := strings.TrimSpace(text)
	if len(spelling) > maxTextLength {
		return nil, invalid(text, errors.New("it is too long"))
	}
	if strings.Contains(spelling, ":") {
		return nil, invalid(text, errors.New("bounds are not part of a rule; a grid has a size and a border instead, or a topology"))
	}
	if family := absentFamily(strings.ToUpper(spelling)); family != "" {
		return nil, fmt.Errorf("rule %s: %s rules are not supported, except through a rule file that emulates them", textutil.Quote(text), family)
	}
	for _, family := range families {
		r, err := family(spelling)
		if err == nil {
			return r, nil
		}
		if !errors.Is(err, errOtherFamily) {
			return nil, orUnknown(spelling, invalid(text, err))
		}
	}
	rule, err := parseLife(text)
	if err == nil {
		return FromLife(rule), nil
	}
	if _, lenient := life.ParseRule(text); lenient == nil {
		return nil, err
	}
	return nil, orUnknown(spelling, err)
}

// absentFamily returns the name of a family that other programs run and we do not, if upper-case text is in its notation.
func absentFamily(text string) string {
	counts, shape, hasShape := strings.Cut(text, "L")
	switch {
	case strings.Contains(text, "|"):
		return "alternating"
	case strings.HasPrefix(text, "MS,D"), strings.HasPrefix(text, "M") && strings.Count(text, ",") == 15:
		return "Margolus"
	case strings.HasPrefix(text, "2PCA4,"):
		return "partitioned"
	case hasShape && strings.Contains(counts, "/") && strings.Trim(counts, "BSCXYZ0123456789/") == "" && len(shape) <= 1:
		return "triangular B/S"
	}
	return ""
}

func invalid(text string, cause error) error {
	return fmt.Errorf("invalid rule %s: %w", textutil.Quote(text), cause)
}

// orUnknown marks an error as ErrUnknown if the text could be a name.
func orUnknown(text string, err error) error {
	if text == "" || strings.ContainsAny(text, "/,") {
		return err
	}
	return unknownError{err}
}

type unknownError struct{ error }

func (unknownError) Is(target error) bool { return target == ErrUnknown }

// parseBase reads the two-state rule inside one of another family. Its errors
// give the cause alone, since the caller quotes the whole rule.
func parseBase(text string) (life.Rule, error) {
	if strings.HasSuffix(strings.ToLower(text), "history") {
		return life.Rule{}, errors.New("History must come last, and once") //nolint:staticcheck // a name
	}
	rule, err := life.ParseRule(text)
	if cause := errors.Unwrap(err); cause != nil {
		return rule, cause
	}
	return rule, err
}

// Names returns the names that Parse and Builtin know.
func Names() []string {
	return append(life.RuleNames(), "LifeHistory", "LifeSuper", "LifeInvestigator", "JvN29", "Nobili32", "Hutton32",
		"BriansBrain", "Langtons-Ant", "StarWars", "WireWorld")
}

// Fit reads the bounds that follow a rule in a file, as Golly does. Under Larger
// than Life, a side is at least twice the range, even one given as 0.
func Fit(r *Rule, suffix string) (life.Topology, error) {
	t, err := life.ParseTopology(suffix)
	if err != nil || r.transition.Ranged == nil || !strings.ContainsAny(suffix, "0123456789") {
		return t, err
	}
	if t == (life.Topology{}) { // both sides were 0
		t, _ = life.ParseTopology(strings.TrimSpace(suffix)[:1] + "1")
	}
	least := 2 * r.transition.Reach()
	t.Width, t.Height = max(t.Width, least), max(t.Height, least)
	return t, CheckTopology(r, t)
}

// CheckTopology returns an error if a rule looks too far for edges that are joined so.
func CheckTopology(r *Rule, t life.Topology) error {
	plain := life.Topology{Border: t.Border, Width: t.Width, Height: t.Height}
	if r.transition.Ranged != nil && (t.Border > life.Open || t != plain) {
		return fmt.Errorf("rule %s cannot run on the topology %s: Larger than Life allows no shift or twist", r, t)
	}
	return nil
}
