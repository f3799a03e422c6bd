package plane

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
)

// A Window is a raster laid over the plane. Each pixel is a square of 2^Zoom
// cells a side, and X and Y count pixels: pixel (i, j) starts at the cell
// ((X+i)<<Zoom, (Y+j)<<Zoom).
type Window struct {
	X, Y                *big.Int
	Zoom, Width, Height int
}

// Sample fills pixels, row by row, with the density of live cells in a window: 0
// where there are none, and otherwise from 1 to 255. The time taken depends on
// the number of pixels, not of cells.
func (p *Pattern) Sample(w Window, pixels []uint8) error {
	if w.Zoom < 0 || w.Zoom > MaxLevel {
		return fmt.Errorf("the zoom is %d; want 0 to %d", w.Zoom, MaxLevel)
	}
	if high, area := bits.Mul64(uint64(w.Width), uint64(w.Height)); w.Width < 0 || w.Height < 0 || high != 0 || area != uint64(len(pixels)) {
		return fmt.Errorf("a window of %dx%d does not have %d pixels", w.Width, w.Height, len(pixels))
	}
	p.sample(w, pixels)
	return nil
}

func (p *Pattern) sample(w Window, pixels []uint8) {
	f := p.enter()
	defer f.leave()
	clear(pixels)
	densities := map[id]float64{}
	f.cover(f.treeOf(p.body), w, func(n id, level int, x, y int64) {
		if level > w.Zoom {
			sampleLeaf(f.cells(n), w, int(x), int(y), pixels)
		} else {
			pixels[int(y)*w.Width+int(x)] = shade(math.Ldexp(f.density(n, level, densities), 2*(level-w.Zoom)))
		}
	})
}

func shade(density float64) uint8 { return uint8(max(1, math.Ceil(255*density))) }

func (f *forest) density(n id, level int, known map[id]float64) float64 {
	if count := f.count(n); count < manyCells {
		return math.Ldexp(float64(count), -2*level)
	}
	sum, ok := known[n]
	if !ok {
		for _, kid := range f.kids(n).list() {
			sum += f.density(kid, level-1, known)
		}
		known[n] = sum
	}
	return sum / 4
}

// sampleLeaf draws a leaf that covers several pixels, starting at (left, top).
func sampleLeaf(cells *leaf, w Window, left, top int, pixels []uint8) {
	side, across := 1<<w.Zoom, leafSide>>w.Zoom
	for j := max(0, -top); j < min(across, w.Height-top); j++ {
		rows := cells[j*side:][:side]
		for i := max(0, -left); i < min(across, w.Width-left); i++ {
			count := 0
			for _, row := range rows {
				count += bits.OnesCount32(row >> (i * side) & (1<<side - 1))
			}
			pixels[(top+j)*w.Width+left+i] = uint8((255*count + side*side - 1) >> (2 * w.Zoom))
		}
	}
}

// cover calls visit with each square that shows in a window and is either a leaf
// or no larger than a pixel, and with the pixel at which it starts.
func (f *forest) cover(t tree, w Window, visit func(n id, level int, x, y int64)) {
	width, height := int64(w.Width), int64(w.Height)
	var near func(n id, level int, x, y int64)
	near = func(n id, level int, x, y int64) {
		size := int64(1) << max(0, level-w.Zoom)
		switch {
		case n == 0 || x >= width || y >= height || x+size <= 0 || y+size <= 0:
		case level <= max(w.Zoom, leafLevel):
			visit(n, level, x, y)
		default:
			for i, kid := range f.kids(n).list() {
				near(kid, level-1, x+int64(i%2)*size/2, y+int64(i/2)*size/2)
			}
		}
	}
	// far does the same for the quarters of a square whose centre is at (x, y),
	// until positions are small enough for machine integers.
	const small = 60
	var far func(n id, level int, x, y *big.Int)
	far = func(n id, level int, x, y *big.Int) {
		scale := max(0, level-1-w.Zoom)
		size := powerOfTwo(scale)
		for i, kid := range f.kids(n).list() {
			left, top := new(big.Int).Set(x), new(big.Int).Set(y)
			if i%2 == 0 {
				left.Sub(x, size)
			}
			if i/2 == 0 {
				top.Sub(y, size)
			}
			misses := func(start *big.Int) bool {
				return start.BitLen() > max(scale, small) || start.Sign() > 0 && start.BitLen() > small
			}
			switch {
			case kid == 0 || misses(left) || misses(top):
			case scale <= small:
				near(kid, level-1, left.Int64(), top.Int64())
			default:
				half := powerOfTwo(scale - 1)
				far(kid, level-1, left.Add(left, half), top.Add(top, half))
			}
		}
	}
	far(t.root, t.level, new(big.Int).Neg(w.X), new(big.Int).Neg(w.Y))
}
