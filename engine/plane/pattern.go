package plane

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"weak"

	"github.com/gridsh/gridsh/engine/life"
)

// A Pattern is a finite set of live cells on the endless plane, with a rule, a
// generation count and two colours. X grows to the right and Y downwards.
// A method that fails leaves the pattern as it was, except for Step.
type Pattern struct {
	*body
	store      *Store
	rule       life.Rule
	generation big.Int
	colors     palette
}

// A body is the part of a pattern that its forest knows. The forest holds the
// body strongly and the pattern weakly, and so can tell when it is dropped.
type body struct {
	tree
	owner      weak.Pointer[Pattern]
	population *big.Int // of the tree; nil until counted
	runner     *runner  // the tile engine's copy of the cells, if it has one
	stale      bool     // the runner is ahead of the tree
	remembered int64    // bytes that HashLife has spent on it since the last collection
	watched    bool     // afterDrop will run
	estimates  estimates
}

func (b *body) setTree(t tree) { b.tree, b.population, b.stale = t, nil, false }

// CheckRule returns an error if the rule cannot run on the plane.
func CheckRule(rule life.Rule) error {
	if rule.HasB0() {
		return fmt.Errorf("rule %s has B0, which would fill the endless plane at once; run it on a grid", rule)
	}
	return nil
}

// empty returns an empty pattern.
func (s *Store) empty(rule life.Rule) (*Pattern, error) {
	if err := CheckRule(rule); err != nil {
		return nil, err
	}
	defer s.f.enter().leave()
	p := s.plant(emptyTree())
	p.rule = rule
	return p, nil
}

func (s *Store) plant(t tree) *Pattern {
	if len(s.f.bodies) >= s.f.pruneAt {
		s.f.prune()
	}
	p := &Pattern{body: &body{tree: t}, store: s, colors: defaultPalette()}
	p.owner = weak.Make(p)
	s.f.bodies = append(s.f.bodies, p.body)
	return p
}

// enter begins a call on p, which must end with leave.
func (p *Pattern) enter() *forest { return p.store.f.enter() }

// Clone returns an independent copy of p in the same store. It shares p's nodes.
func (p *Pattern) Clone() *Pattern {
	defer p.enter().leave()
	return p.clone()
}

func (p *Pattern) clone() *Pattern {
	q := p.store.plant(p.store.f.treeOf(p.body))
	q.copyLabels(p)
	// The clone is as likely to be the one that is stepped next.
	q.population, q.estimates, q.remembered, p.remembered = p.population, p.estimates, p.remembered, 0
	return q
}

// copyLabels gives p everything of q's but its cells.
func (p *Pattern) copyLabels(q *Pattern) {
	p.rule, p.colors = q.rule, q.colors
	p.generation.Set(&q.generation)
}

// CopyTo returns a copy of p in the given store, which may belong to another
// goroutine. Any number of goroutines may copy from one store at once, so long
// as nothing else is using it.
func (p *Pattern) CopyTo(ctx context.Context, s *Store) (*Pattern, error) {
	if s == p.store {
		return p.Clone(), nil
	}
	from := p.store.f
	if from.depth == 0 {
		from.lock()
		defer from.account.Unlock()
		// While it is locked, the copy cannot squeeze it for room.
		if from.account.Held() > Budget()/2 && !from.trimmed() {
			runtime.GC()
			from.trim()
		}
	}
	source := from.treeOf(p.body)
	defer s.f.enter().leave()
	q := s.plant(emptyTree())
	q.copyLabels(p)
	if err := s.f.change(ctx, q, func(f *forest, _ tree) tree { return f.copyOf(from, source) }); err != nil {
		return nil, err
	}
	return q, nil
}

func (f *forest) copyOf(from *forest, t tree) tree {
	known := memo[id]{}
	var copyOf func(n id) id
	copyOf = func(n id) id {
		if n == 0 || n&leafFlag != 0 {
			return f.leafOf(from.cells(n))
		}
		if answer, ok := known[n]; ok {
			return answer
		}
		q := from.kids(n)
		return known.put(f, n, f.join(quad{copyOf(q.nw), copyOf(q.ne), copyOf(q.sw), copyOf(q.se)}))
	}
	return tree{copyOf(t.root), t.level}
}

// within returns p if it is in the given store, and otherwise a copy that is.
func (p *Pattern) within(ctx context.Context, s *Store) (*Pattern, error) {
	if s == p.store {
		return p, nil
	}
	return p.CopyTo(ctx, s)
}

// An edit makes one tree from another. It may be run more than once.
type edit func(f *forest, t tree) tree

// change replaces the cells of p.
func (p *Pattern) change(ctx context.Context, e edit) error {
	f := p.enter()
	defer f.leave()
	return f.change(ctx, p, e)
}

func (f *forest) change(ctx context.Context, p *Pattern, e edit) error {
	if err := f.review(ctx); err != nil {
		return err
	}
	defer f.watchIfHeavy(p, f.account.Held())
	if err := f.catchUp(ctx, p.body); err != nil {
		return err
	}
	return f.try(ctx, func() {
		p.setTree(e(f, p.tree))
		f.discardRunner(p.body)
		p.estimates = estimates{}
	})
}

// watchIfHeavy arranges for a collection when p is dropped, if the forest has
// grown much on its account.
func (f *forest) watchIfHeavy(p *Pattern, chargedBefore int64) {
	const heavy = 4 << 20
	if !p.watched && max(f.account.Held()-chargedBefore, p.remembered) > heavy {
		p.watched = true
		runtime.AddCleanup(p, afterDrop, f)
	}
}

// derive returns a copy of p with other cells.
func (p *Pattern) derive(ctx context.Context, e edit) (*Pattern, error) {
	f := p.enter()
	defer f.leave()
	if err := f.catchUp(ctx, p.body); err != nil {
		return nil, err
	}
	q := p.clone()
	if err := f.change(ctx, q, e); err != nil {
		return nil, err
	}
	return q, nil
}

// Rule returns the rule under which p steps.
func (p *Pattern) Rule() life.Rule { return p.rule }

// SetRule changes the rule, and returns the generation to 0.
func (p *Pattern) SetRule(rule life.Rule) error {
	if err := CheckRule(rule); err != nil {
		return err
	}
	f := p.enter()
	defer f.leave()
	if rule != p.rule {
		f.retireRunner(p.body)
		p.rule, p.estimates = rule, estimates{}
	}
	p.generation.SetInt64(0)
	return nil
}

// Generation returns the number of generations that p has been stepped.
func (p *Pattern) Generation() *big.Int { return new(big.Int).Set(&p.generation) }

// SetGeneration sets the count of generations, and changes no cell.
func (p *Pattern) SetGeneration(n *big.Int) error {
	if n.Sign() < 0 {
		return errors.New("the generation cannot be negative")
	}
	p.generation.Set(n)
	return nil
}

// Alive reports whether the cell at (x, y) is alive.
func (p *Pattern) Alive(x, y int64) bool {
	f := p.enter()
	defer f.leave()
	if p.stale && levelFor(x, y) <= maxTileLevel {
		var row [1]uint32
		p.runner.Read(x, y, row[:])
		return row[0]&1 != 0
	}
	return f.alive(f.treeOf(p.body), x, y)
}

// Set makes the cell at (x, y) alive or dead.
func (p *Pattern) Set(x, y int64, alive bool) error {
	if p.Alive(x, y) == alive {
		return nil
	}
	f := p.enter()
	defer f.leave()
	if f.setInRunner(p.body, x, y, alive) {
		return nil
	}
	// One cell says little about the engines, but may well start some chaos.
	before := p.estimates
	before.hash.log = min(before.hash.log, shortestLog)
	err := f.change(context.Background(), p, func(f *forest, t tree) tree { return f.toggled(t, x, y) })
	p.estimates = before
	return err
}
