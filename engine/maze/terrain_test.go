package maze

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/random"
)

func noError(err error) {
	if err != nil {
		panic(err)
	}
}

// marsh returns rubble with a start, some goals and at least one cost, if there is room for one.
func marsh(r *random.Source) *Maze {
	m := rubble(r)
	for range 1 + r.IntN(m.width*m.height) {
		p := randomFloor(m, r)
		noError(m.SetCost(p.X, p.Y, 1+r.IntN(maxCost)))
	}
	p := randomFloor(m, r)
	noError(m.SetStart(p.X, p.Y))
	for range 1 + r.IntN(2)*r.IntN(4) {
		p = randomFloor(m, r)
		noError(m.AddGoal(p.X, p.Y))
	}
	return m
}

// cheapest asks the oracle for the cost of a route.
func cheapest(m *Maze, diagonal bool) float64 {
	start, _ := m.Start()
	distances, least := plainDistances(m, start, diagonal), math.Inf(1)
	for _, goal := range m.Goals() {
		if length, ok := distances[goal]; ok {
			least = min(least, length)
		}
	}
	return least
}

func TestWeightedSolversAgreeWithTheOracle(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(300) {
		m := marsh(r)
		least := map[bool]float64{false: cheapest(m, false), true: cheapest(m, true)}
		queries := append(everyQuery(),
			Query{Heuristic: "manhattan"}, Query{Heuristic: "zero"}, Query{Weight: new(0.5), Diagonal: true},
			Query{Heuristic: "octile", Diagonal: true}, Query{Heuristic: "euclidean", Diagonal: true},
			Query{Algorithm: "greedy", Heuristic: "euclidean"})
		for _, q := range queries {
			if q.Algorithm == "jps" && m.weighted() {
				_, err := m.Solve(t.Context(), q)
				wantError(t, err, "jps cannot solve a maze with costs")
				continue
			}
			checkRoute(t, m, q, least[q.Diagonal])
		}
		start, _ := m.Start()
		want, got := plainDistances(m, start, false), must(m.Distances(t.Context(), nil))
		for p, length := range want {
			if distance, ok := got.At(p.X, p.Y); !ok || float64(distance) != length || distance > got.greatest() {
				t.Fatalf("the distance to %v is %d, want %v in\n%v", p, distance, length, m)
			}
		}
		if got.Reachable() != len(want) {
			t.Fatalf("%d cells within reach, want %d", got.Reachable(), len(want))
		}
	}
}

// A random share of the true cost never overestimates, and is far from consistent.
func TestHeuristicsOfTheCallersOwn(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(100) {
		m := marsh(r)
		goal := m.Goals()[0]
		noError(m.SetGoal(goal.X, goal.Y))
		least, guess := cheapest(m, false), plainDistances(m, goal, false)
		for i := range m.width * m.height {
			p := image.Pt(i%m.width, i/m.width)
			guess[p] = (guess[p] + 1 - float64(m.Cost(p.X, p.Y))) * r.Float64()
		}
		checkRoute(t, m, Query{Estimate: func(x, y int) (float64, error) { return guess[image.Pt(x, y)], nil }}, least)
		if route, err := m.Solve(t.Context(), Query{Weight: new(2.0)}); err == nil && route.Length() > 2*least {
			t.Fatalf("weight 2 gave %v, and the least is %v", route.Length(), least)
		}
	}
}

func TestAHeuristicMayFailOrChangeTheMaze(t *testing.T) {
	m, failure := drawn("S..../...../....G"), errors.New("no idea")
	if _, err := m.Solve(t.Context(), Query{Estimate: func(int, int) (float64, error) { return 0, failure }}); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	checkRoute(t, m, Query{Algorithm: "jps"}, 6)
	build := func(int, int) (float64, error) {
		return 0, errors.Join(m.SetWall(1, 0, true), m.SetWall(1, 1, true), m.SetWall(3, 1, true), m.SetWall(3, 2, true))
	}
	must(m.Solve(t.Context(), Query{Estimate: build}))
	checkRoute(t, m, Query{Algorithm: "jps"}, 10)

	for want, q := range map[string]Query{
		"bfs takes no heuristic":  {Algorithm: "bfs", Heuristic: "zero"},
		"greedy takes no weight":  {Algorithm: "greedy", Weight: new(2.0)},
		"must be 0 or more":       {Weight: new(-1.0)},
		"unknown heuristic 'cab'": {Heuristic: "cab"},
	} {
		_, err := m.Solve(t.Context(), q)
		wantError(t, err, want)
	}
}

func TestCosts(t *testing.T) {
	plain := drawn("S..G/.#..")
	m := plain.Clone()
	noError(m.SetCost(1, 0, 9))
	route, before := must(m.Solve(t.Context(), Query{})), m.Clone()
	noError(m.SetCost(2, 0, 4))
	if plain.weighted() || before.String() != lines("S9.G/.#..") || m.String() != lines("S94G/.#..") || route.Length() != 11 {
		t.Errorf("the copies are\n%v\n%v\n%v", plain, before, m)
	}
	wantError(t, m.SetCost(0, 0, 2), "is the start, which always costs 1")
	wantError(t, m.SetCost(3, 0, 2), "is a goal")
	wantError(t, m.SetCost(1, 1, 2), "inside a wall")
	wantError(t, m.SetCost(0, 1, 10), "from 1 to 9")
	wantError(t, m.WriteMovingAI(new(strings.Builder)), "cannot hold this maze's costs")
	wantError(t, must(New(8193, 8192)).SetCost(0, 0, 2), "limit of 2^26 cells")

	if to := must(m.Solve(t.Context(), Query{To: &image.Point{X: 2}})); to.Length() != 13 {
		t.Errorf("a query's end lost its cost: %v", to.Length())
	}
	if walk := must(m.FollowWall(t.Context(), Left)); walk.Length() != 14 || walk.Moves() != 3 {
		t.Error(walk.Caption())
	}
	noError(errors.Join(m.SetWall(1, 0, true), m.SetWall(1, 0, false), m.SetGoal(2, 0), m.SetGoal(3, 0)))
	if !m.Equal(plain) || m.weighted() {
		t.Errorf("a wall and a goal left costs behind:\n%v", m)
	}
}

func TestTerrainTakesItsShareAndKeepsTheWalls(t *testing.T) {
	for _, share := range []float64{0.01, 0.3, 1} {
		recipe := Recipe{Width: 41, Height: 21, Braid: 0.5}
		plain := must(Generate(t.Context(), recipe, random.New(1)))
		recipe.Terrain = share
		m := must(Generate(t.Context(), recipe, random.New(1)))
		floor := must(m.Statistics(t.Context())).Floor - 2
		if !slices.Equal(m.floor, plain.floor) || m.terrain.costly != int(math.Round(share*float64(floor))) {
			t.Errorf("a share of %v gave %d of %d cells:\n%v", share, m.terrain.costly, floor, m)
		}
	}
	// Users keep seeds.
	m := must(Generate(t.Context(), Recipe{Width: 21, Height: 5, Terrain: 0.6}, random.New(1)))
	wantPicture(t, m, "#S###################/#5......#.55#7777777#/#.#######5#5#7###7#7#/#........5#557#777#7#/###################G#")
}

func TestNeighborsFollowTheRuleOfMovement(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(200) {
		m, diagonal := marsh(r), r.IntN(2) == 0
		from := randomFloor(m, r)
		var got, want []float64
		for _, d := range []image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}} {
			if length := moveLength(m, from, from.Add(d), diagonal); !math.IsInf(length, 1) {
				want = append(want, float64(from.X+d.X), float64(from.Y+d.Y), length)
			}
		}
		for to, length := range m.Neighbors(from.X, from.Y, diagonal) {
			got = append(got, float64(to.X), float64(to.Y), length)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("from %v: got %v, want %v", from, got, want)
		}
	}
}

func TestCheckPathNamesTheFault(t *testing.T) {
	m := drawn("S..G/.#..")
	for want, path := range map[string][]image.Point{
		"the path is empty": nil,
		"step 1: the path begins at (1, 0), and the start is (0, 0)":                    {{1, 0}},
		"step 1: the path begins at (1, 0), and the start is (0, 0); it runs backwards": {{1, 0}, {0, 0}},
		"step 2: (-1, 0) is off the 4x2 maze":                                           {{0, 0}, {-1, 0}},
		"step 3: (1, 1) is a wall":                                                      {{0, 0}, {1, 0}, {1, 1}},
		"step 2: (0, 0) comes twice in a row":                                           {{0, 0}, {0, 0}},
		"step 2: (3, 0) is not next to (0, 0)":                                          {{0, 0}, {3, 0}},
		"step 3: the move from (1, 0) to (2, 1) is diagonal":                            {{0, 0}, {1, 0}, {2, 1}},
		"step 2: the path ends at (1, 0), which is not a goal":                          {{0, 0}, {1, 0}},
	} {
		if _, fault, err := m.CheckPath(path, Query{}); err != nil || fault == nil || fault.Error() != want {
			t.Errorf("got %v and %v, want %s", fault, err, want)
		}
	}
	_, fault, _ := m.CheckPath([]image.Point{{0, 0}, {1, 0}, {2, 1}}, Query{Diagonal: true})
	wantError(t, fault, "cuts the corner of a wall")
}
