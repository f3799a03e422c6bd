package lifelib

import (
	"errors"
	"fmt"
	goimage "image"
	"math/big"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// This file turns whatever stands for a pattern into cells. They pass from step to step as a patternfile.File,
// whose Rule is kept apart from its World's because some rules can reach a grid but not the plane.

// Source is the kind of anything that life.pattern takes. It checks only the outline. Reading is left to the
// function's body, so that try_set_from_pattern can return the fault.
var Source = api.NewKind("a pattern, a grid, a name, pattern text or a list of points", "life.Pattern|life.Grid|string|Point[]",
	func(_ *api.Call, v lua.LValue) (lua.LValue, error) {
		_, isWorld := api.As[world.World](v)
		table, isTable := v.(*lua.LTable)
		if isWorld || v.Type() == lua.LTString || isTable && api.IsList(table) {
			return v, nil
		}
		return nil, api.ErrKind
	}).Suggesting(patternNames)

// ReadPattern returns a value of Source as a pattern that is the caller's own.
func ReadPattern(c *api.Call, v lua.LValue) (world.Pattern, error) {
	f, err := readSource(c, patternfile.Reader{Store: Store(c), ForGrid: true, Library: RuleLibrary(c.Registry)}, v)
	if err != nil {
		return nil, err
	}
	return lift(c, f.World)
}

// readSource reads a value of Source. A pattern in the result is the caller's own, but a grid may be the user's.
func readSource(c *api.Call, reader patternfile.Reader, v lua.LValue) (patternfile.File, error) {
	if text, ok := v.(lua.LString); ok {
		return readText(c, reader, string(text))
	}
	w, isWorld := api.As[world.World](v)
	if !isWorld {
		return readPoints(c, reader, v.(*lua.LTable))
	}
	if !isGrid(w) {
		w = w.Clone()
	}
	if reader.Rule != nil {
		return patternfile.File{World: w, Rule: reader.Rule}, nil
	}
	return patternfile.File{World: w, Rule: w.Rule()}, nil
}

func readPoints(c *api.Call, reader patternfile.Reader, list *lua.LTable) (patternfile.File, error) {
	points, err := api.ListOf(api.XY).Convert(c, list)
	if err != nil {
		return patternfile.File{}, err
	}
	return build(c, reader, func(rule *world.Rule, add world.Sink) error {
		warned := false
		for i, point := range points {
			given := lua51.Item(list, i+1).(*lua.LTable).RawGetString("state")
			if n, isNumber := given.(lua.LNumber); isNumber && n != 1 && rule.States() == 2 && !warned {
				c.Warnf("item %d has state %s, but under %s every point is alive; states need a rule of more than two", i+1, api.Describe(n), rule)
				warned = true
			}
			state, err := pointState(c, given, rule)
			if err != nil {
				return fmt.Errorf("item %d: %w", i+1, err)
			}
			if state == 0 {
				continue
			}
			if err := add(int64(point.X), int64(point.Y), 1, state); err != nil {
				return err
			}
		}
		return nil
	})
}

// pointState reads a point's field "state". Under a rule of two states that field is the user's own, and may hold anything.
func pointState(c *api.Call, given lua.LValue, rule *world.Rule) (uint8, error) {
	if given == lua.LNil || rule.States() == 2 {
		return 1, nil
	}
	state, err := stateKind.Check(c, "state", given)
	if err != nil {
		return 0, err
	}
	return state, checkState(rule, state)
}

// build makes a pattern for the reader's rule from the cells that fill adds.
func build(c *api.Call, reader patternfile.Reader, fill func(*world.Rule, world.Sink) error) (patternfile.File, error) {
	rule := reader.Rule
	if rule == nil {
		rule = conway()
	}
	carrier := rule
	if _, isLife := rule.Life(); !isLife {
		if _, err := world.Build(c.Context(), Store(c), rule, life.Topology{}, nil); err != nil {
			carrier, _ = world.ParseRule(fmt.Sprintf("//%d", rule.States())) // it has those states, and the plane runs it
		}
	}
	w, err := world.Build(c.Context(), Store(c), carrier, life.Topology{}, func(add world.Sink) error { return fill(rule, add) })
	return patternfile.File{World: w, Rule: rule}, err
}

// longestName is more than any name in the catalogue needs.
const longestName = 64

// readText reads a name, an apgcode or the text of a pattern file.
func readText(c *api.Call, reader patternfile.Reader, text string) (patternfile.File, error) {
	if code := strings.TrimSpace(text); census.IsCode(code) {
		return readCode(c, reader, code)
	}
	if len(text) <= longestName {
		entry, found := catalogue.Find(text)
		if found && reader.Rule == nil && reader.Entry == "" {
			return readNamed(c, entry)
		}
		if found {
			text = entry.RLE
		}
	}
	f, err := reader.Load(c.Context(), strings.NewReader(text), nil)
	for _, warning := range f.Warnings {
		c.Warnf("%s", warning)
	}
	fault, located := err.(*textfile.Error) //nolint:errorlint // a wrapped one is about a file in an archive
	switch {
	case !located:
		return f, err
	case errors.Is(err, patternfile.ErrNotPattern) && !strings.Contains(text, "\n"):
		return f, unknownPattern(text)
	case !strings.ContainsAny(strings.TrimSpace(text), "\r\n"):
		return f, fault.Err
	}
	return f, fmt.Errorf("line %w", err)
}

// namedPatterns holds the catalogue's patterns that a state has asked for, since copying one is quicker than reading it.
type namedPatterns map[string]*plane.Pattern

func readNamed(c *api.Call, entry catalogue.Entry) (patternfile.File, error) {
	known := api.Shared[namedPatterns](c.Registry)
	if *known == nil {
		*known = namedPatterns{}
	}
	p := (*known)[entry.Name]
	if p == nil {
		var err error
		if p, err = entry.Pattern(c.Context(), Store(c)); err != nil {
			return patternfile.File{}, err
		}
		(*known)[entry.Name] = p
	}
	return patternfile.File{World: world.FromPattern(p.Clone()), Rule: conway()}, nil
}

func readCode(c *api.Call, reader patternfile.Reader, code string) (patternfile.File, error) {
	cells, err := census.Decode(code)
	if err != nil {
		return patternfile.File{}, err
	}
	return build(c, reader, func(_ *world.Rule, add world.Sink) error {
		for x, y := range cells {
			if err := add(x, y, 1, 1); err != nil {
				return err
			}
		}
		return nil
	})
}

// lift returns a pattern as it is, and a grid's cells on the plane.
func lift(c *api.Call, w world.World) (world.Pattern, error) {
	if g, isGrid := w.(world.Grid); isGrid {
		return g.Lift(c.Context(), Store(c))
	}
	return w.(world.Pattern), nil
}

// readCells reads the argument "pattern" for a caller that will put its cells in a world.
func readCells(c *api.Call, into world.World) (p world.Pattern, size goimage.Point, err error) {
	reader := patternfile.Reader{Store: Store(c), ForGrid: true, Library: RuleLibrary(c.Registry)}
	if into.Rule().States() > 2 {
		reader.Rule = into.Rule()
	}
	f, err := readSource(c, reader, c.Value("pattern"))
	if err != nil {
		return nil, size, err
	}
	p, err = lift(c, f.World)
	return p, f.Size, err
}

// centring returns how far to move a pattern to centre it on (x, y). size is that of its [WxH], or zero.
func centring(p world.Pattern, size goimage.Point, x, y int) (dx, dy *big.Int) {
	dx, dy = big.NewInt(int64(x-size.X/2)), big.NewInt(int64(y-size.Y/2))
	if box, ok := p.Bounds(); ok && size.X == 0 {
		dx.Sub(dx, box.X).Sub(dx, new(big.Int).Rsh(box.Width, 1))
		dy.Sub(dy, box.Y).Sub(dy, new(big.Int).Rsh(box.Height, 1))
	}
	return dx, dy
}
