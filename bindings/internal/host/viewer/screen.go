package viewer

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/term"
)

// refresh draws a frame, and returns the bytes that bring the screen up to date with it.
func (v *viewer) refresh(depth term.ColorDepth) []byte {
	page := picture.NewPage(v.window.X, v.window.Y)
	v.draw(page)
	for i := range max(1, v.captionRows(v.window.Y)) {
		v.writeCaption(page, v.stage().Y+i, i)
	}
	v.drawStatus(page)
	if v.helping {
		drawKeys(page)
	}
	var text []byte
	for y := range v.window.Y {
		if v.shown == nil || !slices.Equal(v.shown.Row(y), page.Row(y)) {
			text = appendOver(fmt.Appendf(text, "\x1b[%d;1H", y+1), page.Row(y), depth)
		}
	}
	v.shown = page
	return text
}

func barPen() picture.Char { return picture.Char{Rune: ' ', Fore: 0xeeeeee, Back: 0x444444} }

func (v *viewer) drawStatus(page *picture.Page) {
	y, bar := v.window.Y-1, barPen()
	// Some terminals scroll when their very last position is written.
	for x := range v.window.X - 1 {
		page.Set(x, y, bar)
	}
	state, badge := " paused ", picture.Char{Fore: 0x000000, Back: 0xffd75f, Bold: true}
	if v.running {
		state, badge.Back = " running ", 0x87d787
	}
	interval, steps := v.speed.pace()
	rate := fmt.Sprintf(" %d/s ", steps*uint64(time.Second/interval))
	if v.following {
		rate += " following "
	}
	x := page.Write(0, y, v.window.X-1, state, badge)
	x = page.Write(x, y, v.window.X-1-x, rate, bar) + 1
	if v.question != nil {
		bar.Fore = 0xffd75f
		page.Write(x, y, v.window.X-2-x, v.question.prompt+v.question.answer+"_", bar)
		return
	}
	x = v.drawBrush(page, x, y)
	if place := v.underMouse(); place != "" && v.notice == "" {
		x = page.Write(x, y, v.window.X-2-x, place, bar) + 2
	}
	room := v.window.X - 2 - x
	if v.notice != "" {
		bar.Fore = 0xffd75f
		page.Write(x, y, room, v.notice, bar)
		return
	}
	for _, hint := range []string{"space run  n step  b back  z x zoom  ? keys  q quit", "? keys  q quit"} {
		if len(hint) <= room {
			page.Write(x+room-len(hint), y, room, hint, bar)
			return
		}
	}
}

// drawBrush shows the state that the mouse draws, if there is a choice, and returns the column after it.
func (v *viewer) drawBrush(page *picture.Page, x, y int) int {
	const widest = 28
	p := v.richest()
	if p.states() == 2 || x+widest > v.window.X {
		return x
	}
	style := p.look.Styles[p.look.States[v.brush]]
	x = drawSwatch(page, x, y, []picture.Style{style}, v.plain) + 1
	return page.Write(x, y, widest-4, strings.TrimSpace(fmt.Sprintf("state %d %s", v.brush, style.Name)), barPen()) + 2
}

func drawKeys(page *picture.Page) {
	keys := [...][2]string{
		{"space", "run or pause"},
		{"n", "step"},
		{"b", "step back, or undo drawing"},
		{"+ -", "faster, slower"},
		{"home end", "start or end of a search or game"},
		{"g", "go to a generation or step"},
		{"arrows", "pan"},
		{"z x", "zoom in, zoom out (or the wheel)"},
		{"f", "fit to the window"},
		{"a", "follow: fit after every step"},
		{"mouse", "draw or erase cells or walls"},
		{"s S 0-9", "choose the state to draw"},
		{"?", "list these keys"},
		{"q", "leave"},
	}
	const keyColumns, width = 10, 46
	columns, rows := page.Size()
	size := image.Pt(width, len(keys)+2)
	box := image.Rectangle{Max: size}.Add(image.Pt(max(0, (columns-size.X)/2), max(0, (rows-size.Y)/2)))
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			page.Set(x, y, barPen())
		}
	}
	keyPen := barPen()
	keyPen.Fore, keyPen.Bold = 0xffd75f, true
	for i, key := range keys {
		page.Write(box.Min.X+2, box.Min.Y+1+i, keyColumns, key[0], keyPen)
		page.Write(box.Min.X+2+keyColumns, box.Min.Y+1+i, width, key[1], barPen())
	}
}
