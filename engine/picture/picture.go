// Package picture draws anything made of cells.
//
// An object yields a [Picture], which can be sampled through a [Window] at any power-of-two reduction, so
// drawing costs what the screen holds rather than what the object holds. A picture that moves is also a
// [World] or a [Recording], one that can be drawn on is a [Canvas], and one may be [Labeled] or [Lined].
// Everything else here is written once against those interfaces: a [Camera] draws on a [Page] of characters,
// a [Sheet] writes files, and a [Playback] runs forwards and backwards.
package picture

import (
	"context"
	"math/big"
)

// A Subject is an object that can be drawn.
type Subject interface {
	// Picture returns a new picture of the object. That of a world follows the object as it changes.
	Picture() Picture
}

// A Picture is a field of cells, each of one [Ink].
type Picture interface {
	// Look says how the inks appear. It does not change while the picture is in use.
	Look() Look
	// Bounds returns the blocks, each 2^shrink cells a side, that hold the picture. It returns false if
	// they lie beyond [Reach], which a greater shrink mends.
	Bounds(shrink int) (Rect, bool)
	// Sample writes the ink of every block of the window, row by row.
	Sample(w Window, inks []Ink)
	// Caption describes the picture as it now stands, in one line.
	Caption() string
}

// A World is a picture that evolves without end. Stepping it steps the object itself.
type World interface {
	Picture
	// Step advances n generations.
	Step(ctx context.Context, n uint64) error
	// Copy returns the picture of an independent copy of the object.
	Copy() World
	// Restore makes the object what it was when Copy returned past, which stays usable.
	Restore(past World)
	// Bytes estimates the memory that a copy made now would hold.
	Bytes() int64
}

// A Recording is a picture of something that has already happened, such as a search or a game. It starts at
// its last step, and seeking leaves the object alone.
type Recording interface {
	Picture
	// Steps is the number of the last step.
	Steps() int
	// Seek shows things as they were after the given step, from 0 to Steps.
	Seek(step int)
}

// A Canvas is a picture whose cells can be set.
type Canvas interface {
	Picture
	// Filled reports whether a cell is alive, or a wall.
	Filled(x, y int64) bool
	// Fill sets or clears a cell. A cell that cannot be changed is left as it is.
	Fill(x, y int64, filled bool)
}

// A StateCanvas is a canvas whose cells take each of the states that its look lists.
type StateCanvas interface {
	Canvas
	State(x, y int64) uint8
	// SetState changes a cell. A cell that cannot be changed is left as it is.
	SetState(x, y int64, state uint8)
}

// A Look is what a picture tells the code that draws it.
type Look struct {
	// Styles is indexed by [Ink]. It begins with the result of [Shades].
	Styles []Style
	// Endless is set when the cells go on beyond the bounds.
	Endless bool
	// Dotted is set when the picture has only two tones, so that braille dots suit it even when reduced.
	Dotted bool
	// Ruled is set when lines between large cells help to count them.
	Ruled bool
	// Exact is set when a PNG of the picture can be loaded again, and so is never reduced unless asked.
	Exact bool
	// States lists the ink of each state of an automaton, or of a [StateCanvas].
	States []Ink
	// LabelWidth is the number of characters in the widest label of a [Labeled] picture.
	LabelWidth int
	// OriginX and OriginY, unless nil, are the object's coordinates of the picture's cell (0, 0).
	OriginX, OriginY *big.Int

	manyStates bool // the styles are those of MultiState, for more than two states
}
