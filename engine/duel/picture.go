package duel

import (
	"image"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/textutil"
)

const (
	chequerInk = picture.Own + iota
	trailXInk
	trailOInk
	tokenXInk
	tokenOInk
	crashInk
)

const blue, red, purple = 0x0a24d0, 0xbe0a0a, 0x6a0a8c

// Picture draws the board, with X in blue and O in red. It plays back the moves made so far,
// and those of cycles a round at a time.
func (g *Game) Picture() picture.Picture { return &replay{game: g, shown: g} }

type replay struct {
	game  *Game
	shown *Game // the game itself at the last step, else a copy taken back
}

func (r *replay) Look() picture.Look {
	tags := r.game.Tags()
	styles := picture.Shades(picture.Style{Color: 0xfafafa, Glyph: '.'}, picture.Style{Color: 0x3d4866, Glyph: '#'})
	return picture.Look{Styles: append(styles,
		picture.Style{Color: 0xebebeb, Glyph: '.'},
		picture.Style{Color: 0xb8d3ff, Glyph: '#'},
		picture.Style{Color: 0xffcbc6, Glyph: '#'},
		picture.Style{Color: blue, Glyph: 'X', Mark: 'X', MarkColor: blue, Ground: 0x8fb4ff, Name: legendName(X, tags.X)},
		picture.Style{Color: red, Glyph: 'O', Mark: 'O', MarkColor: red, Ground: 0xffa39e, Name: legendName(O, tags.O)},
		picture.Style{Color: purple, Glyph: '*', Mark: '*', MarkColor: purple, Ground: 0xdcb0f0},
	)}
}

func legendName(p Player, name string) string {
	const columns = 30
	if name == "" {
		return ""
	}
	return p.String() + " " + textutil.Truncate(strings.Join(strings.Fields(textutil.Clean(name)), " "), columns)
}

// Lines follows each trail from its start to its token.
func (r *replay) Lines() []picture.Line {
	g := r.shown
	if !g.trails {
		return nil
	}
	lines, at := []picture.Line{{Color: blue}, {Color: red}}, g.at
	visit := func(p Player) { lines[p].Cells = append(lines[p].Cells, image.Pt(g.Point(int(at[p])))) }
	visit(X)
	visit(O)
	for move, d := range slices.Backward(g.history) {
		p := g.mover(move)
		at[p] = g.links[at[p]][d.opposite()]
		visit(p)
	}
	slices.Reverse(lines[X].Cells)
	slices.Reverse(lines[O].Cells)
	return lines
}

func (r *replay) Bounds(shrink int) (picture.Rect, bool) {
	return picture.Finite(r.game.Width(), r.game.Height(), shrink)
}

func (r *replay) Sample(w picture.Window, inks []picture.Ink) {
	g := r.shown
	w.Cover(inks, g.Width(), g.Height(), func(_, _, _, _ int) int64 { return 0 })
	byCell := [...]picture.Ink{
		blank: picture.Empty, wall: picture.Full,
		trailX: trailXInk, trailO: trailOInk, tokenX: tokenXInk, tokenO: tokenOInk, crash: crashInk,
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

func (r *replay) movesPerStep() int {
	if r.game.cycles {
		return 2
	}
	return 1
}

func (r *replay) Steps() int { return (len(r.game.history) + r.movesPerStep() - 1) / r.movesPerStep() }

func (r *replay) Seek(step int) {
	if step == r.Steps() {
		r.shown = r.game
		return
	}
	if r.shown == r.game {
		r.shown = r.game.Clone()
	}
	moves := step * r.movesPerStep()
	for len(r.shown.history) > moves {
		r.shown.Undo()
	}
	r.shown.Lead(X)
	for _, d := range r.game.history[len(r.shown.history):moves] {
		r.shown.Advance(d)
	}
}
