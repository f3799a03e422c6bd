package plane

import (
	"context"
	"fmt"
	"math/big"
)

// Step advances p by n generations. If it is cancelled or runs out of memory, p
// is left whole at the generation that it reports.
func (p *Pattern) Step(ctx context.Context, n *big.Int) error { return p.StepWatched(ctx, n, nil) }

// StepWatched is Step, but now and then calls watch with the fraction done.
func (p *Pattern) StepWatched(ctx context.Context, n *big.Int, watch func(done float64)) error {
	if n.Sign() < 0 || n.BitLen() > MaxLevel {
		return fmt.Errorf("cannot step by %s generations; want 0 to 2^%d", brief(n), MaxLevel)
	}
	f := p.enter()
	defer f.leave()
	f.review(ctx)
	for bit := range n.BitLen() {
		if n.Bit(bit) == 0 {
			continue
		}
		by := fullStride(bit + 2)
		if bit < 4 {
			by = 1 << bit
		}
		if err := f.leap(ctx, p.body, p.rule, by); err != nil {
			return err
		}
		p.generation.Add(&p.generation, powerOfTwo(bit))
	}
	return nil
}

type (
	runner  struct{}
	runners struct{}
	form    struct{}
)

func (*runner) population() int64     { return 0 }
func (f *forest) treeOf(b *body) tree { return b.tree }
func (f *forest) discardRunner(*body) {}
func (f *forest) retireRunner(*body)  {}
func (f *forest) retireRunners()      {}
