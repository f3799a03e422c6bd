package film_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/bindings/internal/host/film"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/engine/picture"
)

// appearance is all that can be seen of a picture through a window.
type appearance struct {
	styles []picture.Style
	labels []string
	lines  [][]image.Point
}

func look(p picture.Picture, w picture.Window) (a appearance) {
	inks, styles := make([]picture.Ink, w.Width*w.Height), p.Look().Styles
	p.Sample(w, inks)
	labeled, hasLabels := p.(picture.Labeled)
	hasLabels = hasLabels && p.Look().LabelWidth > 0 && w.Shrink == 0
	for i, ink := range inks {
		label := ""
		if hasLabels && ink != picture.Outside {
			label = labeled.Label(w.X+int64(i%w.Width), w.Y+int64(i/w.Width))
		}
		a.styles, a.labels = append(a.styles, styles[ink]), append(a.labels, label)
	}
	if lined, ok := p.(picture.Lined); ok {
		for _, line := range lined.Lines() {
			a.lines = append(a.lines, slices.Clone(line.Cells))
		}
	}
	return a
}

// Each frame must look as its object did when it was added, whatever came before and was done to the object since.
func TestAFilmShowsWhatItWasGiven(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		check := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		m, err := maze.Read(t.Context(), strings.NewReader("#S#######\n#.......#\n#.......#\n#.......#\n#######G#\n"))
		check(err)
		g, err := life.NewGrid(12, 4)
		check(err)
		windows := []picture.Window{{X: -1, Y: -1, Width: 14, Height: 7}, {X: -1, Width: 8, Height: 4, Shrink: 1}}
		var f film.Film
		var want [][]appearance
		for range rapid.IntRange(1, 8).Draw(t, "frames") {
			x, y := rapid.IntRange(2, 6).Draw(t, "x"), rapid.IntRange(1, 2).Draw(t, "y")
			g.Set(x, y, !g.Alive(x, y))
			check(m.SetWall(x, y, !m.Wall(x, y)))
			route, err := m.Solve(t.Context(), maze.Query{Trace: true})
			check(err)
			flood, err := m.Distances(t.Context(), nil)
			check(err)
			kind := rapid.IntRange(0, 3).Draw(t, "kind")
			p := []picture.Subject{g, m, route, flood}[kind].Picture()
			check(f.Add(t.Context(), p, p.Caption()))
			// A search or a flood chooses for itself what a reduced block shows.
			seen := []appearance{look(p, windows[0])}
			if kind < 2 {
				seen = append(seen, look(p, windows[1]))
			}
			want = append(want, seen)
		}
		played := f.Picture().(picture.Recording)
		for step, seen := range want {
			played.Seek(step)
			for i, a := range seen {
				got := look(played, windows[i])
				if !slices.Equal(got.styles, a.styles) || !slices.Equal(got.labels, a.labels) || !slices.EqualFunc(got.lines, a.lines, slices.Equal) {
					t.Fatalf("frame %d, %s, differs at shrink %d", step, played.Caption(), i)
				}
			}
		}
	})
}

// vast claims to be a world that takes 100 MiB.
type vast struct{ picture.World }

func (v vast) Copy() picture.World { return v }
func (vast) Bytes() int64          { return 100 << 20 }

func TestAFullFilmRefusesAFrameAndStaysWhole(t *testing.T) {
	g, err := life.NewGrid(3, 3)
	if err != nil {
		t.Fatal(err)
	}
	var f film.Film
	for range 3 {
		err = f.Add(t.Context(), vast{g.Picture().(picture.World)}, "")
	}
	if err == nil || !strings.Contains(err.Error(), "at most 256 MiB, and frame 3 would pass that") {
		t.Errorf("the third frame gave %v", err)
	}
	if err := f.Add(t.Context(), g.Picture(), "small"); err != nil || f.Len() != 3 || f.Picture().Caption() != "small" {
		t.Errorf("a small frame then gave %v, and a %s", err, f.Caption())
	}
}
