package gollylib

import (
	"maps"
	"slices"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

const maxLayers = 10

// A universe is what a layer shares with its clones.
type universe struct {
	*canvas
	algorithm      string
	base, exponent int64 // of a step
	selection      rect
	path           string // of the file that was opened
	start          *start // nil until the first step
}

// A layer is a view of a universe.
type layer struct {
	*universe
	name       string
	viewport   viewport
	cursor     string
	ownOptions map[string]int64 // those that each layer has for itself
}

func (c call) firstLayer() *layer {
	u := &universe{canvas: c.blank(world.LifeRule(life.Conway()), life.Topology{})}
	u.suitAlgorithm()
	return &layer{u, "untitled", homeViewport(), "Draw", defaultLayerOptions()}
}

// replace gives the current layer other cells, and forgets what went with the old ones.
func (c call) replace(v *canvas) {
	*c.universe = universe{canvas: v, algorithm: c.algorithm}
	c.resetStep()
}

func (c call) rename(l *layer, name string) {
	if name != "" {
		l.name = name
	}
}

func layerFunctions() []function {
	return []function{
		{"addlayer", func(c call) int {
			u := &universe{canvas: c.blank(c.world.Rule(), c.world.Topology()), algorithm: c.algorithm}
			u.resetStep()
			return c.addLayer(u, "untitled")
		}},
		{"clone", func(c call) int { return c.addLayer(c.universe, c.name) }},
		{"duplicate", func(c call) int {
			u := *c.universe
			u.canvas = c.copied()
			return c.addLayer(&u, c.name)
		}},
		{"dellayer", func(c call) int {
			if len(c.layers) == 1 {
				c.fail("there is only one layer")
			}
			i := c.layerIndex()
			c.layers = slices.Delete(c.layers, i, i+1)
			c.layer = c.layers[max(i-1, 0)]
			return c.changed()
		}},
		{"movelayer", func(c call) int {
			from, to := c.index(1, len(c.layers), "layer"), c.index(2, len(c.layers), "layer")
			if from != to {
				c.layer = c.layers[from]
				c.layers = slices.Insert(slices.Delete(c.layers, from, from+1), to, c.layer)
			}
			return c.redrawn()
		}},
		{"setlayer", func(c call) int {
			left := c.layer
			c.layer = c.layers[c.index(1, len(c.layers), "layer")]
			if c.options["syncviews"] != 0 {
				c.viewport = left.viewport
			}
			if c.options["synccursors"] != 0 {
				c.cursor = left.cursor
			}
			return c.redrawn()
		}},
		{"getlayer", func(c call) int { return c.give(api.Int(c.layerIndex())) }},
		{"numlayers", func(c call) int { return c.give(api.Int(len(c.layers))) }},
		{"maxlayers", func(c call) int { return c.give(api.Int(maxLayers)) }},
		{"setname", func(c call) int {
			c.rename(c.optionalLayer(2), c.text(1))
			return 0
		}},
		{"getname", func(c call) int { return c.give(api.Str(c.optionalLayer(1).name)) }},
	}
}

func (s *session) layerIndex() int { return slices.Index(s.layers, s.layer) }

// addLayer puts a layer after the current one, and makes it current.
func (c call) addLayer(u *universe, name string) int {
	if len(c.layers) == maxLayers {
		c.fail("there are already %d layers, which is the most", maxLayers)
	}
	i := c.layerIndex() + 1
	c.layer = &layer{u, name, c.viewport, c.cursor, maps.Clone(c.ownOptions)}
	c.layers = slices.Insert(c.layers, i, c.layer)
	c.changed()
	return c.give(api.Int(i))
}

// index reads the number of one of so many things, counted from 0.
func (c call) index(n, count int, noun string) int {
	i := c.integer(n)
	if i < 0 || i >= int64(count) {
		c.fail("there is no %s %d; they are numbered from 0 to %d", noun, i, count-1)
	}
	return int(i)
}

func (c call) optionalLayer(n int) *layer {
	if n > c.count {
		return c.layer
	}
	return c.layers[c.index(n, len(c.layers), "layer")]
}
