package bytetiles

import (
	"image"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func TestMergingMatchesSingleCells(t *testing.T) {
	source := testseed.Source(t)
	draw := func(n int) int { return int(source.Uint64() % uint64(n)) }
	for _, level := range simd.Supported() {
		var got, want Tile
		for range 300 {
			part := image.Rect(draw(Side), draw(Side), draw(Side), draw(Side))
			part.Max = part.Max.Add(image.Pt(1, 1))
			stride, rarity := 1+draw(100), 1+draw(200)
			from := make([]uint8, Side*stride+Side)
			for i := range from {
				if draw(rarity) == 0 {
					from[i] = uint8(draw(256))
				}
			}
			var wantColumns, wantRows uint64
			wantGrowth := 0
			for y := part.Min.Y; y < part.Max.Y; y++ {
				for x := part.Min.X; x < part.Max.X; x++ {
					old, next := want.Cells[y][x], from[(y-part.Min.Y)*stride+x]
					if old != next {
						wantColumns, wantRows = wantColumns|1<<x, wantRows|1<<(y-part.Min.Y)
					}
					wantGrowth += int(min(next, 1)) - int(min(old, 1))
					want.Cells[y][x], want.Live[y] = next, want.Live[y]&^(1<<x)|uint64(min(next, 1))<<x
				}
			}
			columns, rows, growth := mergeFor(level)(got.Cells[part.Min.Y:part.Max.Y], &got.Live[part.Min.Y], &from[0], stride, columnMask(part))
			if got != want || columns != wantColumns || rows != wantRows || growth != wantGrowth {
				t.Fatalf("%s, %v: got %x, %x, %d; want %x, %x, %d", level, part, columns, rows, growth, wantColumns, wantRows, wantGrowth)
			}
		}
	}
}
