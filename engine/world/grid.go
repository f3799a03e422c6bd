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

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/tendency"
	"github.com/gridsh/gridsh/engine/life"
)

type grid struct {
	labels
	layers []*life.Grid // the first also has the generation and the topology

	runner  gridRunner // nil until a rule that needs one is stepped
	stale   bool       // the runner is ahead of the layers
	history tendency.History
	syncing sync.Mutex // lets several goroutines clone one grid
}

// FromGrid returns the world whose cells, rule and colours are g, which it takes over.
func FromGrid(g *life.Grid) Grid {
	return &grid{labels: labelsOf(LifeRule(g.Rule()), g), layers: []*life.Grid{g}}
}

func buildGrid(ctx context.Context, rule *Rule, t life.Topology, fill func(Sink) error) (*grid, error) {
	live, err := life.NewGrid(t.Width, t.Height)
	if err != nil {
		return nil, err
	}
	if err := live.SetTopology(t); err != nil {
		return nil, err
	}
	g := &grid{labels: labels{rule: rule}, layers: []*life.Grid{live}}
	if err := g.SetRule(rule); err != nil {
		return nil, err
	}
	runs := 0
	return g, fill(func(x, y, length int64, state uint8) error {
		if err := checkState(rule, state); err != nil {
			return err
		}
		for i, layer := range g.layers {
			if hasLayer(state, i) {
				layer.OrRun(x, y, length)
			}
		}
		if runs++; runs%64 == 0 {
			return ctx.Err()
		}
		return nil
	})
}

// blankLayer returns an empty layer to go above the first.
func blankLayer(live *life.Grid) *life.Grid {
	layer, _ := life.NewGrid(live.Width(), live.Height()) // the size has passed once
	layer.SetBorder(upperBorder(live.Border()))
	return layer
}

// upperBorder keeps a forced ring in state 0 or 1.
func upperBorder(b life.Border) life.Border {
	if b == life.ForeverDead || b == life.ForeverAlive {
		return life.ForeverDead
	}
	return life.Open
}

// sync brings the layers up to date.
func (g *grid) sync() []*life.Grid {
	g.syncing.Lock()
	defer g.syncing.Unlock()
	if g.stale {
		generation := g.layers[0].Generation()
		g.runner.store(g.layers)
		g.layers[0].SetGeneration(generation)
		g.stale = false
	}
	return g.layers
}

// edit returns the layers for a change that the runner will not know of.
func (g *grid) edit() []*life.Grid {
	g.sync()
	g.runner = nil
	return g.layers
}

func (g *grid) Live() *life.Grid        { return g.sync()[0] }
func (g *grid) Topology() life.Topology { return g.layers[0].Topology() }

func (g *grid) SetRule(rule *Rule) error {
	if err := rules.CheckTopology(rule, g.Topology()); err != nil {
		return err
	}
	if rule.States() < g.rule.States() {
		err := g.Runs(context.Background(), func(_, _, _ int64, state uint8) error { return checkState(rule, state) })
		if err != nil {
			return err
		}
	}
	layers := g.edit()
	for len(layers) < layersFor(rule.States()) {
		layers = append(layers, blankLayer(layers[0]))
	}
	g.rule, g.layers, g.history = rule, slices.Clone(layers[:layersFor(rule.States())]), tendency.History{}
	own := life.Conway()
	if t := rules.OnGrid(rule); t.Life != nil {
		own = *t.Life
	}
	layers[0].SetRule(own)
	g.paint(layers[0])
	return nil
}

func (g *grid) SetTopology(t life.Topology) error {
	if err := rules.CheckTopology(g.rule, t); err != nil {
		return err
	}
	layers := g.edit()
	if err := layers[0].SetTopology(t); err != nil {
		return err
	}
	for _, layer := range layers[1:] {
		layer.SetBorder(upperBorder(t.Border))
	}
	g.history = tendency.History{}
	return nil
}

func (g *grid) Redraw(draw func(*life.Grid) error) error {
	layers := g.edit()
	if err := draw(layers[0]); err != nil {
		return err
	}
	for i := 1; i < len(layers); i++ {
		layers[i] = blankLayer(layers[0])
	}
	g.history = tendency.History{}
	return nil
}

func (g *grid) Generation() *big.Int { return new(big.Int).SetUint64(g.layers[0].Generation()) }

func (g *grid) SetGeneration(n *big.Int) error {
	if !n.IsUint64() {
		return errors.New("a grid counts generations from 0 to 2^64 - 1")
	}
	g.layers[0].SetGeneration(n.Uint64())
	g.history = tendency.History{}
	return nil
}

func (g *grid) SetColor(state uint8, c color.RGBA) {
	g.choose(state, c)
	g.paint(g.layers[0])
}

func (g *grid) Clone() World { return g.clone() }

func (g *grid) clone() *grid {
	c := &grid{labels: g.labels, history: g.history}
	for _, layer := range g.sync() {
		c.layers = append(c.layers, layer.Clone())
	}
	return c
}

func (g *grid) Equal(w World) bool {
	other, ok := w.(*grid)
	return ok && equalLayers(g.sync(), other.sync(), func(layer *life.Grid) bool { return layer.Population() == 0 })
}

// equalLayers takes the layers that one world lacks as empty.
func equalLayers[L interface{ Equal(L) bool }](a, b []L, empty func(L) bool) bool {
	n := min(len(a), len(b))
	return slices.EqualFunc(a[:n], b[:n], L.Equal) &&
		!slices.ContainsFunc(slices.Concat(a[n:], b[n:]), func(layer L) bool { return !empty(layer) })
}

func (g *grid) Statistics() life.Statistics {
	s := g.Live().Statistics()
	if !g.stepsItself() && s.Cells > 0 {
		s.Tendency, s.Trend = g.history.Summary(s.Cells)
		s.TendencyRatio = s.Tendency / float64(s.Cells)
	}
	return s
}

func (g *grid) Caption() string {
	t := g.Topology()
	edges := t.Border.String()
	if strings.ContainsAny(t.String(), "+-*") {
		edges += " " + t.String()
	}
	return fmt.Sprintf("%dx%d grid, %s, %s, generation %d, population %d",
		t.Width, t.Height, shortName(g.rule), edges, g.layers[0].Generation(), g.population())
}
