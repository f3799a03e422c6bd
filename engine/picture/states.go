package picture

import "image/color"

// inksPerState is the number of inks that a live state has: its shades, and then its full colour.
const inksPerState = Full - Empty

// stateGlyphs stand for states 2 and up where there is no colour. Higher states share the last.
const stateGlyphs = "23456789abcdefghijklmnopqrstuvwxyz?"

func fromRGBA(c color.RGBA) Color { return Color(c.R)<<16 | Color(c.G)<<8 | Color(c.B) }

// Automaton returns the look of cells that are dead or alive.
func Automaton(dead, alive color.RGBA) Look { return MultiState([]color.RGBA{dead, alive}, nil) }

// MultiState returns the look of an automaton, given the colours of its 2 to 256 states. The states that have
// names make its legend. [StateInk] gives its inks.
func MultiState(colors []color.RGBA, names []string) Look {
	dead := Style{Color: fromRGBA(colors[0]), Glyph: '.'}
	look := Look{Dotted: len(colors) == 2, Ruled: true, States: []Ink{Empty}, manyStates: len(colors) > 2}
	look.Styles = Shades(dead, Style{Color: fromRGBA(colors[1]), Glyph: 'O'})
	for i, c := range colors[2:] {
		glyph := rune(stateGlyphs[min(i, len(stateGlyphs)-1)])
		look.Styles = append(look.Styles, Shades(dead, Style{Color: fromRGBA(c), Glyph: glyph})[Empty+1:]...)
	}
	for state := 1; state < len(colors); state++ {
		look.States = append(look.States, StateInk(uint8(state), 1, 1))
	}
	for state, name := range names[:min(len(names), len(colors))] {
		look.Styles[look.States[state]].Name = name
	}
	return look
}

// StateInk returns the ink, in a [MultiState] look, of a block in which some of the cells are alive. The state is
// the one that stands for them, at best the commonest. The ink of a single cell is StateInk(state, 1, 1).
func StateInk(state uint8, filled, cells int64) Ink {
	if state == 0 || filled == 0 {
		return Empty
	}
	return Shade(filled, cells) + Ink(state-1)*inksPerState
}
