package gollylib

import (
	"image/color"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

func colorFunctions() []function {
	return []function{
		{"setcolors", setColors},
		{"getcolors", func(c call) int {
			first, last := int64(0), c.states()-1
			if state := c.optionalInteger(1, -1); state != -1 {
				c.check(c.checkState(state))
				first, last = state, state
			}
			var items []int64
			for state := first; state <= last; state++ {
				rgb := c.world.Color(uint8(state))
				items = append(items, state, int64(rgb.R), int64(rgb.G), int64(rgb.B))
			}
			return c.give(integers(items...))
		}},
		{"setcolor", func(c call) int {
			old, set := c.namedColor(c.text(1))
			set(c.rgb(c.integer(2), c.integer(3), c.integer(4)))
			return c.give(channels(old)...)
		}},
		{"getcolor", func(c call) int {
			rgb, _ := c.namedColor(c.text(1))
			return c.give(channels(rgb)...)
		}},
	}
}

func channels(rgb color.RGBA) []lua.LValue {
	return []lua.LValue{api.Int(rgb.R), api.Int(rgb.G), api.Int(rgb.B)}
}

func (c call) rgb(r, g, b int64) color.RGBA {
	if min(r, g, b) < 0 || max(r, g, b) > 255 {
		c.fail("each part of a colour must be from 0 to 255, got %d, %d, %d", r, g, b)
	}
	return color.RGBA{uint8(r), uint8(g), uint8(b), 255}
}

// namedColor returns a colour of the window or of the cells, and the way to change it.
func (c call) namedColor(name string) (rgb color.RGBA, set func(color.RGBA)) {
	ofState := func(state uint8) (color.RGBA, func(color.RGBA)) {
		return c.world.Color(state), func(rgb color.RGBA) { c.world.SetColor(state, rgb) }
	}
	if name == "deadcells" {
		return ofState(0)
	}
	if strings.HasPrefix(name, "livecells") { // old scripts add a layer's number
		return ofState(1)
	}
	older := map[string]string{"hashing": hashLife, "nothashing": quickLife, "RuleTable": ruleLoader, "RuleTree": ruleLoader}
	if older[name] != "" {
		name = older[name]
	}
	name = c.choice(name, "colour", slices.Sorted(maps.Keys(c.colors))...)
	return c.colors[name], func(rgb color.RGBA) { c.colors[name] = rgb }
}

// setColors takes nothing for the rule's colours, two colours for a gradient, or fours of a state and its colour.
func setColors(c call) int {
	array := c.table(1)
	length := lua51.Length(array)
	colorAt := func(i int) color.RGBA { return c.rgb(c.item(array, i), c.item(array, i+1), c.item(array, i+2)) }
	switch {
	case length == 0:
		c.restoreColors()
	case length == 6:
		c.shade(colorAt(1), colorAt(4))
	case length%4 != 0:
		c.fail("the array must have 0 or 6 items, or a multiple of 4, and has %d", length)
	default:
		for i := 1; i < length; i += 4 {
			state, rgb := c.item(array, i), colorAt(i+1)
			if state == -1 {
				c.shade(rgb, rgb)
				continue
			}
			c.check(c.checkState(state))
			c.world.SetColor(uint8(state), rgb)
		}
	}
	return c.redrawn()
}

// shade colours the live states evenly from first to last.
func (v *canvas) shade(first, last color.RGBA) {
	steps := max(v.states()-2, 1)
	for i := range v.states() - 1 {
		mix := func(a, b uint8) uint8 { return uint8((int64(a)*(steps-i) + int64(b)*i + steps/2) / steps) }
		v.world.SetColor(uint8(i+1), color.RGBA{mix(first.R, last.R), mix(first.G, last.G), mix(first.B, last.B), 255})
	}
}

func (v *canvas) restoreColors() {
	for state := range v.states() {
		if own := v.world.Rule().Color(uint8(state)); own != v.world.Color(uint8(state)) {
			v.world.SetColor(uint8(state), own)
		}
	}
}
