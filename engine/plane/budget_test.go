package plane

import (
	"errors"
	"runtime"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// withBudget sets the budget for one test, even below what SetBudget allows.
func withBudget(t *testing.T, bytes int64) {
	memory.ForceBudget(bytes)
	t.Cleanup(func() { memory.ForceBudget(0) })
}

// withRoom sets the budget to at least the given bytes more than is live.
func withRoom(t *testing.T, bytes int64) {
	runtime.GC()
	NewStore().f.account.AskOthers(0)
	withBudget(t, MemoryInUse()+bytes)
}

func TestTinyBudgetAgreesWithTheOracle(t *testing.T) {
	for _, text := range []string{"B3/S23", "B36/S23", "B2-a/S12"} {
		rule := must(life.ParseRule(text))
		start := listed(t, soup(NewStore(), rule, 48, 3))
		want := start
		for range 257 {
			want = naive.Step(want, rule.Next)
		}
		for _, vectors := range simd.Supported() {
			for _, engine := range engines {
				withRoom(t, 24<<10)
				s := NewStore()
				s.f.vectors = vectors
				p := build(s, rule, start)
				check(t, engine(t.Context(), p, 257))
				wantCells(t, p, want)
			}
		}
	}
}

// Whatever the budget, a call either fails for memory or gives the right cells,
// and the other patterns of the store come through its collections unharmed.
func TestAnyBudgetGivesTheSameCells(t *testing.T) {
	ctx := t.Context()
	t.Cleanup(func() { memory.ForceBudget(0) })
	s, roomy := NewStore(), NewStore()
	rapid.Check(t, func(t *rapid.T) {
		rule := must(life.ParseRule(rapid.SampledFrom(testRules).Draw(t, "rule")))
		want := soup(roomy, rule, rapid.IntRange(3, 70).Draw(t, "side"), rapid.Uint64().Draw(t, "seed"))
		p := must(want.CopyTo(ctx, s))
		bystander, start := p.Clone(), want.Clone()
		for range 2 {
			s.f.account.IfIdle(s.f.fromOutside(s.f.trim))
			s.f.account.AskOthers(0)
			memory.ForceBudget(MemoryInUse() + rapid.Int64Range(4, 64).Draw(t, "room")<<10)
			dx := num(rapid.Int64Range(-50, 50).Draw(t, "dx"))
			placed := p.Place(ctx, bystander, dx, dx)
			stepped := engines[rapid.IntRange(0, 2).Draw(t, "engine")](ctx, p, rapid.Int64Range(0, 200).Draw(t, "generations"))
			memory.ForceBudget(0)
			for _, err := range []error{placed, stepped} {
				if !errors.Is(err, ErrMemory) {
					check(t, err)
				}
			}
			if placed == nil {
				check(t, want.Place(ctx, start, dx, dx))
			}
			check(t, byTiles(ctx, want, p.Generation().Int64()-want.Generation().Int64()))
			if !p.Equal(want) || !bystander.Equal(start) {
				t.Fatalf("got %s, want %s", p.Caption(), want.Caption())
			}
		}
	})
}

func TestCollectsAndCarriesOn(t *testing.T) {
	want := soup(NewStore(), life.Conway(), 100, 5)
	check(t, byTiles(t.Context(), want, 4096))
	withRoom(t, 300<<10)
	p := soup(NewStore(), life.Conway(), 100, 5)
	check(t, byHashLife(t.Context(), p, 4096))
	if !p.Equal(want) || MemoryInUse() > Budget() {
		t.Errorf("got %s in %d bytes, want %s in %d", p.Caption(), MemoryInUse(), want.Caption(), Budget())
	}
}

func TestOutOfMemoryLeavesThePatternWhole(t *testing.T) {
	seeds := must(life.ParseRule("Seeds"))
	for i, engine := range engines {
		withRoom(t, 100<<10)
		p := soup(NewStore(), seeds, 20, 1)
		want := p.Clone()
		if err := engine(t.Context(), p, 1<<40); !errors.Is(err, ErrMemory) || p.Generation().Int64() < 64 {
			t.Fatalf("engine %d gave %v at generation %v", i, err, p.Generation())
		}
		memory.ForceBudget(0)
		check(t, want.Step(t.Context(), p.Generation()))
		if !p.Equal(want) {
			t.Errorf("engine %d: got %s, want %s", i, p.Caption(), want.Caption())
		}
	}
}

func TestNoRoomAtAll(t *testing.T) {
	for i, engine := range engines {
		p := soup(NewStore(), life.Conway(), 200, 1)
		withBudget(t, 1)
		if err := engine(t.Context(), p, 100); !errors.Is(err, ErrMemory) {
			t.Errorf("engine %d gave %v", i, err)
		}
		memory.ForceBudget(0)
	}
}

func TestCollectionMayBeCancelledAnywhere(t *testing.T) {
	want := soup(NewStore(), life.Conway(), 100, 5)
	check(t, byTiles(t.Context(), want, 600))
	withRoom(t, 150<<10)
	p := soup(NewStore(), life.Conway(), 100, 5)
	f, interrupted := p.store.f, 0
	for looks := 0; p.Generation().Int64() < 600; looks++ {
		check(t, byHashLife(t.Context(), p, 20))
		// Stop ever later, until it is part of the way through moving the nodes.
		f.enter()
		for ticks := 0; f.compacting == nil && ticks < 500; ticks += 1 + looks%9 {
			_ = f.attempt(&expiring{t.Context(), 0}, func() { f.ticks = ticks; f.collect(looks%2 == 0) })
		}
		if f.compacting != nil {
			interrupted++
		}
		f.leave()
	}
	if !p.Equal(want) || interrupted == 0 {
		t.Errorf("after %d interruptions got %s, want %s", interrupted, p.Caption(), want.Caption())
	}
}

func TestAlgebraKeepsToTheBudget(t *testing.T) {
	p := soup(NewStore(), life.Conway(), 1024, 1)
	before := p.Population()
	withBudget(t, p.store.f.account.Held()+64<<10)
	if err := p.Place(t.Context(), p, num(3), num(5)); !errors.Is(err, ErrMemory) || p.Population().Cmp(before) != 0 {
		t.Errorf("got %v, and %s", err, p.Caption())
	}
	withRoom(t, 1<<20)
	for i := range int64(30) {
		if got := must(p.Moved(t.Context(), num(i), num(1))).Population(); got.Cmp(before) != 0 {
			t.Fatalf("a moved copy has %v cells, want %v", got, before)
		}
	}
}

func TestDroppedPatternsGiveBackTheirMemory(t *testing.T) {
	s := NewStore()
	kept := conway(s, gun)
	if soup(s, life.Conway(), 6000, 1); s.f.account.Held() < 4<<20 {
		t.Fatal("the soup is too small to show anything")
	}
	for tries := 0; s.f.account.Held() > 64<<10; tries++ {
		if tries == 5000 {
			t.Fatalf("the store still holds %d bytes", s.f.account.Held())
		}
		runtime.GC()
		time.Sleep(time.Millisecond)
	}
	wantCells(t, kept, drawn(gun))

	soup(s, life.Conway(), 1000, 1)
	if s.collectNow(); s.f.account.Held() > 64<<10 {
		t.Errorf("after Collect the store holds %d bytes", s.f.account.Held())
	}
	wantCells(t, kept, drawn(gun))
}

func TestStoresShareTheBudget(t *testing.T) {
	start := soup(NewStore(), life.Conway(), 100, 9)
	want := start.Clone()
	check(t, want.Step(t.Context(), num(2048)))
	withRoom(t, 1<<20)
	// The first store fills the budget with futures, and then lies idle.
	check(t, byHashLife(t.Context(), start.Clone(), 2048))
	var group sync.WaitGroup
	var results [4]*Pattern
	for i := range results {
		group.Go(func() {
			p, err := start.CopyTo(t.Context(), NewStore())
			if err == nil {
				err = engines[i%len(engines)](t.Context(), p, 2048)
			}
			if results[i] = p; err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for i, p := range results {
		if !t.Failed() && !p.Equal(want) {
			t.Errorf("worker %d got %s, want %s", i, p.Caption(), want.Caption())
		}
	}
}

func TestAVisitorMayUseTheStore(t *testing.T) {
	s := NewStore()
	p, copied := soup(s, life.Conway(), 50, 1), conway(s, "")
	check(t, p.Runs(t.Context(), func(x, y, length int64) error {
		for i := range length {
			check(t, copied.Set(x+i, y, true))
		}
		s.collectNow()
		return nil
	}))
	if !copied.Equal(p) {
		t.Errorf("got %s, want %s", copied.Caption(), p.Caption())
	}
}

func TestSetBudget(t *testing.T) {
	t.Cleanup(func() { memory.ForceBudget(0) })
	if b := Budget(); b < 1<<20 || b > 4<<30 || SetBudget(1<<20-1) == nil {
		t.Errorf("the budget is %d, or too small a one was taken", b)
	}
	if check(t, SetBudget(5<<20)); Budget() != 5<<20 {
		t.Errorf("the budget is %d", Budget())
	}
}

// collectNow gives back at once all the store's memory that no live pattern needs.
func (s *Store) collectNow() {
	defer s.f.enter().leave()
	if s.f.depth == 1 {
		runtime.GC()
		s.f.trim()
	}
}
