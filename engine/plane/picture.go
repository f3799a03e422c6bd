package plane

import (
	"context"
	"math/big"

	"github.com/gridsh/gridsh/engine/picture"
)

// Picture draws the pattern in its colours. Playing the picture, or drawing on it, changes the pattern.
func (p *Pattern) Picture() picture.Picture {
	originX, originY := new(big.Int), new(big.Int)
	if box, ok := p.Bounds(); ok && (!withinReach(box.X) || !withinReach(box.Y)) {
		// The origin is round, so that blocks lie where they would without it.
		round := uint(max(40, box.Width.BitLen(), box.Height.BitLen()))
		originX.Lsh(originX.Rsh(box.X, round), round)
		originY.Lsh(originY.Rsh(box.Y, round), round)
	}
	return p.PictureFrom(originX, originY)
}

// PictureFrom is Picture with the origin that the look of an earlier one gave.
func (p *Pattern) PictureFrom(originX, originY *big.Int) picture.Picture {
	return patternPicture{p, originX, originY}
}

// A patternPicture counts its cells from an origin. That is (0, 0) unless the pattern lies too far out for a
// picture's coordinates, as a glider does after 2^100 generations.
type patternPicture struct {
	pattern          *Pattern
	originX, originY *big.Int
}

func withinReach(n *big.Int) bool { return n.CmpAbs(big.NewInt(picture.Reach)) < 0 }

func (p patternPicture) Look() picture.Look {
	look := picture.Automaton(p.pattern.Color(false), p.pattern.Color(true))
	look.Endless, look.OriginX, look.OriginY = true, p.originX, p.originY
	return look
}

func (p patternPicture) Bounds(shrink int) (picture.Rect, bool) {
	box, ok := p.pattern.Bounds()
	if !ok {
		return picture.Rect{}, true
	}
	blocks := func(start, length, origin *big.Int) (first, count int64) {
		low := new(big.Int).Sub(start, origin)
		high := new(big.Int).Add(low, length)
		low.Rsh(low, uint(shrink))
		high.Rsh(high.Sub(high, big.NewInt(1)), uint(shrink))
		ok = ok && withinReach(low) && withinReach(high)
		return low.Int64(), high.Int64() - low.Int64() + 1
	}
	var r picture.Rect
	r.X, r.Width = blocks(box.X, box.Width, p.originX)
	r.Y, r.Height = blocks(box.Y, box.Height, p.originY)
	return r, ok
}

// absolute returns the place on the plane of one of the picture's blocks.
func (p patternPicture) absolute(x, y int64, shrink int) (planeX, planeY *big.Int) {
	planeX, planeY = new(big.Int).Rsh(p.originX, uint(shrink)), new(big.Int).Rsh(p.originY, uint(shrink))
	return planeX.Add(planeX, big.NewInt(x)), planeY.Add(planeY, big.NewInt(y))
}

func (p patternPicture) Sample(w picture.Window, inks []picture.Ink) {
	const full = 255
	x, y := p.absolute(w.X, w.Y, w.Shrink)
	densities := make([]uint8, len(inks))
	p.pattern.sample(Window{X: x, Y: y, Zoom: min(w.Shrink, MaxLevel), Width: w.Width, Height: w.Height}, densities)
	for i, density := range densities {
		// The plane is nearly all empty, so any life at all starts from half brightness.
		if inks[i] = picture.Empty; density > 0 {
			inks[i] = picture.Shade(full+int64(density), 2*full)
		}
	}
}

func (p patternPicture) Caption() string { return p.pattern.Caption() }

func (p patternPicture) Step(ctx context.Context, n uint64) error {
	return p.pattern.Step(ctx, new(big.Int).SetUint64(n))
}

func (p patternPicture) Copy() picture.World {
	p.pattern = p.pattern.Clone()
	return p
}

func (p patternPicture) Restore(past picture.World) {
	from, to := past.(patternPicture).pattern, p.pattern
	f := to.enter()
	defer f.leave()
	to.setTree(f.treeOf(from.body))
	f.discardRunner(to.body)
	to.copyLabels(from)
}

// Bytes allows for the nodes that a copy keeps alive. They are not counted, but cannot outweigh the store.
func (p patternPicture) Bytes() int64 {
	const bytesPerCell = 32
	population := p.pattern.Population()
	f := p.pattern.enter()
	defer f.leave()
	if population.Cmp(big.NewInt(f.size()/bytesPerCell)) < 0 {
		return population.Int64() * bytesPerCell
	}
	return f.size()
}

func (p patternPicture) Filled(x, y int64) bool {
	ink := []picture.Ink{0}
	p.Sample(picture.Window{X: x, Y: y, Width: 1, Height: 1}, ink)
	return ink[0] == picture.Full
}

func (p patternPicture) Fill(x, y int64, alive bool) {
	if planeX, planeY := p.absolute(x, y, 0); planeX.IsInt64() && planeY.IsInt64() {
		_ = p.pattern.Set(planeX.Int64(), planeY.Int64(), alive) // With no memory left, the cell stays as it is.
	}
}
