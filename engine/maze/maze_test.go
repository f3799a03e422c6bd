package maze

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/random"
)

func wantPicture(t *testing.T, got fmt.Stringer, picture string) {
	t.Helper()
	if got.String() != lines(picture) {
		t.Errorf("got\n%v\nwant\n%s", got, lines(picture))
	}
}

func TestSpecification(t *testing.T) {
	small := drawn(smallMap)
	wantPicture(t, must(small.FollowWall(t.Context(), Left)), "###S###/#.. # #/### # #/G #   #/# ### #/#     #/#######")
	wantPicture(t, must(small.Distances(t.Context(), nil)), "###S###/#321#7#/###2#6#/G3#345#/#2###6#/#10987#/#######")
	wantPicture(t, must(small.Solve(t.Context(), Query{})), "###S###/#..*#.#/###*#.#/G*#***#/#*###*#/#*****#/#######")
	wantPicture(t, must(drawn(blockedMap).Distances(t.Context(), nil)), "###S###/#321#7#/###2#6#/G.#345#/#.###6#/#..#87#/#######")

	for picture, want := range map[string][2]int{smallMap: {18, 14}, largeMap: {56, 38}} {
		m := drawn(picture)
		walk, route := must(m.FollowWall(t.Context(), Left)), must(m.Solve(t.Context(), Query{}))
		if got := [2]int{walk.Length(), route.Moves()}; got != want || !walk.Solved() || len(walk.Path()) != want[0]+1 {
			t.Errorf("walk and route take %v moves, want %v\n%v", got, want, walk)
		}
	}
}

func TestTheLeftHandCanFailOnASolvableMaze(t *testing.T) {
	for _, picture := range []string{
		"#S###/#...#/#.G.#/#...#/#####", "#####/#...#/#.S.#/#...G/#####", "#######/#.....#/#.S#..#/#.....G/#######",
	} {
		m := drawn(picture)
		if walk := must(m.FollowWall(t.Context(), Left)); walk.Solved() {
			t.Errorf("the left hand got out of\n%v", walk)
		}
		if _, err := m.Solve(t.Context(), Query{}); err != nil {
			t.Errorf("%s: %v", picture, err)
		}
	}
}

func TestTheRightHandMirrorsTheLeft(t *testing.T) {
	mirrored := drawn("###S###/#.#...#/#.#.###/#...#.G/#.###.#/#.....#/#######")
	wantPicture(t, must(mirrored.FollowWall(t.Context(), Right)), "###S###/# # ..#/# # ###/#   # G/# ### #/#     #/#######")
}

func TestWalker(t *testing.T) {
	for picture, want := range map[string]direction{
		".S./.../...": south, ".../.../.S.": north, ".../S../...": east, ".../..S/...": west, ".../.S./...": north,
	} {
		if got := must(drawn(picture).Walker()).Facing(); got != want.String() {
			t.Errorf("%s: faces %v, want %v", picture, got, want)
		}
	}

	w := must(drawn("#S#/#.G/###").Walker())
	if err := w.Forward(); err != nil {
		t.Fatal(err)
	}
	wantError(t, w.Forward(), "walked into a wall, facing south at (1, 1)")
	wantPicture(t, w, "#S#/#vG/###")
	twin := w.Clone()
	w.Turn(Left)
	twin.Turn(Back)
	if err := errors.Join(w.Forward(), twin.Forward()); err != nil {
		t.Fatal(err)
	}
	if want := []image.Point{{1, 0}, {1, 1}, {2, 1}}; !slices.Equal(w.Path(), want) || !w.AtGoal() || twin.AtGoal() {
		t.Errorf("the walker went %v and its clone %v", w.Path(), twin.Path())
	}
}

func TestDistancesAgreeWithTheOracle(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(100) {
		m := rubble(r)
		from := randomFloor(m, r)
		d, want := must(m.Distances(t.Context(), &from)), plainDistances(m, from, false)
		for i := range m.width * m.height {
			p := image.Pt(i%m.width, i/m.width)
			got, reached := d.At(p.X, p.Y)
			if length, ok := want[p]; reached != ok || float64(got) != length || got > d.greatest() {
				t.Fatalf("at %v: got %d, want %v\n%v", p, got, length, d)
			}
		}
		if d.Reachable() != len(want) || want[d.Farthest()] != float64(d.greatest()) {
			t.Fatalf("%s, but %d are within reach\n%v", d.Caption(), len(want), d)
		}
	}
}

func TestResultsKeepTheMazeAsItWas(t *testing.T) {
	m := drawn(smallMap)
	results := []fmt.Stringer{
		m.Clone(), must(m.Walker()), must(m.FollowWall(t.Context(), Left)),
		must(m.Distances(t.Context(), nil)), must(m.Solve(t.Context(), Query{})),
	}
	before := fmt.Sprint(results)
	if err := errors.Join(m.SetWall(2, 3, false), m.SetStart(1, 1), m.AddGoal(5, 1)); err != nil {
		t.Fatal(err)
	}
	wantPicture(t, m, "###.###/#S..#G#/###.#.#/G.....#/#.###.#/#.....#/#######")
	if after := fmt.Sprint(results); after != before {
		t.Errorf("the results changed from\n%s\nto\n%s", before, after)
	}
}

func TestRefusedChangesChangeNothing(t *testing.T) {
	m := drawn(smallMap)
	wantError(t, m.SetWall(3, 0, true), "(3, 0) is the start")
	wantError(t, m.SetWall(0, 3, true), "(0, 3) is a goal")
	wantError(t, m.SetWall(7, 0, false), "(7, 0) is off the 7x7 maze")
	wantError(t, m.SetStart(0, 0), "inside a wall")
	wantError(t, m.SetGoal(0, -1), "off the 7x7 maze")
	wantError(t, m.AddGoal(0, 0), "inside a wall")
	wantPicture(t, m, smallMap)

	_, err := New(1<<14, 1<<14+1)
	wantError(t, err, "past the limit of 2^28 cells")
}

func TestFromRows(t *testing.T) {
	r := testseed.Source(t)
	for _, width := range []int{1, 31, 32, 33, 63, 64, 65, 128} {
		rows := [][]uint64{{r.Uint64(), r.Uint64()}, {r.Uint64(), r.Uint64()}, {r.Uint64(), r.Uint64()}}
		got := must(FromRows(width, 3, func(y int) []uint64 { return rows[y] }))
		if want := built(width, 3, func(x, y int) bool { return rows[y][x/64]>>(x%64)&1 == 1 }); !got.Equal(want) {
			t.Errorf("got\n%v\nwant\n%v", got, want)
		}
	}
}

func TestStatistics(t *testing.T) {
	for picture, want := range map[string]Statistics{
		smallMap:      {Floor: 19, DeadEnds: 2, Junctions: 2, Components: 1, Shortest: 14},
		blockedMap:    {Floor: 18, DeadEnds: 4, Junctions: 2, Components: 2, Shortest: -1},
		"G../.../..S": {Floor: 9, Junctions: 5, Loops: 4, Components: 1, Shortest: 4},
		".#./###/G#.": {Floor: 4, Components: 4, Shortest: -1},
		"#":           {Shortest: -1},
	} {
		if got := must(drawn(picture).Statistics(t.Context())); got != want {
			t.Errorf("%s: got %+v, want %+v", picture, got, want)
		}
	}
}

func TestLongWorkStops(t *testing.T) {
	m := must(Generate(t.Context(), Recipe{Width: 301, Height: 301}, random.New(7)))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	check := func(_ any, err error) {
		t.Helper()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v from work that was stopped", err)
		}
	}
	check(m.FollowWall(stopped, Left))
	check(m.Distances(stopped, nil))
	check(m.Statistics(stopped))
	check(Read(stopped, strings.NewReader(m.String())))
	for _, name := range Generators() {
		// The carver's own preparation takes fewer turns than this, so it is the generator that must notice.
		check(Generate(stopped, Recipe{Width: 251, Height: 251, Algorithm: name, Braid: 1}, random.New(7)))
	}
}

// BenchmarkReport does the work of the command "gridsh maze".
func BenchmarkReport(b *testing.B) {
	text := must(Generate(b.Context(), Recipe{Width: 4001, Height: 4001}, random.New(1))).String()
	for b.Loop() {
		m := must(fromBytes([]byte(text)))
		_ = must(m.FollowWall(b.Context(), Left)).String()
		_ = must(m.Distances(b.Context(), nil)).String()
	}
}
