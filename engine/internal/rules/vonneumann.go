package rules

import (
	"slices"
	"strings"
	"sync"
)

// Von Neumann's 29 states, and Nobili's and Hutton's extensions to 32. Pulses
// travel along arrows, and a train of them turns a ground cell into any other.

// The first state of each kind. Arrows come in fours, pointing east, north, west
// and south, first quiet and then excited.
const (
	ground    = 0 // 1 to 8 are sensitised: part of the way to becoming something
	ordinary  = 9
	special   = 17
	confluent = 25 // add 1 if it will be excited next, and 2 if it is now
	crossing  = 29 // a pulse crossing horizontally; 30 vertically, 31 both
	excited   = 4  // added to an arrow
)

// sides lists the neighbours in the order of the arrows' directions.
var sides = [4]int{east, north, west, south}

func isArrow(state uint8) bool   { return ordinary <= state && state < confluent }
func isSpecial(state uint8) bool { return special <= state && state < confluent }
func isExcited(state uint8) bool { return isArrow(state) && (state-ordinary)&excited != 0 }
func heading(arrow uint8) int    { return int(arrow-ordinary) % 4 }

func quiet(arrow uint8) uint8 { return arrow - (arrow-ordinary)&excited }

// A signal is what a neighbour presents to a cell.
type signal struct {
	in, out bool // it is an arrow that points at the cell, or elsewhere
	special bool // of an arrow that points in
	pulse   bool // from an arrow that points in, or from a confluent cell
}

// signalFrom describes the neighbour on one side of a cell.
func signalFrom(side int, state uint8) signal {
	switch {
	case state >= crossing:
		return signal{pulse: (state-crossing+1)>>(side%2)&1 != 0}
	case state >= confluent:
		return signal{pulse: state >= confluent+2}
	case state < ordinary:
		return signal{}
	case heading(state) != side^2:
		return signal{out: true}
	}
	return signal{in: true, special: isSpecial(state), pulse: isExcited(state)}
}

// signals holds sets of sides, with bit i for sides[i].
type signals struct{ in, out, ordinaryIn, ordinaryPulse, specialPulse, confluentPulse, ahead uint8 }

const horizontal, vertical = 0b0101, 0b1010

func signalsOf(b *Block) (s signals) {
	for side, place := range sides {
		add := func(set *uint8, member bool) {
			if member {
				*set |= 1 << side
			}
		}
		from := signalFrom(side, b[place])
		add(&s.in, from.in)
		add(&s.out, from.out)
		add(&s.ordinaryIn, from.in && !from.special)
		add(&s.ordinaryPulse, from.in && !from.special && from.pulse)
		add(&s.specialPulse, from.special && from.pulse)
		add(&s.confluentPulse, !from.in && from.pulse)
	}
	if isArrow(b[centre]) {
		s.ahead = 1 << heading(b[centre])
	}
	return s
}

// allExcited reports whether there are ordinary inputs, and all carry a pulse.
func (s signals) allExcited() bool { return s.ordinaryPulse != 0 && s.ordinaryPulse == s.ordinaryIn }

// crossed returns the state of a crossing that takes in the ordinary pulses.
func (s signals) crossed() uint8 {
	axes := (s.ordinaryPulse | s.ordinaryPulse>>2) & 3
	return [...]uint8{confluent, crossing, crossing + 1, crossing + 2}[axes]
}

// delayed returns the next state of a confluent cell, which holds a pulse for two generations.
func (s signals) delayed(cell uint8) uint8 {
	next := confluent + (cell-confluent)&1*2
	if s.allExcited() {
		next++
	}
	return next
}

// transmitted returns the next state of an arrow. A pulse of the other kind destroys it.
func (s signals) transmitted(arrow uint8) uint8 {
	own, other := s.ordinaryPulse, s.specialPulse
	if isSpecial(arrow) {
		own, other = other, own
	}
	switch {
	case other != 0:
		return ground
	case (own|s.confluentPulse)&^s.ahead != 0:
		return quiet(arrow) + excited
	}
	return quiet(arrow)
}

// vonNeumannNext is the original rule or, with crossings, Nobili's.
func vonNeumannNext(b *Block, crossings bool) uint8 {
	cell, s := b[centre], signalsOf(b)
	bothAxes := func(set uint8) bool { return set&horizontal != 0 && set&vertical != 0 }
	switch {
	case cell < ordinary:
		// The pulses so far are the binary digits of a number, which at 9 or more names a state.
		train := 2*cell + min(s.ordinaryPulse|s.specialPulse, 1)
		return [...]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 17, 18, 19, 20, confluent, 9, 10}[train]
	case cell < confluent:
		return s.transmitted(cell)
	case s.specialPulse != 0:
		return ground
	case crossings && bothAxes(s.ordinaryIn) && bothAxes(s.out):
		return s.crossed()
	case cell >= crossing:
		return s.delayed(confluent)
	case crossings && s.out == 0 && !s.allExcited():
		return cell // with nowhere to send a pulse, it remembers it
	}
	return s.delayed(cell)
}

var vonNeumannRules = sync.OnceValue(func() map[string]*Rule {
	colors := slices.Concat(palette(0, 0xff0000), Shades(7, rgb(0xff7d00), yellow),
		Shades(4, rgb(0x5959ff), rgb(0x8b8bff)), Shades(4, rgb(0x1bb01b), rgb(0x6aff6a)),
		Shades(4, rgb(0xeb2424), rgb(0xff5959)), Shades(4, rgb(0xb938ff), rgb(0xcb6aff)),
		palette(0x00ff80, 0xff8040, 0xffff80), Shades(4, rgb(0x21d7d7), rgb(0x158989)))
	side := func(place int) int { return slices.Index(sides[:], place) }

	original := &Transition{States: 29, Next: func(b *Block) uint8 { return vonNeumannNext(b, false) }}
	nobili := &Transition{States: 32, Next: func(b *Block) uint8 { return vonNeumannNext(b, true) }}
	hutton := &Transition{States: 32, Next: huttonNext}
	for _, t := range []*Transition{original, nobili} {
		t.Tree = tabulated(t, 4, func(place int, state uint8) signal { return signalFrom(side(place), state) })
	}
	hutton.Tree = tabulated(hutton, 4, func(place int, state uint8) huttonView { return huttonViewOf(side(place), state) })

	named := map[string]*Rule{}
	add := func(name, alias string, t *Transition) {
		r := &Rule{name: name, transition: t, colors: colors[:t.States]}
		named[strings.ToLower(name)], named[strings.ToLower(alias)] = r, r
	}
	add("JvN29", "JvN-29", original)
	add("Nobili32", "JvN-32", nobili)
	add("Hutton32", "modJvN-32", hutton)
	return named
})

func parseVonNeumann(text string) (*Rule, error) {
	if r := vonNeumannRules()[strings.ToLower(text)]; r != nil {
		return r, nil
	}
	return nil, errOtherFamily
}
