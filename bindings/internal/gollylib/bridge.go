package gollylib

import (
	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// bridgeFunctions are those that Golly lacks. A world is copied each way, so neither side can upset the other.
func bridgeFunctions() []function {
	return []function{
		{"world", func(c call) int { return c.give(lifelib.NewObject(c.registry, c.flushed().Clone())) }},
		{"set_world", func(c call) int {
			w, ok := api.As[world.World](c.L.Get(1))
			if !ok {
				c.failArgument(1, "a pattern or a grid")
			}
			c.adopt(w.Clone())
			return c.changed()
		}},
		{"run_script", runScript},
	}
}
