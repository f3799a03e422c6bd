package picture

import (
	"fmt"
	"image"
)

// A Zoom is how large cells are on a page. A character is about twice as tall as it is wide, so square cells
// come in these sizes:
//
//	z > 0   2z columns by z rows
//	z = 0   half a character
//	z = -1  a braille dot, an eighth of a character
//	z < -1  a dot or a half character for a whole block of cells, twice as wide at each step
//
// Without colour there are no halves or dots: from 0 down, a character is one cell or block.
type Zoom int

// Zooms with names.
const (
	Natural Zoom = 1 // the largest at which a picture is shown unasked
	Closest Zoom = 4
)

// A Camera draws part of a picture on a page.
type Camera struct {
	look  Look
	plain bool
	zoom  Zoom
	// The middle of the box is the top left corner of block (x, y), or halfway along it where halfway is 1.
	x, y    int64
	halfway image.Point
	extent  Extent // if it is a region, nothing else is drawn until the camera moves
}

// geometry says that a tile of blocks, each 2^shrink cells a side, takes a tile of characters.
type geometry struct {
	shrink        int
	blocks, chars image.Point
}

func (c Camera) geometry() geometry {
	one, z := image.Pt(1, 1), int(c.zoom)
	switch {
	case z > 0:
		return geometry{0, one, image.Pt(2*z, z)}
	case c.plain:
		return geometry{-z, one, one}
	// The dots of a character share one colour, so they cannot tell states apart.
	case c.look.manyStates:
	// A dot says only that its block is not empty. That suits the sparse plane, but a large block of a grid
	// seldom is, and there the shades of half characters say more.
	case z == -1 || z == -2 && c.look.Dotted || z < 0 && c.look.Endless:
		return geometry{-z - 1, image.Pt(2, 4), one}
	}
	return geometry{-z, image.Pt(1, 2), one}
}

// Fit returns the closest camera, up to a limit, that gets the extent of p into a room of so many columns and
// rows, and the size that it takes there. A plain camera draws glyphs without colour.
func Fit(p Picture, e Extent, room image.Point, limit Zoom, plain bool) (Camera, image.Point) {
	c := Camera{look: p.Look(), plain: plain, extent: e}
	for c.zoom = limit; ; c.zoom-- {
		g := c.geometry()
		if g.shrink < e.shrink {
			continue
		}
		r := e.at(g.shrink)
		across, down := ceilDiv(r.Width, int64(g.blocks.X)), ceilDiv(r.Height, int64(g.blocks.Y))
		fits := across <= int64(room.X/g.chars.X) && down <= int64(room.Y/g.chars.Y)
		// An endless picture that straddles the origin never gets below two blocks and its margins.
		if fits || c.zoom < 0 && max(r.Width, r.Height) <= 4 {
			c.x, c.y = r.X+across*int64(g.blocks.X)/2, r.Y+down*int64(g.blocks.Y)/2
			c.halfway = image.Pt(int(r.Width%2), int(r.Height%2))
			return c, image.Pt(int(across)*g.chars.X, int(down)*g.chars.Y)
		}
	}
}

func ceilDiv(a, b int64) int64 { return (a + b - 1) / b }

// Zoom returns the camera's zoom.
func (c Camera) Zoom() Zoom { return c.zoom }

// Shrink says that a block on the page is 2^Shrink cells a side.
func (c Camera) Shrink() int { return c.geometry().shrink }

// Scale says how far the picture is reduced, such as "1:8" or "1:2^40". It is empty when every cell shows.
func (c Camera) Scale() string {
	switch shrink := c.geometry().shrink; {
	case shrink == 0:
		return ""
	case shrink <= 13:
		return fmt.Sprintf("1:%d", 1<<shrink)
	default:
		return fmt.Sprintf("1:2^%d", shrink)
	}
}

// Zoomed returns the camera one step closer, or further, about the same middle. It stays as it is at
// [Closest], and when the middle would go out of reach.
func (c Camera) Zoomed(closer bool) Camera {
	c.extent = Extent{}
	next := c
	next.zoom--
	if closer {
		next.zoom = min(c.zoom+1, Closest)
	}
	switch by := next.geometry().shrink - c.geometry().shrink; {
	case by >= 0:
		next.x, next.y = c.x>>by, c.y>>by
	case max(c.x, -c.x, c.y, -c.y) > Reach>>-by:
		return c
	default:
		next.x, next.y = c.x<<-by, c.y<<-by
	}
	return next
}

// Panned returns the camera moved by about so many columns and rows, and at least one block each way asked.
func (c Camera) Panned(columns, rows int) Camera {
	g := c.geometry()
	tiles := func(chars, size int) int { return (chars + max(-1, min(chars, 1))*(size-1)) / size }
	c.extent = Extent{}
	c.x += int64(tiles(columns, g.chars.X) * g.blocks.X)
	c.y += int64(tiles(rows, g.chars.Y) * g.blocks.Y)
	return c
}

// window returns the blocks that a box of the given size shows, and how many characters of the first ones lie
// outside the box.
func (c Camera) window(size image.Point) (w Window, cut image.Point) {
	axis := func(middle int64, halfway, size, blocks, chars int) (first int64, count, cut int) {
		if chars == 1 {
			return middle - int64(size*blocks/2), size * blocks, 0
		}
		before := size/2 - halfway*chars/2
		whole := (before + chars - 1) / chars
		cut = whole*chars - before
		return middle - int64(whole), (size + cut + chars - 1) / chars, cut
	}
	g := c.geometry()
	w.Shrink = g.shrink
	w.X, w.Width, cut.X = axis(c.x, c.halfway.X, size.X, g.blocks.X, g.chars.X)
	w.Y, w.Height, cut.Y = axis(c.y, c.halfway.Y, size.Y, g.blocks.Y, g.chars.Y)
	return w, cut
}

// CellAt returns the cell at a position of a box, the upper or lower one if a character holds two. When a
// character holds more, it returns the first of its blocks, and false.
func (c Camera) CellAt(box image.Rectangle, at image.Point, lower bool) (x, y int64, ok bool) {
	g := c.geometry()
	w, cut := c.window(box.Size())
	if lower {
		w.Y += int64(g.blocks.Y - 1)
	}
	at = at.Sub(box.Min).Add(cut)
	return w.X + int64(at.X/g.chars.X*g.blocks.X), w.Y + int64(at.Y/g.chars.Y*g.blocks.Y), c.zoom >= 0
}

// Draw fills a box of the page with what the camera sees of p, and returns the part that p covers.
func (c Camera) Draw(page *Page, box image.Rectangle, p Picture) (covered image.Rectangle) {
	g := c.geometry()
	w, cut := c.window(box.Size())
	inks := sample(p, w)
	var bounds Rect
	if c.extent.region {
		bounds = c.extent.at(g.shrink)
		w.crop(inks, bounds)
	} else if !c.look.Endless {
		bounds, _ = p.Bounds(g.shrink)
	}
	origin := box.Min.Sub(cut)
	for row := cut.Y; row < cut.Y+box.Dy(); row++ {
		line := inks[row/g.chars.Y*g.blocks.Y*w.Width:]
		for column := cut.X; column < cut.X+box.Dx(); column++ {
			tile := line[column/g.chars.X*g.blocks.X:]
			var char Char
			switch g.blocks.Y {
			case 4:
				char = c.dots(tile, w.Width)
			case 2:
				char = c.halves(tile[0], tile[w.Width])
			default:
				middle := column%g.chars.X == (g.chars.X-1)/2 && row%g.chars.Y == (g.chars.Y-1)/2
				char = c.whole(tile[0], middle)
			}
			page.Set(origin.X+column, origin.Y+row, char)
		}
	}
	covered = box
	if !c.look.Endless || c.extent.region {
		covered = g.cover(w, bounds).Add(origin).Intersect(box)
	}
	if c.zoom > 0 {
		s := sight{g, &c.look, page, covered, origin, w, inks}
		if !c.plain {
			s.drawLines(p)
		}
		if c.look.LabelWidth > 0 {
			s.drawLabels(p)
		}
	}
	return covered
}

// cover returns the characters that some blocks take, from the corner of a window.
func (g geometry) cover(w Window, r Rect) image.Rectangle {
	place := func(block int64, blocks, chars int) int {
		return int(max(0, min(block, 1<<20))) / blocks * chars
	}
	return image.Rect(
		place(r.X-w.X, g.blocks.X, g.chars.X), place(r.Y-w.Y, g.blocks.Y, g.chars.Y),
		place(r.X+r.Width-w.X+int64(g.blocks.X-1), g.blocks.X, g.chars.X),
		place(r.Y+r.Height-w.Y+int64(g.blocks.Y-1), g.blocks.Y, g.chars.Y),
	)
}

// whole draws one of the characters of a cell that takes at least one.
func (c *Camera) whole(ink Ink, middle bool) Char {
	style, char := &c.look.Styles[ink], Blank()
	switch {
	case c.plain:
		if middle || ink == Full {
			char.Rune = style.Glyph
		}
	case style.Mark != 0:
		char.Back = style.Ground
		if middle {
			char.Rune, char.Fore, char.Bold = style.Mark, style.MarkColor, true
		}
	default:
		char.Back = style.Color
		if middle && ink == Empty && c.look.Ruled {
			char.Rune, char.Fore = '·', style.Color.Mix(Grey, 2, 3)
		}
	}
	return char
}

func (c *Camera) halves(upper, lower Ink) Char {
	top, bottom := c.look.Styles[upper].Color, c.look.Styles[lower].Color
	switch top {
	case bottom:
		return Char{Rune: ' ', Fore: Clear, Back: top}
	case Clear:
		return Char{Rune: '▄', Fore: bottom, Back: Clear}
	}
	return Char{Rune: '▀', Fore: top, Back: bottom}
}

// dots draws 2 by 4 blocks. Dots share one colour, so they are kept for filled cells, and the picture's own inks,
// such as a route's among walls, colour the ground.
func (c *Camera) dots(tile []Ink, stride int) Char {
	char, ground, fullest := Blank(), Outside, Outside
	for y := range 4 {
		for x, ink := range tile[y*stride:][:2] {
			if ink > Empty && ink <= Full {
				char.Rune, fullest, ink = Dot(char.Rune, x, y), max(fullest, ink), Empty
			}
			ground = max(ground, ink)
		}
	}
	if char.Back = c.look.Styles[ground].Color; fullest != Outside {
		// Dots are faint, so their shades keep to the brighter half.
		char.Fore = c.look.Styles[(fullest+Full+1)/2].Color
	}
	return char
}
