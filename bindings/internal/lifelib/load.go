package lifelib

import (
	"errors"
	"fmt"
	"io/fs"
	"math/big"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/interp/api"
)

func (l *library) declareLoaders(m *api.Module) {
	options := api.Group{
		ruleOption,
		api.Option("width", api.Count, "with height, make a grid of this size with the cells in its middle"),
		api.Option("height", api.Count, "the number of rows of that grid"),
		api.Option("border", borderKind, "the grid's border"),
		api.Returns(l.pattern.Class() + "|" + l.grid.Class()),
	}
	m.Func("load", "Read a file of RLE, plaintext, Life 1.05, Life 1.06 or macrocell, gzipped or not. "+
		"It gives a pattern, or a grid if the file's rule has bounds.",
		api.Arg("path", api.Path), options,
		api.Example("life.pattern(\"acorn\"):save(\"acorn.rle\")\nlife.load(\"acorn.rle\"):step(1000)"),
	).Do(func(c *api.Call) error {
		path := c.String("path")
		reader := patternfile.Reader{Store: Store(c), ForGrid: c.Has("rule") || c.Has("width")}
		w, err := api.Read(c, path, reader.Read)
		if errors.Is(err, fs.ErrNotExist) {
			if _, known := catalogue.Find(path); known {
				return fmt.Errorf("%w; for the built-in pattern, use life.pattern", err)
			}
		}
		if err != nil {
			return err
		}
		for _, warning := range w.Warnings {
			c.Warnf("%s: %s", path, warning)
		}
		return l.returnWorld(c, w)
	})

	m.Func("parse", "Do as load does with the text of a file, or with a pattern's name or apgcode.",
		api.Arg("text", api.Text.Suggesting(patternNames)), options,
		api.Example(`life.parse("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!"):border()`),
	).Do(func(c *api.Call) error {
		w, err := readText(c, c.String("text"))
		if err != nil {
			return err
		}
		return l.returnWorld(c, w)
	})
}

// returnWorld applies the options of load and parse to what they have read.
func (l *library) returnWorld(c *api.Call, w patternfile.World) error {
	border := life.ForeverDead
	if w.Grid != nil {
		border = w.Grid.Border()
	}
	if c.Has("border") {
		border = api.Get[life.Border](c, "border")
	}
	switch {
	case c.Has("width") != c.Has("height"):
		return errors.New("width and height must be given together")
	case c.Has("width"):
		if err := moveToGrid(c, &w, border); err != nil {
			return err
		}
	case w.Grid == nil && c.Has("border"):
		return errors.New("the plane has no border; give a size too, to make a grid")
	case w.Grid != nil && w.Grid.Border() != border:
		w.Grid.SetBorder(border)
	}
	if err := applyRule(c, w); err != nil {
		return err
	}
	if w.Grid != nil {
		return c.Return(l.grid.New(w.Grid))
	}
	return c.Return(l.pattern.New(w.Pattern))
}

// moveToGrid centres a world's cells on a new grid of the size in the options.
func moveToGrid(c *api.Call, w *patternfile.World, border life.Border) error {
	g, err := life.NewGrid(c.Int("width"), c.Int("height"))
	if err == nil {
		err = lift(c, w)
	}
	if err != nil {
		return err
	}
	// An open border keeps every cell that is on the grid, so counting tells whether all are.
	g.SetBorder(life.Open)
	dx, dy := centring(*w, g.Width()/2, g.Height()/2)
	if err := w.Pattern.PlaceOn(c.Context(), g, dx, dy); err != nil {
		return err
	}
	kept := g.Population()
	g.SetBorder(border)
	lost := new(big.Int).Sub(w.Pattern.Population(), big.NewInt(min(kept, g.Population())))
	if box, _ := w.Pattern.Bounds(); lost.Sign() > 0 {
		c.Warnf("the %dx%d pattern does not fit on a %dx%d grid with the border %s: %d of its %d cells are cut off",
			box.Width, box.Height, g.Width(), g.Height(), border, lost, w.Pattern.Population())
	}
	w.Grid, w.Pattern = g, nil
	return nil
}
