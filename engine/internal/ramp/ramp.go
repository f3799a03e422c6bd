// Package ramp is the colour scale of heat maps.
package ramp

import "github.com/gridsh/gridsh/engine/picture"

// Color returns the colour for a share from 0 to 1. It runs from indigo through red to pale yellow, and brightens
// all the way, so that it reads in grey and to the colour-blind.
func Color(share float64) picture.Color {
	const steps = 64 // from one stop to the next
	stops := [...]picture.Color{0x2c2178, 0x7d2490, 0xcc3f68, 0xf5812f, 0xfbc43c, 0xfbf6b4}
	at := int(share*steps*float64(len(stops)-1) + 0.5)
	from := min(at/steps, len(stops)-2)
	return stops[from].Mix(stops[from+1], at-from*steps, steps)
}

// Glyphs stand for equal parts of the scale where there is no colour.
const Glyphs = ":-+*#@"
