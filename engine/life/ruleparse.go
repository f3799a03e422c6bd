package life

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// errUnsupported is wrapped by the errors for rules that belong to a known
// family which a Rule cannot hold, as opposed to text that is no rule at all.
var errUnsupported = errors.New("not supported")

// maxRuleLength is well above the longest rule that can be spelt without repeats.
const maxRuleLength = 256

// ParseRule reads a rule in any spelling found in pattern files: B3/S23, 23/3
// (survival first), S23/B3, B3S23, B3_S23, B3/23, Hensel notation, the suffixes H and
// V, MAP, W110, and the names of RuleNames. LifeHistory, or any rule followed by History,
// gives the two-state rule underneath. A bounds suffix such as :T100,80 is not
// part of a rule.
func ParseRule(text string) (Rule, error) {
	spelling := strings.TrimSpace(text)
	if len(spelling) > maxRuleLength {
		return Rule{}, fmt.Errorf("invalid rule %s: it is too long", textutil.Quote(text))
	}
	if cut := len(spelling) - len("history"); cut > 0 && strings.EqualFold(spelling[cut:], "history") {
		spelling = spelling[:cut]
	}
	r, isTable, err := parseTable(spelling)
	if isTable && err != nil {
		return Rule{}, fmt.Errorf("invalid rule %s: %w", textutil.Quote(text), err)
	} else if isTable {
		return r, nil
	}
	spelling = strings.ToLower(spelling)
	if spelling == "history" {
		return Conway(), nil
	}
	if named, ok := ruleNamed(spelling); ok {
		spelling = strings.ToLower(named)
	}
	if family := unsupportedFamily(spelling); family != "" {
		return Rule{}, fmt.Errorf("rule %s: %s are %w", textutil.Quote(text), family, errUnsupported)
	}
	r, err = parseNotation(spelling)
	if err != nil {
		return Rule{}, ruleError(text, spelling, err)
	}
	return r, nil
}

// ParseStrictRule reads a name from RuleNames, a MAP or Wolfram rule, or B<counts>/S<counts>, where the
// counts may have Hensel letters and the whole may end in H or V. The other
// spellings of ParseRule are refused, since 23/3 is easily taken for B23/S3.
func ParseStrictRule(text string) (Rule, error) {
	r, err := ParseRule(text)
	if err != nil {
		return Rule{}, err
	}
	lower := strings.ToLower(text)
	_, named := ruleNamed(lower)
	plain := (r.notation != counted || lower[0] == 'b' && strings.Contains(lower, "/s")) &&
		lower == strings.TrimSpace(lower) && !strings.HasSuffix(lower, "history")
	if !named && !plain {
		return Rule{}, fmt.Errorf("rule %s is not in the form B<digits>/S<digits>; life.rule converts it to '%s'",
			textutil.Quote(text), r)
	}
	return r, nil
}

var errNotNotation = errors.New("want B<digits>/S<digits>, such as B3/S23, or a name")

// ruleError explains why text, tidied to spelling, is no rule.
func ruleError(text, spelling string, cause error) error {
	isName := !strings.Contains(spelling, "/") && strings.Trim(spelling, "bs0123456789") != ""
	isWord := isName && len(spelling) > 1 && isLetter(spelling[0]) && !isDigit(spelling[1])
	nearest := textutil.Nearest(spelling, RuleNames())
	switch {
	case strings.Contains(spelling, ":"):
		cause = errors.New("bounds are not part of a rule; a grid has a size and a border instead")
	case isName && nearest != "":
		return fmt.Errorf("unknown rule %s; did you mean '%s'?", textutil.Quote(text), nearest)
	case isWord:
		return fmt.Errorf("unknown rule %s: it is not a built-in name", textutil.Quote(text))
	}
	return fmt.Errorf("invalid rule %s: %w", textutil.Quote(text), cause)
}

// unsupportedFamily names the family of a lower-case rule that cannot be run, or returns "".
func unsupportedFamily(s string) string {
	s, _, _ = strings.Cut(s, ":")
	numberAfter := func(prefix string) bool {
		rest, ok := strings.CutPrefix(s, prefix)
		return ok && rest != "" && isDigit(rest[0])
	}
	fields := strings.Split(s, "/")
	switch {
	case strings.Count(s, ",") >= 3 && (numberAfter("r") || numberAfter("")):
		return "Larger than Life rules"
	case len(fields) == 3 && strings.ContainsAny(fields[2], "0123456789"), numberAfter("g"):
		return "Generations rules, which have more than two states,"
	case strings.HasSuffix(s, "super"), strings.HasSuffix(s, "investigator"):
		return "Super and Investigator rules, which have more than two states,"
	}
	return ""
}

// parseNotation reads a lower-case rule that is not a name.
func parseNotation(s string) (Rule, error) {
	neighbours := moore
	if rest, ok := strings.CutSuffix(s, "h"); ok {
		s, neighbours = rest, hexagonal
	} else if rest, ok := strings.CutSuffix(s, "v"); ok {
		s, neighbours = rest, vonNeumann
	}
	birth, survival, ok := splitSides(s)
	if !ok {
		return Rule{}, errNotNotation
	}
	var sides [2]conditions
	for i, side := range [...]string{birth, survival} {
		var err error
		if sides[i], err = parseConditions(side, neighbours); err != nil {
			return Rule{}, err
		}
	}
	return newRule(neighbours, sides), nil
}

// splitSides separates the birth and survival conditions. Neither b nor s is a
// Hensel letter, so they mark the sides even when no slash does.
func splitSides(s string) (birth, survival string, ok bool) {
	cut := strings.IndexAny(s, "/_")
	var first, second string
	if cut >= 0 {
		first, second = s[:cut], s[cut+1:]
	} else if cut = strings.LastIndexAny(s, "bs"); cut > 0 {
		first, second = s[:cut], s[cut:]
	} else {
		return "", "", false
	}
	// One letter is enough to tell the sides apart. With none, survival comes first.
	birth, survival = second, first
	if strings.HasPrefix(first, "b") || strings.HasPrefix(second, "s") {
		birth, survival = first, second
	}
	birth, survival = strings.TrimPrefix(birth, "b"), strings.TrimPrefix(survival, "s")
	lettered := strings.ContainsAny(s, "bs")
	return birth, survival, !strings.ContainsAny(birth+survival, "bs") && (lettered || !strings.Contains(s, "_"))
}

// parseConditions reads one side of a rule, such as 23 or 2-i34q.
func parseConditions(s string, neighbours shape) (conditions, error) {
	var c conditions
	var seen uint16
	most := bits.OnesCount16(neighbours.mask())
	for s != "" {
		if !isDigit(s[0]) {
			return c, errNotNotation
		}
		count := int(s[0] - '0')
		if count > most {
			return c, fmt.Errorf("a cell has at most %d neighbours, not %d", most, count)
		}
		end := 1
		for end < len(s) && !isDigit(s[end]) {
			end++
		}
		if end > 1 && neighbours != moore && (isLetter(s[1]) || s[1] == '-') {
			return c, fmt.Errorf("letters in hexagonal and von Neumann rules are %w", errUnsupported)
		}
		letters, err := parseLetters(count, s[1:end])
		switch {
		case err != nil:
			return c, err
		case seen>>count&1 != 0 && (end == 1 || c[count]&letters != 0):
			return c, fmt.Errorf("%d appears twice on one side", count)
		}
		seen |= 1 << count
		c[count] |= letters
		s = s[end:]
	}
	return c, nil
}

// parseLetters reads what follows a count: nothing, letters, or a minus sign and letters.
func parseLetters(count int, s string) (uint16, error) {
	if s == "" {
		return allLetters(count), nil
	}
	s, negated := strings.CutPrefix(s, "-")
	if s == "" {
		return 0, fmt.Errorf("letters must follow %d-", count)
	}
	var set uint16
	for _, letter := range s {
		i := strings.IndexRune(henselLetters(count), letter)
		switch {
		case i < 0 && letter >= 'a' && letter <= 'z' && count%8 != 0:
			return 0, fmt.Errorf("%q cannot follow %d, whose letters are %s", letter, count, henselLetters(count))
		case i < 0:
			return 0, fmt.Errorf("%q cannot follow %d", letter, count)
		case set>>i&1 != 0:
			return 0, fmt.Errorf("%q appears twice after %d", letter, count)
		}
		set |= 1 << i
	}
	if negated {
		set ^= allLetters(count)
	}
	return set, nil
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' }
