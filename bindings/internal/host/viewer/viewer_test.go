package viewer

import (
	"context"
	"image"
	"strings"
	"testing"

	"github.com/hinshun/vt10x"
	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/term"
)

func soup(tb testing.TB, side int) *life.Grid {
	g, err := life.NewGrid(side, side)
	if err == nil {
		err = g.Randomize(tb.Context(), 0.4, random.New(1))
	}
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func everyKind(t *testing.T) []picture.Subject {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	pattern, err := plane.NewStore().FromGrid(t.Context(), soup(t, 8))
	check(err)
	m, err := maze.Read(context.Background(), strings.NewReader("#S###\n#...#\n###G#\n"))
	check(err)
	route, err := m.Solve(t.Context(), maze.Query{Trace: true})
	check(err)
	flood, err := m.Distances(t.Context(), nil)
	check(err)
	walk, err := m.FollowWall(t.Context(), maze.Left)
	check(err)
	game, err := duel.New(duel.Options{})
	check(err)
	check(game.Move(duel.South))
	return []picture.Subject{soup(t, 0), soup(t, 5), soup(t, 150), pattern, m, route, flood, walk, game}
}

// silence is a keyboard on which nothing is pressed.
func silence(ctx context.Context) (term.Key, error) {
	<-ctx.Done()
	return term.Key{}, ctx.Err()
}

// Whatever is pressed, in a window of any size, the changes sent must leave a terminal showing the frame.
func TestTheScreenMatchesTheFrameAfterAnyKeys(t *testing.T) {
	names := strings.Split("n,n,b,b, ,+,-,z,z,x,x,f,a,left,right,up,down,home,end,?,click,drag,drag,release,wheel_up,hover,s,S,3,g,enter,escape", ",")
	rapid.Check(t, func(rt *rapid.T) {
		scene := Scene{Objects: rapid.SliceOfN(rapid.SampledFrom(everyKind(t)), 1, 4).Draw(rt, "objects")}
		if rapid.Bool().Draw(rt, "labelled") {
			scene.Title, scene.Labels = "A title", []string{"a label"}
		}
		depth := rapid.SampledFrom([]term.ColorDepth{term.NoColor, term.Color256}).Draw(rt, "depth")
		window := image.Pt(rapid.IntRange(1, 60).Draw(rt, "columns"), rapid.IntRange(1, 20).Draw(rt, "rows"))
		v, emulator := newViewer(scene, depth == term.NoColor, window), vt10x.New(vt10x.WithSize(window.X, window.Y))
		v.readKey = silence
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 1, 12).Draw(rt, "keys") {
			v.press(t.Context(), term.Key{Name: name, X: rapid.IntRange(0, window.X).Draw(rt, "x"), Y: rapid.IntRange(0, window.Y).Draw(rt, "y")})
			_, _ = emulator.Write(v.refresh(depth))
		}
		for y := range window.Y {
			for x, want := range v.shown.Row(y) {
				back := vt10x.DefaultBG
				if want.Back != picture.Clear && depth != term.NoColor {
					back = vt10x.Color(nearestIndex(want.Back))
				}
				if got := emulator.Cell(x, y); got.Char != want.Rune || got.BG != back {
					rt.Fatalf("(%d, %d) shows %+v, want %+v", x, y, got, want)
				}
			}
		}
	})
}

func TestSteppingBackKeepsRecordingsOfDifferentLengthsTogether(t *testing.T) {
	kinds := everyKind(t)
	v := newViewer(Scene{Objects: kinds[len(kinds)-2:]}, true, image.Pt(80, 24))
	v.readKey = silence
	for _, name := range []string{"n", "n", "n", "b"} {
		v.press(t.Context(), term.Key{Name: name})
	}
	if got, want := v.caption(0)+"; "+v.caption(1), "move 2 of 4; O to play move 2 of 100."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNearestIndex(t *testing.T) {
	for color, want := range map[picture.Color]int{0x000000: 16, 0xffffff: 231, 0xff0000: 196, 0x808080: 244, 0x87afff: 111, 0x1446e6: 26, 0x3d4866: 239} {
		if got := nearestIndex(color); got != want {
			t.Errorf("%v is colour %d, want %d", color, got, want)
		}
	}
}

// BenchmarkFrame measures sampling, drawing and encoding a whole screen, with nothing saved by the frame before.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name  string
		zooms int
	}{{"fitted", 0}, {"dots", 3}, {"halves", 4}, {"wide", 5}} {
		b.Run(c.name, func(b *testing.B) {
			v := newViewer(Scene{Objects: []picture.Subject{soup(b, 1024)}}, false, image.Pt(200, 50))
			for range c.zooms {
				v.steer("z")
			}
			for b.Loop() {
				v.shown = nil
				b.ReportMetric(float64(len(v.refresh(term.TrueColor))), "B-sent/op")
			}
		})
	}
}
