package maze

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/random"
)

// frame returns the glyphs of a recording at a step, with / for a line break.
func frame(r picture.Recording, step int) string {
	r.Seek(step)
	bounds, _ := r.Bounds(0)
	w := picture.Window{Width: int(bounds.Width), Height: int(bounds.Height)}
	inks, styles := make([]picture.Ink, w.Width*w.Height), r.Look().Styles
	r.Sample(w, inks)
	var text []rune
	for i, ink := range inks {
		if i > 0 && i%w.Width == 0 {
			text = append(text, '/')
		}
		text = append(text, styles[ink].Glyph)
	}
	return string(text)
}

func TestATracePlaysBackAndForth(t *testing.T) {
	trace := drawn("S..G/....").Trace()
	noError(errors.Join(
		trace.Visit(0, 0, ""), trace.Open(1, 0, "1.5"), trace.Open(0, 1, "a\x1b[2J\nlong label"),
		trace.Visit(1, 0, ""), trace.Open(2, 0, "2"), trace.Visit(1, 0, "again"),
	))
	early := trace.Clone()
	noError(errors.Join(trace.Visit(2, 0, ""), trace.SetPath([]image.Point{{0, 0}, {1, 0}, {2, 0}, {3, 0}})))
	p := trace.Picture().(picture.Recording)
	steps := []struct{ frame, label, caption string }{
		{"S..G/....", "", "0 cells expanded"},
		{"S@.G/@...", "1.5", "1 cell expanded"},
		{"So@G/@...", "1.5", "2 cells expanded"},
		{"So@G/@...", "again", "2 cells expanded"},
		{"SooG/@...", "again", "3 cells expanded"},
		{"S*oG/@...", "again", "move 1 of 3"},
		{"S**G/@...", "again", "move 2 of 3"},
		{"S**G/@...", "again", "route of 3 moves; expanded 3 cells"},
	}
	for _, step := range []int{7, 0, 1, 2, 3, 4, 5, 6, 2, 7} {
		want, got := steps[step], frame(p, step)
		if label := p.(picture.Labeled).Label(1, 0); got != want.frame || label != want.label || p.Caption() != want.caption {
			t.Errorf("step %d: got %s %q %q, want %v", step, got, label, p.Caption(), want)
		}
	}
	if label := p.(picture.Labeled).Label(0, 1); label != "a\ufffd[2J l…" {
		t.Errorf("the label is %q", label)
	}
	wantPicture(t, early, "So@G/@...")
	wantError(t, trace.Visit(4, 0, ""), "off the 4x2 maze")
	wantError(t, trace.SetPath([]image.Point{{0, 0}, {0, 2}}), "step 2: (0, 2) is off")
	noError(trace.SetPath([]image.Point{{0, 0}, {3, 0}}))
	if !strings.HasPrefix(trace.Caption(), "wrong at step 2: (3, 0) is not next to (0, 0)") {
		t.Error(trace.Caption())
	}
}

// Before each cell is expanded, the frontier must be the floor that touches the expanded cells.
func TestTheFrontierIsTrue(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(30) {
		m := marsh(r)
		for _, q := range []Query{{Algorithm: "bfs"}, {Algorithm: "dfs"}, {Algorithm: "dijkstra"}, {Algorithm: "astar"}, {Algorithm: "greedy"}, {Weight: new(3.0)}} {
			q.Trace = true
			route, err := m.Solve(t.Context(), q)
			if err != nil {
				var failed interface{ Trace() *Trace }
				if !errors.As(err, &failed) || failed.Trace().Expanded() != must(m.Distances(t.Context(), nil)).Reachable() {
					t.Fatalf("%+v: the failed search is not in %v", q, err)
				}
				continue
			}
			step := r.IntN(route.Expanded())
			done, got := route.Visited()[:step], frame(route.Picture().(picture.Recording), step)
			want := m.sheet()
			for _, p := range done {
				for n := range m.Neighbors(p.X, p.Y, false) {
					want.put(m.cellAt(n.X, n.Y), '@')
				}
			}
			for _, p := range done {
				want.put(m.cellAt(p.X, p.Y), 'o')
			}
			if lines(got) != want.withEnds().String() {
				t.Fatalf("%+v at step %d:\n%s\nwant\n%s", q, step, lines(got), want)
			}
		}
	}
}

func TestEveryGeneratorPlaysItsCarving(t *testing.T) {
	for _, name := range Generators() {
		recipe := Recipe{Width: 11, Height: 7, Algorithm: name, Braid: 0.5}
		plain := must(Generate(t.Context(), recipe, random.New(3)))
		recipe.Trace = true
		m := must(Generate(t.Context(), recipe, random.New(3)))
		p := m.Picture().(picture.Recording)
		if !m.Equal(plain) || lines(frame(p, p.Steps())) != m.String() || p.Steps() != 77-strings.Count(m.String(), "#") {
			t.Fatalf("%s: %d steps end in %s", name, p.Steps(), frame(p, p.Steps()))
		}
		for _, step := range []int{0, 20, 7, p.Steps() - 1} {
			if got := frame(p, step); 77-strings.Count(got, "#") != step {
				t.Errorf("%s: step %d is %s", name, step, got)
			}
		}
		canvas := p.(picture.StateCanvas)
		canvas.SetState(0, 0, 5)
		early := canvas.State(0, 0)
		p.Seek(p.Steps())
		canvas.SetState(0, 0, 5)
		if early != 1 || m.Cost(0, 0) != 5 {
			t.Errorf("%s: drawing gave %d during the carving, and %d after it", name, early, m.Cost(0, 0))
		}
		if _, stale := m.Picture().(picture.Recording); stale {
			t.Errorf("%s: the carving outlived a change", name)
		}
	}
}

func TestFogLiftsWhereTheWalkerAsks(t *testing.T) {
	w := must(drawn(smallMap).FogWalker())
	noError(w.Forward())
	before := w.Clone()
	w.Blocked(Left)
	w.Blocked(Right)
	wantPicture(t, before, "???S???/???v???/???????/G??????/???????/???????/???????")
	wantPicture(t, w, "???S???/??.v#??/???????/G??????/???????/???????/???????")
	p := w.Picture().(picture.Recording)
	if first, last := frame(p, 0), frame(p, 1); !strings.HasPrefix(first, "???v???/???.???/") || lines(last) != w.String() {
		t.Errorf("the frames are %s and %s", first, last)
	}
}

func TestCopiesPassBetweenProcesses(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(50) {
		m := marsh(r)
		trace, w := m.Trace(), must([]func() (*Walker, error){m.Walker, m.FogWalker}[r.IntN(2)]())
		for range r.IntN(40) {
			p := randomFloor(m, r)
			noError([]func(int, int, string) error{trace.Open, trace.Visit}[r.IntN(2)](p.X, p.Y, []string{"", "7", "é"}[r.IntN(3)]))
			w.Turn(Side(r.IntN(4)))
			_ = w.Forward() // refused at a wall
		}
		noError(trace.SetPath(w.Path()))
		sameTrace, sameWalker := must(Decode[Trace](Encode(trace))), must(Decode[Walker](Encode(w)))
		switch {
		case !must(Decode[Maze](Encode(m))).Equal(m):
			t.Fatalf("the maze differs:\n%v", m)
		case sameTrace.Caption() != trace.Caption() || !slices.Equal(sameTrace.events, trace.events) || !slices.Equal(sameTrace.texts, trace.texts):
			t.Fatalf("got\n%v\nwant\n%v", sameTrace, trace)
		case sameWalker.Caption() != w.Caption() || sameWalker.String() != w.String():
			t.Fatalf("got\n%v\nwant\n%v", sameWalker, w)
		}
	}
	cheat := must(drawn("S#G").Walker())
	cheat.moves = []direction{east, east}
	if _, err := Decode[Walker](Encode(cheat)); err == nil {
		t.Error("a walker passed through a wall")
	}
}

func FuzzDecode(f *testing.F) {
	m := drawn(smallMap)
	noError(m.SetCost(1, 1, 3))
	f.Add(Encode(must(m.Solve(f.Context(), Query{Trace: true})).trace))
	f.Add(Encode(must(m.FogWalker())))
	f.Fuzz(func(t *testing.T, data []byte) {
		if trace, err := Decode[Trace](data); err == nil {
			p := trace.Picture().(picture.Recording)
			if len(frame(p, p.Steps())) != len(trace.String()) {
				t.Error("the picture and the text differ in size")
			}
		}
		if w, err := Decode[Walker](data); err == nil && len(frame(w.Picture().(picture.Recording), 0)) != len(w.String()) {
			t.Error("the picture and the text differ in size")
		}
	})
}
