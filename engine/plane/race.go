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

// A form is what is known of how the engines fare on a pattern.
type form struct {
	tiles, hash pace
	tilesLead   bool
	chaos       float64 // the part of hash.rate that went on new leaves
	spent       float64 // by the tiles since they took the lead
	lost        float64 // by HashLife on trial, beyond what the tiles would have cost
	copying     float64 // between tree and runner, not yet put down to an engine
	credit      float64 // earned by HashLife in the lead, and spent on probes
	patience    float64 // the credit needed for the next probe
}

// A pace is one engine's recent record.
type pace struct {
	rate float64 // cost per generation
	log  int     // its next turn is of about 2^log generations; 0 at first
}

const (
	shortestLog = kernelLevel - 2
	boldLog     = 10 // of the first leap, when a pattern is plainly regular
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
	*form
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
		if r.tilesLead = r.probe(); r.tilesLead {
			r.spent, r.lost = 0, 0
			return nil
		}
		return r.leap(MaxLevel)
	}
	if log, ok := r.trial(); ok {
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
		rate, share = r.hash.rate, min(max(r.tiles.rate/(4*r.chaos+1), leastShare), mostShare)
	}
	// In a loop of short steps, the past is the only guide to what is to come.
	stake := share * (r.spent + r.tiles.rate*approximate(r.left))
	allowance := min(r.spent, stake) - r.lost
	loss := max(rate-r.tiles.rate, rate/4)
	generations := allowance / loss

	// HashLife shows its worth only in a run of lengthening leaps. So a trial
	// waits until it can afford several, and ends when it cannot lengthen them.
	needed := math.Ldexp(1, max(r.hash.log-1, shortestLog))
	if runner := r.p.runner; runner != nil {
		if allowance < max(r.lost/2, 2*blockCost*float64(runner.Active())) {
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
	if r.credit < r.patience || p.runner != nil || p.level > maxTileLevel {
		return false
	}
	if r.hash.log == 0 && r.tiles.log == 0 {
		if f.varied(p.tree) {
			return true
		}
		r.hash.log = boldLog
		return false
	}
	// Copying must be cheap beside HashLife's past, and beside its future too.
	// And a pattern is seldom so quiet that its tiles cost nothing.
	affordable := min(r.credit/2, r.hash.rate*approximate(r.left)/2+r.credit/8, 4*blockCost*r.hash.rate)
	blocks := 0.0
	if !f.eachBlock(p.root, 0, 0, p.level, func(_, _ int64, _ id) bool { blocks++; return blocks*blockCost <= affordable }) {
		r.patience = 2*r.credit + 1
		return false
	}
	rate := math.Inf(1)
	if f.startRunner(r.ctx, p.body, p.rule) == nil {
		// The first generations only put to sleep what is still.
		generations := min(4, approximate(r.left))
		if _, _, err := r.runFor(uint64(generations)); err == nil {
			if _, cost, err := r.runFor(uint64(generations)); err == nil {
				rate = cost / generations
			}
		}
		f.discardRunner(p.body)
	}
	r.tiles = pace{rate: rate}
	behind := min(rate/r.hash.rate, 8)
	r.credit, r.patience, r.copying = 0, 8*(blocks*blockCost+shortestTurn)*max(1, behind*behind), 0
	return behind < 1
}

// varied reports whether a tree is small or repeats its leaves little, which is
// when the tiles had better start.
func (f *forest) varied(t tree) bool {
	var seen *survivors
	allowed := smallPattern
	return f.eachBlock(t.root, 0, 0, t.level, func(_, _ int64, n id) bool {
		if allowed--; allowed == 0 && seen == nil {
			seen, allowed = newSurvivors(f.leaves.used), smallPattern
		}
		if seen != nil && seen.add(n&^leafFlag) {
			allowed += 3
		}
		return allowed > 0
	})
}
