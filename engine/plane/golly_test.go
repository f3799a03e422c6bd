package plane_test

import (
	"math/big"
	"os"
	"path/filepath"
	"testing"

	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
)

// The populations are those that bgolly gives.
func TestLongRunsOfGollysPatterns(t *testing.T) {
	for _, c := range []struct {
		file                    string
		generations, population int64
	}{
		{"Life/Breeders/breeder.lif", 1 << 30, 1_501_200_785_119_337},
		{"Life/Methuselahs/lidka-predecessor.rle", 1 << 15, 1623},
		{"Life/Puffers/puffer-train.rle", 1e6, 3_143_861},
		{"Life/Signal-Circuitry/Unit-Life-Deep-Cell.rle", 1e6, 5393},
	} {
		file, err := os.Open(filepath.Join("/usr/share/golly/Patterns", c.file))
		if err != nil {
			t.Skip("needs Golly's patterns:", err)
		}
		w, err := patternfile.Reader{Store: plane.NewStore()}.Read(t.Context(), file)
		if file.Close(); err != nil {
			t.Fatal(err)
		}
		if err := w.Pattern.Step(t.Context(), big.NewInt(c.generations)); err != nil {
			t.Fatal(err)
		}
		if got := w.Pattern.Population().Int64(); got != c.population {
			t.Errorf("%s has %d cells at generation %d, want %d", c.file, got, c.generations, c.population)
		}
	}
}
