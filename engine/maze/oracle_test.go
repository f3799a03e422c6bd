package maze

import (
	"bytes"
	"context"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/random"
)

// The specification's maps, with / for a line break.
const (
	smallMap   = "###S###/#...#.#/###.#.#/G.#...#/#.###.#/#.....#/#######"
	blockedMap = "###S###/#...#.#/###.#.#/G.#...#/#.###.#/#..#..#/#######"
	largeMap   = "####S######/#.....#...#/#####.###.#/#...#...#.#/#.#.###.#.#/#.#.....#.#/" +
		"#.#######.G/#.#.....#.#/#.###.#.#.#/#.....#...#/###########"
)

func lines(picture string) string { return strings.ReplaceAll(picture, "/", "\n") }

// must returns a result whose error would be a fault of the test's own setting up.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func drawn(picture string) *Maze { return must(fromBytes([]byte(lines(picture)))) }

func built(width, height int, wall func(x, y int) bool) *Maze {
	m := must(New(width, height))
	for i := range width * height {
		if err := m.SetWall(i%width, i/width, wall(i%width, i/width)); err != nil {
			panic(err)
		}
	}
	return m
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

// moveLength is the rule of movement, stated plainly. It is infinite for a move that is not allowed.
func moveLength(m *Maze, from, to image.Point, diagonal bool) float64 {
	dx, dy := abs(to.X-from.X), abs(to.Y-from.Y)
	switch {
	case m.Wall(to.X, to.Y):
	case dx+dy == 1:
		return float64(m.Cost(to.X, to.Y))
	case diagonal && dx == 1 && dy == 1 && !m.Wall(from.X, to.Y) && !m.Wall(to.X, from.Y):
		return float64(m.Cost(to.X, to.Y)) * math.Sqrt2
	}
	return math.Inf(1)
}

// plainDistances is the oracle: it relaxes moves until none improves anything.
func plainDistances(m *Maze, from image.Point, diagonal bool) map[image.Point]float64 {
	best := map[image.Point]float64{from: 0}
	for queue := []image.Point{from}; len(queue) > 0; queue = queue[1:] {
		for i := range 9 {
			to := queue[0].Add(image.Pt(i%3-1, i/3-1))
			length := best[queue[0]] + moveLength(m, queue[0], to, diagonal)
			if math.IsInf(length, 1) {
				continue
			}
			if old, seen := best[to]; !seen || length < old-1e-9 {
				best[to] = length
				queue = append(queue, to)
			}
		}
	}
	return best
}

// rubble returns a maze of scattered walls, whose rows or columns often straddle the words that scans read.
func rubble(r *random.Source) *Maze {
	width, height := 1+r.IntN(20), 1+r.IntN(20)
	switch r.IntN(4) {
	case 0:
		width, height = 50+r.IntN(80), 1+r.IntN(6)
	case 1:
		width, height = 1+r.IntN(6), 50+r.IntN(80)
	}
	density := []float64{0, 0.01, 0.05, 0.15, 0.25, 0.4}[r.IntN(6)]
	return built(width, height, func(x, y int) bool { return x+y > 0 && r.Float64() < density })
}

func randomFloor(m *Maze, r *random.Source) image.Point {
	for {
		if p := image.Pt(r.IntN(m.width), r.IntN(m.height)); !m.Wall(p.X, p.Y) {
			return p
		}
	}
}

func rounds(full int) int {
	if testing.Short() {
		return full / 5
	}
	return full
}

func fromBytes(data []byte) (*Maze, error) { return Read(context.Background(), bytes.NewReader(data)) }
