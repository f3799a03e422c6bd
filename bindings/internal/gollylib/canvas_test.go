package gollylib

import (
	"flag"
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

// The property tests draw the same cases on every run. -rapid.seed=0 explores others.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestCanvasAgreesWithAMap(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		rule, err := world.ParseRule(rapid.SampledFrom([]string{"B3/S23", "B0/S2", "/2/3", "LifeHistory"}).Draw(t, "rule"))
		must(err)
		topology, err := life.ParseTopology(rapid.SampledFrom([]string{"", "T71,40", "T0,33", "P20,0"}).Draw(t, "topology"))
		must(err)
		store := plane.NewStore()
		w, err := world.Build(ctx, store, rule, topology, nil)
		must(err)
		v, oracle := newCanvas(w, store), map[point]uint8{}
		near := rapid.Int64Range(-40, 40)
		anyRect := func(longest int64) rect {
			side := rapid.Int64Range(1, longest)
			return rectAt(near.Draw(t, "x"), near.Draw(t, "y"), side.Draw(t, "width"), side.Draw(t, "height"))
		}
		t.Repeat(map[string]func(*rapid.T){
			"set": func(t *rapid.T) {
				r, state := anyRect(12).intersect(v.edges), uint8(rapid.IntRange(0, rule.States()-1).Draw(t, "state"))
				for y := r.top; y < r.bottom; y++ {
					for x := r.left; x < r.right; x++ {
						must(v.set(ctx, x, y, state))
						oracle[point{x, y}] = state
					}
				}
			},
			"clear": func(*rapid.T) {
				r := anyRect(30)
				must(v.clear(ctx, r))
				maps.DeleteFunc(oracle, func(p point, _ uint8) bool { return r.has(p.x, p.y) })
			},
			"crop": func(*rapid.T) {
				r := anyRect(1000).moved(-20, -20)
				must(v.crop(ctx, r))
				maps.DeleteFunc(oracle, func(p point, _ uint8) bool { return !r.has(p.x, p.y) })
			},
			"read": func(t *rapid.T) {
				r := anyRect(100).moved(-10, -10)
				var list cellList
				must(v.runs(ctx, r, list.addRun))
				for y := r.top; y < r.bottom; y++ {
					for x := r.left; x < r.right; x++ {
						want := cell{x, y, int64(oracle[point{x, y}])}
						if want.state == 0 {
							continue
						}
						if len(list.cells) == 0 || list.cells[0] != want || int64(v.get(x, y)) != want.state {
							t.Fatalf("want %v next, got %v", want, list.cells)
						}
						list.cells = list.cells[1:]
					}
				}
				if len(list.cells) > 0 {
					t.Fatalf("extra cells %v", list.cells)
				}
			},
		})
	})
}
