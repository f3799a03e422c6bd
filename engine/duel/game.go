// Package duel is a game for two: X and O take turns to move a token one
// cell, and whoever steps onto the other's token wins. In the trails variant
// each cell that a token leaves becomes a wall.
package duel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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
	wall   // of the arena
	trailX // a wall that X left behind
	trailO // a wall that O left behind
)

const cellMarks = " XO###"

// blocked reports whether the cell is a wall of any kind.
func (c cell) blocked() bool { return c >= wall }

// A Reason says how a game ended.
type Reason string

// The ways a game can end.
const (
	Capture   Reason = "capture"
	Trapped   Reason = "trapped"
	MoveLimit Reason = "move_limit"
	Forfeit   Reason = "forfeit"
)

// A Result is the outcome of a finished game.
type Result struct {
	Winner Player
	Reason Reason
	Moves  int    // by both players
	Why    string // what the loser did, for a forfeit
}

// String returns a sentence such as "X wins after 9 moves."
func (r Result) String() string {
	if r.Winner == Nobody {
		return fmt.Sprintf("Draw after %s.", countMoves(r.Moves))
	}
	return fmt.Sprintf("%s wins after %s.", r.Winner, countMoves(r.Moves))
}

func countMoves(n int) string {
	if n == 1 {
		return "1 move"
	}
	return fmt.Sprintf("%d moves", n)
}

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
	forfeited bool
	why       string
	tags      *Tags // never changed in place, since clones share them
}

// A setting is the part of a game that no move changes.
type setting struct {
	options Options
	trails  bool
	links   [][8]int32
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
	g := &Game{setting: &setting{options, options.Variant == Trails, options.link(cells)}, cells: cells, at: at}
	g.findMoves()
	return g, nil
}

// Options returns the game's options, with the defaults filled in. The
// caller must not change the arena's rows.
func (g *Game) Options() Options { return g.options }

// Trails reports whether the variant is Trails.
func (g *Game) Trails() bool { return g.trails }

// Width returns the number of columns.
func (g *Game) Width() int { return g.options.Width }

// Height returns the number of rows.
func (g *Game) Height() int { return g.options.Height }

// Turn returns the player who moves next, or would if the game went on.
func (g *Game) Turn() Player { return Player(len(g.history) & 1) }

// Position returns where a player's token is. After a capture both players
// have the same position.
func (g *Game) Position(p Player) (x, y int) { return g.Point(g.Square(p)) }

// contains reports whether x, y is on the board.
func (g *Game) contains(x, y int) bool {
	return x >= 0 && x < g.options.Width && y >= 0 && y < g.options.Height
}

// Moves returns the legal moves, of which a finished game has none.
func (g *Game) Moves() DirectionSet { return g.legal }

// History returns the moves made so far, X's first. The slice is the game's
// own: it must not be changed, and the next move or undo may overwrite it.
func (g *Game) History() []Direction { return g.history }

// MovesLeft returns how many more moves the limit allows.
func (g *Game) MovesLeft() int { return g.options.MaxMoves - len(g.history) }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.legal == 0 }

// Result returns the outcome, and whether there is one yet.
func (g *Game) Result() (Result, bool) {
	r := Result{Winner: g.Turn().Other(), Moves: len(g.history), Why: g.why}
	switch {
	case !g.Over():
		return Result{}, false
	case g.forfeited:
		r.Reason = Forfeit
	case g.at[X] == g.at[O]:
		r.Reason = Capture
	case g.MovesLeft() == 0:
		r.Winner, r.Reason = Nobody, MoveLimit
	default:
		r.Reason = Trapped
	}
	return r, true
}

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
	g.findMoves()
}

func (g *Game) findMoves() {
	g.legal = 0
	if g.at[X] != g.at[O] && g.MovesLeft() > 0 {
		g.legal = g.Exits(g.Square(g.Turn()))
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
	}
	return fmt.Errorf("%s cannot move %s from (%d, %d): %s", g.Turn(), d, x, y, cause)
}

// Forfeit ends an unfinished game as a loss for the player whose turn it is.
func (g *Game) Forfeit(why string) {
	if !g.Over() {
		g.forfeited, g.why, g.legal = true, why, 0
	}
}

// Undo takes back the last move, along with any forfeit that followed it. It
// reports whether there was anything to take back.
func (g *Game) Undo() bool {
	changed := g.forfeited
	if changed {
		g.forfeited, g.why = false, ""
	}
	if n := len(g.history) - 1; n >= 0 {
		d := g.history[n]
		g.history = g.history[:n]
		p := g.Turn()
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
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	if bytes := len(g.cells) + len(g.history); bytes >= 1<<16 { // a small claim would slow a bot's search
		machine.Claim(int64(bytes))
	}
	c := *g
	c.cells = slices.Clone(g.cells)
	c.history = append(make([]Direction, 0, len(g.history)+8), g.history...)
	return &c
}

// Equal reports whether two games have the same rules, the same cells and the
// same player to move, however each came about.
func (g *Game) Equal(other *Game) bool {
	a, b := g.options, other.options
	return a.Width == b.Width && a.Variant == b.Variant && a.Directions == b.Directions && a.Wrap == b.Wrap && a.MaxMoves == b.MaxMoves &&
		g.Turn() == other.Turn() && g.at == other.at &&
		slices.EqualFunc(g.cells, other.cells, func(c, d cell) bool { return c.blocked() == d.blocked() })
}

// Set makes g a copy of other, reusing g's memory.
func (g *Game) Set(other *Game) {
	cells, history := g.cells, g.history
	*g = *other
	g.cells = append(cells[:0], other.cells...)
	g.history = append(history[:0], other.history...)
}

// Rows returns the board from the top, one mark for each cell.
func (g *Game) Rows() []string {
	marks := make([]byte, len(g.cells))
	for i, c := range g.cells {
		marks[i] = cellMarks[c]
	}
	text, w := string(marks), g.Width()
	rows := make([]string, g.Height())
	for y := range rows {
		rows[y] = text[y*w : (y+1)*w]
	}
	return rows
}

// String returns the board in a frame.
func (g *Game) String() string {
	edge := "+" + strings.Repeat("-", g.Width()) + "+"
	return edge + "\n|" + strings.Join(g.Rows(), "|\n|") + "|\n" + edge
}

// Caption says in one line whose turn it is, or how the game ended.
func (g *Game) Caption() string {
	if r, over := g.Result(); over {
		return r.String()
	}
	return fmt.Sprintf("%s to play move %d of %d.", g.Turn(), len(g.history)+1, g.options.MaxMoves)
}
