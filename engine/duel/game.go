// Package duel is a game for two: X and O take turns to move a token one
// cell, and whoever steps onto the other's token wins. In the trails variant
// each cell that a token leaves becomes a wall. Cycles has those walls too, but
// both players move at once, and win by outlasting the other.
package duel

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gridsh/gridsh/engine/machine"
)

// A Player is X or O. As a winner it may also be Nobody.
type Player uint8

// The players. X moves first.
const (
	X Player = iota
	O
	Nobody
)

// String returns "X", "O", or "draw" for Nobody.
func (p Player) String() string { return [...]string{"X", "O", "draw"}[p] }

// Other returns the player's opponent.
func (p Player) Other() Player { return p ^ 1 }

func (p Player) token() cell { return tokenX + cell(p) }

// A cell is what one square of the board holds.
type cell uint8

// The contents of a square. Those from wall on block a move.
const (
	blank cell = iota
	tokenX
	tokenO
	crash  // both tokens, after a collision
	wall   // of the arena
	trailX // a wall that X left behind
	trailO // a wall that O left behind
)

const cellMarks = " XO*###"

// blocked reports whether the cell is a wall of any kind.
func (c cell) blocked() bool { return c >= wall }

// errOver refuses a move in a finished game.
var errOver = errors.New("the game is over")

// A Game is a board and the moves made on it. Clones share nothing that
// changes, so each may be used by a goroutine of its own.
type Game struct {
	*setting
	cells     []cell
	at        [2]int32
	history   []Direction
	legal     DirectionSet // empty exactly when the game is over
	turn      Player
	leader    Player // who moves first in a round: X, except in cycles
	forfeited [2]bool
	why       [2]string
	starts    *Starts // nil for the board's own
	tags      *Tags   // like starts, never changed in place, since clones share them
}

// A setting is the part of a game that no move changes.
type setting struct {
	options        Options
	trails, cycles bool
	links          [][8]int32

	findRegion sync.Once
	region     []int32 // in which random starts are drawn
}

// New starts a game.
func New(options Options) (*Game, error) {
	options, err := options.complete()
	if err != nil {
		return nil, err
	}
	cells, at, err := options.layOut()
	if err != nil {
		return nil, err
	}
	fixed := &setting{options: options, trails: options.Variant != Classic, cycles: options.Variant == Cycles, links: options.link(cells)}
	fixed.options.Starts = nil
	g := &Game{setting: fixed, cells: cells, at: at}
	g.findMoves()
	if options.Starts != nil {
		if err := g.Place(*options.Starts); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// Options returns the game's options, with the defaults filled in. The
// caller must not change the arena's rows, or the starts.
func (g *Game) Options() Options {
	options := g.options
	options.Starts = g.starts
	return options
}

// Trails reports whether the tokens leave walls, as in trails and cycles.
func (g *Game) Trails() bool { return g.trails }

// Width returns the number of columns.
func (g *Game) Width() int { return g.options.Width }

// Height returns the number of rows.
func (g *Game) Height() int { return g.options.Height }

// Turn returns the player who moves next, or would if the game went on.
func (g *Game) Turn() Player { return g.turn }

// Position returns where a player's token is. After a capture or a collision
// both players have the same position.
func (g *Game) Position(p Player) (x, y int) { return g.Point(g.Square(p)) }

// contains reports whether x, y is on the board.
func (g *Game) contains(x, y int) bool {
	return x >= 0 && x < g.options.Width && y >= 0 && y < g.options.Height
}

// Moves returns the legal moves, of which a finished game has none.
func (g *Game) Moves() DirectionSet { return g.legal }

// History returns the moves made so far, X's first in each whole round. The slice
// is the game's own: it must not be changed, and the next move or undo may overwrite it.
func (g *Game) History() []Direction { return g.history }

// MovesLeft returns how many more moves the limit allows.
func (g *Game) MovesLeft() int { return g.options.MaxMoves - len(g.history) }

// Move moves the token whose turn it is. An illegal move changes nothing.
func (g *Game) Move(d Direction) error {
	if !g.legal.Has(d) {
		return g.refusal(d)
	}
	g.Advance(d)
	return nil
}

// Advance is Move for a direction known to be among Moves.
func (g *Game) Advance(d Direction) {
	p := g.Turn()
	from := g.at[p]
	to := g.links[from][d&7]
	g.cells[from] = blank
	if g.trails {
		g.cells[from] = trailX + cell(p)
	}
	g.cells[to] = p.token()
	g.at[p] = to
	g.history = append(g.history, d)
	if g.cycles {
		g.swapLastRound()
		if g.at[X] == g.at[O] {
			g.cells[to] = crash
		}
	}
	g.findMoves()
}

func (g *Game) findMoves() {
	g.turn, g.legal = g.leader^Player(len(g.history)&1), 0
	switch {
	case g.at[X] == g.at[O] || g.MovesLeft() <= 0:
	case !g.cycles || g.midRound():
		g.legal = g.Exits(g.Square(g.turn))
	default:
		g.findCyclesMoves()
	}
}

// refusal explains why d is not a legal move.
func (g *Game) refusal(d Direction) error {
	if g.Over() {
		return errOver
	}
	x, y := g.Position(g.Turn())
	step := steps[d&7]
	cause := "a wall is in the way"
	switch {
	case g.options.Directions == 4 && d%2 == 1:
		cause = "this game has 4 directions"
	case !g.options.Wrap && !g.contains(x+step.dx, y+step.dy):
		cause = "that is off the board"
	case step.dx%g.Width() == 0 && step.dy%g.Height() == 0:
		cause = "that wraps round to the same cell"
	case g.cycles && g.Step(g.Square(g.turn), d) == g.Square(g.turn.Other()):
		cause = "the other token is in the way"
	}
	return fmt.Errorf("%s cannot move %s from (%d, %d): %s", g.Turn(), d, x, y, cause)
}

// Undo takes back the last move, along with any forfeit that followed it. It
// reports whether there was anything to take back.
func (g *Game) Undo() bool {
	changed := g.forfeited[X] || g.forfeited[O]
	if changed {
		g.forfeited, g.why = [2]bool{}, [2]string{}
	}
	if n := len(g.history) - 1; n >= 0 {
		g.swapLastRound()
		d, p := g.history[n], g.leader^Player(n&1)
		g.history = g.history[:n]
		g.cells[g.at[p]] = blank
		g.at[p] = g.links[g.at[p]][d.opposite()]
		g.cells[g.at[X]], g.cells[g.at[O]] = tokenX, tokenO
		changed = true
	}
	g.findMoves()
	return changed
}

// Restart takes back every move. To replay a game, Restart a Clone and Move
// it through the original's History.
func (g *Game) Restart() {
	for g.Undo() {
	}
	g.Lead(X)
}

// claim is machine.Claim, but for amounts so small that it would slow a bot's search.
func claim(bytes int) {
	if bytes >= 1<<16 {
		machine.Claim(int64(bytes))
	}
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	claim(len(g.cells) + len(g.history))
	c := *g
	c.cells = slices.Clone(g.cells)
	c.history = append(make([]Direction, 0, len(g.history)+8), g.history...)
	return &c
}

// Set makes g a copy of other, reusing g's memory.
func (g *Game) Set(other *Game) {
	cells, history := g.cells, g.history
	*g = *other
	claim(len(other.cells) - cap(cells))
	g.cells = append(cells[:0], other.cells...)
	g.history = append(history[:0], other.history...)
}
