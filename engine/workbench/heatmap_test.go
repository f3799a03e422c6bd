package workbench

import (
	"bytes"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/npy"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

func heatOf(t *testing.T, rule string, topology life.Topology, n int64, fill func(world.Sink) error) (*Heatmap, map[point]int64) {
	t.Helper()
	parsed, _ := world.ParseRule(rule)
	w, err := world.Build(t.Context(), plane.NewStore(), parsed, topology, fill)
	if err != nil {
		t.Fatal(err)
	}
	h, err := HeatmapOf(t.Context(), w, n, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	counts := map[point]int64{}
	for range n {
		_ = w.Runs(t.Context(), func(x, y, length int64, _ uint8) error {
			for i := range length {
				counts[point{X: x + i, Y: y}]++
			}
			return nil
		})
		_ = w.Step(t.Context(), big.NewInt(1), nil)
	}
	return h, counts
}

func TestHeatmapsMatchAPlainCount(t *testing.T) {
	source := testseed.Source(t)
	for trial := range 12 {
		topology := []life.Topology{{}, {Border: life.Warping, Width: 70, Height: 9}}[trial%2]
		h, want := heatOf(t, []string{"B3/S23", "B2/S34H", "345/2/4"}[trial%3], topology, int64(1+source.IntN(33)), func(add world.Sink) error {
			for y := range int64(8) {
				_ = add(int64(source.IntN(100)-70), y-3, int64(source.IntN(150)), 1)
			}
			return nil
		})
		var file bytes.Buffer
		if err := h.WriteNumPy(t.Context(), &file); err != nil {
			t.Fatal(err)
		}
		array, err := npy.Parse(file.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		seen := 0
		for i := range array.Width * array.Height {
			x, y := i%array.Width, i/array.Width
			cell := point{X: h.bounds.X + int64(x), Y: h.bounds.Y + int64(y)}
			if h.At(cell.X, cell.Y) != want[cell] || array.At(x, y) != float64(want[cell]) {
				t.Fatalf("%v has %d, and %v in the array; want %d", cell, h.At(cell.X, cell.Y), array.At(x, y), want[cell])
			}
			seen += int(min(want[cell], 1))
		}
		if seen != len(want) {
			t.Fatalf("the bounds hold %d of %d cells", seen, len(want))
		}
		for _, shrink := range []int{0, 2, 7} {
			checkHeatPicture(t, h, want, shrink)
		}
	}
}

// checkHeatPicture requires that the legend's range for each block holds the block's highest count.
func checkHeatPicture(t *testing.T, h *Heatmap, counts map[point]int64, shrink int) {
	t.Helper()
	p, highest := h.Picture(), map[point]int64{}
	for cell, count := range counts {
		block := point{X: cell.X >> shrink, Y: cell.Y >> shrink}
		highest[block] = max(highest[block], count)
	}
	box, _ := p.Bounds(shrink)
	inks, styles := make([]picture.Ink, box.Width*box.Height), p.Look().Styles
	p.Sample(picture.Window{X: box.X, Y: box.Y, Width: int(box.Width), Height: int(box.Height), Shrink: shrink}, inks)
	for i, ink := range inks {
		var low, high int64
		_, _ = fmt.Sscanf(styles[ink].Name, "%d–%d", &low, &high)
		if want := highest[point{X: box.X + int64(i)%box.Width, Y: box.Y + int64(i)/box.Width}]; want < low || want > max(low, high) {
			t.Fatalf("at shrink %d, a count of %d is drawn as %q", shrink, want, styles[ink].Name)
		}
	}
}

func TestAHeatmapsMemoryFollowsItsCells(t *testing.T) {
	const far = 1 << 50
	h, _ := heatOf(t, "B3/S23", life.Topology{}, 10, func(add world.Sink) error {
		_ = add(-far, -far, 3, 1)
		return add(far, far, 3, 1)
	})
	if len(h.strips) != 6 || h.At(far+1, far) != 10 || h.At(1-far, 1-far) != 5 {
		t.Errorf("%s has %d strips", h.Caption(), len(h.strips))
	}
	if err := h.WriteNumPy(t.Context(), new(bytes.Buffer)); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("saving it as an array gave %v", err)
	}
}
