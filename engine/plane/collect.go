package plane

import (
	"context"
	"math/bits"
	"runtime"
	"slices"
	"time"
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
func (f *forest) review(ctx context.Context) {
	if f.depth > 1 || f.charged.Load() < f.nextReview && !f.squeezed.Load() {
		return
	}
	runtime.GC()
	// If this is cancelled, so will be the work that follows.
	_ = f.attempt(ctx, f.collectIfWasteful)
}

func (f *forest) collectIfWasteful() {
	f.prune()
	f.freeIdleRunners(maxIdleBytes)
	var remembered int64
	for _, b := range f.bodies {
		remembered += b.remembered
	}
	if remembered < f.size()/2 || f.squeezed.Load() {
		f.collect(true)
	}
	f.nextReview = max(firstReview, 2*f.charged.Load())
}

// afterDrop runs on the runtime's goroutine when a heavy pattern has been
// dropped, so that its memory comes back even if the store is not used again.
func afterDrop(f *forest) {
	if f.mu.TryLock() {
		defer f.mu.Unlock()
		if !f.retired {
			f.collectIfWasteful()
		}
	}
}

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

// trim shrinks an idle forest as far as it will go.
func (f *forest) trim() {
	if f.retired {
		return
	}
	dropped := f.prune()
	if f.retireRunners(); dropped || f.size() != f.trimmedTo {
		f.collect(false)
	}
}

// makeRoom is called when work has run out of memory, having already done so
// the given number of times. It returns nil if the work should be tried again.
func (f *forest) makeRoom(ctx context.Context, failures int) error {
	if f.depth > 1 {
		return outOfMemory()
	}
	// HashLife resumes where it stopped, so it may go on for as long as each
	// round gains a fair amount of room. Other work starts again from nothing.
	stuck := failures > 0 && !f.squeezed.Load() &&
		(!f.leaping || f.size() < f.trimmedTo+f.trimmedTo/8)
	if failures == 0 {
		runtime.GC()
	}
	f.prune()
	f.retireRunners()
	before := MemoryInUse() - f.charged.Load()
	asked := f.squeezeOthers()
	leaping := f.leaping
	f.leaping = false // so that a request to collect does not interrupt collecting
	err := f.attempt(ctx, func() { f.collect(leaping && !stuck) })
	if f.leaping = leaping; err != nil {
		return err
	}
	if stuck && !f.awaitOthers(ctx, before-Budget()/16, asked) {
		if err := ctx.Err(); err != nil {
			return err
		}
		return outOfMemory()
	}
	return nil
}

// awaitOthers reports whether the other stores have come to hold no more than
// the given bytes, waiting for a while if some were asked to collect.
func (f *forest) awaitOthers(ctx context.Context, bytes int64, asked bool) bool {
	const patience, pause = 5 * time.Second, time.Millisecond
	for start := time.Now(); MemoryInUse()-f.charged.Load() > bytes; {
		if !asked || ctx.Err() != nil || time.Since(start) > patience {
			return false
		}
		time.Sleep(pause)
		asked = f.squeezeOthers()
	}
	return true
}

// collect frees what no pattern reaches. If asked to keep futures, it also keeps
// the remembered futures of what is reached, unless that would free too little.
func (f *forest) collect(keepFutures bool) {
	m := f.markLive(keepFutures)
	if m.bytes > m.limit {
		keepFutures = false
		m = f.markLive(false)
	}
	m.nodes.number()
	m.leaves.number()
	f.compact(m)
	for _, b := range f.bodies {
		b.root, b.remembered = m.renamed(b.root), 0
	}
	for i := range f.trail {
		for j, n := range f.trail[i] {
			f.trail[i][j] = m.renamed(n)
		}
	}
	f.nodes.fit(f)
	f.leaves.fit(f)
	f.squeezed.Store(false)
	f.nextReview = max(firstReview, 2*f.charged.Load())
	if f.trimmedTo = 0; !keepFutures {
		f.trimmedTo = f.size()
	}
}

// fit shrinks a pool that has just been compacted.
func (p *pool[T]) fit(f *forest) {
	p.indexed = 0
	p.setCapacity(f, min(len(p.items), max(minPoolItems, p.used+p.used/16)))
}

// A marking is the set of squares that survive a collection.
type marking struct {
	f             *forest
	nodes, leaves survivors
	futures       bool
	bytes, limit  int64 // marking stops once bytes passes limit
}

func (f *forest) markLive(futures bool) *marking {
	m := &marking{f: f, futures: futures, limit: f.size()}
	if futures {
		m.limit /= 2
	}
	m.nodes, m.leaves = newSurvivors(f.nodes.used), newSurvivors(f.leaves.used)
	for _, b := range f.bodies {
		m.mark(b.root)
	}
	for _, level := range f.trail {
		for _, n := range level {
			m.mark(n)
			m.mark(f.nodes.items[n].full)
			m.mark(f.nodes.items[n].part)
		}
	}
	return m
}

func (m *marking) mark(n id) {
	if n&leafFlag != 0 {
		if m.leaves.add(n &^ leafFlag) {
			m.bytes += int64(sizeOf[leaf]())
		}
		return
	}
	if m.bytes > m.limit || !m.nodes.add(n) {
		return
	}
	m.bytes += int64(sizeOf[node]())
	m.f.tick()
	node := &m.f.nodes.items[n]
	for _, kid := range node.list() {
		m.mark(kid)
	}
	if m.futures {
		m.mark(node.full)
		m.mark(node.part)
	}
}

func (m *marking) survives(n id) bool {
	if n&leafFlag != 0 {
		return m.leaves.has(n &^ leafFlag)
	}
	return m.nodes.has(n)
}

func (m *marking) renamed(n id) id {
	if n&leafFlag != 0 {
		return m.leaves.rank(n&^leafFlag) | leafFlag
	}
	return m.nodes.rank(n)
}

func (f *forest) compact(m *marking) {
	f.leaves.used = 0
	for old := range m.leaves.all {
		f.leaves.items[f.leaves.used] = f.leaves.items[old]
		f.leaves.used++
	}
	future := func(n id, rule ruleTag) (id, ruleTag) {
		if !m.survives(n) {
			return 0, 0
		}
		return m.renamed(n), rule
	}
	f.nodes.used = 0
	for old := range m.nodes.all {
		n := f.nodes.items[old]
		n.quad = quad{m.renamed(n.nw), m.renamed(n.ne), m.renamed(n.sw), m.renamed(n.se)}
		n.full, n.fullRule = future(n.full, n.fullRule)
		n.part, n.partRule = future(n.part, n.partRule)
		f.nodes.items[f.nodes.used] = n
		f.nodes.used++
	}
}

// survivors is a bit set that can also tell how many members precede a given one.
type survivors []struct{ members, before uint32 }

func newSurvivors(n int) survivors {
	s := make(survivors, n/32+1)
	s.add(0)
	return s
}

func (s survivors) has(n id) bool { return s[n/32].members>>(n%32)&1 != 0 }

func (s survivors) add(n id) (added bool) {
	added = !s.has(n)
	s[n/32].members |= 1 << (n % 32)
	return added
}

// number prepares for rank.
func (s survivors) number() {
	for i := 1; i < len(s); i++ {
		s[i].before = s[i-1].before + uint32(bits.OnesCount32(s[i-1].members))
	}
}

func (s survivors) rank(n id) id {
	word := s[n/32]
	return id(word.before) + id(bits.OnesCount32(word.members&(1<<(n%32)-1)))
}

func (s survivors) all(yield func(int) bool) {
	for i, word := range s {
		for rest := word.members; rest != 0; rest &= rest - 1 {
			if !yield(32*i + bits.TrailingZeros32(rest)) {
				return
			}
		}
	}
}
