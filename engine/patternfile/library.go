package patternfile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gridsh/gridsh/engine/internal/rulefile"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/engine/world"
)

// A Library finds rules. Text that world.ParseRule reads is never sought anywhere. Any other name is sought in the
// pattern's own file, in Defined, beside the pattern, in Folders, among the built-in rules and in Installed, in that
// order. The zero Library has only the built-in rules.
type Library struct {
	// Defined has the text of a rule file for each name.
	Defined map[string]string

	// Folders and Installed hold files such as Name.rule. Errors call a folder by its String method, if it has one.
	Folders, Installed []fs.FS

	// Advice says where a missing file belongs, as in "in the folder rules".
	Advice string
}

// A vicinity is where else the rule of one pattern file may be.
type vicinity struct {
	own             []rulefile.File
	archive, beside fs.FS
}

// A noRuleError is for text that names no rule, as opposed to a rule whose file is faulty.
type noRuleError struct{ error }

func (e *noRuleError) Unwrap() error { return e.error }

// Find returns the rule that text spells or names. A History rule gives the two-state rule
// underneath, unless history is set.
func (l Library) Find(ctx context.Context, text string, history bool) (*world.Rule, error) {
	rule, err := l.find(ctx, text, vicinity{})
	if err != nil || history {
		return rule, err
	}
	return withoutHistory(rule), nil
}

func (l Library) find(ctx context.Context, text string, near vicinity) (*world.Rule, error) {
	rule, parseErr := world.ParseRule(text)
	name := strings.TrimSpace(text)
	if parseErr == nil && !strings.HasSuffix(name, "--") { // names lose their hyphens, but Conway-- is not Conway
		return rule, nil
	}
	s := search{Library: l, ctx: ctx, name: name, near: near}
	if found, err := s.run(); found != nil || err != nil {
		return found, err
	}
	if parseErr == nil {
		return rule, nil
	}
	return nil, &noRuleError{l.explainMissing(name, near, parseErr)}
}

func (l Library) explainMissing(name string, near vicinity, parseErr error) error {
	isNotation := len(name) > 1 && (isDigit(name[0]) || isDigit(name[1])) && strings.Trim(name[1:], "0123456789bsBS_") == ""
	message := "unknown rule " + textutil.Quote(name)
	switch {
	case strings.HasSuffix(name, ".rule"):
		file := name[strings.LastIndexAny(name, `/\`)+1:]
		message += fmt.Sprintf(": give its name, %s, and not its file", textutil.Quote(strings.TrimSuffix(file, ".rule")))
	case !errors.Is(parseErr, world.ErrUnknownRule) || isNotation:
		return parseErr
	case !isFileName(name):
		return errors.New(message + ": a rule is given by its name, and not by a path")
	default:
		message += l.suggest(name) + " it needs the file " + textutil.Quote(name+".rule")
	}
	switch {
	case l.Advice == "":
	case near.beside != nil:
		message += "; put that beside the pattern, or " + l.Advice
	default:
		message += "; put that " + l.Advice
	}
	return errors.New(message)
}

func (l Library) suggest(name string) string {
	if nearest := textutil.Nearest(name, l.Names()); nearest != "" {
		return "; did you mean " + textutil.Quote(nearest) + "? If not,"
	}
	return ":"
}

// isFileName reports whether a name can mean nothing but a file in the folder where it is sought.
func isFileName(name string) bool {
	const longest = 240
	unfit := func(r rune) bool { return strings.ContainsRune(`/\:`, r) || !unicode.IsPrint(r) }
	return name != "" && len(name) <= longest && name[0] != '.' && !strings.ContainsFunc(name, unfit)
}

// Names lists every name that Find knows, those of world.RuleNames first.
func (l Library) Names() []string {
	others := slices.AppendSeq(communityNames(), maps.Keys(l.Defined))
	for _, folder := range slices.Concat(l.Folders, l.Installed) {
		entries, _ := fs.ReadDir(folder, ".") // a folder that is absent has no rules
		for _, entry := range entries {
			name, isRule := strings.CutSuffix(entry.Name(), ".rule")
			if isRule && isFileName(name) && !strings.HasSuffix(name, sharedSuffix) {
				others = append(others, name)
			}
		}
	}
	names := world.RuleNames()
	slices.Sort(others)
	others = slices.DeleteFunc(slices.Compact(others), func(name string) bool { return slices.Contains(names, name) })
	return append(names, others...)
}
