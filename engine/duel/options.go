package duel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gridsh/gridsh/engine/machine"
	"github.com/gridsh/gridsh/engine/textutil"
)

// Limits on a game.
const (
	MaxCells     = 1 << 20 // cells of a board
	MaxMoveLimit = 1 << 30 // the largest Options.MaxMoves
)

// A Variant is a set of rules.
type Variant string

// The variants.
const (
	Classic Variant = "classic" // tokens roam freely
	Trails  Variant = "trails"  // each cell that a token leaves becomes a wall
	Cycles  Variant = "cycles"  // as trails, but both move at once, and neither can capture
)

// Options describe a game before its first move. A zero field takes its
// default: a classic game on 10x10 cells, of at most width x height moves, in
// 8 directions (4 with trails or cycles).
type Options struct {
	Width      int     `json:"width"`
	Height     int     `json:"height"`
	Variant    Variant `json:"variant"`
	Directions int     `json:"directions"`
	MaxMoves   int     `json:"max_moves"`
	Wrap       bool    `json:"wrap"`
	Keys       Layout  `json:"keys"`

	// Arena gives the board's rows: '#' is a wall, ' ' is open, and 'X' and
	// 'O' are where the players begin. A player with no mark begins on the
	// open cell that comes first from its usual corner.
	Arena []string `json:"arena,omitempty"`
	// Starts, unless nil, takes the place of the corners and the arena's marks.
	Starts *Starts `json:"starts,omitempty"`
}

// String describes the rules: "trails on 10x10 in 4 directions".
func (o Options) String() string {
	board := fmt.Sprintf("%dx%d", o.Width, o.Height)
	if o.Arena != nil {
		board = "an arena of " + board
	}
	text := fmt.Sprintf("%s on %s in %d directions", o.Variant, board, o.Directions)
	if o.Wrap {
		text += ", wrapping"
	}
	if o.MaxMoves != o.wholeRounds(o.Width*o.Height) {
		text += ", at most " + textutil.Count(o.MaxMoves, "move")
	}
	if s := o.Starts; s != nil {
		text += fmt.Sprintf(", from (%d, %d) and (%d, %d)", s[X].X, s[X].Y, s[O].X, s[O].Y)
	}
	return text
}

// wholeRounds rounds a number of moves up, if the variant is played in rounds.
func (o Options) wholeRounds(moves int) int {
	if o.Variant == Cycles {
		return moves + moves%2
	}
	return moves
}

// complete fills in the defaults and checks the outcome.
func (o Options) complete() (Options, error) {
	if len(o.Arena) > 0 {
		w, h := len(o.Arena[0]), len(o.Arena)
		if cmp.Or(o.Width, w) != w || cmp.Or(o.Height, h) != h {
			return o, fmt.Errorf("the arena is %dx%d, so the board cannot be %dx%d", w, h, cmp.Or(o.Width, w), cmp.Or(o.Height, h))
		}
		o.Width, o.Height, o.Arena = w, h, slices.Clone(o.Arena)
	} else {
		o.Width, o.Height, o.Arena = cmp.Or(o.Width, 10), cmp.Or(o.Height, 10), nil
	}
	if err := CheckSize(o.Width, o.Height); err != nil {
		return o, err
	}
	o.Variant = cmp.Or(o.Variant, Classic)
	o.Keys = cmp.Or(o.Keys, Qwerty)
	o.MaxMoves = cmp.Or(o.MaxMoves, o.Width*o.Height)
	if o.Variant != Classic {
		o.Directions = cmp.Or(o.Directions, 4)
	}
	o.Directions = cmp.Or(o.Directions, 8)
	switch {
	case o.Variant != Classic && o.Variant != Trails && o.Variant != Cycles:
		return o, fmt.Errorf("the variant must be classic, trails or cycles, not '%.40s'", o.Variant)
	case o.Keys != Qwerty && o.Keys != Azerty:
		return o, fmt.Errorf("the keys must be qwerty or azerty, not '%.40s'", o.Keys)
	case o.Directions != 4 && o.Directions != 8:
		return o, fmt.Errorf("a game has 4 or 8 directions, not %d", o.Directions)
	case o.MaxMoves < 1 || o.MaxMoves > MaxMoveLimit:
		return o, fmt.Errorf("the move limit must be from 1 to %d, not %d", MaxMoveLimit, o.MaxMoves)
	}
	o.MaxMoves = o.wholeRounds(o.MaxMoves)
	return o, nil
}

// CheckSize reports why there can be no board of this size, if so.
func CheckSize(width, height int) error {
	switch {
	case width < 1 || height < 1 || width == 1 && height == 1:
		return fmt.Errorf("a board needs at least two cells, not %dx%d", width, height)
	case width > MaxCells/height:
		return fmt.Errorf("a %dx%d board is past the limit of 2^20 cells", width, height)
	}
	return nil
}

// layOut returns the cells before the first move, and the tokens' squares.
func (o Options) layOut() (cells []cell, at [2]int32, err error) {
	cells = make([]cell, o.Width*o.Height)
	at = [2]int32{-1, -1}
	for y, row := range o.Arena {
		if len(row) != o.Width {
			return nil, at, fmt.Errorf("row %d of the arena has %d cells, but the first has %d", y+1, len(row), o.Width)
		}
		for x, mark := range row {
			square := y*o.Width + x
			switch mark {
			case ' ':
			case '#':
				cells[square] = wall
			case 'X', 'O':
				p := X
				if mark == 'O' {
					p = O
				}
				if at[p] >= 0 {
					return nil, at, fmt.Errorf("the arena has more than one %s", p)
				}
				at[p], cells[square] = int32(square), p.token()
			default:
				return nil, at, fmt.Errorf("row %d of the arena holds %q; a cell is '#', ' ', 'X' or 'O'", y+1, mark)
			}
		}
	}
	for p := range Player(2) {
		for i := 0; i < len(cells) && at[p] < 0; i++ {
			x, y := o.Width-1-i%o.Width, i/o.Width
			if p == O {
				x, y = o.Width-1-x, o.Height-1-y
			}
			if square := y*o.Width + x; cells[square] == blank {
				at[p], cells[square] = int32(square), p.token()
			}
		}
		if at[p] < 0 {
			return nil, at, errors.New("an arena needs at least two open cells")
		}
	}
	return cells, at, nil
}

// link works out, for each square and direction, the square one step away.
// Links are symmetric, which is what lets Undo retrace a move.
func (o Options) link(cells []cell) [][8]int32 {
	machine.Claim(32 * int64(len(cells)))
	links := make([][8]int32, len(cells))
	for square := range links {
		fromX, fromY := square%o.Width, square/o.Width
		for d, step := range steps {
			x, y := o.fold(fromX+step.dx, o.Width), o.fold(fromY+step.dy, o.Height)
			to := y*o.Width + x
			if x < 0 || y < 0 || to == square || cells[to] == wall || cells[square] == wall || o.Directions == 4 && d%2 == 1 {
				to = NoSquare
			}
			links[square][d] = int32(to)
		}
	}
	return links
}

// fold brings a coordinate that is one past an edge back onto the board, or
// returns -1 if the edges do not join.
func (o *Options) fold(n, size int) int {
	switch {
	case n >= 0 && n < size:
		return n
	case o.Wrap:
		return (n + size) % size
	}
	return -1
}
