package duel

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// A Direction is one of the eight ways a token can move.
type Direction uint8

// The directions, clockwise from north.
const (
	North Direction = iota
	NorthEast
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
)

var (
	directionNames = [8]string{"north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"}
	screenNames    = [8]string{North: "up", East: "right", South: "down", West: "left"}
	steps          = [8]struct{ dx, dy int }{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}
)

// The keys of each layout, in the order of the directions.
const (
	qwertyKeys = "wedcxzaq"
	azertyKeys = "zedcxwqa"
	padKeys    = "89632147"
)

// String returns the direction's name, such as "northeast".
func (d Direction) String() string { return directionNames[d&7] }

func (d Direction) opposite() Direction { return (d + 4) & 7 }

// ParseDirection finds the direction with a compass name, or with one of the
// names up, down, left and right. Case, spaces, '_' and '-' do not matter.
func ParseDirection(name string) (Direction, bool) {
	if d := slices.Index(directionNames[:], name); d >= 0 {
		return Direction(d), true
	}
	name = textutil.Fold(name)
	for d := range Direction(8) {
		if name == directionNames[d] || name != "" && name == screenNames[d] {
			return d, true
		}
	}
	return 0, false
}

// A DirectionSet holds some of the directions, one in each bit.
type DirectionSet uint8

// Has reports whether d is in the set.
func (s DirectionSet) Has(d Direction) bool { return s>>d&1 != 0 }

// With returns the set with d added.
func (s DirectionSet) With(d Direction) DirectionSet { return s | 1<<d }

// Without returns the set with d taken out.
func (s DirectionSet) Without(d Direction) DirectionSet { return s &^ (1 << d) }

// Len returns the number of directions in the set.
func (s DirectionSet) Len() int { return bits.OnesCount8(uint8(s)) }

// Nth returns the direction of rank n, from 0, counting clockwise from north.
func (s DirectionSet) Nth(n int) Direction {
	for range n {
		s &= s - 1
	}
	return Direction(bits.TrailingZeros8(uint8(s)))
}

// All yields the directions clockwise from north.
func (s DirectionSet) All() iter.Seq[Direction] {
	return func(yield func(Direction) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(Direction(bits.TrailingZeros8(uint8(rest)))) {
				return
			}
		}
	}
}

// Names lists the directions' names clockwise from north.
func (s DirectionSet) Names() []string {
	names := make([]string, 0, s.Len())
	for d := range s.All() {
		names = append(names, d.String())
	}
	return names
}

// A Layout says which letters move a token.
type Layout string

// The keyboard layouts.
const (
	Qwerty Layout = "qwerty"
	Azerty Layout = "azerty"
)

// Letters returns the layout's keys, clockwise from north.
func (l Layout) Letters() string {
	if l == Azerty {
		return azertyKeys
	}
	return qwertyKeys
}

// Direction finds the direction of a key: a letter of the layout in either
// case, a digit of the number pad, or an arrow named up, down, left or right.
func (l Layout) Direction(key string) (Direction, bool) {
	key = strings.ToLower(key)
	letters := l.Letters()
	if key == "s" {
		return South, true
	}
	for d := range Direction(8) {
		if key == letters[d:d+1] || key == padKeys[d:d+1] || key != "" && key == screenNames[d] {
			return d, true
		}
	}
	return 0, false
}
