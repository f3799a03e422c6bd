package plane

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/random"
)

func soup(s *Store, rule life.Rule, side int, seed uint64) *Pattern {
	g := must(life.NewGrid(side, side))
	g.SetRule(rule)
	if err := g.Randomize(context.Background(), 0.5, random.New(seed)); err != nil {
		panic(err)
	}
	return must(s.FromGrid(context.Background(), g))
}

// byHashLife steps p with no turn for the tiles, which are too costly to probe.
func byHashLife(ctx context.Context, p *Pattern, generations int64) error {
	p.estimates = estimates{probeAfter: 1e300, hash: estimate{log: 62}}
	return p.Step(ctx, num(generations))
}

// byTiles steps p with no turn for HashLife, which has already lost too much.
func byTiles(ctx context.Context, p *Pattern, generations int64) error {
	p.estimates = estimates{tilesLead: true, trialLoss: 1e300}
	return p.Step(ctx, num(generations))
}

func byEither(ctx context.Context, p *Pattern, generations int64) error {
	p.estimates = estimates{}
	return p.Step(ctx, num(generations))
}

var engines = []func(context.Context, *Pattern, int64) error{byHashLife, byTiles, byEither}

func TestStepAgreesWithTheOracle(t *testing.T) {
	ctx := t.Context()
	for _, vectors := range simd.Supported() {
		t.Run(vectors.String(), func(t *testing.T) {
			s := NewStore()
			s.f.vectors = vectors
			rapid.Check(t, func(t *rapid.T) {
				live := clumps(t)
				p := build(s, life.Conway(), live)
				for range rapid.IntRange(1, 3).Draw(t, "rounds") {
					rule := must(life.ParseRule(rapid.SampledFrom(testRules).Draw(t, "rule")))
					if rapid.Bool().Draw(t, "same rule") {
						rule = p.Rule()
					}
					check(t, p.SetRule(rule))
					n := rapid.Int64Range(0, 20).Draw(t, "generations")
					check(t, engines[rapid.IntRange(0, 2).Draw(t, "engine")](ctx, p, n))
					for range n {
						live = naive.Step(live, rule.Next)
					}
					// These go to the tiles, if they ran last.
					x, y, _, _ := extent(live)
					for range rapid.IntRange(0, 3).Draw(t, "edits") {
						c := point{X: x%1000 + rapid.Int64Range(0, 3).Draw(t, "x"), Y: y%1000 + rapid.Int64Range(0, 3).Draw(t, "y")}
						check(t, p.Set(c.X, c.Y, !live[c]))
						if live[c] = !live[c]; !live[c] {
							delete(live, c)
						}
					}
					box, ok := p.Bounds()
					left, top, _, bottom := extent(live)
					if ok && (box.X.Int64() != left || box.Height.Int64() != bottom-top+1 || p.Alive(left, top) != live[point{X: left, Y: top}]) {
						t.Fatalf("the bounds are %v", box)
					}
					if rapid.Bool().Draw(t, "collect") {
						s.f.enter().collect(rapid.Bool().Draw(t, "futures"))
						s.f.leave()
					}
					wantCells(t, p, live)
				}
			})
		})
	}
}

func TestEnginesAgreeOverLongRuns(t *testing.T) {
	ctx, s := t.Context(), NewStore()
	for seed, text := range []string{"B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H"} {
		start := soup(s, must(life.ParseRule(text)), 40, uint64(seed))
		want := start.Clone()
		check(t, byTiles(ctx, want, 1999))
		for i, engine := range engines {
			p := start.Clone()
			for _, n := range []int64{1, 1024, 3, 971} {
				check(t, engine(ctx, p, n))
			}
			if !p.Equal(want) || p.Generation().Int64() != 1999 {
				t.Errorf("%s, engine %d: got %s, want %s", text, i, p.Caption(), want.Caption())
			}
		}
	}
}

func TestLeapsOfEveryLength(t *testing.T) {
	s := NewStore()
	start := soup(s, life.Conway(), 30, 2)
	want := start.Clone()
	for n := int64(1); n <= 600; n++ {
		check(t, byTiles(t.Context(), want, 1))
		if n == 300 {
			// Use up the names of strides, so that they are given out afresh.
			for bit := -1; len(s.f.strides) < math.MaxUint16-kernelReach-20; bit-- {
				s.f.strides[strideKey{bit: bit}] = 1
			}
		}
		p := start.Clone()
		if check(t, byHashLife(t.Context(), p, n)); !p.Equal(want) {
			t.Fatalf("got %s, want %s", p.Caption(), want.Caption())
		}
	}
}

func TestKnownPopulations(t *testing.T) {
	for _, c := range []struct {
		picture                 string
		generations, population int64
	}{
		{gun, 0, 36}, {gun, 30, 41}, {gun, 1e6, 166_713}, {gun, 1e9, 166_666_713}, {gun, 1 << 40, 183_251_938_004},
		{acorn, 5206, 633}, {acorn, 1e15, 633}, {"OOO", 1e18 + 1, 3}, {"OO", 1e18, 0}, {"", 7, 0},
	} {
		p := conway(NewStore(), c.picture)
		check(t, p.Step(t.Context(), num(c.generations)))
		if got := p.Population().Int64(); got != c.population || p.Generation().Int64() != c.generations {
			t.Errorf("generation %v has %d cells, want %d at %d", p.Generation(), got, c.population, c.generations)
		}
	}
}

func TestBeyondSixtyFourBits(t *testing.T) {
	ctx, s := t.Context(), NewStore()
	for _, log := range []int{100, 700} {
		p, distance := conway(s, glider), powerOfTwo(log-2)
		check(t, p.Step(ctx, powerOfTwo(log)))
		if !p.Equal(must(conway(s, glider).Moved(ctx, distance, distance))) || p.Generation().Cmp(powerOfTwo(log)) != 0 {
			t.Errorf("after 2^%d generations the glider is a %s", log, p.Caption())
		}
		check(t, p.Step(ctx, num(4)))
		if box, _ := p.Bounds(); box.X.Cmp(distance.Add(distance, num(1))) != 0 {
			t.Errorf("the glider is at %v", box.X)
		}
		if err := p.Runs(ctx, nil); !errors.Is(err, errTooFar) {
			t.Errorf("Runs gave %v", err)
		}
	}
	// The gun adds five cells every 30 generations.
	p := conway(s, gun)
	check(t, p.Step(ctx, new(big.Int).Lsh(num(30), 80)))
	if want := new(big.Int).Lsh(num(5), 80); p.Population().Cmp(want.Add(want, num(36))) != 0 {
		t.Errorf("the gun has %v cells, want %v", p.Population(), want)
	}
}

func TestStepLimits(t *testing.T) {
	ctx, p := t.Context(), conway(NewStore(), glider)
	if p.Step(ctx, num(-1)) == nil || p.Step(ctx, powerOfTwo(MaxLevel)) == nil || p.Generation().Sign() != 0 {
		t.Error("a bad number of generations was taken")
	}
	edge := new(big.Int).Sub(powerOfTwo(MaxLevel-1), num(10))
	p = must(p.Moved(ctx, edge, edge))
	if err := p.Step(ctx, num(100)); err == nil || p.Population().Int64() != 5 {
		t.Errorf("stepping past the largest level gave %v", err)
	}
}

// expiring is a context that ends when it has been consulted often enough.
type expiring struct {
	context.Context
	looks int
}

func (c *expiring) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancelledStepLeavesThePatternWhole(t *testing.T) {
	for i, engine := range engines {
		for _, looks := range []int{0, 1, 3, 8, 12} {
			p := soup(NewStore(), life.Conway(), 150, 7)
			want := p.Clone()
			if err := engine(&expiring{t.Context(), looks}, p, 1<<30+5); !errors.Is(err, context.Canceled) {
				t.Fatalf("engine %d gave %v", i, err)
			}
			check(t, byTiles(t.Context(), want, p.Generation().Int64()+64))
			check(t, engine(t.Context(), p, 64))
			if !p.Equal(want) {
				t.Errorf("engine %d, %d looks: got %s, want %s", i, looks, p.Caption(), want.Caption())
			}
		}
	}
}

func TestEachEngineLeadsWhereItShould(t *testing.T) {
	chaos, order := soup(NewStore(), life.Conway(), 512, 1), conway(NewStore(), gun)
	for range 5000 {
		check(t, order.Step(t.Context(), num(64)))
	}
	done := 0.0
	check(t, chaos.StepWatched(t.Context(), num(500), func(fraction float64) {
		if fraction < done || fraction >= 1 {
			t.Errorf("progress went from %v to %v", done, fraction)
		}
		done = fraction
	}))
	if !chaos.estimates.tilesLead || order.estimates.tilesLead || done == 0 {
		t.Errorf("chaos has %+v and order %+v, and progress reached %v", chaos.estimates, order.estimates, done)
	}
}

func TestAnEditRestartsTheRace(t *testing.T) {
	s := NewStore()
	p := conway(s, acorn)
	check(t, p.Step(t.Context(), num(10)))
	check(t, p.Place(t.Context(), vast(s, 40), num(1<<41), num(0)))
	check(t, p.Step(t.Context(), num(10)))
	if held := s.f.account.Held(); held > 1<<20 {
		t.Errorf("the store holds %d bytes, so the tiles were given a vast pattern", held)
	}
}

func TestManyPatternsAndRulesTakeTurns(t *testing.T) {
	s := NewStore()
	var patterns []*Pattern
	for i := range maxRules + 20 {
		counts := ""
		for n := range 9 {
			if i>>n&1 != 0 {
				counts += fmt.Sprint(n)
			}
		}
		patterns = append(patterns, build(s, must(life.ParseRule("B3/S"+counts)), drawn(acorn)))
	}
	for _, engine := range []int{0, 1, 1, 0} {
		for _, p := range patterns {
			check(t, engines[engine](t.Context(), p, 2))
		}
	}
	for _, p := range patterns {
		live := drawn(acorn)
		for range 8 {
			live = naive.Step(live, p.Rule().Next)
		}
		wantCells(t, p, live)
	}
}

func BenchmarkSingleSteps(b *testing.B) {
	ctx, one := b.Context(), num(1)
	for name, picture := range map[string]string{"glider": glider, "gun": gun} {
		b.Run(name, func(b *testing.B) {
			p := conway(NewStore(), picture)
			for b.Loop() {
				check(b, p.Step(ctx, one))
			}
		})
	}
}

func BenchmarkTinyPatterns(b *testing.B) {
	ctx, s, live := b.Context(), NewStore(), drawn(acorn)
	rules := []life.Rule{life.Conway(), must(life.ParseRule("HighLife"))}
	for i := 0; b.Loop(); i++ {
		p := build(s, rules[i%2], live)
		check(b, p.Step(ctx, num(int64(1+i%99))))
		p.Population()
	}
}

func BenchmarkHashLifeOnChaos(b *testing.B) {
	for b.Loop() {
		check(b, byHashLife(b.Context(), soup(NewStore(), life.Conway(), 512, 1), 1024))
	}
}
