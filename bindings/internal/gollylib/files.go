package gollylib

import (
	"compress/gzip"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

func fileFunctions() []function {
	return []function{
		{"open", open},
		{"save", func(c call) int {
			path, format := c.text(1), c.choice(c.text(2), "format", "rle", "rle.gz", "mc", "mc.gz")
			c.optionalBoolean(3, false)
			c.save(c.flushed(), path, format)
			c.name, c.path = filepath.Base(path), fullPath(path)
			return 0
		}},
		{"load", func(c call) int {
			v := newCanvas(c.read(c.text(1), true), c.store)
			bounds := c.boundsOf(v)
			list := c.cellsOf(v, bounds)
			c.transform(list.cells, translation(-bounds.left, -bounds.top))
			return c.give(c.cellArray(list))
		}},
		{"store", func(c call) int {
			w := c.scratch(c.cellList(1)).world
			c.check(w.SetGeneration(c.world.Generation()))
			c.save(w, c.text(2), "rle")
			return 0
		}},
		{"getpath", func(c call) int { return c.give(api.Str(c.path)) }},
		{"getinfo", func(c call) int { return c.give(api.Str(strings.Join(append(c.world.Comments(), ""), "\n"))) }},
	}
}

// open takes a pattern, a rule or a script.
func open(c call) int {
	path := c.text(1)
	c.optionalBoolean(2, false)
	name, extension := filepath.Base(path), filepath.Ext(path)
	switch strings.ToLower(extension) {
	case ".lua":
		c.openScript(path)
	case ".rule":
		_, err := os.Stat(path)
		c.check(api.FileError(path, err))
		rule, err := c.ruleLibrary(filepath.Dir(path)).Find(c.ctx(), strings.TrimSuffix(name, extension), true)
		c.check(err)
		c.setRule(rule, life.Topology{})
	case ".py", ".pl":
		c.fail("%s: only scripts in Lua can be run", path)
	case ".html", ".htm":
		c.say("See " + fullPath(path))
	default:
		c.adopt(c.read(path, false))
		c.name, c.path, c.cursor = name, fullPath(path), "Zoom In"
	}
	return c.changed()
}

// adopt makes a world the current layer's, and fits it in the window.
func (c call) adopt(w world.World) {
	if _, isGrid := w.(world.Grid); isGrid && (w.Topology().Width == 0 || w.Topology().Height == 0) {
		c.fail("a grid without cells has no counterpart in Golly, where a side of 0 is endless")
	}
	c.replace(newCanvas(w, c.store))
	c.suitAlgorithm()
	c.fit()
}

// read reads a pattern file. If only its cells are wanted, its rule need not be one that can run.
func (c call) read(path string, onlyCells bool) world.World {
	reader := patternfile.Reader{Store: c.store, ForGrid: onlyCells, History: true, Library: c.ruleLibrary()}
	file, err := api.Read(c.lifeCall(), path, func(ctx context.Context, r io.Reader) (patternfile.File, error) {
		return reader.Load(ctx, r, lifelib.NewFolder(filepath.Dir(path)))
	})
	c.check(err)
	for _, warning := range file.Warnings {
		if !strings.Contains(warning, "has B0, which a grid runs as written") { // here it runs as in Golly
			c.lifeCall().Warnf("%s: %s", path, warning)
		}
	}
	return file.World
}

// save writes a file in a format of Golly's, whatever its name.
func (c call) save(w world.World, path, formatName string) {
	format := patternfile.RLE
	if strings.HasPrefix(formatName, "mc") {
		format = patternfile.Macrocell
	}
	write := func(file io.Writer) error {
		_, err := patternfile.Write(c.ctx(), file, format, w)
		return err
	}
	c.check(c.lifeCall().Save(path, func(file io.Writer) error {
		if !strings.HasSuffix(formatName, ".gz") {
			return write(file)
		}
		compressed := gzip.NewWriter(file)
		if err := write(compressed); err != nil {
			return err
		}
		return compressed.Close()
	}))
}
