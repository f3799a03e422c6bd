// Package rules holds every family of rules, with up to 256 states.
//
// A family is a file here and a line of [families]. It reads its own notation,
// and gives a [Transition]: usually just a function of the 3x3 block. The
// engines know nothing else about it.
package rules

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/gridsh/gridsh/engine/life"
)

// MaxStates is the most states that a rule can have.
const MaxStates = 256

// A Rule is a way of stepping cells, with a name, and a colour for each state.
// It never changes, so goroutines may share it. Its exported methods are public,
// as those of world.Rule, so what only the engines need is a function instead.
type Rule struct {
	name       string
	transition *Transition
	colors     []color.RGBA
	stateNames []string // nil, or one for each state

	// emulate returns what runs on the plane in place of a transition under
	// which empty space changes. It is nil if nothing can.
	emulate func() []*Transition

	underneath *life.Rule // of History and its kin

	isLife bool   // it is transition.Life, name and all
	filed  bool   // the name alone does not define it
	source string // the text of its file, if known
}

// String returns the rule's canonical spelling, or its name.
func (r *Rule) String() string { return r.name }

// States returns the number of states, from 2 to 256.
func (r *Rule) States() int { return r.transition.States }

// Color returns the colour that the rule gives to a state, or black if it has no such state.
func (r *Rule) Color(state uint8) color.RGBA {
	if int(state) >= len(r.colors) {
		return black
	}
	return r.colors[state]
}

// StateName returns what the rule calls a state, or "".
func (r *Rule) StateName(state uint8) string {
	if int(state) >= len(r.stateNames) {
		return ""
	}
	return r.stateNames[state]
}

// Life returns the rule as a life.Rule, if that has the same spelling.
func (r *Rule) Life() (rule life.Rule, ok bool) {
	if !r.isLife {
		return life.Rule{}, false
	}
	return *r.transition.Life, true
}

// TwoState returns the life.Rule that steps cells as r does, if there is one, whatever r is called.
func (r *Rule) TwoState() (rule life.Rule, ok bool) {
	if r.States() > 2 || r.transition.Life == nil {
		return life.Rule{}, false
	}
	return *r.transition.Life, true
}

// Equal reports whether two rules have the same name and the same transitions.
func (r *Rule) Equal(other *Rule) bool {
	if r.name != other.name || r.filed != other.filed {
		return false
	}
	if !r.filed || r.transition == other.transition {
		return true
	}
	if r.transition.Tree == nil || other.transition.Tree == nil {
		return r.source == other.source
	}
	return r.transition.Tree().equal(other.transition.Tree())
}

// WithLook returns a copy of the rule in which some states have other colours or
// names. States that the rule lacks are ignored.
func (r *Rule) WithLook(colors map[uint8]color.RGBA, names map[uint8]string) *Rule {
	c := *r
	c.colors, c.stateNames, c.source = slices.Clone(r.colors), make([]string, r.States()), ""
	copy(c.stateNames, r.stateNames)
	for state := range r.States() {
		if rgb, ok := colors[uint8(state)]; ok {
			c.colors[state] = color.RGBA{rgb.R, rgb.G, rgb.B, 255}
		}
		if name, ok := names[uint8(state)]; ok {
			c.stateNames[state] = name
		}
	}
	return &c
}

// WithSource returns a copy of a rule whose Section is the given text.
func WithSource(r *Rule, text string) *Rule {
	c := *r
	c.source = text
	return &c
}

// OnGrid returns the transition that a grid applies, which is the rule as written.
func OnGrid(r *Rule) *Transition { return r.transition }

// OnPlane returns the transitions that the plane applies in turn, starting from
// generation 0. All leave empty space empty. Under a rule with B0 a cell is held
// as its difference from the background, which may itself blink: then there are two.
func OnPlane(r *Rule) ([]*Transition, error) {
	switch {
	case r.transition.Quiescent():
		return []*Transition{r.transition}, nil
	case r.emulate == nil:
		return nil, fmt.Errorf("rule %s changes empty space, which would fill the endless plane at once; run it on a grid", r)
	}
	return r.emulate(), nil
}

// Inert returns a rule under which nothing changes, to hold cells on their way elsewhere.
func Inert(states int) *Rule {
	t := &Transition{States: states, Next: func(b *Block) uint8 { return b[centre] }}
	return &Rule{name: fmt.Sprintf("Inert%d", states), transition: t, colors: gradient(states, red, yellow)}
}

var (
	black  = rgb(0x000000)
	white  = rgb(0xffffff)
	red    = rgb(0xff0000)
	yellow = rgb(0xffff00)
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// gradient returns black for state 0, and shades the others from first to last.
// Two states are white on black, like Life.
func gradient(states int, first, last color.RGBA) []color.RGBA {
	if states == 2 {
		return []color.RGBA{black, white}
	}
	return append([]color.RGBA{black}, Shades(states-1, first, last)...)
}

// Shades returns n colours, evenly spaced from first to last. A single one is first.
func Shades(n int, first, last color.RGBA) []color.RGBA {
	colors, steps := make([]color.RGBA, n), max(n-1, 1)
	for i := range colors {
		mix := func(a, b uint8) uint8 { return uint8((int(a)*(steps-i) + int(b)*i + steps/2) / steps) }
		colors[i] = color.RGBA{mix(first.R, last.R), mix(first.G, last.G), mix(first.B, last.B), 255}
	}
	return colors
}

func palette(hex ...uint32) []color.RGBA {
	colors := make([]color.RGBA, len(hex))
	for i, h := range hex {
		colors[i] = rgb(h)
	}
	return colors
}
