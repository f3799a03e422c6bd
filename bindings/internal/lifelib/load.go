package lifelib

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// ruleOptions declares the options that newReader reads.
func (l *library) ruleOptions() api.Group {
	return api.Group{api.Option("rule", l.ruleText, "a rule to use instead of the source's own"), historyOption}
}

// newReader makes the reader for a call that has ruleOptions. beside is the folder of the file, or nil.
func newReader(c *api.Call, beside fs.FS) (r patternfile.Reader, err error) {
	r = patternfile.Reader{Store: Store(c), ForGrid: true, History: c.Bool("history"), Library: RuleLibrary(c.Registry)}
	if c.Has("rule") {
		library := r.Library
		if beside != nil {
			library.Folders = slices.Concat([]fs.FS{beside}, library.Folders)
		}
		r.Rule, err = library.Find(c.Context(), c.String("rule"), r.History)
	}
	return r, err
}

func (l *library) declareLoaders(m *api.Module) {
	options := api.Group{
		l.ruleOptions(),
		api.Option("width", api.Count, "with height, make a grid of this size with the cells in its middle"),
		api.Option("height", api.Count, "the number of rows of that grid"),
		api.Option("border", borderKind, "the grid's border"),
		topologyOption,
		api.Option("entry", api.Text, "which of a zip archive's patterns to read"),
		api.Option("scale", api.Positive, "pixels to a cell in a PNG; 1 unless gridsh saved it"),
		api.Option("alive", api.Choice("tone", "light", "dark"), "which of a PNG's pixels are alive; by default the rarer"),
		api.Returns(l.pattern.Class() + "|" + l.grid.Class()),
	}
	m.Func("load", "Read a file of RLE, plaintext, Life 1.05, Life 1.06, macrocell or MCell, which may be gzipped or in a zip archive. "+
		"It gives a pattern, or a grid if the file's rule has bounds. A NumPy array or a PNG picture gives a grid with an open border.",
		api.Arg("path", api.Path), options,
		api.Example("life.pattern(\"acorn\"):save(\"acorn.rle\")\nlife.load(\"acorn.rle\"):step(1000)"),
	).Do(func(c *api.Call) error {
		f, err := loadFile(c, c.String("path"))
		if err != nil {
			return err
		}
		return returnLoaded(c, f)
	})

	m.Func("parse", "Do as load does with the text of a file, or with a pattern's name or apgcode.",
		api.Arg("text", api.Text.Suggesting(patternNames)), options,
		api.Example(`life.parse("x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!"):border()`),
	).Do(func(c *api.Call) error {
		reader, err := newReader(c, nil)
		if err != nil {
			return err
		}
		reader.Entry, reader.Scale, reader.Alive = c.String("entry"), c.Int("scale"), c.String("alive")
		f, err := readText(c, reader, c.String("text"))
		if err != nil {
			return err
		}
		return returnLoaded(c, f)
	})
}

func loadFile(c *api.Call, path string) (patternfile.File, error) {
	beside := NewFolder(filepath.Dir(path))
	reader, err := newReader(c, beside)
	if err != nil {
		return patternfile.File{}, err
	}
	reader.ForGrid, reader.Entry = c.Has("width") || c.Has("topology"), c.String("entry")
	reader.Scale, reader.Alive = c.Int("scale"), c.String("alive")
	f, err := api.Read(c, path, func(ctx context.Context, file io.Reader) (patternfile.File, error) {
		return reader.Load(ctx, file, beside)
	})
	if errors.Is(err, fs.ErrNotExist) {
		if _, known := catalogue.Find(path); known {
			return f, fmt.Errorf("%w; for the built-in pattern, use life.pattern", err)
		}
	}
	for _, warning := range f.Warnings {
		c.Warnf("%s: %s", path, warning)
	}
	return f, err
}

// returnLoaded applies the options of load and parse to what they have read.
func returnLoaded(c *api.Call, f patternfile.File) error {
	w, err := reshape(c, f)
	if err != nil {
		return err
	}
	return c.Return(NewObject(c.Registry, w))
}

func reshape(c *api.Call, f patternfile.File) (world.World, error) {
	if c.Has("topology") {
		t, err := topologyOf(c)
		if err != nil {
			return nil, err
		}
		return moveTo(c, f, t, isFinite(t))
	}
	g, isGrid := f.World.(world.Grid)
	border := life.ForeverDead
	if isGrid {
		border = g.Topology().Border
	}
	if c.Has("border") {
		border = api.Get[life.Border](c, "border")
	}
	switch {
	case c.Has("width") != c.Has("height"):
		return nil, errors.New("width and height must be given together")
	case c.Has("width"):
		return moveTo(c, f, life.Topology{Border: border, Width: c.Int("width"), Height: c.Int("height")}, true)
	case !isGrid && c.Has("border"):
		return nil, errors.New("the plane has no border; give a size too, to make a grid")
	case isGrid && g.Topology().Border != border:
		return g, setBorder(g, border)
	}
	return f.World, applyRule(f.World, f.Rule)
}
