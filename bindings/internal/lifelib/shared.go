package lifelib

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"io"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A worldValue is the Go value behind a grid or a pattern.
type worldValue[T any] interface {
	picture.Subject
	Clone() T
	Equal(T) bool
}

// shared declares, for one kind of world, the methods that both kinds have.
type shared[T worldValue[T]] struct {
	api.Type[T]
	library *library
	sample  string // Lua for a world of this kind, with which the examples begin
	world   func(T) world
}

func declareWorld[T worldValue[T]](l *library, t api.Type[T], sample string, asWorld func(T) world) {
	s := shared[T]{t, l, sample, asWorld}
	s.declareTime()
	s.declareCells()
	s.declareRule()
	s.declareLook()
	s.declareFiles()

	t.Method("clone", "Make an independent copy.",
		api.Returns(t.Class()), s.example("clone():step(4)"),
	).Do(func(c *api.Call, v T) error { return c.Return(t.New(v.Clone())) })

	t.Method("__eq", "Tell whether the live cells are the same and in the same places, and for grids whether the sizes are. "+
		"Nothing else is compared.",
		api.Arg("other", t.Kind()), api.Returns("boolean"), api.Example("print("+sample+" == "+sample+":step(4))"),
	).Do(func(c *api.Call, v T) error { return c.Return(lua.LBool(v.Equal(api.Get[T](c, "other")))) })
}

func (s shared[T]) example(call string) api.Example { return api.Example(s.sample + ":" + call) }

func (s shared[T]) declareTime() {
	generations := api.Optional("n", generationsKind).Default(api.Int(1))
	s.Method("step", "Advance by n generations. If interrupted, the world is left whole at the generation that it reports.",
		generations, s.example("step(4)"),
	).Change(func(c *api.Call, v T) error { return s.world(v).step(c, api.Get[*big.Int](c, "n")) })

	s.Method("after", "Give a copy that is n generations further on.",
		generations, api.Returns(s.Class()), s.example("after(4)"),
	).Do(func(c *api.Call, v T) error {
		later := v.Clone()
		if err := s.world(later).step(c, api.Get[*big.Int](c, "n")); err != nil {
			return err
		}
		return c.Return(s.New(later))
	})

	s.declareCount("generation", "Give the number of the present generation.", world.generation)
	s.declareCount("population", "Count the live cells.", world.population)
}

func (s shared[T]) declareCount(name, doc string, count func(world) *big.Int) {
	s.Method(name, doc,
		api.Option("exact", api.Bool, "give a string of digits, since a Lua number is exact only up to 2^53"),
		api.Returns("integer|string"), s.example("step(4):"+name+"()"),
	).Do(func(c *api.Call, v T) error {
		n := count(s.world(v))
		if c.Bool("exact") {
			return c.Return(api.Str(n.String()))
		}
		return c.Return(nearest(n))
	})
}

func (s shared[T]) declareCells() {
	point := api.Group{api.Arg("x", api.Integer), api.Arg("y", api.Integer)}
	declareQuestion := func(name, doc, luaType string, no, yes lua.LValue) {
		s.Method(name, doc, point, api.Returns(luaType), s.example(name+"(1, 2)")).Quick(func(v T, args []lua.LValue) (answer, _ lua.LValue) {
			alive, err := s.world(v).alive(int(args[0].(lua.LNumber)), int(args[1].(lua.LNumber)))
			switch {
			case err != nil:
				return nil, nil
			case alive:
				return yes, nil
			}
			return no, nil
		}).Do(func(c *api.Call, v T) error {
			switch alive, err := s.world(v).alive(c.Int("x"), c.Int("y")); {
			case err != nil:
				return err
			case alive:
				return c.Return(yes)
			}
			return c.Return(no)
		})
	}
	declareQuestion("state", "Give a cell's state: 0 for dead, 1 for alive.", "0|1", api.Int(0), api.Int(1))
	declareQuestion("alive", "Tell whether a cell is alive.", "boolean", lua.LFalse, lua.LTrue)

	s.Method("set_state", "Set one cell. The generation stays as it is.",
		point, api.Arg("state", stateKind), s.example(`set_state(1, 1, "alive")`),
	).Change(func(c *api.Call, v T) error { return s.world(v).set(c.Int("x"), c.Int("y"), c.Bool("state")) })

	s.Method("cells", "List the live cells in reading order.",
		api.Returns("Point[]"), s.example("cells()"),
	).Do(func(c *api.Call, v T) error { return returnCells(c, s.world(v)) })

	s.Method("bounds", "Give the smallest rectangle that holds the live cells, or nil if there are none.",
		api.Returns("integer?", "x", "y", "width", "height"), s.example("bounds()"),
	).Do(func(c *api.Call, v T) error {
		box, ok := s.world(v).bounds()
		if !ok {
			return c.Return(lua.LNil)
		}
		return c.Return(nearest(box.X), nearest(box.Y), nearest(box.Width), nearest(box.Height))
	})

	s.Method("place", "Add the live cells of anything that life.pattern takes, moved by x and y. The generation stays as it is.",
		api.Arg("pattern", sourceKind),
		api.Optional("x", api.Integer).Default(api.Int(0)), api.Optional("y", api.Integer).Default(api.Int(0)),
		s.example(`place("block", 5, 1)`),
	).Change(func(c *api.Call, v T) error {
		source, err := readCells(c, c.Value("pattern"))
		if err != nil {
			return err
		}
		return s.world(v).place(c.Context(), source.Pattern, bigArgument(c, "x"), bigArgument(c, "y"))
	})
}

func returnCells(c *api.Call, w world) error {
	population := w.population()
	if population.Cmp(big.NewInt(api.MaxCells)) > 0 {
		return fmt.Errorf("%d cells are too many for a list; the limit is %d (2^24)", population, api.MaxCells)
	}
	machine.Claim(16 * population.Int64())
	points := make([]api.Point, 0, population.Int64())
	err := w.Runs(c.Context(), func(x, y, length int64) error {
		if min(x, y) < -maxExact || max(x+length-1, y) > maxExact {
			return errors.New("some cells lie beyond 2^53, where a Lua number cannot hold their coordinates")
		}
		for i := range length {
			points = append(points, api.Point{X: int(x + i), Y: int(y)})
		}
		return nil
	})
	if err != nil {
		return err
	}
	list, err := c.Points(len(points), func(i int) api.Point { return points[i] })
	if err != nil {
		return err
	}
	return c.Return(list)
}

func (s shared[T]) declareRule() {
	s.Method("rule", "Give the canonical text of the rule.",
		api.Returns("string"), s.example("rule()"),
	).Do(func(c *api.Call, v T) error { return c.Return(api.Str(s.world(v).Rule().String())) })

	s.Method("set_rule", "Change the rule, given as B<digits>/S<digits> or by name, and return to generation 0.",
		api.Arg("rule", strictRuleKind), s.example(`set_rule("B36/S23")`),
	).Change(func(c *api.Call, v T) error { return s.world(v).setRule(api.Get[life.Rule](c, "rule")) })

	s.Method("try_set_rule", "Do as set_rule does and give true, or change nothing and give false and the reason.",
		api.Arg("rule", api.Text.Suggesting(life.RuleNames)), outcome, s.example(`try_set_rule("B9/S23")`),
	).Do(func(c *api.Call, v T) error {
		rule, err := life.ParseStrictRule(c.String("rule"))
		if err == nil {
			err = s.world(v).setRule(rule)
		}
		return returnOutcome(c, err)
	})
}

// outcome declares what returnOutcome returns.
var outcome = api.Group{api.Returns("boolean", "ok"), api.Returns("string?", "why")}

// returnOutcome ends a try_ method. An interruption is still raised.
func returnOutcome(c *api.Call, err error) error {
	switch {
	case err == nil:
		return c.Return(lua.LTrue)
	case c.Context().Err() != nil:
		return err
	}
	return c.Return(lua.LFalse, api.Str(err.Error()))
}

func (s shared[T]) declareLook() {
	s.Method("color", "Give the colour in which a state is drawn, as \"#rrggbb\".",
		api.Arg("state", stateKind), api.Returns("string"), s.example(`color("alive")`),
	).Do(func(c *api.Call, v T) error {
		rgb := s.world(v).Color(c.Bool("state"))
		return c.Return(api.Str(fmt.Sprintf("#%02x%02x%02x", rgb.R, rgb.G, rgb.B)))
	})

	s.Method("set_color", "Change the colour in which a state is drawn.",
		api.Arg("state", stateKind), api.Arg("color", colorKind), s.example(`set_color("alive", "orange")`),
	).Change(func(c *api.Call, v T) error {
		s.world(v).SetColor(c.Bool("state"), api.Get[color.RGBA](c, "color"))
		return nil
	})

	s.Method("image", "Draw one pixel for each cell: of the whole of a grid, or of a pattern's bounds, unless the options say otherwise.",
		imageOptions, api.Returns(s.library.image.Class()), s.example("image():pixel(1, 0)"),
	).Do(func(c *api.Call, v T) error {
		im, err := newImage(c, s.world(v))
		if err != nil {
			return err
		}
		return c.Return(s.library.image.New(im))
	})
}

// maxRLECells keeps the string that rle returns to a size that Lua can handle.
const maxRLECells = 1 << 26

func (s shared[T]) declareFiles() {
	s.Method("rle", "Give the text that save would write to an .rle file.",
		api.Returns("string"), s.example("rle()"),
	).Do(func(c *api.Call, v T) error {
		w := s.world(v)
		if population := w.population(); population.Cmp(big.NewInt(maxRLECells)) > 0 {
			return fmt.Errorf("%d cells are too many for a string; the limit is 2^26, but save can write more", population)
		}
		text := lua51.NewBuilder(c.L)
		if err := w.write(c.Context(), text, patternfile.RLE); err != nil {
			return err
		}
		return c.Return(api.Str(text.String()))
	})

	format := func(extension string, format patternfile.Format) drawlib.Format[T] {
		return drawlib.Format[T]{Extension: extension, Write: func(ctx context.Context, w io.Writer, v T) error {
			return s.world(v).write(ctx, w, format)
		}}
	}
	drawlib.DeclareSave(s.Type, s.example(`save("glider.rle")`),
		format(".rle", patternfile.RLE), format(".cells", patternfile.Plaintext),
		format(".lif", patternfile.Life106), format(".life", patternfile.Life106), format(".mc", patternfile.Macrocell))
}
