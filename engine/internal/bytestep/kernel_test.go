package bytestep

import (
	"testing"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func TestKernelsMatchTheDefinition(t *testing.T) {
	source := testseed.Source(t)
	var all []*rules.Rule
	for _, text := range []string{
		"B2-a/S12", "/2/3", "345/2/4H", "23-a/3j/9", "12/2/256", "LifeHistory", "B36/S23Super", "LifeInvestigator", "Nobili32",
		"R1,C0,S2-3,B3", "R2,C256,S5-9,12,B7-9,11", "R5,C0,M1,S34..58,B34..45,NM", "R7,C3,M0,S20..50,B20..45,NN",
		"R9,C0,S60-120,B70-100,NC", "R4,C0,S10-20,B12-18,N2", "R3,C0,S5-9,B6-8,NB", "R3,C0,S5-9,B6-8,ND", "R4,C0,S3-6,B4-5,N+",
		"R4,C0,S3-6,B4-5,NX", "R4,C0,S7-12,B8-10,N*", "R4,C0,S7-12,B8-10,N#", "R4,C0,S14-22,B15-20,NH", "R4,C0,S5-9,B6-8,NA",
		"R4,C0,S2-4,B3-4,N3", "R2,C3,S8-14,B9-12,NL", "R3,C0,S50-90,B60-80,NG", "R2,C0,S2-4,B3,N@a1b2c3L",
		"R1,C3,S0-9,B2-20,NW1a3f2741c,123", "R1,C0,S0-90,B20-100,NW7f0181ff1020304050", "R21,C0,S500-650,B540-600",
	} {
		rule, err := rules.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, rule)
	}
	// Random tables have levels of every size, on both sides of what vectors can hold.
	for _, states := range []int{2, 3, 4, 12} {
		rule, err := rules.Define(t.Context(), "Random", states, "von_neumann", true,
			func(uint8, []uint8) (uint8, error) { return uint8(source.Uint64() % uint64(states)), nil })
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, rule)
	}
	for _, rule := range all {
		transition := rules.OnGrid(rule)
		reach := transition.Reach()
		for _, level := range simd.Supported() {
			kernel := New(transition, level)
			for round := range 3 {
				stride, rows := max(MinStride, 2*reach+1)+int(source.Uint64()%50), 1+int(source.Uint64()%uint64(1+60/reach))
				dst := resized[uint8](nil, rows*stride-2*reach)
				src := resized[uint8](nil, (rows+2*reach)*stride)
				for i := round * len(src) / 5; i < len(src); i++ {
					src[i] = [...]uint8{0, 1, uint8(source.Uint64() % uint64(rule.States())), 0}[source.Uint64()%4]
				}
				kernel.Step(t.Context(), dst, src, stride, round%2 == 1)
				for i, got := range dst {
					at := func(dx, dy int) uint8 { return src[i+(reach+dy)*stride+reach+dx] }
					if want := transition.Apply(at, (i%stride+i/stride+round)%2 == 1); got != want {
						t.Fatalf("%s, %s, stride %d: cell %d is %d, want %d", rule, level, stride, i, got, want)
					}
				}
			}
		}
	}
}

func TestSquaresAndDiamondsReadFewCells(t *testing.T) {
	for text, want := range map[string]int{"R100,C0,S1,B1,NM": 4, "R100,C0,S1,B1,NN": 8, "R100,C0,S1,B1,NH": 8} {
		rule, err := rules.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		terms := 0
		for _, list := range newStencil(withCentreFilled(rules.OnGrid(rule).Ranged).Spans) {
			terms += len(list)
		}
		if terms > want {
			t.Errorf("%s takes %d terms, want at most %d", text, terms, want)
		}
	}
}
