package picture

import "image"

// The directions in which a line can leave a character.
const (
	up = 1 << iota
	down
	left
	right
	falling // towards the upper left or lower right
	rising
)

// lineRunes is indexed by a set of the first four directions.
const lineRunes = "•╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"

// cellBox returns the characters of a cell of a window whose corner is at origin, when cells take at least one.
func (g geometry) cellBox(origin, cell image.Point) image.Rectangle {
	corner := origin.Add(image.Pt(cell.X*g.chars.X, cell.Y*g.chars.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(g.chars)}
}

// middle returns the character of a cell that holds its mark.
func (g geometry) middle(origin, cell image.Point) image.Point {
	return g.cellBox(origin, cell).Min.Add(g.chars.Sub(image.Pt(1, 1)).Div(2))
}

// A sight is what a camera has drawn in a box of a page: a window of inks, whose corner is at origin.
type sight struct {
	geometry
	look   *Look
	page   *Page
	box    image.Rectangle
	origin image.Point
	window Window
	inks   []Ink
}

// drawLines adds p's lines in box-drawing characters, but not over marks.
func (s sight) drawLines(p Picture) {
	runes := []rune(lineRunes)
	for _, line := range strokes(p, s.window) {
		joins := map[image.Point]int{}
		for i, cell := range line.cells[1:] {
			s.join(joins, s.middle(s.origin, line.cells[i]), s.middle(s.origin, cell))
		}
		if line.dotted {
			joins[s.middle(s.origin, line.cells[0])] = 0
		}
		for at, ways := range joins {
			if !at.In(s.box) || s.look.Styles[s.inkAt(at)].Mark != 0 {
				continue
			}
			char := &s.page.Row(at.Y)[at.X]
			char.Fore, char.Rune = line.color, '•'
			switch {
			case ways < falling:
				char.Rune = runes[ways]
			case ways == falling:
				char.Rune = '╲'
			case ways == rising:
				char.Rune = '╱'
			}
		}
	}
}

func (s sight) inkAt(at image.Point) Ink {
	at = at.Sub(s.origin)
	return s.inks[at.Y/s.chars.Y*s.window.Width+at.X/s.chars.X]
}

// join notes the characters that a line crosses between the middles of two cells that touch.
func (sight) join(joins map[image.Point]int, from, to image.Point) {
	if to.Y < from.Y || to.Y == from.Y && to.X < from.X {
		from, to = to, from
	}
	step, leaves, enters := image.Pt(1, 0), right, left
	switch {
	case from.Y == to.Y:
	case from.X == to.X:
		step, leaves, enters = image.Pt(0, 1), down, up
	case from.X < to.X:
		step, leaves, enters = image.Pt(2, 1), falling, falling
	default:
		step, leaves, enters = image.Pt(-2, 1), rising, rising
	}
	for at := from; at != to; at = at.Add(step) {
		joins[at] |= leaves
		joins[at.Add(step)] |= enters
	}
}

// drawLabels adds the labels that fit. If they may run together, every other cell that has one is darkened, and
// its label reddened.
func (s sight) drawLabels(p Picture) {
	for i, ink := range s.inks {
		cell := image.Pt(i%s.window.Width, i/s.window.Width)
		x, y := s.window.X+int64(cell.X), s.window.Y+int64(cell.Y)
		text := s.look.label(p, x, y, ink, s.chars.X)
		box, row := s.cellBox(s.origin, cell), s.middle(s.origin, cell).Y
		if text == "" || !image.Rect(box.Min.X, row, box.Max.X, row+1).In(s.box) {
			continue
		}
		ground := s.look.Styles[ink].ground()
		pen := Char{Rune: ' ', Fore: ground.contrast(), Back: ground}
		if s.look.labelWidth() >= s.chars.X && (x+y)&1 == 1 {
			pen.Back, pen.Fore = ground.Mix(0, 1, 8), pen.Fore.Mix(0xe0001a, 2, 3)
		}
		for column := box.Min.X; column < box.Max.X; column++ {
			char := &s.page.Row(row)[column]
			char.Back = pen.Back
			// A line runs on beside a label, but a mark goes.
			if column == s.middle(s.origin, cell).X {
				char.Rune = ' '
			}
		}
		s.page.Write(box.Min.X+(s.chars.X-TextWidth(text))/2, row, s.chars.X, text, pen)
	}
}
