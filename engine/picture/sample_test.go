package picture_test

import (
	"context"
	"image"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/random"
)

// must unwraps the result of setting up a test.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func soup(width, height int, seed uint64) *life.Grid {
	g, source := must(life.NewGrid(width, height)), random.New(seed)
	g.SetBorder(life.Warping)
	for i := range width * height {
		g.Set(i%width, i/width, source.IntN(3) == 0)
	}
	return g
}

func glider() *plane.Pattern {
	p := must(plane.NewStore().NewBuilder(context.Background()).Pattern(life.Conway()))
	for _, cell := range [][2]int64{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} {
		check(p.Set(cell[0], cell[1], true))
	}
	return p
}

func smallMaze() *maze.Maze {
	return must(maze.Read(context.Background(), strings.NewReader("#S#####\n#.....#\n#.###.#\n#.#...#\n###G###\n")))
}

func drawn(p picture.Picture, room image.Point, limit picture.Zoom, plain bool) (*picture.Page, picture.Camera) {
	camera, size := picture.Fit(p, picture.ExtentOf(p), room, limit, plain)
	page := picture.NewPage(size.X, size.Y)
	camera.Draw(page, image.Rectangle{Max: size}, p)
	return page, camera
}

func glyphs(p picture.Picture) string {
	page, _ := drawn(p, image.Pt(80, 24), 0, true)
	return strings.ReplaceAll(strings.TrimSpace(page.String()), "\n", "/")
}

func TestSamplingAgreesWithCountingCells(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 40).Draw(t, "height")
		g := soup(width, height, rapid.Uint64().Draw(t, "seed"))
		w := picture.Window{
			X: rapid.Int64Range(-5, 70).Draw(t, "x"), Y: rapid.Int64Range(-5, 10).Draw(t, "y"),
			Width: 9, Height: 7, Shrink: rapid.IntRange(0, 9).Draw(t, "shrink"),
		}
		filled, cells := map[int]int64{}, map[int]int64{}
		for i := range width * height {
			x, y := i%width>>w.Shrink-int(w.X), i/width>>w.Shrink-int(w.Y)
			if x >= 0 && x < w.Width && y >= 0 && y < w.Height {
				if cells[y*w.Width+x]++; g.Alive(i%width, i/width) {
					filled[y*w.Width+x]++
				}
			}
		}
		subjects := map[string]picture.Subject{
			"grid":    g,
			"maze":    must(maze.FromRows(width, height, g.Row)),
			"pattern": must(plane.NewStore().FromGrid(t.Context(), g)),
		}
		for name, subject := range subjects {
			inks := make([]picture.Ink, w.Width*w.Height)
			subject.Picture().Sample(w, inks)
			for i, ink := range inks {
				want := picture.Outside
				if cells[i] > 0 {
					want = picture.Shade(filled[i], cells[i])
				}
				if name == "pattern" && (ink > picture.Empty) != (filled[i] > 0) || name != "pattern" && ink != want {
					t.Fatalf("%s: block %d has ink %d for %d cells of %d", name, i, ink, filled[i], cells[i])
				}
			}
		}
	})
}

func TestFitUsesTheLargestCellsThatFit(t *testing.T) {
	for _, c := range []struct {
		width, height int
		size          image.Point
		scale         string
	}{
		{40, 22, image.Pt(80, 22), ""},
		{41, 22, image.Pt(41, 11), ""},
		{160, 88, image.Pt(80, 22), ""},
		{161, 88, image.Pt(41, 11), "1:2"},
		{1024, 1024, image.Pt(32, 16), "1:32"},
	} {
		page, camera := drawn(must(life.NewGrid(c.width, c.height)).Picture(), image.Pt(80, 22), picture.Natural, false)
		if size := image.Pt(page.Size()); size != c.size || camera.Scale() != c.scale {
			t.Errorf("%dx%d takes %v at %q, want %v at %q", c.width, c.height, size, camera.Scale(), c.size, c.scale)
		}
	}
}

func TestAFittedPictureIsWholeAndCentredInItsRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := must(life.NewGrid(rapid.IntRange(1, 30).Draw(t, "width"), rapid.IntRange(1, 30).Draw(t, "height"))).Picture()
		room := image.Pt(rapid.IntRange(4, 100).Draw(t, "columns"), rapid.IntRange(4, 40).Draw(t, "rows"))
		camera, size := picture.Fit(p, picture.ExtentOf(p), room, picture.Closest, false)
		covered := camera.Draw(picture.NewPage(room.X, room.Y), image.Rectangle{Max: room}, p)
		lopsided := covered.Min.Add(covered.Max).Sub(room)
		if covered.Dx() < size.X || covered.Dy() < size.Y || !lopsided.In(image.Rect(-1, -1, 2, 2)) {
			t.Fatalf("a picture of %v covers %v of %v", size, covered, room)
		}
	})
}

// Whatever the characters, reading them back must give the cells.
func TestEveryExactZoomShowsEveryCell(t *testing.T) {
	const white = 0xffffff
	g := soup(13, 11, 1)
	for zoom := picture.Zoom(-1); zoom <= picture.Closest; zoom++ {
		page, _ := drawn(g.Picture(), image.Pt(200, 100), zoom, false)
		for y := range g.Height() {
			for x := range g.Width() {
				var lit bool
				switch z := int(zoom); z {
				case -1:
					c := page.Row(y / 4)[x/2]
					lit = picture.Dot(c.Rune, x%2, y%4) == c.Rune
				case 0:
					c := page.Row(y / 2)[x]
					lit = c.Back == white
					if c.Rune == []rune("▀▄")[y%2] {
						lit = c.Fore == white
					}
				default:
					lit = page.Row(y * z)[x*2*z].Back == white
				}
				if lit != g.Alive(x, y) {
					t.Fatalf("zoom %d draws (%d, %d) wrongly", zoom, x, y)
				}
			}
		}
	}
}

func TestVastAndDistantPatterns(t *testing.T) {
	far := glider()
	check(far.Step(t.Context(), new(big.Int).Lsh(big.NewInt(1), 100)))
	if got, want := glyphs(far.Picture()), "...../..O../...O./.OOO./....."; got != want {
		t.Errorf("a distant glider is %s, want %s", got, want)
	}
	wide := glider()
	check(wide.Set(1e12, 0, true))
	for scale, p := range map[string]*plane.Pattern{"1:2^33": wide, "1:2^92": must(far.Union(t.Context(), glider()))} {
		page, camera := drawn(p.Picture(), image.Pt(80, 22), picture.Natural, false)
		if marks := len([]rune(strings.Join(strings.Fields(page.String()), ""))); marks != 2 || camera.Scale() != scale {
			t.Errorf("%s: want two marks at %s, got %d at %s", p.Caption(), scale, marks, camera.Scale())
		}
	}
}

func TestRecordingsAtEachStep(t *testing.T) {
	m := smallMaze()
	walker := must(m.Walker())
	check(walker.Forward())
	walker.Turn(maze.Left)
	game := must(duel.New(duel.Options{Width: 3, Height: 2, Variant: duel.Trails}))
	check(game.Move(duel.West))
	check(game.Move(duel.East))
	route := must(m.Solve(t.Context(), maze.Query{Algorithm: "bfs", Trace: true}))
	for _, c := range []struct {
		subject picture.Subject
		step    int
		want    string
		caption string
	}{
		{walker, 0, "#v#####/#.....#/#.###.#/#.#...#/###G###", "move 0 of 1"},
		{walker, 1, "#S#####/#>....#/#.###.#/#.#...#/###G###", walker.Caption()},
		{must(m.FollowWall(t.Context(), maze.Right)), 4, "#S#####/#*....#/#^###.#/#*#...#/###G###", "move 4 of 14"},
		{must(m.Distances(t.Context(), nil)), 2, "#S#####/#12...#/#2###.#/#.#...#/###G###", "flood from (1, 0): 2 moves away"},
		{route, 4, "#S#####/#oo@..#/#o###.#/#@#...#/###G###", "bfs: 4 cells expanded"},
		{route, len(route.Visited()) + 10, "#S#####/#*****#/#o###*#/#o#***#/###G###", route.Caption()},
		{game, 0, "..X/O..", "X to play move 1 of 6."},
		{game, 1, ".X#/O..", "O to play move 2 of 6."},
		{game, 2, ".X#/#O.", game.Caption()},
	} {
		r := c.subject.Picture().(picture.Recording)
		r.Seek(0)
		r.Seek(c.step)
		if got := glyphs(r); got != c.want || r.Caption() != c.caption {
			t.Errorf("step %d is %s %q, want %s %q", c.step, got, r.Caption(), c.want, c.caption)
		}
	}
	if len(game.History()) != 2 {
		t.Error("seeking changed the game")
	}
}

// Files are drawn in strips, and the viewer pans, so no picture may depend on where its window lies.
func TestAStripMatchesTheWholePicture(t *testing.T) {
	m := smallMaze()
	for _, subject := range []picture.Subject{
		must(m.Solve(t.Context(), maze.Query{Trace: true})), must(m.Distances(t.Context(), nil)),
		must(m.FollowWall(t.Context(), maze.Right)), must(duel.New(duel.Options{})),
	} {
		for shrink := range 3 {
			w := picture.Window{X: -1, Y: -1, Width: 12, Height: 12, Shrink: shrink}
			whole, strips := make([]picture.Ink, 144), make([]picture.Ink, 144)
			subject.Picture().Sample(w, whole)
			w.Height = 1
			for strip := range slices.Chunk(strips, w.Width) {
				subject.Picture().Sample(w, strip)
				w.Y++
			}
			if !slices.Equal(whole, strips) {
				t.Errorf("%s differs at shrink %d", subject.Picture().Caption(), shrink)
			}
		}
	}
}

func TestPagesHoldNoControlCodes(t *testing.T) {
	page := picture.NewPage(8, 2)
	page.Write(0, 0, 8, "a\x1b[2Jb", picture.Blank())
	page.Write(0, 1, 6, "生命游戏", picture.Blank())
	if got, want := page.String(), "a [2Jb\n生命…\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
