package world

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"math/big"
	"slices"
	"strings"
	"sync"

	"github.com/gridsh/gridsh/engine/internal/bytehash"
	"github.com/gridsh/gridsh/engine/internal/memory"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

type pattern struct {
	labels
	topology    life.Topology
	transitions []*rules.Transition
	layers      []*plane.Pattern // the first also has the generation

	runner  *runner    // nil until something needs the cells as bytes
	stale   bool       // the runner is ahead of the layers
	copying sync.Mutex // lets several goroutines copy one pattern
}

// FromPattern returns the world whose cells, rule and colours are p, which it takes over.
func FromPattern(p *plane.Pattern) Pattern {
	rule := LifeRule(p.Rule())
	return &pattern{labels: labelsOf(rule, p), transitions: []*rules.Transition{rules.OnGrid(rule)}, layers: []*plane.Pattern{p}}
}

// FromNodes returns the pattern that a list of nodes describes, as macrocell files
// of many states do: a node of level 1 has four states for children. A malformed
// list gives a *plane.NodeError.
func FromNodes(ctx context.Context, store *plane.Store, rule *Rule, nodes []plane.Node) (Pattern, error) {
	if err := bytehash.CheckNodes(nodes, rule.States()); err != nil {
		return nil, err
	}
	p, err := buildPattern(ctx, store, rule, life.Topology{}, func(Sink) error { return nil })
	if err != nil {
		return nil, err
	}
	p.runner, p.stale = newRunner(), true
	p.runner.inTree = true
	if err := p.runner.tree.AddNodes(ctx, nodes, 1); err != nil {
		return nil, err
	}
	_, err = p.sync(ctx)
	return orNil(p, err)
}

func orNil(p *pattern, err error) (Pattern, error) {
	if err != nil {
		return nil, err
	}
	return p, nil
}

func buildPattern(ctx context.Context, store *plane.Store, rule *Rule, t life.Topology, fill func(Sink) error) (*pattern, error) {
	if err := checkPlane(rule, t); err != nil {
		return nil, err
	}
	builders := make([]*plane.Builder, layersFor(rule.States()))
	for i := range builders {
		builders[i] = store.NewBuilder(ctx)
	}
	err := fill(func(x, y, length int64, state uint8) error {
		err := checkState(rule, state)
		x, length = cutToTube(t, x, y, length)
		for i, b := range builders {
			if err == nil && hasLayer(state, i) {
				err = b.Add(x, y, length)
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	p := &pattern{labels: labels{rule: rule}, topology: t}
	for _, b := range builders {
		layer, err := b.Pattern(life.Conway())
		if err != nil {
			return nil, err
		}
		p.layers = append(p.layers, layer)
	}
	return p, p.SetRule(rule)
}

func (p *pattern) store() *plane.Store { return p.layers[0].Store() }

// sync brings the layers up to date.
func (p *pattern) sync(ctx context.Context) ([]*plane.Pattern, error) {
	if p.stale {
		layers, err := p.layersFromRunner(ctx, p.store())
		if errors.Is(err, memory.ErrBudget) {
			p.makeRoom(ctx)
			layers, err = p.layersFromRunner(ctx, p.store())
		}
		if err != nil {
			return nil, err
		}
		p.layers, p.stale = layers, false
	}
	return p.layers, nil
}

func (p *pattern) mustSync() []*plane.Pattern {
	layers, err := p.sync(context.Background())
	must(err)
	return layers
}

func (p *pattern) layersFromRunner(ctx context.Context, store *plane.Store) ([]*plane.Pattern, error) {
	tree, err := p.tree(ctx)
	if err != nil {
		return nil, err
	}
	layers := make([]*plane.Pattern, len(p.layers))
	for i := range layers {
		nodes, err := tree.BitNodes(ctx, func(cells uint64) uint64 { return inLayer(i, cells) })
		if err != nil {
			return nil, err
		}
		layers[i], err = store.FromNodes(ctx, p.layers[i].Rule(), nodes)
		if err != nil {
			return nil, err
		}
	}
	p.paint(layers[0])
	return layers, layers[0].SetGeneration(p.Generation())
}

// setLayers replaces the cells with ones that the runner does not know of.
func (p *pattern) setLayers(layers []*plane.Pattern) {
	p.layers, p.stale = layers, false
	if p.runner != nil {
		p.runner.forgetCells()
	}
}

// with returns a pattern like p that has other layers.
func (p *pattern) with(layers []*plane.Pattern) *pattern {
	return &pattern{labels: p.labels, topology: p.topology, transitions: p.transitions, layers: layers}
}

// layersUnder returns as many layers as a rule needs, or an error if it lacks
// some cell's state. Those that p has are its own.
func (p *pattern) layersUnder(ctx context.Context, rule *Rule) ([]*plane.Pattern, error) {
	if rule.States() < p.rule.States() {
		err := p.Nodes(ctx, func(n plane.Node) error {
			if n.Level > 1 {
				return nil
			}
			return checkState(rule, uint8(slices.Max(n.Children[:])))
		})
		if err != nil {
			return nil, err
		}
	}
	layers, err := p.sync(ctx)
	if err != nil {
		return nil, err
	}
	layers = slices.Clone(layers[:min(len(layers), layersFor(rule.States()))])
	for len(layers) < layersFor(rule.States()) {
		empty, err := p.store().FromNodes(ctx, life.Conway(), nil)
		if err != nil {
			return nil, err
		}
		layers = append(layers, empty)
	}
	return layers, nil
}

func (p *pattern) SetRule(rule *Rule) error {
	transitions, err := rules.OnPlane(rule)
	if err != nil {
		return err
	}
	layers, err := p.layersUnder(context.Background(), rule)
	if err != nil {
		return err
	}
	// Layers must share a rule to be combined, so one that does not step itself has Life.
	own := life.Conway()
	if len(layers) == 1 && len(transitions) == 1 && transitions[0].Life != nil {
		own = *transitions[0].Life
	}
	if err := layers[0].SetRule(own); err != nil {
		return err
	}
	p.closeRunner()
	p.rule, p.transitions, p.layers = rule, transitions, layers
	p.paint(layers[0])
	return nil
}

func (p *pattern) Live() *plane.Pattern    { return p.mustSync()[0] }
func (p *pattern) Topology() life.Topology { return p.topology }
func (p *pattern) Generation() *big.Int    { return p.layers[0].Generation() }

func (p *pattern) SetGeneration(n *big.Int) error {
	if len(p.transitions) > 1 { // the tiles count the parity for themselves
		layers, err := p.sync(context.Background())
		if err != nil {
			return err
		}
		p.setLayers(layers)
	}
	return p.layers[0].SetGeneration(n)
}

func (p *pattern) SetColor(state uint8, c color.RGBA) {
	p.choose(state, c)
	p.paint(p.layers[0])
}

func (p *pattern) Clone() World { return p.clone() }

func (p *pattern) clone() *pattern { return p.with(cloned(p.mustSync())) }

func cloned(layers []*plane.Pattern) []*plane.Pattern {
	copies := make([]*plane.Pattern, len(layers))
	for i, layer := range layers {
		copies[i] = layer.Clone()
	}
	return copies
}

func (p *pattern) CopyTo(ctx context.Context, store *plane.Store) (Pattern, error) {
	p.copying.Lock()
	defer p.copying.Unlock()
	if p.stale { // its own store may be in use by another copier, so it stays stale
		layers, err := p.layersFromRunner(ctx, store)
		return orNil(p.with(layers), err)
	}
	return p.derive(ctx, func(layer *plane.Pattern) (*plane.Pattern, error) { return layer.CopyTo(ctx, store) })
}

func (p *pattern) Equal(w World) bool {
	other, ok := w.(*pattern)
	return ok && equalLayers(p.mustSync(), other.mustSync(), (*plane.Pattern).Empty)
}

func (p *pattern) Caption() string {
	live, setting := p.Live(), shortName(p.rule)
	if p.topology != (life.Topology{}) {
		setting += ", " + p.topology.String()
	}
	return strings.Replace(live.Caption(), fmt.Sprintf(", %s, ", live.Rule()), ", "+setting+", ", 1)
}
