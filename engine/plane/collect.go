package plane

import (
	"cmp"
	"context"
	"runtime"
	"slices"
)

// Collection marks what the live patterns reach, slides the survivors down in
// order of age, and shrinks the pools to fit. Go's collector says which patterns
// are live, through weak pointers; it feels no pressure from the pools, so it is
// run by hand first.
//
// A store collects when the budget is spent, and also each time it has doubled
// in size unless it is mostly HashLife's memory of patterns that are still live,
// which is worth keeping for as long as it fits.

const firstReview = 32 << 20

// review is called before work that makes nodes.
func (f *forest) review(ctx context.Context) error {
	if f.depth > 1 || f.account.Held() < f.nextReview && !f.account.Asked() {
		return nil
	}
	runtime.GC()
	return f.attempt(ctx, f.collectIfWasteful)
}

func (f *forest) collectIfWasteful() {
	f.prune()
	f.freeIdleRunners(maxIdleBytes)
	var remembered int64
	for _, b := range f.bodies {
		remembered += b.remembered
	}
	if remembered < f.size()/2 || f.account.Asked() {
		f.collect(true)
	}
	f.nextReview = max(firstReview, 2*f.account.Held())
}

// afterDrop runs on the runtime's goroutine when a heavy pattern has been
// dropped, so that its memory comes back even if the store is not used again.
func afterDrop(f *forest) { f.account.IfIdle(f.fromOutside(f.collectIfWasteful)) }

// prune forgets the patterns that have been dropped, and reports if there were any.
func (f *forest) prune() bool {
	before := len(f.bodies)
	f.bodies = slices.DeleteFunc(f.bodies, func(b *body) bool {
		dropped := b.owner.Value() == nil
		if dropped {
			f.discardRunner(b)
		}
		return dropped
	})
	f.pruneAt = 2*len(f.bodies) + 1024
	return len(f.bodies) < before
}

// trimmed reports whether the forest is as the most thorough collection left it.
func (f *forest) trimmed() bool { return f.size() == f.collectedTo && !f.keptFutures }

// trim shrinks an idle forest as far as it will go.
func (f *forest) trim() {
	dropped := f.prune()
	if f.retireRunners(); dropped || !f.trimmed() {
		f.collect(false)
	}
}

// makeRoom is called when work has run out of memory, having already done so
// the given number of times. It returns nil if the work should be tried again.
func (f *forest) makeRoom(ctx context.Context, failures int) error {
	if f.depth > 1 {
		return f.account.Refusal()
	}
	leaping, squeezed := f.leaping, f.account.Asked()
	f.leaping = false // so that a request to collect does not interrupt collecting
	defer func() { f.leaping = leaping }()

	// HashLife resumes where it stopped, so it may go on for as long as each round
	// has a fair amount of room and finishes more than the root, which is all
	// that it ever does twice. Other work starts again from nothing.
	finished := f.nodesComputed + f.leavesComputed
	starved := finished-f.computedBefore <= 1 || f.size() < f.collectedTo+f.collectedTo/8
	starved = failures > 0 && (!leaping || starved && !squeezed)
	stuck := starved && !f.keptFutures
	f.computedBefore = finished
	if failures == 0 {
		runtime.GC()
	}
	f.prune()
	f.retireRunners()
	if !stuck && !squeezed {
		f.account.AskOthers(f.account.Held())
	}
	if err := f.attempt(ctx, func() { f.collect(leaping && !starved) }); err != nil {
		return err
	}
	if stuck && !f.account.AwaitOthers(ctx) {
		return cmp.Or(ctx.Err(), f.account.Refusal())
	}
	return nil
}

// collect frees what no pattern reaches. If asked to keep futures, it also keeps
// the remembered futures of what is reached, unless that would free too little.
func (f *forest) collect(keepFutures bool) {
	m := f.markLive(keepFutures)
	if m.bytes > m.limit {
		m = f.markLive(false)
	}
	m.nodes.number()
	m.leaves.number()
	for _, b := range f.bodies {
		b.root, b.remembered = m.renamed(b.root), 0
	}
	for i := range f.stages {
		for j, n := range f.stages[i].trail {
			f.stages[i].trail[j] = m.renamed(n)
		}
	}
	f.compacting = m
	f.compact()
}

// compact finishes the collection in hand, if there is one. That can take
// seconds, so it may be cancelled, and whoever next uses the forest resumes it.
func (f *forest) compact() {
	m := f.compacting
	if m == nil {
		return
	}
	future := func(n id, rule ruleTag) (id, ruleTag) {
		if !m.survives(n) {
			return 0, 0
		}
		return m.renamed(n), rule
	}
	m.leaves.slide(f, func(from, to id) { f.leaves.Items[to] = f.leaves.Items[from] })
	m.nodes.slide(f, func(from, to id) {
		n := f.nodes.Items[from]
		n.quad = quad{m.renamed(n.nw), m.renamed(n.ne), m.renamed(n.sw), m.renamed(n.se)}
		n.full, n.fullRule = future(n.full, n.fullRule)
		n.part, n.partRule = future(n.part, n.partRule)
		f.nodes.Items[to] = n
	})
	f.compacting = nil
	f.nodes.shrink(f, m.nodes.size)
	f.leaves.shrink(f, m.leaves.size)
	f.account.Answer()
	f.nextReview = max(firstReview, 2*f.account.Held())
	f.collectedTo, f.keptFutures = f.size(), m.futures
}

// shrink drops all but the first n items of a pool, which have been renumbered.
func (p *pool[T]) shrink(f *forest, n int) {
	p.used, p.indexed, p.cleared = n, 0, 0
	p.setCapacity(f, min(len(p.Items), max(minPoolItems, n+n/16)))
}
