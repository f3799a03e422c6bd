package world

import (
	"fmt"
	"image/color"
	"maps"
	"slices"

	"github.com/gridsh/gridsh/engine/picture"
)

// labels are what both kinds of world have besides cells. The map and the list
// are never written to, so copies may share them.
type labels struct {
	rule     *Rule
	chosen   map[uint8]color.RGBA // colours in place of the rule's
	comments []string
}

// A twoColored thing is a layer.
type twoColored interface {
	Color(alive bool) color.RGBA
	SetColor(alive bool, c color.RGBA)
}

// labelsOf takes a layer's colours as chosen, where they are not the usual ones.
func labelsOf(rule *Rule, layer twoColored) labels {
	l := labels{rule: rule}
	for state := range uint8(2) {
		if c := layer.Color(state == 1); c != rule.Color(state) {
			l.choose(state, c)
		}
	}
	return l
}

func (l *labels) Rule() *Rule { return l.rule }

func (l *labels) Comments() []string { return slices.Clone(l.comments) }

func (l *labels) SetComments(lines []string) { l.comments = slices.Clone(lines) }

func (l *labels) Color(state uint8) color.RGBA {
	if c, ok := l.chosen[state]; ok {
		return c
	}
	return l.rule.Color(state)
}

func (l *labels) choose(state uint8, c color.RGBA) {
	chosen := map[uint8]color.RGBA{}
	maps.Copy(chosen, l.chosen)
	chosen[state], l.chosen = color.RGBA{c.R, c.G, c.B, 255}, chosen
}

// paint gives the first layer the colours of the first two states.
func (l *labels) paint(live twoColored) {
	live.SetColor(false, l.Color(0))
	live.SetColor(true, l.Color(1))
}

func (l *labels) look() picture.Look {
	colors, names := make([]color.RGBA, l.rule.States()), make([]string, l.rule.States())
	for state := range colors {
		colors[state], names[state] = l.Color(uint8(state)), l.rule.StateName(uint8(state))
	}
	return picture.MultiState(colors, names)
}

func checkState(rule *Rule, state uint8) error {
	if int(state) >= rule.States() {
		return fmt.Errorf("a cell cannot have state %d: the rule %s has only 0 to %d", state, rule, rule.States()-1)
	}
	return nil
}
