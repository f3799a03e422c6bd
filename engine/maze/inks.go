package maze

import (
	"slices"
	"sync"

	"github.com/gridsh/gridsh/engine/picture"
)

// A PNG of a maze is read back by these colours and those of costOfColor, and by walls being dark and all else light.
const (
	startColor picture.Color = 0x2e9e4f
	goalColor  picture.Color = 0xd9363e
	wallColor  picture.Color = 0x3d4866
	floorColor picture.Color = 0xfafafa
)

// terrainColors are those of the costs from 2 to 9.
var terrainColors = [maxCost - 1]picture.Color{0xf0e2c0, 0xe7d5b0, 0xdec7a0, 0xd5ba90, 0xcbad80, 0xc2a070, 0xb99260, 0xb08550}

const lineColor picture.Color = 0xd9480f

// The inks of a maze, from the least important to the most. Those from searchInk to againInk are layers over the
// floor: each has a run of inks for every cost, darker as the cost rises, so that the ground shows through.
const (
	searchBands = 12 // inks for the cells searched, from the earliest to the latest
	floodBands  = 20 // colours for distances, each with an ink for every last digit
	floodInks   = 10 * floodBands

	fogInk      = picture.Own
	terrainInk  = fogInk + 1 // plus the cost less 2
	searchInk   = terrainInk + maxCost - 1
	floodInk    = searchInk + searchBands*maxCost
	frontierInk = floodInk + floodInks*maxCost
	pathInk     = frontierInk + maxCost
	againInk    = pathInk + maxCost // stood on more than once
	newestInk   = againInk + maxCost
	goalInk     = newestInk + 1
	startInk    = goalInk + 1
	walkerInk   = startInk + 1 // plus a direction
)

// over returns the first of a layer's inks for the cost of c. The layer has so many inks for each cost.
func (m *Maze) over(c cell, layer, inks picture.Ink) picture.Ink {
	return layer + inks*picture.Ink(m.costOf(c)-1)
}

// A palette is the style of every ink.
type palette struct {
	styles []picture.Style
	// costOfColor has the cost that each colour stands for, if that is more than 1.
	costOfColor map[picture.Color]int
}

var thePalette = sync.OnceValue(func() *palette {
	const white, walker = 0xffffff, 0x7b2fd1
	p := &palette{costOfColor: map[picture.Color]int{}}
	p.styles = picture.Shades(picture.Style{Color: floorColor, Glyph: '.'}, picture.Style{Color: wallColor, Glyph: '#'})
	p.styles = append(p.styles, picture.Style{Color: 0xb9bdc7, Glyph: '?'})
	for cost := 2; cost <= maxCost; cost++ {
		p.styles = append(p.styles, picture.Style{Color: terrainColors[cost-2], Glyph: '0' + rune(cost)})
		p.costOfColor[terrainColors[cost-2]] = cost
	}
	p.addLayer(searchStyles(), 0x4f7099)
	p.addLayer(floodStyles(), 0x7a7468)
	p.addLayer([]picture.Style{{Color: 0x7fe0a0, Glyph: '@'}}, 0x3f9c63)
	p.addLayer([]picture.Style{{Color: 0xffc94d, Glyph: '*'}}, 0xc98a12)
	p.addLayer([]picture.Style{{Color: 0xf77f2a, Glyph: '*'}}, 0xc25a10)
	marked := func(color picture.Color, glyph, mark rune) picture.Style {
		return picture.Style{Color: color, Glyph: glyph, Mark: mark, MarkColor: white, Ground: color}
	}
	p.styles = append(p.styles,
		picture.Style{Color: 0xe879f9, Glyph: 'o'},
		marked(goalColor, 'G', 'G'), marked(startColor, 'S', 'S'),
		marked(walker, '^', '▲'), marked(walker, '>', '►'), marked(walker, 'v', '▼'), marked(walker, '<', '◄'),
	)
	return p
})

// addLayer adds some styles for each cost, nearer to the dark colour as the cost rises.
func (p *palette) addLayer(styles []picture.Style, dark picture.Color) {
	p.styles = append(p.styles, styles...)
	for cost := 2; cost <= maxCost; cost++ {
		for _, style := range styles {
			style.Color = style.Color.Mix(dark, cost+1, 15)
			style.Ground = style.Color
			p.styles = append(p.styles, style)
			p.costOfColor[style.Color] = cost
		}
	}
}

func searchStyles() []picture.Style {
	styles := make([]picture.Style, searchBands)
	for band := range styles {
		styles[band] = picture.Style{Color: picture.Color(0xc9e9ff).Mix(0xa3d6ff, band, searchBands), Glyph: 'o'}
	}
	return styles
}

func floodStyles() []picture.Style {
	hues := [...]picture.Color{0xfff3a3, 0xa8e6a1, 0x7fd4e0, 0x9db4ff, 0xe0a3f0}
	var styles []picture.Style
	for band := range floodBands {
		const each = floodBands / (len(hues) - 1)
		color := hues[band/each].Mix(hues[band/each+1], band%each, each)
		for _, digit := range "0123456789" {
			styles = append(styles, picture.Style{Color: color, Glyph: digit, Mark: digit, MarkColor: 0x20263a, Ground: color})
		}
	}
	return styles
}

// A layer is some inks that a picture uses, and their name in its legend, if they have one.
type layer struct {
	first, count picture.Ink // for a cost of 1
	name         string
}

// look returns the look of a picture of the maze with some layers. It leaves the inks of the others blank, since a
// file's palette has room for few colours.
func (m *Maze) look(layers ...layer) picture.Look {
	all := thePalette().styles
	styles := slices.Repeat(all[picture.Empty:picture.Empty+1], len(all))
	copy(styles, all[:picture.Own])
	copy(styles[newestInk:], all[newestInk:])
	if m.weighted() {
		layers = append(layers, layer{terrainInk, maxCost - 1, "cost 2 to 9"})
	}
	for _, l := range layers {
		end := l.first + l.count
		if m.weighted() && l.first >= searchInk && l.first <= againInk {
			end = l.first + l.count*maxCost
		}
		copy(styles[l.first:end], all[l.first:end])
		for i := range l.count {
			styles[l.first+i].Name = l.name
		}
	}
	return picture.Look{Styles: styles}
}
