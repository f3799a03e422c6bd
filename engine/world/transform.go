package world

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/lattice"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// derive returns a pattern like p, with each layer made from its own.
func (p *pattern) derive(ctx context.Context, from func(layer *plane.Pattern) (*plane.Pattern, error)) (Pattern, error) {
	layers, err := p.sync(ctx)
	if err != nil {
		return nil, err
	}
	derived := make([]*plane.Pattern, len(layers))
	for i, layer := range layers {
		derived[i], err = from(layer)
		if err != nil {
			return nil, err
		}
	}
	return p.with(derived), nil
}

func (p *pattern) Moved(ctx context.Context, dx, dy *big.Int) (Pattern, error) {
	moved, err := p.derive(ctx, func(layer *plane.Pattern) (*plane.Pattern, error) { return layer.Moved(ctx, dx, dy) })
	if err != nil {
		return nil, err
	}
	return orNil(moved.(*pattern).confined(ctx, true))
}

// margins are the gaps between a layer's bounds and the pattern's: left, top, right and bottom.
type margins [4]*big.Int

// turned applies turn, which keeps a layer's top left corner where it is, and
// then moves each layer to the margins that rearrange gives it.
func (p *pattern) turned(ctx context.Context, turn func(*plane.Pattern) (*plane.Pattern, error), rearrange func(margins) margins) (Pattern, error) {
	layers, err := p.sync(ctx)
	if err != nil {
		return nil, err
	}
	whole, _ := layers[0].Bounds()
	return p.derive(ctx, func(layer *plane.Pattern) (*plane.Pattern, error) {
		turned, err := turn(layer)
		if err != nil || layer == layers[0] || layer.Empty() {
			return turned, err
		}
		box, _ := layer.Bounds()
		minus := func(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
		left, top := minus(box.X, whole.X), minus(box.Y, whole.Y)
		after := rearrange(margins{left, top, minus(minus(whole.Width, box.Width), left), minus(minus(whole.Height, box.Height), top)})
		return turned.Moved(ctx, minus(after[0], left), minus(after[1], top))
	})
}

func (p *pattern) Rotated(ctx context.Context, degrees int) (Pattern, error) {
	quarters := degrees / 90 & 3
	if p.topology != (life.Topology{}) && degrees%90 == 0 && quarters%2 == 1 {
		return nil, fmt.Errorf("a pattern on the topology %s cannot be given a quarter turn", p.topology)
	}
	return p.turned(ctx,
		func(layer *plane.Pattern) (*plane.Pattern, error) { return layer.Rotated(ctx, degrees) },
		func(m margins) margins { return margins(slices.Concat(m[4-quarters:], m[:4-quarters])) })
}

func (p *pattern) Flipped(ctx context.Context, axis plane.Axis) (Pattern, error) {
	return p.turned(ctx,
		func(layer *plane.Pattern) (*plane.Pattern, error) { return layer.Flipped(ctx, axis) },
		func(m margins) margins {
			m[axis], m[axis+2] = m[axis+2], m[axis]
			return m
		})
}

func (p *pattern) Canonical(ctx context.Context) (Pattern, error) {
	if p.topology != (life.Topology{}) {
		return nil, fmt.Errorf("a pattern on the topology %s has no canonical form, since it cannot be turned", p.topology)
	}
	if p.stepsItself() {
		return p.derive(ctx, func(layer *plane.Pattern) (*plane.Pattern, error) { return layer.Canonical(ctx) })
	}
	if _, err := p.sync(ctx); err != nil {
		return nil, err
	}
	box, ok := p.Bounds()
	if !ok {
		return p.clone(), nil
	}
	turned, err := p.Moved(ctx, box.X.Neg(box.X), box.Y.Neg(box.Y))
	var best Pattern
	var least []int
	for i, m := 0, lattice.Identity; i < 8 && err == nil; i++ {
		if rules.Ignores(p.rule, m) {
			key, err := turned.(*pattern).sortKey(ctx)
			if err != nil {
				return nil, err
			}
			if best == nil || slices.Compare(key, least) < 0 {
				best, least = turned, key
			}
		}
		if i == 3 {
			turned, err = turned.Flipped(ctx, plane.X)
			m = lattice.Map{XX: -1, YY: 1}.After(m)
		} else {
			turned, err = turned.Rotated(ctx, 90)
			m = lattice.Map{XY: -1, YX: 1}.After(m)
		}
	}
	if err != nil {
		return nil, err
	}
	return best, nil
}

// sortKey spells out the cells, and puts a pattern that is taller than wide after one that is not.
func (p *pattern) sortKey(ctx context.Context) ([]int, error) {
	box, _ := p.Bounds()
	key := []int{box.Height.Cmp(box.Width)}
	defer p.closeRunner()
	err := p.Nodes(ctx, func(n plane.Node) error {
		key = append(append(key, n.Level), n.Children[:]...)
		return nil
	})
	return key, err
}

func (p *pattern) Union(ctx context.Context, other Pattern) (Pattern, error) {
	return p.combined(ctx, other, func(q []*plane.Pattern, i int) (*plane.Pattern, error) { return overlaid(ctx, p.layers, q, i) })
}

func (p *pattern) Difference(ctx context.Context, other Pattern) (Pattern, error) {
	return p.combined(ctx, other, func(q []*plane.Pattern, i int) (*plane.Pattern, error) { return p.layers[i].Difference(ctx, q[0]) })
}

func (p *pattern) Intersection(ctx context.Context, other Pattern) (Pattern, error) {
	return p.combined(ctx, other, func(q []*plane.Pattern, i int) (*plane.Pattern, error) { return p.layers[i].Intersection(ctx, q[0]) })
}

// overlaid returns one layer of the cells above laid over those below.
func overlaid(ctx context.Context, below, above []*plane.Pattern, layer int) (*plane.Pattern, error) {
	if layer == 0 {
		return below[0].Union(ctx, above[0])
	}
	uncovered, err := below[layer].Difference(ctx, above[0])
	if err != nil {
		return nil, err
	}
	return uncovered.Union(ctx, above[layer])
}

// stepAlike reports whether two rules of two states differ only in name.
func stepAlike(a, b *Rule) bool {
	first, ok := a.TwoState()
	second, alsoOK := b.TwoState()
	return ok && alsoOK && first == second
}

func (p *pattern) combined(ctx context.Context, other Pattern, combine func(q []*plane.Pattern, layer int) (*plane.Pattern, error)) (Pattern, error) {
	q := other.(*pattern)
	if !p.rule.Equal(q.rule) && !stepAlike(p.rule, q.rule) {
		return nil, fmt.Errorf("the patterns have different rules, %s and %s", p.rule, q.rule)
	}
	if p.topology != q.topology {
		return nil, fmt.Errorf("the patterns have different topologies, %s and %s", placeName(p.topology), placeName(q.topology))
	}
	theirs, err := q.sync(ctx)
	if err != nil {
		return nil, err
	}
	return p.derive(ctx, func(layer *plane.Pattern) (*plane.Pattern, error) {
		return combine(theirs, slices.Index(p.layers, layer))
	})
}

func placeName(t life.Topology) string {
	if t == (life.Topology{}) {
		return "the plane"
	}
	return t.String()
}

func (p *pattern) Place(ctx context.Context, source Pattern, x, y *big.Int) error {
	from, err := source.(*pattern).layersUnder(ctx, p.rule)
	if err != nil {
		return err
	}
	layers, err := p.sync(ctx)
	if err != nil {
		return err
	}
	if len(layers) == 1 && p.topology == (life.Topology{}) {
		p.setLayers(layers)
		return layers[0].Place(ctx, from[0], x, y)
	}
	for i := range from {
		from[i], err = from[i].Moved(ctx, x, y)
		if err != nil {
			return err
		}
		if err := from[i].SetRule(layers[i].Rule()); err != nil {
			return err
		}
	}
	placed, err := p.derive(ctx, func(layer *plane.Pattern) (*plane.Pattern, error) {
		return overlaid(ctx, layers, from, slices.Index(layers, layer))
	})
	if err != nil {
		return err
	}
	q, err := placed.(*pattern).confined(ctx, false)
	if err != nil {
		return err
	}
	generation := p.Generation()
	p.setLayers(q.layers)
	return p.SetGeneration(generation)
}
