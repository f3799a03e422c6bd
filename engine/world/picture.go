package world

import (
	"context"
	"math/big"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textutil"
)

// A view is the part of a world's picture that both kinds share.
type view struct{ world World }

func (v view) Caption() string { return v.world.Caption() }

func (v view) Step(ctx context.Context, n uint64) error {
	return v.world.Step(ctx, new(big.Int).SetUint64(n), nil)
}

// shortName keeps a rule with a long list of weights from filling a caption.
func shortName(rule *Rule) string { return textutil.Truncate(rule.String(), 120) }

// restate changes an ink of state 1, full or a shade, to that of another state.
func restate(ink picture.Ink, state uint8) picture.Ink {
	if ink <= picture.Empty || state == 0 {
		return ink
	}
	return ink + picture.StateInk(state, 1, 1) - picture.Full
}

func stateOf(alive bool) uint8 {
	if alive {
		return 1
	}
	return 0
}

type gridPicture struct {
	view
	g *grid
}

func (g *grid) Picture() picture.Picture { return gridPicture{view{g}, g} }

func (p gridPicture) Look() picture.Look { return p.g.look() }

func (p gridPicture) Bounds(shrink int) (picture.Rect, bool) {
	return p.g.layers[0].Picture().Bounds(shrink)
}

func (p gridPicture) Sample(w picture.Window, inks []picture.Ink) {
	layers := p.g.sync()
	layers[0].Picture().Sample(w, inks)
	if len(layers) == 1 {
		return
	}
	w.Blocks(layers[0].Width(), layers[0].Height(), func(i, left, top, right, bottom int) {
		if inks[i] > picture.Empty {
			inks[i] = restate(inks[i], commonState(layers, left, top, right, bottom))
		}
	})
}

func (p gridPicture) Copy() picture.World { return p.g.clone().Picture().(picture.World) }

func (p gridPicture) Restore(past picture.World) {
	c := past.(gridPicture).g.clone()
	p.g.labels, p.g.layers, p.g.history, p.g.runner, p.g.stale = c.labels, c.layers, c.history, nil, false
}

func (p gridPicture) Bytes() int64 {
	return int64(len(p.g.layers)) * p.g.layers[0].Picture().(picture.World).Bytes()
}

func (p gridPicture) State(x, y int64) uint8      { return p.g.State(x, y) }
func (p gridPicture) Filled(x, y int64) bool      { return p.State(x, y) != 0 }
func (p gridPicture) Fill(x, y int64, alive bool) { p.SetState(x, y, stateOf(alive)) }

func (p gridPicture) SetState(x, y int64, state uint8) {
	_ = p.g.Set(x, y, state) // a cell that cannot be changed stays as it is
}

// A patternPicture counts its cells from the origin that its first layer's picture chose.
type patternPicture struct {
	view
	p                *pattern
	originX, originY *big.Int
}

func (p *pattern) Picture() picture.Picture {
	look := p.Live().Picture().Look()
	return patternPicture{view{p}, p, look.OriginX, look.OriginY}
}

// near returns the pattern as the picture places it.
func (v patternPicture) near() *pattern {
	if v.originX.Sign() == 0 && v.originY.Sign() == 0 {
		return v.p
	}
	ctx, dx, dy := context.Background(), new(big.Int).Neg(v.originX), new(big.Int).Neg(v.originY)
	moved, err := v.p.derive(ctx, func(layer *plane.Pattern) (*plane.Pattern, error) { return layer.Moved(ctx, dx, dy) })
	must(err)
	return moved.(*pattern)
}

func (v patternPicture) Look() picture.Look {
	look := v.p.look()
	look.Endless, look.OriginX, look.OriginY = true, v.originX, v.originY
	return look
}

func (v patternPicture) Bounds(shrink int) (picture.Rect, bool) {
	return v.p.Live().PictureFrom(v.originX, v.originY).Bounds(shrink)
}

func (v patternPicture) Sample(w picture.Window, inks []picture.Ink) {
	v.p.Live().PictureFrom(v.originX, v.originY).Sample(w, inks)
	if len(v.p.layers) > 1 {
		states := make([]uint8, len(inks))
		v.near().mustTree().Sample(w, states)
		for i, state := range states {
			inks[i] = restate(inks[i], state)
		}
	}
	t := v.p.topology
	if t == (life.Topology{}) {
		return
	}
	beyond := func(block int64, first, side int) bool {
		return side > 0 && (block < int64(first)>>w.Shrink || block > int64(first+side-1)>>w.Shrink)
	}
	for i := range inks {
		if beyond(w.X+int64(i%w.Width), corner(t).X, t.Width) || beyond(w.Y+int64(i/w.Width), corner(t).Y, t.Height) {
			inks[i] = picture.Outside
		}
	}
}

func (v patternPicture) Copy() picture.World {
	c := v.p.clone()
	return patternPicture{view{c}, c, v.originX, v.originY}
}

func (v patternPicture) Restore(past picture.World) {
	c := past.(patternPicture).p.clone()
	if c.rule != v.p.rule {
		v.p.closeRunner()
	}
	v.p.labels, v.p.transitions = c.labels, c.transitions
	v.p.setLayers(c.layers)
}

func (v patternPicture) Bytes() (bytes int64) {
	for _, layer := range v.p.mustSync() {
		bytes += layer.PictureFrom(v.originX, v.originY).(picture.World).Bytes()
	}
	return bytes
}

func (v patternPicture) State(x, y int64) uint8 { return v.near().State(x, y) }

func (v patternPicture) SetState(x, y int64, state uint8) {
	planeX, planeY := new(big.Int).Add(v.originX, big.NewInt(x)), new(big.Int).Add(v.originY, big.NewInt(y))
	if planeX.IsInt64() && planeY.IsInt64() {
		_ = v.p.Set(planeX.Int64(), planeY.Int64(), state) // a cell that cannot be changed stays as it is
	}
}

func (v patternPicture) Filled(x, y int64) bool      { return v.State(x, y) != 0 }
func (v patternPicture) Fill(x, y int64, alive bool) { v.SetState(x, y, stateOf(alive)) }
