package maze

import (
	"context"
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/random"
)

func promisesShortest(m *Maze, algorithm string) bool {
	if algorithm == "bfs" || algorithm == "dead_end_filling" {
		return !m.weighted()
	}
	return !slices.Contains([]string{"dfs", "greedy", "tremaux"}, algorithm)
}

// everyQuery returns a query for each solver and each kind of move that it takes.
func everyQuery() []Query {
	queries := []Query{{}, {Diagonal: true}}
	for _, s := range solvers {
		queries = append(queries, Query{Algorithm: s.name})
		if s.noDiagonals == "" {
			queries = append(queries, Query{Algorithm: s.name, Diagonal: true})
		}
	}
	return queries
}

// checkRoute solves, and compares the answer with the length of a shortest route, which may be infinite.
func checkRoute(t *testing.T, m *Maze, q Query, shortest float64) {
	t.Helper()
	q.Trace = true
	route, err := m.Solve(t.Context(), q)
	if math.IsInf(shortest, 1) != errors.Is(err, ErrNoRoute) {
		t.Fatalf("%+v: error %v, but the shortest route is %v in\n%v", q, err, shortest, m)
	}
	if err != nil {
		return
	}
	path, walked := route.Path(), 0.0
	for i := 1; i < len(path); i++ {
		walked += moveLength(m, path[i-1], path[i], q.Diagonal)
	}
	start, _ := m.Start()
	checked, fault, _ := m.CheckPath(path, q)
	switch {
	case fault != nil || checked != route.Length():
		t.Fatalf("%+v: length %v, but CheckPath gives %v, %v", q, route.Length(), checked, fault)
	case path[0] != start || !slices.Contains(m.Goals(), path[len(path)-1]):
		t.Fatalf("%+v: wrong ends\n%v", q, route)
	case math.Abs(walked-route.Length()) > 1e-6 || len(path) != route.Moves()+1:
		t.Fatalf("%+v: length %v, but walking the path takes %v\n%v", q, route.Length(), walked, route)
	case promisesShortest(m, q.Algorithm) && math.Abs(walked-shortest) > 1e-6:
		t.Fatalf("%+v: length %v, want %v\n%v", q, walked, shortest, route)
	case len(route.Visited()) != route.Expanded() || route.Expanded() == 0:
		t.Fatalf("%+v: %d visited, %d expanded", q, len(route.Visited()), route.Expanded())
	}
}

// Each maze is solved again and again, between changes to its walls and its ends, so stale memory shows too.
func TestSolversAgreeWithTheOracle(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(300) {
		m := rubble(r)
		for range 4 {
			from, to := randomFloor(m, r), randomFloor(m, r)
			err := errors.Join(m.SetStart(from.X, from.Y), m.SetGoal(to.X, to.Y))
			for range r.IntN(2) * r.IntN(24) {
				to = randomFloor(m, r)
				err = errors.Join(err, m.AddGoal(to.X, to.Y))
			}
			if err != nil {
				t.Fatal(err)
			}
			for range r.IntN(2) * 3 {
				_ = m.SetWall(r.IntN(m.width), r.IntN(m.height), r.IntN(2) == 0) // refused on an end
			}
			shortest := map[bool]float64{false: math.Inf(1), true: math.Inf(1)}
			for diagonal := range shortest {
				distances := plainDistances(m, from, diagonal)
				for _, goal := range m.Goals() {
					if length, ok := distances[goal]; ok {
						shortest[diagonal] = min(shortest[diagonal], length)
					}
				}
			}
			for _, q := range everyQuery() {
				checkRoute(t, m, q, shortest[q.Diagonal])
			}
		}
	}
}

func TestEarlierQueriesLeaveNoMark(t *testing.T) {
	r := testseed.Source(t)
	m := built(70, 60, func(int, int) bool { return r.IntN(8) == 0 })
	for range 10 {
		from, to := randomFloor(m, r), randomFloor(m, r)
		for _, q := range everyQuery() {
			q.From, q.To, q.Trace = &from, &to, true
			used, fresh := must(m.Solve(t.Context(), q)), must(m.Clone().Solve(t.Context(), q))
			if !slices.Equal(used.Path(), fresh.Path()) || !slices.Equal(used.Visited(), fresh.Visited()) {
				t.Fatalf("%+v: a used maze gave\n%v\nand a fresh one\n%v", q, used, fresh)
			}
		}
	}
}

func TestFaultsOfOtherLibraries(t *testing.T) {
	for _, q := range everyQuery() {
		m := drawn(smallMap)
		checkRoute(t, m, q, 14)
		checkRoute(t, m, q, 14) // a second solve

		if err := m.SetWall(2, 3, false); err != nil {
			t.Fatal(err)
		}
		checkRoute(t, m, q, 6) // after a wall has changed; it also walks every cell that jps jumped over

		checkRoute(t, drawn("S#/#G"), q, math.Inf(1)) // between two walls
		checkRoute(t, drawn("S#/.G"), q, 2)           // around a corner

		if err := m.SetGoal(3, 0); err != nil {
			t.Fatal(err)
		}
		checkRoute(t, m, q, 0) // the start is the goal

		q.From = &image.Point{}
		_, err := m.Solve(t.Context(), q)
		wantError(t, err, "from: (0, 0) is inside a wall")
	}
}

func TestLongCorridor(t *testing.T) {
	length := rounds(1_000_000)
	m := drawn("S" + strings.Repeat(".", length-1) + "G")
	for _, q := range everyQuery() {
		if got := must(m.Solve(t.Context(), q)).Moves(); got != length {
			t.Errorf("%+v: %d moves, want %d", q, got, length)
		}
	}
	if got := must(m.FollowWall(t.Context(), Left)).Length(); got != length {
		t.Errorf("the left hand takes %d moves, want %d", got, length)
	}
}

func TestBadQueries(t *testing.T) {
	for _, test := range []struct {
		maze string
		q    Query
		want string
	}{
		{"..G", Query{}, "set_start"},
		{"S..", Query{}, "set_goal"},
		{"S.G", Query{To: &image.Point{3, 0}}, "to: (3, 0) is off the 3x1 maze"},
		{"S.G", Query{Algorithm: "bfs", Diagonal: true}, "bfs cannot take diagonal moves"},
		{"S.G", Query{Algorithm: "luck"}, "unknown solver"},
		{"S#G", Query{}, "no route from (0, 0) to (2, 0)"},
	} {
		_, err := drawn(test.maze).Solve(t.Context(), test.q)
		wantError(t, err, test.want)
	}
}

func TestStoppedSearchLeavesTheMazeUsable(t *testing.T) {
	m := must(Generate(t.Context(), Recipe{Width: 301, Height: 301, Braid: 0.1}, random.New(3)))
	shortest := float64(must(m.Statistics(t.Context())).Shortest)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, q := range everyQuery() {
		q.Trace = true
		if _, err := m.Solve(stopped, q); !errors.Is(err, context.Canceled) {
			t.Errorf("%+v: got %v from a stopped search", q, err)
		}
		checkRoute(t, m, q, shortest)
	}
}

func TestConcurrentSolves(t *testing.T) {
	m := drawn(largeMap)
	var group sync.WaitGroup
	for _, q := range everyQuery() {
		group.Go(func() {
			if route, err := m.Solve(t.Context(), q); err != nil || route.Moves() != 38 {
				t.Errorf("%+v: got %v, %v", q, route, err)
			}
		})
	}
	group.Wait()
}

func TestOpenListSortsAcrossYears(t *testing.T) {
	r := testseed.Source(t)
	open := new(openList).reset(0)
	var keys, pending []cost
	for now := cost(0); len(keys) < 5000; {
		for range 1 + r.IntN(2)*r.IntN(2)*r.IntN(100) {
			key := now + cost(r.Uint64N(1<<(20+r.IntN(21))))
			open.push(key, int32(len(keys)))
			keys, pending = append(keys, key), append(pending, key)
		}
		slices.Sort(pending)
		for n := 1 + r.IntN(len(pending)); n > 0; n, pending = n-1, pending[1:] {
			if now = pending[0]; !open.ready() || open.least() != now || keys[open.pop()] != now {
				t.Fatalf("%d did not come out in its turn", now)
			}
		}
	}
}

var benchmarkMaps = []string{"8room_000", "random512-10-0", "maze512-1-0"}

func loadBenchmark(t testing.TB, name string) (*Maze, []Scenario) {
	corpus := os.Getenv("GRIDSH_CORPUS")
	if corpus == "" {
		t.Skip("GRIDSH_CORPUS is not set")
	}
	path := filepath.Join(corpus, "movingai", name+".map")
	scenarios := strings.NewReader(string(must(os.ReadFile(path + ".scen"))))
	return must(fromBytes(must(os.ReadFile(path)))), must(ReadScenarios(t.Context(), scenarios))
}

func TestMovingAIQueriesAreOptimal(t *testing.T) {
	for _, name := range benchmarkMaps {
		m, scenarios := loadBenchmark(t, name)
		for i, s := range scenarios {
			if i%(len(scenarios)/rounds(800)) != 0 {
				continue // scripts/bench/maze.lua runs them all
			}
			route := must(m.Solve(t.Context(), Query{From: &s.From, To: &s.To, Diagonal: true}))
			if math.Abs(route.Length()-s.Length) > 0.001 {
				t.Fatalf("%s line %d: length %v, want %v", name, s.Line, route.Length(), s.Length)
			}
		}
	}
}

// BenchmarkMovingAI takes the queries in a scattered order, since the files sort them by length.
func BenchmarkMovingAI(b *testing.B) {
	for _, name := range benchmarkMaps {
		for _, algorithm := range []string{"jps", "astar"} {
			b.Run(name+"/"+algorithm, func(b *testing.B) {
				m, scenarios := loadBenchmark(b, name)
				expanded, i := 0, 0
				for ; b.Loop(); i++ {
					s := &scenarios[i*7919%len(scenarios)]
					q := Query{Algorithm: algorithm, From: &s.From, To: &s.To, Diagonal: true}
					expanded += must(m.Solve(context.Background(), q)).Expanded()
				}
				b.ReportMetric(float64(expanded)/float64(i), "expanded/op")
			})
		}
	}
}
