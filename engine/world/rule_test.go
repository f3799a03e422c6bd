package world

import (
	"reflect"
	"slices"
	"testing"
)

// Rule is an alias of an internal type, so the list of public names in cmd/gridsh cannot see its methods.
// A line may be added here, but never removed or changed.
func TestRuleKeepsItsMethods(t *testing.T) {
	want := []string{
		"Color func(uint8) color.RGBA",
		"Emulation func() []*rules.Rule",
		"Equal func(*rules.Rule) bool",
		"Life func() (life.Rule, bool)",
		"Section func() string",
		"StateName func(uint8) string",
		"States func() int",
		"String func() string",
		"TwoState func() (life.Rule, bool)",
		"WithLook func(map[uint8]color.RGBA, map[uint8]string) *rules.Rule",
	}
	var got []string
	for method, bound := range reflect.ValueOf(new(Rule)).Methods() {
		got = append(got, method.Name+" "+bound.Type().String())
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
