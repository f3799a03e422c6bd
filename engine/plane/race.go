package plane

import (
	"context"
	"math"
	"math/big"
)

// A step is taken in turns, each by one engine, and the engine that last cost
// less per generation leads. Costs are counted in work done, not read from a
// clock, so a busy machine does not upset the choice.
//
// The tile engine's cost is steady, and a short probe measures it. HashLife's is
// not: it starts several times dearer, and on a regular pattern falls without
// limit once it has seen enough. That cannot be foretold, only tried. So while
// the tiles lead, HashLife is given trials, until it has lost as much as the
// tiles have spent or a share of what they would need to finish. The share is
// small if the loss goes on new leaves, which is the mark of chaos.
//
// Turns lengthen as they go well. Each takes along the low bits of what remains,
// so the odd part of a step is dealt with first, while the pattern is young and
// small, and HashLife meets a periodic pattern in the same phases from turn to turn.

// Costs, in about nanoseconds. Those of the kernels are in kernel.cost.
const (
	nodeCost  = 150 // to work out a square above the kernel's level
	leafCost  = 80  // to store a leaf
	tileCost  = 24  // to gather a tile and wake its neighbours
	blockCost = 500 // to copy a leaf between a tree and a runner
	turnCost  = 200

	smallPattern = 64                       // leaves
	shortestTurn = smallPattern * blockCost // that is worth its overheads
	longestTurn  = 20e6                     // for the tiles, which gain nothing from long ones

	// Of what the tiles would need in all, HashLife may lose a share on trial.
	leastShare, mostShare = 1.0 / 16, 1.0 / 3
)

// estimates are what is known of each engine's cost on a pattern.
type estimates struct {
	tiles, hash estimate
	tilesLead   bool
	newLeafRate float64 // the part of hash.rate that went on new leaves
	copying     float64 // the cost of moving cells between tree and runner, not yet put down to an engine

	// While the tiles lead:
	tileTotal float64 // their cost since they took the lead
	trialLoss float64 // HashLife's cost on trial, beyond what the tiles' would have been

	// While HashLife leads:
	sinceProbe float64 // its cost since the tiles were last measured
	probeAfter float64 // the value of sinceProbe at which they are measured again
}

// An estimate comes from an engine's last turn.
type estimate struct {
	rate float64 // cost per generation
	log  int     // its next turn is of about 2^log generations; 0 at first
}

const (
	shortestLog = kernelLevel - 2
	regularLog  = 10 // of the first leap, when a pattern is plainly regular
)

// approximate returns n, or a vast but finite number in place of a vaster one.
func approximate(n *big.Int) float64 {
	if n.IsUint64() {
		return float64(n.Uint64())
	}
	return math.Ldexp(1, min(n.BitLen(), 200))
}

// A race is one call of Step.
type race struct {
	*estimates
	ctx        context.Context
	f          *forest
	p          *Pattern
	left       *big.Int
	kernelCost float64
	turns      int
	ceiling    float64 // on hash.log, lowered when a leap does not fit in memory
}

func (r *race) turn() error {
	if r.f.account.Asked() && r.f.depth == 1 {
		if err := r.f.makeRoom(r.ctx, 0); err != nil {
			return err
		}
	}
	if !r.tilesLead {
		r.tilesLead = r.probe()
		if !r.tilesLead {
			return r.leap(MaxLevel)
		}
		r.tileTotal, r.trialLoss = 0, 0
		return nil
	}
	log, due := r.trial()
	if due {
		return r.leap(log)
	}
	return r.run()
}

// trial says whether HashLife may now have a turn, and of how long at most.
func (r *race) trial() (log int, ok bool) {
	if r.tiles.rate == 0 {
		return 0, false
	}
	rate, share := 4*r.tiles.rate, leastShare
	if r.hash.log > 0 {
		// Longer leaps make do with fewer nodes, but new leaves are chaos, which
		// no leap helps.
		rate, share = r.hash.rate, min(max(r.tiles.rate/(4*r.newLeafRate+1), leastShare), mostShare)
	}
	// In a loop of short steps, the past is the only guide to what is to come.
	mostLoss := share * (r.tileTotal + r.tiles.rate*approximate(r.left))
	allowance := min(r.tileTotal, mostLoss) - r.trialLoss
	loss := max(rate-r.tiles.rate, rate/4)
	generations := allowance / loss

	// HashLife shows its worth only in a run of lengthening leaps. So a trial
	// waits until it can afford several, and ends when it cannot lengthen them.
	needed := math.Ldexp(1, max(r.hash.log-1, shortestLog))
	if runner := r.p.runner; runner != nil {
		if allowance < max(r.trialLoss/2, 2*blockCost*float64(runner.Active())) {
			return 0, false
		}
		needed, generations = kernelReach, generations/3
	}
	if generations <= 0 || generations < min(needed, approximate(r.left)) {
		return 0, false
	}
	return max(shortestLog, math.Ilogb(generations)), true
}

// probe measures the tiles, if it is time to, and reports whether they should
// take the lead. It leaves the pattern's generation as it is.
func (r *race) probe() bool {
	f, p := r.f, r.p
	if r.sinceProbe < r.probeAfter || p.runner != nil || p.level > maxTileLevel {
		return false
	}
	if r.hash.log == 0 && r.tiles.log == 0 {
		if f.varied(p.tree) {
			return true
		}
		r.hash.log = regularLog
		return false
	}
	// Copying must be cheap beside HashLife's past, and beside its future too.
	// And a pattern is seldom so quiet that its tiles cost nothing.
	affordable := min(r.sinceProbe/2, r.hash.rate*approximate(r.left)/2+r.sinceProbe/8, 4*blockCost*r.hash.rate)
	blocks := 0.0
	countedAll := f.eachBlock(p.root, 0, 0, p.level, func(_, _ int64, _ id) bool {
		blocks++
		return blocks*blockCost <= affordable
	})
	if !countedAll {
		r.probeAfter = 2*r.sinceProbe + 1
		return false
	}
	rate := r.measureTiles()
	r.tiles = estimate{rate: rate}
	slowdown := min(rate/r.hash.rate, 8)
	r.sinceProbe, r.copying = 0, 0
	r.probeAfter = 8 * (blocks*blockCost + shortestTurn) * max(1, slowdown*slowdown)
	return slowdown < 1
}

// measureTiles returns the tiles' cost per generation on a copy of the cells, or infinity if they cannot run.
func (r *race) measureTiles() float64 {
	if err := r.f.startRunner(r.ctx, r.p.body, r.p.rule); err != nil {
		return math.Inf(1)
	}
	defer r.f.discardRunner(r.p.body)
	// The first generations only put to sleep what is still.
	generations := min(4, approximate(r.left))
	_, cost, err := r.runFor(uint64(generations))
	if err == nil {
		_, cost, err = r.runFor(uint64(generations))
	}
	if err != nil {
		return math.Inf(1)
	}
	return cost / generations
}

// varied reports whether a tree is small or repeats its leaves little, which is
// when the tiles had better start.
func (f *forest) varied(t tree) bool {
	var seen *survivors
	allowed := smallPattern
	return f.eachBlock(t.root, 0, 0, t.level, func(_, _ int64, n id) bool {
		allowed--
		if allowed == 0 && seen == nil {
			seen, allowed = newSurvivors(f.leaves.used), smallPattern
		}
		if seen != nil && seen.add(n&^leafFlag) {
			allowed += 3
		}
		return allowed > 0
	})
}
