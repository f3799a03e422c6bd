package picture

import (
	"image/color"
	"math"
	"slices"
)

// tintLevels is the number of steps from a ground to the colour of the letters on it.
const tintLevels = 5

// colors lists what a raster of the layout may hold, each colour once. The first so many are the plain ones. The
// rest are shades and the edges of letters, which matter less.
func (l layout) colors() (all []Color, plain int) {
	seen := map[Color]bool{}
	add := func(c Color) {
		if !seen[c] {
			seen[c], all = true, append(all, c)
		}
	}
	var minor []Color
	lettered := func(ground, fore Color) {
		add(fore)
		for level := 1; level < tintLevels; level++ {
			minor = append(minor, ground.Mix(fore, level, tintLevels))
		}
	}
	if !l.lone || len(l.texts) > 0 {
		add(paper) // index 0, which a new image is full of
		lettered(paper, textColor)
	}
	for _, p := range l.panels {
		for ink := Empty; ink > Outside && int(ink) < len(p.look.Styles); ink++ {
			if p.look.Styles[ink].shade {
				if p.window.Shrink > 0 {
					minor = append(minor, p.fill(ink))
				}
				continue
			}
			add(p.fill(ink))
			if style := p.look.Styles[ink]; style.Mark != 0 && p.scale >= smallestMark {
				lettered(style.Ground, style.MarkColor)
			}
			if p.look.LabelWidth > 0 && p.labelRoom() > 0 {
				lettered(p.fill(ink), p.fill(ink).contrast())
			}
		}
		add(p.fill(Outside))
		if p.ruled {
			add(p.look.rule())
		}
		for _, c := range p.lineColors {
			add(c)
		}
	}
	for _, s := range l.swatches {
		add(s.color)
	}
	plain = len(all)
	for _, c := range minor {
		add(c)
	}
	return all, plain
}

func distance(a, b Color) int {
	r1, g1, b1 := a.RGB()
	r2, g2, b2 := b.RGB()
	r, g, blue := int(r1)-int(r2), int(g1)-int(g2), int(b1)-int(b2)
	return 2*r*r + 4*g*g + blue*blue
}

// quantize keeps at most limit colours. It keeps the first, then the plain ones, then the others, and each time
// takes the one that is furthest from all those kept.
func quantize(all []Color, plain, limit int) []Color {
	if len(all) <= limit {
		return all
	}
	gaps := slices.Repeat([]int{math.MaxInt}, len(all))
	var kept []Color
	for len(kept) < limit {
		choices := gaps
		if len(kept) < plain {
			choices = gaps[:plain]
		}
		next := all[slices.Index(choices, slices.Max(choices))]
		kept = append(kept, next)
		for i, c := range all {
			gaps[i] = min(gaps[i], distance(c, next))
		}
	}
	return kept
}

// A palette numbers the colours of a raster.
type palette struct {
	colors  []Color
	indexes map[Color]int
}

func newPalette(colors []Color) palette {
	p := palette{colors, make(map[Color]int, len(colors))}
	for i, c := range colors {
		p.indexes[c] = i
	}
	return p
}

// index returns the number of a colour, or of the nearest that the palette has.
func (p palette) index(c Color) int {
	i, ok := p.indexes[c]
	if !ok {
		nearest := slices.MinFunc(p.colors, func(a, b Color) int { return distance(a, c) - distance(b, c) })
		i = p.indexes[nearest]
		p.indexes[c] = i
	}
	return i
}

func (p palette) forImage() color.Palette {
	colors := make(color.Palette, len(p.colors))
	for i, c := range p.colors {
		colors[i] = color.RGBAModel.Convert(c)
	}
	return colors
}
