package rules

import (
	"math/bits"
	"sync"

	"github.com/gridsh/gridsh/engine/textutil"
)

// Builtin returns one of the rules that Golly keeps in files and that need none
// here. Case, spaces and punctuation in the name do not matter.
func Builtin(name string) (*Rule, bool) {
	r, ok := builtins()[textutil.Fold(name)]
	return r, ok
}

var builtins = sync.OnceValue(func() map[string]*Rule {
	named := map[string]*Rule{}
	for _, r := range []*Rule{
		wireWorld(),
		langtonsAnt(),
		{name: "BriansBrain", transition: generations(mustParseLife("B2/S"), 3), colors: gradient(3, red, yellow)},
		{name: "StarWars", transition: generations(mustParseLife("B2/S345"), 4), colors: gradient(4, red, yellow)},
	} {
		r.filed = true
		named[textutil.Fold(r.name)] = r
	}
	return named
})

func wireWorld() *Rule {
	const head, tail, wire = 1, 2, 3
	t := &Transition{States: 4, Next: func(b *Block) uint8 {
		heads := bits.OnesCount16(b.where(1 << head))
		if b[centre] == wire && (heads == 1 || heads == 2) {
			return head
		}
		return [...]uint8{0, tail, wire, wire}[b[centre]]
	}}
	t.Tree = tabulated(t, 8, func(_ int, state uint8) bool { return state == head })
	return &Rule{
		name: "WireWorld", transition: t,
		colors: palette(0, 0x0080ff, 0xffffff, 0xff8000), stateNames: []string{"empty", "head", "tail", "wire"},
	}
}

// langtonsAnt has the colours 0 and 1, and then ants facing north, east, south
// and west on each. An ant turns right on 0 and left on 1, flips its cell, and moves.
func langtonsAnt() *Rule {
	const firstAnt = 2
	// leaving returns the direction in which the ant on a cell moves, or -1 if there is none.
	leaving := func(state uint8) int {
		if state < firstAnt {
			return -1
		}
		facing, color := int(state-firstAnt)%4, int(state-firstAnt)/4
		return (facing + 1 + 2*color) % 4
	}
	behind := [4]int{south, west, north, east} // where an ant moving in each direction comes from
	t := &Transition{States: 10, Next: func(b *Block) uint8 {
		color := b[centre]
		if color >= firstAnt {
			color = 1 - (color-firstAnt)/4
		}
		next, arrivals := color, 0
		for direction, place := range behind {
			if leaving(b[place]) == direction {
				next, arrivals = firstAnt+4*color+uint8(direction), arrivals+1
			}
		}
		if arrivals > 1 { // ants that meet are lost
			return color
		}
		return next
	}}
	t.Tree = tabulated(t, 4, func(_ int, state uint8) int { return leaving(state) })
	const ant, antOnWhite = 0xff3030, 0xffa0a0
	colors := palette(0, 0xffffff, ant, ant, ant, ant, antOnWhite, antOnWhite, antOnWhite, antOnWhite)
	return &Rule{name: "Langtons-Ant", transition: t, colors: colors}
}
