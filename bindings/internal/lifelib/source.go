package lifelib

import (
	"errors"
	"fmt"
	"iter"
	"math/big"
	"os"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/interp/api"
)

// This file turns whatever stands for a pattern into cells. They pass from step
// to step as a patternfile.World, whose Rule is kept apart from its Pattern's
// because a rule with B0 can reach a grid but not the plane.

// sourceKind checks only the outline of a source. Reading it is left to the
// function's body, so that try_set_from_pattern can return the fault.
var sourceKind = api.NewKind("a pattern, a grid, a name, pattern text or a list of points", "life.Pattern|life.Grid|string|Point[]",
	func(_ *api.Call, v lua.LValue) (lua.LValue, error) {
		_, isPattern := api.As[*plane.Pattern](v)
		_, isGrid := api.As[*life.Grid](v)
		table, isTable := v.(*lua.LTable)
		if isPattern || isGrid || v.Type() == lua.LTString || isTable && api.IsList(table) {
			return v, nil
		}
		return nil, api.ErrKind
	}).Suggesting(patternNames)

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

// readSource reads a value of sourceKind. A Pattern in the
// result is the caller's own, but a Grid may be the user's.
func readSource(c *api.Call, v lua.LValue) (patternfile.World, error) {
	if p, ok := api.As[*plane.Pattern](v); ok {
		return patternfile.World{Pattern: p.Clone(), Rule: p.Rule()}, nil
	}
	if g, ok := api.As[*life.Grid](v); ok {
		return patternfile.World{Grid: g, Rule: g.Rule()}, nil
	}
	if text, ok := v.(lua.LString); ok {
		return readText(c, string(text))
	}
	points, err := api.ListOf(api.XY).Convert(c, v)
	if err != nil {
		return patternfile.World{}, err
	}
	return build(c, func(yield func(x, y int64) bool) {
		for _, point := range points {
			if !yield(int64(point.X), int64(point.Y)) {
				return
			}
		}
	})
}

func build(c *api.Call, cells iter.Seq2[int64, int64]) (patternfile.World, error) {
	builder := Store(c).NewBuilder(c.Context())
	for x, y := range cells {
		if err := builder.Add(x, y, 1); err != nil {
			return patternfile.World{}, err
		}
	}
	p, err := builder.Pattern(life.Conway())
	return patternfile.World{Pattern: p, Rule: life.Conway()}, err
}

// longestName is more than any name in the catalogue needs.
const longestName = 64

// readText reads a name, an apgcode or the text of a pattern file.
func readText(c *api.Call, text string) (patternfile.World, error) {
	if code := strings.TrimSpace(text); census.IsCode(code) {
		cells, err := census.Decode(code)
		if err != nil {
			return patternfile.World{}, err
		}
		return build(c, cells)
	}
	if len(text) <= longestName {
		if entry, ok := catalogue.Find(text); ok {
			text = entry.RLE
		}
	}
	w, err := patternfile.Reader{Store: Store(c), ForGrid: true}.Read(c.Context(), strings.NewReader(text))
	for _, warning := range w.Warnings {
		c.Warnf("%s", warning)
	}
	fault, located := errors.AsType[*textfile.Error](err)
	switch {
	case !located:
		return w, err
	case errors.Is(err, patternfile.ErrNotPattern) && !strings.Contains(text, "\n"):
		return w, unknownPattern(text)
	case !strings.ContainsAny(strings.TrimSpace(text), "\r\n"):
		return w, fault.Err
	}
	return w, fmt.Errorf("line %w", err)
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

// lift makes sure that a world's cells are on the plane.
func lift(c *api.Call, w *patternfile.World) (err error) {
	if w.Grid != nil {
		w.Pattern, err = patternfile.Lift(c.Context(), Store(c), w.Grid)
		w.Grid = nil
	}
	return err
}

// readCells is readSource for a caller that wants only the cells, on the plane.
func readCells(c *api.Call, v lua.LValue) (patternfile.World, error) {
	w, err := readSource(c, v)
	if err == nil {
		err = lift(c, &w)
	}
	return w, err
}

// applyRule gives a world the option "rule", or else the rule that it came with.
func applyRule(c *api.Call, w patternfile.World) error {
	rule := w.Rule
	if c.Has("rule") {
		rule = api.Get[life.Rule](c, "rule")
	}
	switch {
	case w.Grid != nil && w.Grid.Rule() != rule:
		w.Grid.SetRule(rule)
	case w.Grid == nil && w.Pattern.Rule() != rule:
		return w.Pattern.SetRule(rule)
	}
	return nil
}

// centring returns how far to move a lifted world to centre it on (x, y).
func centring(w patternfile.World, x, y int) (dx, dy *big.Int) {
	dx, dy = big.NewInt(int64(x-w.Width/2)), big.NewInt(int64(y-w.Height/2))
	if box, ok := w.Pattern.Bounds(); ok && w.Width == 0 {
		dx.Sub(dx, box.X).Sub(dx, new(big.Int).Rsh(box.Width, 1))
		dy.Sub(dy, box.Y).Sub(dy, new(big.Int).Rsh(box.Height, 1))
	}
	return dx, dy
}
