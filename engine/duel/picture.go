package duel

import "github.com/gridsh/gridsh/engine/picture"

const (
	chequerInk = picture.Own + iota
	trailXInk
	trailOInk
	tokenXInk
	tokenOInk
)

// Picture draws the board, with X in blue and O in red. It plays back the moves made so far.
func (g *Game) Picture() picture.Picture { return &replay{game: g, shown: g} }

type replay struct {
	game  *Game
	shown *Game // the game itself at the last step, else a copy taken back
}

func (*replay) Look() picture.Look {
	const blue, red = 0x0a24d0, 0xbe0a0a
	styles := picture.Shades(picture.Style{Color: 0xfafafa, Glyph: '.'}, picture.Style{Color: 0x3d4866, Glyph: '#'})
	return picture.Look{Styles: append(styles,
		picture.Style{Color: 0xebebeb, Glyph: '.'},
		picture.Style{Color: 0xb8d3ff, Glyph: '#'},
		picture.Style{Color: 0xffcbc6, Glyph: '#'},
		picture.Style{Color: blue, Glyph: 'X', Mark: 'X', MarkColor: blue, Ground: 0x8fb4ff},
		picture.Style{Color: red, Glyph: 'O', Mark: 'O', MarkColor: red, Ground: 0xffa39e},
	)}
}

func (r *replay) Bounds(shrink int) (picture.Rect, bool) {
	return picture.Finite(r.game.Width(), r.game.Height(), shrink)
}

func (r *replay) Sample(w picture.Window, inks []picture.Ink) {
	g := r.shown
	w.Cover(inks, g.Width(), g.Height(), func(_, _, _, _ int) int64 { return 0 })
	byCell := [...]picture.Ink{
		blank: picture.Empty, wall: picture.Full,
		trailX: trailXInk, trailO: trailOInk, tokenX: tokenXInk, tokenO: tokenOInk,
	}
	for y := range g.Height() {
		for x := range g.Width() {
			ink := byCell[g.cells[y*g.Width()+x]]
			if ink == picture.Empty && w.Shrink == 0 && (x+y)%2 == 1 {
				ink = chequerInk
			}
			w.Raise(inks, x, y, ink)
		}
	}
}

func (r *replay) Caption() string { return r.shown.Caption() }

func (r *replay) Steps() int { return len(r.game.History()) }

func (r *replay) Seek(step int) {
	if step == r.Steps() {
		r.shown = r.game
		return
	}
	if r.shown == r.game {
		r.shown = r.game.Clone()
	}
	for len(r.shown.History()) > step {
		r.shown.Undo()
	}
	for _, d := range r.game.History()[len(r.shown.History()):step] {
		r.shown.Advance(d)
	}
}
