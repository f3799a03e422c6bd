package world

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/memory"
)

// A step is taken in turns, by tiles or by HashLife. The engine that has lately
// cost less for a generation leads, and the other is tried now and then, at a
// loss that is held to a share of the leader's work. Costs are counted in work
// done, in about nanoseconds, so a busy machine does not upset the choice.
//
// HashLife's cost starts high and may then fall without limit. So its trials may
// also lose, up front, a share of what the tiles would need to finish.
//
// Package plane runs the same race for two states, with other costs.

const (
	trialShare     = 1.0 / 8
	maxUpFrontLoss = 1e9
	tileCopyCost   = 6000 // between the tree and the tiles
	shortestTurn   = 50e3
	longestTurn    = 20e6 // of the tiles, which gain nothing from long ones
	shortestLeap   = 2    // as a power of two
	shortLog       = 4    // a step of fewer than 2^shortLog generations gives HashLife no trial
)

// estimates are what is known of each engine's cost on a pattern.
type estimates struct {
	tileRate  float64 // cost of a generation; 0 until it is measured, and infinite if they cannot run
	tileTotal float64

	// HashLife's costs vary from leap to leap, so it has sums in which older leaps count for less.
	leapCost, leapGenerations float64
	leapLog                   int     // the next leap is of at most 2^leapLog generations
	trialLoss                 float64 // its cost on trial, beyond what the tiles would have cost
	sinceProbe                float64 // its cost since the tiles were last measured
	probeAfter                float64 // the value of sinceProbe at which they are measured again

	bytesAfterLeap, bytesAfterCollect int64 // the size of the tree after the last of each
}

func (r *estimates) hashRate() float64 { return r.leapCost / r.leapGenerations }

// A race is one call of Step.
type race struct {
	*estimates
	runner *runner
	p      *pattern
	left   *big.Int
}

func (r *race) turn(ctx context.Context) error {
	if !r.p.canLeap() {
		return r.runTiles(ctx)
	}
	if r.runner.tiles == nil && r.sinceProbe >= r.probeAfter {
		if err := r.probe(ctx); err != nil {
			return err
		}
	}
	if !r.tilesAreNext() {
		return r.leap(ctx)
	}
	err := r.runTiles(ctx)
	if !errors.Is(err, memory.ErrBudget) {
		return err
	}
	r.sinceProbe, r.probeAfter, r.tileRate = 0, max(4*r.tileTotal, longestTurn), math.Inf(1)
	return r.leap(ctx)
}

// probe measures the tiles on a copy of the cells, unless copying would cost too much
// compared with what HashLife has spent, and decides when to do so again.
func (r *race) probe(ctx context.Context) error {
	const alwaysAffordable = 4096 * tileCopyCost
	tree, err := r.p.tree(ctx)
	if err != nil {
		return err
	}
	copying := tree.TileCount() * tileCopyCost
	r.probeAfter, r.tileRate = (2*copying+shortestTurn)/trialShare, math.Inf(1)
	short := r.left.BitLen() <= shortLog
	if copying > alwaysAffordable && r.sinceProbe < r.probeAfter || !short && copying > alwaysAffordable/8 && r.leapGenerations == 0 {
		return nil
	}
	r.sinceProbe = 0
	if r.leapGenerations == 0 { // the tiles' first turn will tell
		r.tileRate = 0
		return nil
	}
	defer r.runner.dropTiles()
	err = r.p.loadTiles(ctx)
	// The first generation only puts to sleep what is still.
	for i := 0; i < 2 && err == nil; i++ {
		before := r.runner.tiles.Work()
		err = r.runner.tiles.Step(ctx)
		r.tileRate = max(r.runner.tiles.Work()-before, 1)
	}
	if errors.Is(err, memory.ErrBudget) {
		r.tileRate, err = math.Inf(1), nil
	}
	// The further ahead HashLife is, the less likely that the tiles will soon catch up.
	r.probeAfter *= min(max(1, r.tileRate/r.hashRate()), 16)
	return err
}

func (r *race) tilesAreNext() bool {
	if r.tileRate == 0 || math.IsInf(r.tileRate, 1) {
		return r.tileRate == 0
	}
	rate, left := 4*r.tileRate, approximate(r.left)
	if r.leapGenerations > 0 {
		rate = r.hashRate()
	}
	loss := (rate - r.tileRate) * min(left, math.Ldexp(1, min(max(r.leapLog, shortestLeap), 200)))
	if r.runner.tiles == nil {
		return loss > max(r.allowance(), 0)
	}
	// A trial waits until it can afford to copy the cells, and to lengthen its leaps.
	return r.left.BitLen() <= shortLog || 2*(loss+r.copyingCost()) > r.allowance()
}

func (r *race) copyingCost() float64 {
	if r.runner.tiles == nil {
		return 0
	}
	return 2 * tileCopyCost * float64(r.runner.tiles.TileCount())
}

// allowance returns how much more HashLife may lose on trial.
func (r *race) allowance() float64 {
	return trialShare*r.tileTotal + min(trialShare*r.tileRate*approximate(r.left), maxUpFrontLoss) - r.trialLoss
}

// approximate returns n as a float, capped so that products of it stay finite.
func approximate(n *big.Int) float64 {
	f, _ := n.Float64()
	return min(f, 1e60)
}

func (r *race) advance(generations *big.Int) error {
	r.left.Sub(r.left, generations)
	r.p.stale = r.p.stale || generations.Sign() > 0
	live := r.p.layers[0]
	return live.SetGeneration(new(big.Int).Add(live.Generation(), generations))
}

// runTiles gives the tiles a turn. It ends on a round number of generations
// left, so that HashLife meets a periodic pattern in the same phases each time.
func (r *race) runTiles(ctx context.Context) error {
	if err := r.p.loadTiles(ctx); err != nil {
		return err
	}
	tiles, length := r.runner.tiles, uint64(4)
	if r.tileRate > 0 && r.sinceProbe == 0 {
		length <<= max(0, math.Ilogb(min(shortestTurn+r.tileTotal/4, longestTurn)/r.tileRate)-2)
	}
	if odd := uint64(r.left.Bits()[0]) % length; odd != 0 {
		length = odd
	}
	var done uint64
	var err error
	before, latest := tiles.Work(), 0.0
	for done < length && err == nil && !tiles.Still() {
		latest = tiles.Work()
		err = tiles.Step(ctx)
		if err == nil {
			done, r.runner.inTree = done+1, false
		}
	}
	if tiles.Still() && len(r.p.transitions) == 1 {
		return r.advance(new(big.Int).Set(r.left))
	}
	if tiles.Still() { // it is empty, and must be loaded again to learn the parity
		return errors.Join(r.advance(new(big.Int).Set(r.left)), r.p.SetGeneration(r.p.Generation()))
	}
	r.tileTotal += tiles.Work() - before
	r.tileRate, r.sinceProbe = max(tiles.Work()-latest, 1), 0
	return errors.Join(err, r.advance(new(big.Int).SetUint64(done)))
}

// leap gives HashLife a turn, which takes the lowest bit of what is left or else the longest leap allowed.
func (r *race) leap(ctx context.Context) error {
	tree, err := r.p.tree(ctx)
	if err != nil {
		return err
	}
	copying := r.copyingCost()
	r.runner.dropTiles()
	log, before := min(int(r.left.TrailingZeroBits()), max(r.leapLog, shortestLeap)), tree.Work()
	log, err = r.leapWithin(ctx, log)
	if err != nil {
		return err
	}
	cost, generations := tree.Work()-before+1000, math.Ldexp(1, min(log, 200))
	r.leapCost, r.leapGenerations = r.leapCost/2+cost, r.leapGenerations/2+generations
	r.leapLog, r.bytesAfterLeap = max(r.leapLog, log+1), tree.Bytes()
	r.sinceProbe += cost
	r.trialLoss = max(0, r.trialLoss+cost+copying-r.tileRate*generations)
	return r.advance(new(big.Int).Lsh(big.NewInt(1), uint(log)))
}

// leapWithin makes a leap of 2^log generations, or a shorter one if that does not fit in memory.
func (r *race) leapWithin(ctx context.Context, log int) (int, error) {
	tree := r.runner.tree
	r.runner.shrink(ctx, memory.Budget()/2)
	for collected := false; ; collected = true {
		err := tree.Leap(ctx, r.runner.kernels[0], log)
		if !errors.Is(err, memory.ErrBudget) {
			return log, err
		}
		if err := tree.Collect(ctx); err != nil {
			return log, err
		}
		if collected && log == 0 {
			return log, err
		}
		log /= 2
		r.leapLog = log
	}
}
