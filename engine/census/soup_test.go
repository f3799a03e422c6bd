package census

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

func TestSoupsAreCatagolues(t *testing.T) {
	for name, want := range map[string][2]int64{"abc": {120, 28}, "gridsh0": {134, 39}} {
		p := must(Soup(t.Context(), plane.NewStore(), life.Conway(), name))
		f := must(PatternFate(t.Context(), p, FateOptions{Max: 10_000}))
		if got := [2]int64{p.Population().Int64(), f.Population}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestBatchIsTheSumOfItsFatesWhateverRanBefore(t *testing.T) {
	const soups = 100
	var want Tally
	for n := range uint64(soups) {
		p := must(Soup(t.Context(), plane.NewStore(), life.Conway(), fmt.Sprint("sum", BatchSize+n)))
		fate := must(PatternFate(t.Context(), p, FateOptions{Max: 100_000}))
		one := Tally{Soups: 1, Longest: []Lifespan{{BatchSize + n, fate.Generation}}}
		for _, o := range fate.Objects {
			note(&one.Objects, o.Code, Sighting{o.Count, BatchSize + n})
		}
		want.Add(one)
	}
	s := must(NewSearcher(life.Conway(), "sum"))
	for range 2 {
		if got := must(s.Batch(t.Context(), 1, BatchSize+soups)); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestLongestDoesNotDependOnHowBatchesAreShared(t *testing.T) {
	var together, apart Tally
	s := must(NewSearcher(life.Conway(), "longest"))
	for n := range uint64(3) {
		together.Add(must(s.Batch(t.Context(), n, n*BatchSize+100)))
		apart.Add(must(must(NewSearcher(life.Conway(), "longest")).Batch(t.Context(), n, n*BatchSize+100)))
	}
	if len(together.Longest) != 10 || !reflect.DeepEqual(together, apart) {
		t.Errorf("one searcher gives %v, and three give %v", together.Longest, apart.Longest)
	}
}

func TestSoupsHaveTheirSymmetry(t *testing.T) {
	for _, name := range Symmetries() {
		cells := must(cellset.Of(t.Context(), must(SymmetricSoup(t.Context(), plane.NewStore(), life.Conway(), "abc", name))))
		if got := symmetryOf(life.Conway(), cells); got != name {
			t.Errorf("a %s soup has the symmetry %s", name, got)
		}
	}
}

func TestSymmetricCensusIsApgluxes(t *testing.T) {
	fields := strings.Fields(string(must(os.ReadFile(corpus(t, "census-d8-1.tsv")))))
	want := map[string]string{}
	for i := 0; i < len(fields); i += 2 {
		want[fields[i]] = fields[i+1]
	}
	s, all := must(NewSymmetricSearcher(life.Conway(), "abc", "D8_1")), Tally{}
	for n := range uint64(5) {
		all.Add(must(s.Batch(t.Context(), n, 5000)))
	}
	got := map[string]string{}
	for code, s := range all.Objects {
		got[code] = fmt.Sprint(s.Count)
	}
	if !maps.Equal(got, want) || len(all.Unsettled) > 0 {
		t.Errorf("got %v, with %v unsettled\nwant %v", got, all.Unsettled, want)
	}
}

func TestExplosiveRuleEndsTheBatch(t *testing.T) {
	got := must(must(NewSearcher(must(life.ParseRule("Seeds")), "")).Batch(t.Context(), 0, BatchSize))
	if !got.Explosive() || got.Soups != 10 || got.Unsettled[Explosive].Count != 10 {
		t.Errorf("got %v", got)
	}
}

var soupCount = flag.Uint64("soups", 5000, "how many soups to compare with Catagolue's")

func TestSharesAreCatagolues(t *testing.T) {
	published, soups := catagolue(t), *soupCount
	if testing.Short() {
		soups = BatchSize
	}
	const publishedTotal = 176_583_595_925_754
	s, all, total := must(NewSearcher(life.Conway(), "shares")), Tally{}, 0.0
	for n := uint64(0); n*BatchSize < soups; n++ {
		all.Add(must(s.Batch(t.Context(), n, soups)))
	}
	for _, s := range all.Objects {
		total += float64(s.Count)
	}
	t.Logf("%.2f objects a soup; unsettled: %v", total/float64(soups), all.Unsettled)
	for _, object := range published[:20] {
		got, want := float64(all.Objects[object.Code].Count), total*float64(object.Count)/publishedTotal
		// Objects come in families, such as the four beehives of a honey farm,
		// which about doubles the variance of independent draws.
		deviations := (got - want) / math.Sqrt(2*want+1)
		t.Logf("%-24s %8.0f, expected %10.1f (%+.1f sigma)", object.Code, got, want, deviations)
		if math.Abs(deviations) > 3.5 {
			t.Errorf("%s: %.0f seen, %.0f expected", object.Code, got, want)
		}
	}
}

func BenchmarkSoups(b *testing.B) {
	s, n := must(NewSearcher(life.Conway(), "bench")), uint64(0)
	for ; b.Loop(); n++ {
		must(s.Batch(b.Context(), n, math.MaxUint64))
	}
	b.ReportMetric(float64(n*BatchSize)/b.Elapsed().Seconds(), "soups/s")
}
