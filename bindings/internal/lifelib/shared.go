package lifelib

import (
	"errors"
	"fmt"
	"image/color"
	"math/big"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// shared declares, for one kind of world, the methods that both kinds have.
type shared[T world.World] struct {
	api.Type[T]
	library *library
	sample  string // Lua for a world of this kind, with which the examples begin
}

func declareWorld[T world.World](l *library, t api.Type[T], sample string) {
	s := shared[T]{t, l, sample}
	s.declareTime()
	s.declareCells()
	s.declareRule()
	s.declareLook()
	s.declareFiles()
	s.declareRebuilding()

	t.Method("clone", "Make an independent copy.",
		api.Returns(t.Class()), s.example("clone():step(4)"),
	).Do(func(c *api.Call, w T) error { return c.Return(t.New(w.Clone().(T))) })

	t.Method("__eq", "Tell whether the live cells are the same and in the same places, and for grids whether the sizes are. "+
		"Nothing else is compared.",
		api.Arg("other", t.Kind()), api.Returns("boolean"), api.Example("print("+sample+" == "+sample+":step(4))"),
	).Do(func(c *api.Call, w T) error { return c.Return(lua.LBool(w.Equal(api.Get[T](c, "other")))) })
}

func (s shared[T]) example(call string) api.Example { return api.Example(s.sample + ":" + call) }

func (s shared[T]) declareTime() {
	generations := api.Optional("n", generationsKind).Default(api.Int(1))
	chance, advance := api.Group{}, step
	if s.Class() == s.library.grid.Class() {
		chance, advance = chanceOptions(), s.library.stepGrid
	}
	s.Method("step", "Advance by n generations. If interrupted, the world is left whole at the generation that it reports.",
		generations, chance, s.example("step(4)"),
	).Change(func(c *api.Call, w T) error { return advance(c, w, api.Get[*big.Int](c, "n")) })

	s.Method("after", "Give a copy that is n generations further on.",
		generations, chance, api.Returns(s.Class()), s.example("after(4)"),
	).Do(func(c *api.Call, w T) error {
		later := w.Clone().(T)
		if err := advance(c, later, api.Get[*big.Int](c, "n")); err != nil {
			return err
		}
		return c.Return(s.New(later))
	})

	exact := api.Option("exact", api.Bool, "give a string of digits, since a Lua number is exact only up to 2^53")
	s.Method("generation", "Give the number of the present generation.",
		exact, api.Returns("integer|string"), s.example("step(4):generation()"),
	).Do(func(c *api.Call, w T) error { return returnCount(c, w.Generation()) })

	s.Method("population", "Count the live cells, which are those in any state but 0.",
		exact, api.Option("state", stateKind, "count only the cells in this state"),
		api.Returns("integer|string"), s.example("step(4):population()"),
	).Do(func(c *api.Call, w T) error {
		if !c.Has("state") {
			return returnCount(c, w.Population())
		}
		count, err := countState(c, w)
		if err != nil {
			return err
		}
		return returnCount(c, count)
	})
}

func step(c *api.Call, w world.World, n *big.Int) error {
	if n.BitLen() <= 1 {
		return w.Step(c.Context(), n, nil)
	}
	return w.Step(c.Context(), n, c.Progress("stepping", 1).Set)
}

func countState(c *api.Call, w world.World) (*big.Int, error) {
	state, err := stateOf(c, w)
	switch {
	case err != nil:
		return nil, err
	case state == 0 && !isGrid(w):
		return nil, errors.New("a pattern has endlessly many cells in state 0")
	}
	return w.Count(state), nil
}

func returnCount(c *api.Call, n *big.Int) error {
	if c.Bool("exact") {
		return c.Return(api.Str(n.String()))
	}
	return c.Return(nearest(n))
}

func (s shared[T]) declareRule() {
	s.Method("rule", "Give the canonical text of the rule.",
		api.Returns("string"), s.example("rule()"),
	).Do(func(c *api.Call, w T) error { return c.Return(api.Str(w.Rule().String())) })

	s.Method("states", "Give the number of states that the rule has.",
		api.Returns("integer"), s.example(`set_rule("WireWorld"):states()`),
	).Do(func(c *api.Call, w T) error { return c.Return(api.Int(w.Rule().States())) })

	setRule := func(c *api.Call, w T) error {
		rule, err := strictRule(c, c.String("rule"))
		if err != nil {
			return err
		}
		return w.SetRule(rule)
	}
	s.Method("set_rule", "Change the rule, given as B<digits>/S<digits>, in another family's notation or by name, "+
		"and return to generation 0. It must have the state of every cell.",
		api.Arg("rule", s.library.ruleText), s.example(`set_rule("B36/S23")`),
	).Change(setRule)

	s.Method("try_set_rule", "Do as set_rule does and give true, or change nothing and give false and the reason.",
		api.Arg("rule", s.library.ruleText), outcome, s.example(`try_set_rule("B9/S23")`),
	).Do(func(c *api.Call, w T) error { return returnOutcome(c, setRule(c, w)) })

	s.Method("topology", `Give the size and how the edges join, as Golly writes them after a rule ("T30+7,20"), or nil on the plane.`,
		api.Returns("string?"), s.example("topology()"),
	).Do(func(c *api.Call, w T) error {
		if suffix := w.Topology().String(); suffix != "" {
			return c.Return(api.Str(suffix))
		}
		return c.Return(lua.LNil)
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
	).Do(func(c *api.Call, w T) error {
		state, err := stateOf(c, w)
		if err != nil {
			return err
		}
		return c.Return(api.Str(hexColor(w.Color(state))))
	})

	s.Method("set_color", "Change the colour in which a state is drawn.",
		api.Arg("state", stateKind), api.Arg("color", colorKind), s.example(`set_color("alive", "orange")`),
	).Change(func(c *api.Call, w T) error {
		state, err := stateOf(c, w)
		if err == nil {
			w.SetColor(state, api.Get[color.RGBA](c, "color"))
		}
		return err
	})

	s.Method("image", "Draw one pixel for each cell: of the whole of a grid, or of a pattern's bounds, unless the options say otherwise.",
		imageOptions, api.Returns(s.library.image.Class()), s.example("image():pixel(1, 0)"),
	).Do(func(c *api.Call, w T) error {
		im, err := newImage(c, w)
		if err != nil {
			return err
		}
		return c.Return(s.library.image.New(im))
	})
}

func hexColor(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
