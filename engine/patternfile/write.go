package patternfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

// maxFile is the size of the largest file that Load accepts.
const maxFile = 1 << 30

var errTooLarge = errors.New("the file would be larger than the limit of 1 GiB; macrocell (.mc) holds large patterns best")

// Write writes a world. The warnings tell, a sentence each, how Golly would treat the file differently.
func Write(ctx context.Context, file io.Writer, format Format, w world.World) (warnings []string, err error) {
	f, ok := writable(format)
	if !ok {
		return nil, fmt.Errorf("there is no format %d", format)
	}
	e := newEncoder(ctx, w)
	buffered := bufio.NewWriter(&limitedWriter{file, maxFile})
	if err := f.write(e, buffered); err != nil {
		return nil, err
	}
	return e.warnings, buffered.Flush()
}

// An encoder holds the state of one Write.
type encoder struct {
	ctx   context.Context //nolint:containedctx // an encoder lasts for one call
	world world.World

	rule       string // with its bounds
	generation *big.Int
	box        plane.Box // in Golly's coordinates
	note       []string  // key=value words for our own comment
	warnings   []string
}

func newEncoder(ctx context.Context, w world.World) *encoder {
	e := &encoder{ctx: ctx, world: w, rule: w.Rule().String(), generation: w.Generation(), warnings: warnOfB0(w)}
	t := w.Topology()
	bounds := t.String()
	if _, isGrid := w.(world.Grid); isGrid {
		e.box = plane.Box{
			X: big.NewInt(int64(-t.Width / 2)), Y: big.NewInt(int64(-t.Height / 2)),
			Width: big.NewInt(int64(t.Width)), Height: big.NewInt(int64(t.Height)),
		}
		if t.Width == 0 {
			bounds = "P0,0"
		}
	} else if box, ok := w.Bounds(); ok {
		e.box = box
	} else {
		zero := new(big.Int)
		e.box = plane.Box{X: zero, Y: zero, Width: zero, Height: zero}
	}
	if bounds != "" {
		e.rule += ":" + bounds
		gollys, _ := rules.Fit(w.Rule(), bounds)
		if gollys != t || bounds == "P0,0" {
			e.note = append(e.note, "border="+t.Border.String())
		}
		if gollys.Width != t.Width || gollys.Height != t.Height {
			e.warnings = append(e.warnings, fmt.Sprintf(
				"Golly reads the bounds %s as %s, since under Larger than Life its sides are finite and at least twice the range", bounds, gollys))
		}
	}
	if isHistory(w.Rule()) {
		e.note = append(e.note, "history=true")
	}
	return e
}

// runs visits the runs of live cells in reading order, counted from the top left corner of the box.
func (e *encoder) runs(visit world.Sink) error {
	p, isPattern := e.world.(world.Pattern)
	if !isPattern {
		return e.world.Runs(e.ctx, visit)
	}
	if left, top, _, _, err := e.box.Int64(); err == nil {
		return p.Runs(e.ctx, func(x, y, length int64, state uint8) error { return visit(x-left, y-top, length, state) })
	}
	near, err := e.movedOnPlane(p, new(big.Int).Neg(e.box.X), new(big.Int).Neg(e.box.Y))
	if err != nil {
		return err
	}
	return near.Runs(e.ctx, visit)
}

// movedOnPlane is p.Moved, but leaves a tube's bounds behind.
func (e *encoder) movedOnPlane(p world.Pattern, dx, dy *big.Int) (world.Pattern, error) {
	if p.Topology() == (life.Topology{}) {
		return p.Moved(e.ctx, dx, dy)
	}
	free, err := world.Build(e.ctx, plane.NewStore(), rules.Inert(p.Rule().States()), life.Topology{}, nil)
	if err != nil {
		return nil, err
	}
	return free.(world.Pattern), free.Place(e.ctx, p, dx, dy)
}

func (e *encoder) checkReach() error {
	if reach := big.NewInt(maxReach); e.box.Width.Cmp(reach) > 0 || e.box.Height.Cmp(reach) > 0 {
		return errors.New("the pattern is more than 2^60 cells across, which only macrocell (.mc) can hold")
	}
	return nil
}

func (e *encoder) checkTwoStates(format string) error {
	if rule := e.world.Rule(); rule.States() > 2 {
		return fmt.Errorf("%s holds two states, and the rule %s has %d; use .rle or .mc", format, rule, rule.States())
	}
	return nil
}

// A limitedWriter keeps us from writing a file that we would refuse to read.
type limitedWriter struct {
	w    io.Writer
	room int
}

func (l *limitedWriter) Write(p []byte) (int, error) {
	l.room -= len(p)
	if l.room < 0 {
		return 0, errTooLarge
	}
	return l.w.Write(p)
}

// writeNote writes our own comment, if there is anything to say in it.
func (e *encoder) writeNote(w *bufio.Writer, opening string) {
	if len(e.note) > 0 {
		fmt.Fprintf(w, "%sgridsh %d %s\n", opening, noteVersion, strings.Join(e.note, " "))
	}
}

// ruleFile returns the text that a reader needs besides the rule's name, which is "" for a rule that is built in.
func (e *encoder) ruleFile() string {
	rule := e.world.Rule()
	if builtIn, found := rules.Builtin(rule.String()); found && builtIn.Equal(rule) {
		return ""
	}
	return rule.Section()
}

// writeRuleFile writes the rule file as comments that begin with the given sign.
func (e *encoder) writeRuleFile(w *bufio.Writer, sign string) {
	for line := range strings.Lines(e.ruleFile()) {
		_, _ = w.WriteString(strings.TrimRight(sign+ruleFileMark+line, " \n") + "\n")
	}
}

func (e *encoder) isConway() bool { return e.rule == life.Conway().String() }

func (e *encoder) atOrigin() bool { return e.box.X.Sign() == 0 && e.box.Y.Sign() == 0 }
