package duellib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridsh/gridsh/bindings/internal/duellib/luabot"
	"github.com/gridsh/gridsh/bindings/internal/host/viewer"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

const humanName = "human"

var errNoPerson = errors.New("a person can play only single games, through duel.play or 'gridsh duel'")

// undoTo is the error with which a person stops a game, to go back to this number of moves.
type undoTo int

func (undoTo) Error() string { return "a move is to be taken back" }

// A human is the bot of one or two people at the keyboard. On a terminal it
// redraws the board in place. Otherwise it prints one board after another.
type human struct {
	terminal *term.Terminal
	seats    [2]bool // which players are people
	names    [2]string
	slate    viewer.Slate
}

func (*human) Begin(context.Context, *duel.Game, uint64) error { return nil }

func (*human) End() {}

// show draws a new position.
func (h *human) show(g *duel.Game) error {
	if !h.terminal.Interactive() {
		return viewer.Show(h.terminal, viewer.Scene{Objects: []picture.Subject{g}, Uncaptioned: true})
	}
	if g.Over() {
		return h.redraw(g, "", "", "")
	}
	return h.redraw(g, g.Caption(), "", "")
}

func (h *human) redraw(g *duel.Game, status, keys, notice string) error {
	title := fmt.Sprintf("X is %s, O is %s", h.names[duel.X], h.names[duel.O])
	return h.slate.Draw(h.terminal, viewer.Scene{Objects: []picture.Subject{g}, Title: title}, status, keys, notice)
}

// Move reads keys until one is a legal move. It fails with undoTo if the
// person asks for that.
func (h *human) Move(ctx context.Context, g *duel.Game) (duel.Direction, error) {
	t := h.terminal
	if t.In.IsTerminal() {
		leave, err := t.Enter(term.Raw)
		if err != nil {
			return 0, err
		}
		defer leave()
	}
	for notice := ""; ; {
		if err := h.prompt(g, notice); err != nil {
			return 0, err
		}
		key, err := h.readKey(ctx)
		if errors.Is(err, io.EOF) {
			return 0, fmt.Errorf("the input ended before the game did, with %s to play %s", g.Turn(), moveName(g))
		}
		if err != nil {
			return 0, err
		}
		d, isMove := g.Options().Keys.Direction(key)
		isUndo := strings.EqualFold(key, "u") || key == "backspace"
		switch {
		case key == "resize":
		case isUndo && h.undoPoint(g) >= 0:
			return 0, undoTo(h.undoPoint(g))
		case isUndo:
			notice = "there is no move to take back"
		case !isMove && t.Interactive():
			notice = api.Quote(key) + " is not a move"
		case !isMove:
			notice = luabot.NotAMove(key, g.Options().Keys).Error()
		case g.Moves().Has(d):
			return d, nil
		default:
			notice = g.Move(d).Error()
		}
	}
}

// prompt asks for a move, and says why the last key was refused.
func (h *human) prompt(g *duel.Game, notice string) error {
	t := h.terminal
	status := fmt.Sprintf("%s to play %s", g.Turn(), moveName(g))
	if !g.Cycles() {
		status += fmt.Sprintf(" of %d", g.Options().MaxMoves)
	}
	switch {
	case t.Interactive():
		return h.redraw(g, status, h.keys(g), notice)
	case notice != "":
		fmt.Fprintln(t.Err, notice)
	case t.In.IsTerminal():
		fmt.Fprintf(t.Err, "%s: %s\n", status, h.keys(g))
	}
	return nil
}

func moveName(g *duel.Game) string {
	if g.Cycles() {
		return fmt.Sprintf("round %d", len(g.History())/2+1)
	}
	return fmt.Sprintf("move %d", len(g.History())+1)
}

// keys lists those that work in this position.
func (h *human) keys(g *duel.Game) string {
	letters, arrows := []byte(g.Options().Keys.Letters()), []rune("↑↗→↘↓↙←↖")
	if g.Options().Directions == 4 {
		letters[duel.South] = 's'
	}
	var keys []string
	for d := range g.Moves().All() {
		keys = append(keys, fmt.Sprintf("%c %c", letters[d], arrows[d]))
	}
	if h.undoPoint(g) >= 0 {
		keys = append(keys, "u undo")
	}
	return strings.Join(append(keys, "Ctrl-C quit"), "   ")
}

// readKey passes over white space, and gives "resize" when the board must be drawn again.
func (h *human) readKey(ctx context.Context) (string, error) {
	t := h.terminal
	for {
		key, err := t.ReadKey(ctx)
		switch {
		case err != nil:
			return "", err
		case key.Name == "ctrl-d":
			return "", io.EOF
		case key.Name == "ctrl-c" && t.In.IsTerminal():
			t.Interrupt()
			return "", cmp.Or(ctx.Err(), context.Canceled)
		case key.Name == "ctrl-z" && t.In.IsTerminal():
			t.Suspend()
			h.slate.Forget()
			return "resize", nil
		case key.Name != " " && key.Name != "enter" && key.Name != "tab":
			return key.Name, nil
		}
	}
}

// undoPoint returns how many moves had been made when a person last chose one,
// which is negative if none has. The player on turn must be a person.
func (h *human) undoPoint(g *duel.Game) int {
	made, otherIsHuman := len(g.History()), h.seats[g.Turn().Other()]
	switch {
	case g.Cycles() && otherIsHuman && g.Turn() == duel.O:
		return made // X has chosen, but nothing has moved
	case !g.Cycles() && otherIsHuman:
		return made - 1
	}
	return made - 2
}
