package world

import (
	"context"
	"errors"
	"math"
	"math/big"

	"github.com/gridsh/gridsh/engine/internal/bytestep"
	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/simd"
)

// A step is taken in turns, by tiles or by HashLife. The engine that has lately
// cost less for a generation leads, and the other is tried now and then, at a
// loss that is held to a share of the leader's work. Costs are counted in work
// done, in about nanoseconds, so a busy machine does not upset the choice.
//
// HashLife starts dear and may then fall without limit. So it may also lose in
// advance a share of what the tiles would need to finish.

const (
	trialShare   = 1.0 / 8
	mostAdvance  = 1e9
	tileCopyCost = 6000 // between the tree and the tiles
	shortestTurn = 50e3
	longestTurn  = 20e6 // of the tiles, which gain nothing from long ones
	shortestLeap = 2    // as a power of two
)

// A record is what is known of how the engines fare on a pattern.
type record struct {
	tileRate  float64 // cost of a generation; 0 until it is measured
	tileSpent float64

	// HashLife's costs vary from leap to leap, so it has sums in which older leaps count for less.
	leapCost, leapGenerations float64
	leapLog                   int     // the next leap is of at most 2^leapLog generations
	lost                      float64 // on trial, beyond what the tiles would have cost
	sinceTiles, tilesAfter    float64 // its cost since the tiles' last turn, and at which they have another

	learnt, kept int64 // bytes of the tree after the last leap, and the last collection
}

func (r *record) hashRate() float64 { return r.leapCost / r.leapGenerations }

// A race is one call of Step.
type race struct {
	*record
	runner *runner
	p      *pattern
	left   *big.Int
}

func (r *race) turn(ctx context.Context) error {
	if !r.p.canLeap() {
		return r.runTiles(ctx)
	}
	if r.runner.tiles == nil && r.sinceTiles >= r.tilesAfter {
		if err := r.weighTiles(ctx); err != nil {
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
	r.sinceTiles, r.tilesAfter, r.tileRate = 0, max(4*r.tileSpent, longestTurn), math.Inf(1)
	return r.leap(ctx)
}

// weighTiles puts off the tiles' turn if copying the cells to them would be dear beside what HashLife has spent.
func (r *race) weighTiles(ctx context.Context) error {
	tree, err := r.p.tree(ctx)
	if err != nil {
		return err
	}
	const alwaysAffordable = 512 * tileCopyCost
	if cost := tree.TileCount() * tileCopyCost; cost > alwaysAffordable && r.left.BitLen() > shortestLeap+1 || cost > 64*alwaysAffordable {
		r.tilesAfter = max(r.tilesAfter, 2*cost/trialShare)
	}
	return nil
}

func (r *race) tilesAreNext() bool {
	if r.runner.tiles == nil && r.sinceTiles < r.tilesAfter {
		return false
	}
	if r.tileRate == 0 || r.runner.tiles == nil {
		return true
	}
	rate := 4 * r.tileRate
	if r.leapGenerations > 0 {
		rate = r.hashRate()
	}
	left := approximate(r.left)
	generations := min(left, math.Ldexp(1, max(r.leapLog, shortestLeap)))
	loss := (rate-r.tileRate)*generations + 2*tileCopyCost*float64(r.runner.tiles.TileCount())
	return left < 16 || loss > r.allowance()
}

// allowance returns how much more HashLife may lose on trial.
func (r *race) allowance() float64 {
	return trialShare*r.tileSpent + min(trialShare*r.tileRate*approximate(r.left), mostAdvance) - r.lost
}

// approximate returns n, or a vast but finite number in place of a vaster one.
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
	if r.tileRate > 0 && r.sinceTiles == 0 {
		length <<= max(0, math.Ilogb(min(shortestTurn+r.tileSpent/4, longestTurn)/r.tileRate)-2)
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
	r.tileSpent += tiles.Work() - before
	r.tileRate, r.sinceTiles = max(tiles.Work()-latest, 1), 0
	return errors.Join(err, r.advance(new(big.Int).SetUint64(done)))
}

// leap gives HashLife a turn, which takes the lowest bit of what is left or else the longest leap allowed.
func (r *race) leap(ctx context.Context) error {
	tree, err := r.p.tree(ctx)
	if err != nil {
		return err
	}
	copying := 0.0
	if r.runner.tiles != nil {
		copying = 2 * tileCopyCost * float64(r.runner.tiles.TileCount())
		r.tilesAfter = max(r.tilesAfter, (copying+shortestTurn)/trialShare)
		r.runner.dropTiles()
	}
	if r.runner.kernel == nil {
		r.runner.kernel = bytestep.New(r.p.transitions[0], simd.Chosen())
	}
	log, before := min(int(r.left.TrailingZeroBits()), max(r.leapLog, shortestLeap)), tree.Work()
	log, err = r.leapWithin(ctx, log)
	if err != nil {
		return err
	}
	cost, generations := tree.Work()-before+1000, math.Ldexp(1, min(log, 200))
	r.leapCost, r.leapGenerations = r.leapCost/2+cost, r.leapGenerations/2+generations
	r.leapLog, r.learnt = max(r.leapLog, log+1), tree.Bytes()
	r.sinceTiles += cost
	if r.tileRate > 0 {
		r.judge(cost+copying-r.tileRate*generations, math.Ldexp(1, min(r.leapLog, 200)))
	}
	return r.advance(new(big.Int).Lsh(big.NewInt(1), uint(log)))
}

// judge books a leap's loss or gain, and decides when the tiles next have a turn.
func (r *race) judge(loss, nextGenerations float64) {
	r.lost = max(0, r.lost+loss)
	nextLoss := (r.hashRate() - r.tileRate) * min(nextGenerations, approximate(r.left))
	switch {
	case nextLoss > max(r.allowance(), 0):
		r.tilesAfter = 0
	case nextLoss < 0:
		// The further ahead HashLife is, the less likely that the tiles have caught up.
		r.tilesAfter = max(r.tilesAfter, min(r.tileRate/r.hashRate(), 64)*shortestTurn/trialShare, r.tileSpent)
	}
}

// leapWithin makes a leap of 2^log generations, or a shorter one if that does not fit in memory.
func (r *race) leapWithin(ctx context.Context, log int) (int, error) {
	tree := r.runner.tree
	r.runner.shrink(ctx, memory.Budget()/2)
	for collected := false; ; collected = true {
		err := tree.Leap(ctx, r.runner.kernel, log)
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
