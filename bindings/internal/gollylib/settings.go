package gollylib

import (
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/gridsh/gridsh/interp/api"
)

// settings are those of Golly's window. Most are only stored.
type settings struct {
	options map[string]int64
	colors  map[string]color.RGBA
	window  image.Point // in pixels
	title   string
}

// defaultSettings are those of a Golly that has just been installed.
func defaultSettings() settings {
	rgb := func(r, g, b uint8) color.RGBA { return color.RGBA{r, g, b, 255} }
	return settings{
		options: map[string]int64{
			"boldspacing": 10, "fullscreen": 0, "maxdelay": 2000, "mindelay": 250, "opacity": 50, "restoreview": 1,
			"savexrle": 1, "showallstates": 0, "showboldlines": 1, "showbuttons": 1, "showeditbar": 1, "showexact": 0,
			"showfiles": 1, "showgrid": 1, "showicons": 0, "showlayerbar": 0, "showoverlay": 0, "showpatterns": 1,
			"showpopulation": 1, "showprogress": 1, "showscripts": 0, "showscrollbars": 1, "showstatusbar": 1,
			"showtimeline": 0, "showtoolbar": 1, "smartscale": 0, "stacklayers": 0, "swapcolors": 0, "switchlayers": 0,
			"synccursors": 1, "syncviews": 0, "tilelayers": 0,
		},
		colors: map[string]color.RGBA{
			"border": rgb(128, 128, 128), "paste": rgb(255, 0, 0), "select": rgb(75, 175, 0),
			quickLife: rgb(255, 255, 206), hashLife: rgb(226, 250, 248), generations: rgb(255, 233, 233),
			largerThanLife: rgb(255, 227, 178), vonNeumann: rgb(225, 255, 225), super: rgb(243, 225, 255), ruleLoader: rgb(200, 255, 255),
		},
		window: image.Pt(800, 600),
	}
}

func defaultLayerOptions() map[string]int64 {
	return map[string]int64{"autofit": 0, "drawingstate": 1, "hyperspeed": 0, "showhashinfo": 0}
}

func settingFunctions() []function {
	return []function{
		{"getoption", func(c call) int { return c.give(api.Int(c.option(c.text(1)))) }},
		{"setoption", func(c call) int {
			name, value := c.text(1), c.integer(2)
			old := c.option(name)
			switch {
			case name != "hashing":
				c.optionsWith(name)[name] = c.allowed(name, value)
			case value != 0:
				c.setAlgorithm(hashLife)
			default:
				c.setAlgorithm(quickLife)
			}
			return c.give(api.Int(old))
		}},
		{"getcursor", func(c call) int { return c.give(api.Str(c.cursor)) }},
		{"setcursor", func(c call) int {
			old := c.cursor
			c.cursor = c.choice(c.text(1), "cursor", "Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out")
			return c.give(api.Str(old))
		}},
		{"settitle", func(c call) int {
			c.title = c.text(1)
			return 0
		}},
		{"check", func(c call) int {
			c.unchecked = !c.boolean(1)
			return 0
		}},
	}
}

func (c call) option(name string) int64 {
	switch {
	case name != "hashing":
		return c.optionsWith(name)[name]
	case c.algorithm == hashLife:
		return 1
	}
	return 0
}

// optionsWith returns the layer's options or the window's, whichever has a name.
func (c call) optionsWith(name string) map[string]int64 {
	if _, ok := c.ownOptions[name]; ok {
		return c.ownOptions
	}
	if _, ok := c.options[name]; !ok {
		names := slices.AppendSeq(slices.Sorted(maps.Keys(c.options)), maps.Keys(c.ownOptions))
		c.fail("unknown option %s%s", api.Quote(name), api.Suggest(name, names))
	}
	return c.options
}

// allowed returns the nearest value that an option can have.
func (c call) allowed(name string, value int64) int64 {
	switch name {
	case "boldspacing":
		return min(max(value, 2), 1000)
	case "drawingstate":
		return min(max(value, 0), c.states()-1)
	case "mindelay", "maxdelay":
		return min(max(value, 0), 5000)
	case "opacity":
		return min(max(value, 1), 100)
	case "showbuttons":
		return min(max(value, 0), 4)
	}
	return min(max(value, -value), 1)
}
