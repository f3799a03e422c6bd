package patternfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// A Format is one of the formats that can be written.
type Format int

// The formats. Each keeps a world whole: cells, position, rule and generation,
// and a grid's size and border. What a format has no field for goes in a
// comment, which other programs ignore.
const (
	RLE Format = iota
	Plaintext
	Life106
	Macrocell
)

// maxFile is the size of the largest file that Read accepts.
const maxFile = 1 << 30

var errTooLarge = errors.New("the file would be larger than the limit of 1 GiB; macrocell (.mc) holds large patterns best")

// WriteGrid writes a grid, with bounds after its rule.
func WriteGrid(ctx context.Context, w io.Writer, format Format, g *life.Grid) error {
	s := subject{
		rule:       fmt.Sprintf("%s:P%d,%d", g.Rule(), g.Width(), g.Height()),
		generation: new(big.Int).SetUint64(g.Generation()),
		population: big.NewInt(g.Population()),
		box: plane.Box{
			X: big.NewInt(int64(-g.Width() / 2)), Y: big.NewInt(int64(-g.Height() / 2)),
			Width: big.NewInt(int64(g.Width())), Height: big.NewInt(int64(g.Height())),
		},
		runs: func(visit visitor) error { return g.Runs(ctx, visit) },
		nodes: func(w *bufio.Writer) error {
			p, err := Lift(ctx, plane.NewStore(), g)
			if err != nil {
				return err
			}
			return writeNodes(ctx, w, p, int64(-g.Width()/2), int64(-g.Height()/2))
		},
	}
	if g.Border() == life.Warping && g.Size() > 0 {
		s.rule = strings.Replace(s.rule, ":P", ":T", 1)
	} else if g.Border() != life.Open || g.Size() == 0 {
		s.note = []string{"border=" + g.Border().String()}
	}
	return s.write(w, format)
}

// Lift puts a grid's cells on the plane whatever its rule. As in a World, the
// pattern has B3/S23 in place of a rule with B0.
func Lift(ctx context.Context, store *plane.Store, g *life.Grid) (*plane.Pattern, error) {
	if g.Rule().HasB0() {
		g = g.Clone()
		g.SetRule(life.Conway())
	}
	return store.FromGrid(ctx, g)
}

// WritePattern writes a pattern.
func WritePattern(ctx context.Context, w io.Writer, format Format, p *plane.Pattern) error {
	box, ok := p.Bounds()
	if !ok {
		zero := new(big.Int)
		box = plane.Box{X: zero, Y: zero, Width: zero, Height: zero}
	}
	return subject{
		rule: p.Rule().String(), generation: p.Generation(), population: p.Population(), box: box,
		runs: func(visit visitor) error {
			if left, top, _, _, err := box.Int64(); err == nil {
				return p.Runs(ctx, func(x, y, length int64) error { return visit(x-left, y-top, length) })
			}
			near, err := p.Moved(ctx, new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y))
			if err != nil {
				return err
			}
			return near.Runs(ctx, visit)
		},
		nodes: func(w *bufio.Writer) error { return writeNodes(ctx, w, p, 0, 0) },
	}.write(w, format)
}

// A visitor is given the runs of live cells in reading order.
type visitor = func(x, y, length int64) error

// A subject is a grid or a pattern as the writers see it.
type subject struct {
	rule                   string
	generation, population *big.Int
	box                    plane.Box // in Golly's coordinates
	note                   []string  // key=value words for our own comment

	runs  func(visitor) error // counted from the top left corner of box
	nodes func(*bufio.Writer) error
}

func (s subject) write(file io.Writer, format Format) error {
	if format != Macrocell {
		if !s.box.Width.IsInt64() || s.box.Width.Int64() > maxReach || !s.box.Height.IsInt64() || s.box.Height.Int64() > maxReach {
			return errors.New("the pattern is more than 2^60 cells across, which only macrocell (.mc) can hold")
		}
	}
	w := bufio.NewWriter(&limitedWriter{file, maxFile})
	writers := [...]func(*bufio.Writer) error{
		RLE: s.writeRLE, Plaintext: s.writePlaintext, Life106: s.writeLife106, Macrocell: s.writeMacrocell,
	}
	if err := writers[format](w); err != nil {
		return err
	}
	return w.Flush()
}

// A limitedWriter keeps us from writing a file that we would refuse to read.
type limitedWriter struct {
	w    io.Writer
	room int
}

func (l *limitedWriter) Write(p []byte) (int, error) {
	if l.room -= len(p); l.room < 0 {
		return 0, errTooLarge
	}
	return l.w.Write(p)
}

// writeNote writes our own comment, if there is anything to say in it.
func (s subject) writeNote(w *bufio.Writer, comment string) {
	if len(s.note) > 0 {
		fmt.Fprintf(w, "%sgridsh %d %s\n", comment, noteVersion, strings.Join(s.note, " "))
	}
}

func (s subject) isConway() bool { return s.rule == life.Conway().String() }

func (s subject) atOrigin() bool { return s.box.X.Sign() == 0 && s.box.Y.Sign() == 0 }

func (s subject) writeMacrocell(w *bufio.Writer) error {
	fmt.Fprintf(w, "[M2] (gridsh)\n#R %s\n", s.rule)
	if s.generation.Sign() > 0 {
		fmt.Fprintf(w, "#G %d\n", s.generation)
	}
	s.writeNote(w, "#C ")
	return s.nodes(w)
}
