package plane

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"

	"github.com/gridsh/gridsh/engine/internal/tiles"
)

// Step advances p by n generations. If it is cancelled or runs out of memory, p
// is left whole at the generation that it reports.
func (p *Pattern) Step(ctx context.Context, n *big.Int) error { return p.StepWatched(ctx, n, nil) }

// StepWatched is Step, but now and then calls watch with the fraction done.
func (p *Pattern) StepWatched(ctx context.Context, n *big.Int, watch func(done float64)) error {
	if n.Sign() < 0 {
		return fmt.Errorf("cannot step back; the number of generations is %s", brief(n))
	}
	if n.BitLen() > MaxLevel {
		return fmt.Errorf("cannot step by 2^%d generations or more", MaxLevel)
	}
	f := p.enter()
	defer f.leave()
	if err := f.review(ctx); err != nil {
		return err
	}
	defer f.watchIfHeavy(p, f.account.Held())
	defer f.freeIdleRunners(maxIdleBytes)

	r := race{ctx: ctx, f: f, p: p, estimates: &p.estimates, ceiling: MaxLevel, left: &f.left}
	if f.depth > 1 {
		r.left = new(big.Int)
	}
	r.left.Set(n)
	f.useRule(p.rule)
	r.kernelCost = f.kernel.cost
	for ; r.left.Sign() > 0; r.turns++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.turn(); err != nil {
			return err
		}
		if watch != nil && r.left.Sign() > 0 {
			shift := uint(max(0, n.BitLen()-64))
			watch(1 - approximate(new(big.Int).Rsh(r.left, shift))/approximate(new(big.Int).Rsh(n, shift)))
		}
	}
	return nil
}

// length returns the next turn, of about 2^log generations. It takes along all
// the lower bits of what remains, and the whole of it if little would be left.
func (r *race) length(log int) *big.Int {
	turn := &r.f.turn
	log = max(log, shortestLog)
	if r.left.BitLen() <= log+1 {
		return turn.Set(r.left)
	}
	turn.Rsh(r.left, uint(log)).Lsh(turn, uint(log)).Sub(r.left, turn)
	return turn.SetBit(turn, log, 1)
}

func (r *race) advance(generations *big.Int) {
	r.left.Sub(r.left, generations)
	r.p.generation.Add(&r.p.generation, generations)
}

// handToHashLife gives it the lead, and lets it spend so much before the tiles are measured again.
func (r *race) handToHashLife(probeAfter float64) {
	r.tilesLead, r.sinceProbe, r.probeAfter = false, 0, probeAfter
}

// leap gives HashLife a turn of at most 2^limit generations.
func (r *race) leap(limit int) error {
	f, generations := r.f, r.length(min(limit, int(r.ceiling), r.hash.log))
	log := generations.BitLen() - 1
	if err := f.catchUp(r.ctx, r.p.body); err != nil {
		return err
	}
	f.discardRunner(r.p.body)
	f.nodesComputed, f.leavesComputed, f.leavesCut = 0, 0, 0
	err := f.leap(r.ctx, r.p.body, r.p.rule, generations)
	if errors.Is(err, ErrMemory) && log > shortestLog {
		r.ceiling = float64(log / 2)
		return nil
	} else if err != nil {
		return err
	}
	r.ceiling += 1.0 / 8
	r.advance(generations)

	leaves := (leafCost + r.kernelCost) * float64(f.leavesComputed)
	cost := turnCost + nodeCost*float64(f.nodesComputed) + leafCost*float64(f.leavesCut) + leaves
	if r.tilesLead {
		// Tiles that have been reloaded are all awake, so the way back costs more.
		r.trialLoss += max(0, cost-r.tiles.rate*approximate(generations)) + 2*r.copying
	} else {
		r.sinceProbe += cost
	}
	r.copying = 0
	rate := cost / approximate(generations)
	if r.tilesLead && rate < r.tiles.rate {
		r.handToHashLife(0)
	}
	// When the cost is that of crossing the tree, however far the leap goes, it
	// pays to have few of them.
	log++
	if !r.tilesLead && (rate < r.hash.rate*2/3 || r.hash.rate == 0) {
		log += 2
	}
	r.hash, r.newLeafRate = estimate{rate, max(shortestLog, log+log/64*16)}, rate*leaves/cost
	return nil
}

// run gives the tiles a turn.
func (r *race) run() error {
	f, p := r.f, r.p
	if p.runner == nil {
		if err := f.startRunner(r.ctx, p.body, p.rule); err != nil {
			return r.outgrown(err)
		}
	}
	generations, cost, err := r.runFor(r.length(r.tiles.log).Uint64())
	p.stale = p.stale || generations > 0
	r.advance(f.turn.SetUint64(generations))
	if err != nil {
		return r.outgrown(err)
	}
	if p.runner.Active() == 0 && generations%4 == 0 {
		// Nothing has changed in four generations, so nothing ever will.
		r.advance(f.turn.Set(r.left))
	}
	// A caller who needs the tree between steps makes the tiles dearer.
	if r.turns == 0 {
		cost += r.copying
	}
	r.tileTotal, r.copying = r.tileTotal+cost, 0
	rate := cost / float64(generations)
	log := min(bits.Len64(generations), math.Ilogb(min(longestTurn, r.tileTotal/2+shortestTurn)/rate))
	r.tiles = estimate{rate, max(shortestLog, log)}
	if r.hash.rate > 0 && rate > 2*r.hash.rate {
		r.handToHashLife(32 * cost)
	}
	return nil
}

// runFor steps the pattern's runner.
func (r *race) runFor(generations uint64) (done uint64, cost float64, err error) {
	runner := r.p.runner
	runner.allowGrowth()
	before := runner.Work()
	done, err = runner.Step(r.ctx, generations)
	r.f.chargeRunner(runner)
	// A tile's window for 4 generations is a sixteenth of the kernel's work.
	each := tileCost + r.kernelCost/16*float64(min(generations, 4))/4
	return done, turnCost + each*float64(runner.Work()-before), err
}

// outgrown deals with the error of a pattern for whose tiles there is no room,
// and passes on any other.
func (r *race) outgrown(err error) error {
	if !errors.Is(err, tiles.ErrMemory) {
		return err
	}
	f := r.f
	if f.size() > Budget()/4 && !f.trimmed() && f.depth == 1 {
		return f.makeRoom(r.ctx, 0)
	}
	r.handToHashLife(4 * (r.tileTotal + r.copying + turnCost))
	f.retireRunners()
	return nil
}
