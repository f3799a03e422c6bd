package lifelib

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/interp/api"
)

func declarePatternNames(m *api.Module) {
	m.Func("patterns", "List the patterns that are known by name: all, or those of one kind.",
		api.Optional("kind", api.Text.Suggesting(patternKinds)), api.Returns("string[]"),
		api.Example(`life.patterns("spaceship")`),
	).Do(func(c *api.Call) error {
		names := patternNames()
		if c.Has("kind") {
			names = patternsOfKind(c.String("kind"))
		}
		if names == nil {
			return api.Unknown("kind", c.String("kind"), patternKinds())
		}
		return c.Return(api.List(names, api.Str))
	})
}

func patternNames() (names []string) {
	for _, entry := range catalogue.All() {
		names = append(names, entry.Name)
	}
	return names
}

func patternKinds() (kinds []string) {
	for _, entry := range catalogue.All() {
		kinds = append(kinds, entry.Kind)
	}
	return slices.Compact(kinds)
}

func patternsOfKind(kind string) (names []string) {
	for _, entry := range catalogue.All() {
		if api.Fold(entry.Kind) == api.Fold(kind) {
			names = append(names, entry.Name)
		}
	}
	return names
}

func unknownPattern(name string) error {
	var names []string
	for _, entry := range catalogue.All() {
		names = append(append(names, entry.Name), entry.Aliases...)
	}
	hint := api.Suggest(name, names)
	if i := slices.IndexFunc(names, func(known string) bool { return beginsWithWords(known, name) }); hint == "" && i >= 0 {
		hint = "; did you mean " + api.Quote(names[i]) + "?"
	}
	if _, err := os.Stat(name); err == nil {
		hint = "; to read that file, use life.load"
	} else if hint == "" {
		hint = "; want a name from life.patterns(), RLE, plaintext, [WxH]bits or an apgcode"
	}
	return fmt.Errorf("unknown pattern %s%s", api.Quote(name), hint)
}

func beginsWithWords(text, words string) bool {
	return strings.HasPrefix(strings.ToLower(text), strings.ToLower(words)+" ")
}
