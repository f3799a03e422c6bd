package workbench

import (
	"fmt"
	"math"
	"math/bits"
	"sort"
	"strconv"

	"github.com/gridsh/gridsh/engine/internal/ramp"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/textutil"
)

// Picture draws the counts on a logarithmic scale from the least to the most, so that a glider's trail shows beside
// a still life. A reduced picture shows the highest count of each block.
func (h *Heatmap) Picture() picture.Picture {
	p := heatPicture{Heatmap: h}
	for i := range heatInks {
		floor := int64(math.Round(float64(h.least) * math.Pow(float64(h.most+1)/float64(max(h.least, 1)), float64(i)/float64(heatInks))))
		if i > 0 {
			floor = max(floor, p.floors[i-1]+1)
		}
		if floor > h.most {
			break
		}
		p.floors = append(p.floors, floor)
	}
	return p
}

// Caption describes the heat map in one line.
func (h *Heatmap) Caption() string {
	return fmt.Sprintf("%dx%d heat map of %s", h.bounds.Width, h.bounds.Height, textutil.Count(h.generations, "generation"))
}

const (
	heatBands = len(ramp.Glyphs) // entries in the legend
	heatInks  = 12 * heatBands
)

type heatPicture struct {
	*Heatmap
	floors []int64 // the least count of each ink
}

func (p heatPicture) Look() picture.Look {
	never := picture.Style{Color: 0x000000, Glyph: '.'}
	look := picture.Look{Styles: picture.Shades(never, never), Endless: p.endless, LabelWidth: len(strconv.FormatInt(p.most, 10))}
	if p.most == 0 {
		return look
	}
	share := func(ink int) float64 {
		if p.least == p.most {
			return 1
		}
		return math.Log(float64(p.floors[ink])/float64(p.least)) / math.Log(float64(p.floors[len(p.floors)-1])/float64(p.least))
	}
	band := func(ink int) int { return min(int(share(ink)*float64(heatBands)), heatBands-1) }
	for first, end := 0, 0; first < len(p.floors); first = end {
		for end < len(p.floors) && band(end) == band(first) {
			end++
		}
		last, name := p.most, strconv.FormatInt(p.floors[first], 10)
		if end < len(p.floors) {
			last = p.floors[end] - 1
		}
		if last > p.floors[first] {
			name += "–" + strconv.FormatInt(last, 10)
		}
		for ink := first; ink < end; ink++ {
			look.Styles = append(look.Styles, picture.Style{Color: ramp.Color(share(ink)), Glyph: rune(ramp.Glyphs[band(ink)]), Name: name})
		}
	}
	return look
}

func (p heatPicture) Bounds(shrink int) (picture.Rect, bool) {
	b := p.bounds
	if b.Empty() {
		return picture.Rect{}, true
	}
	x, y := b.X>>shrink, b.Y>>shrink
	return picture.Rect{X: x, Y: y, Width: (b.X+b.Width-1)>>shrink + 1 - x, Height: (b.Y+b.Height-1)>>shrink + 1 - y}, true
}

func (p heatPicture) Sample(w picture.Window, inks []picture.Ink) {
	if p.endless {
		for i := range inks {
			inks[i] = picture.Empty
		}
	} else {
		w.Cover(inks, int(p.bounds.Width), int(p.bounds.Height), func(_, _, _, _ int) int64 { return 0 })
	}
	first := sort.Search(len(p.strips), func(i int) bool { return p.strips[i].y>>w.Shrink >= w.Y })
	side := 1 << min(w.Shrink, 6) // of a block, within a strip
	for _, s := range p.strips[first:] {
		if s.y>>w.Shrink >= w.Y+int64(w.Height) {
			break
		}
		if (s.x<<6+63)>>w.Shrink < w.X || s.x<<6>>w.Shrink >= w.X+int64(w.Width) {
			continue
		}
		for cells := s.everAlive(); cells != 0; {
			left := bits.TrailingZeros64(cells) &^ (side - 1)
			block := uint64(1<<side-1) << left
			w.Raise(inks, int(s.x)<<6+left, int(s.y), p.ink(s.highest(block, 0)))
			cells &^= block
		}
	}
}

func (p heatPicture) ink(count int64) picture.Ink {
	return picture.Own - 1 + picture.Ink(sort.Search(len(p.floors), func(i int) bool { return p.floors[i] > count }))
}

func (p heatPicture) Label(x, y int64) string {
	if count := p.At(x, y); count > 0 {
		return strconv.FormatInt(count, 10)
	}
	return ""
}
