package census

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
)

// must ends the test binary on an error in setting a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func build(tb testing.TB, rule life.Rule, cells []point) *plane.Pattern {
	builder := plane.NewStore().NewBuilder(tb.Context())
	for _, c := range cells {
		if err := builder.Add(c.X, c.Y, 1); err != nil {
			tb.Fatal(err)
		}
	}
	return must(builder.Pattern(rule))
}

// shape returns the cells of an apgcode, a name in the catalogue, or RLE.
func shape(tb testing.TB, text string) (cells []point) {
	if IsCode(text) {
		for x, y := range must(Decode(text)) {
			cells = append(cells, point{X: x, Y: y})
		}
		return cellset.Sorted(cells)
	}
	if entry, ok := catalogue.Find(text); ok {
		text = entry.RLE
	}
	world := must(patternfile.Reader{Store: plane.NewStore()}.Read(tb.Context(), strings.NewReader(text)))
	return must(cellset.AtOrigin(tb.Context(), world.Pattern))
}

func stepped(tb testing.TB, p *plane.Pattern, n int64) *plane.Pattern {
	p = p.Clone()
	if err := p.Step(tb.Context(), big.NewInt(n)); err != nil {
		tb.Fatal(err)
	}
	return p
}

// summary spells a census as "8 block, 6 glider".
func summary(objects []Count) string {
	var parts []string
	for _, o := range objects {
		if o.Name == "" {
			o.Name = o.Code
		}
		parts = append(parts, fmt.Sprint(o.Count, " ", o.Name))
	}
	return strings.Join(parts, ", ")
}

// corpus returns the path of a file of outside data, or skips the test.
func corpus(t *testing.T, name string) string {
	folder := os.Getenv("GRIDSH_CORPUS")
	if folder == "" {
		t.Skip("GRIDSH_CORPUS is not set")
	}
	return filepath.Join(folder, name)
}

// catagolue returns the commonest objects of Conway's Life.
func catagolue(t *testing.T) (objects []Count) {
	fields := strings.Fields(string(must(os.ReadFile(corpus(t, "catagolue.tsv")))))
	for i := 2; i < len(fields); i += 2 {
		objects = append(objects, Count{Code: fields[i], Count: must(strconv.ParseUint(fields[i+1], 10, 64))})
	}
	return objects
}
