package patternfile

import (
	"context"
	"io/fs"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
)

// Where Debian's golly package keeps its collection.
const (
	gollyPatterns = "/usr/share/golly/Patterns"
	gollyRules    = "/usr/share/golly/Rules/"
)

func readFile(t *testing.T, store *plane.Store, path string) (World, error) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	return Reader{Store: store}.Read(t.Context(), file)
}

func step(t *testing.T, w World, n int64) {
	t.Helper()
	var err error
	if w.Grid != nil {
		err = w.Grid.Step(context.Background(), uint64(n))
	} else {
		err = w.Pattern.Step(context.Background(), big.NewInt(n))
	}
	if err != nil {
		t.Fatal(err)
	}
}

// refusedByName reports whether an error names something that is not supported,
// rather than finding fault with the file.
func refusedByName(err error) bool {
	return regexp.MustCompile(`are not supported|B0`).MatchString(err.Error())
}

func TestLifeWiki(t *testing.T) {
	corpus := os.Getenv("GRIDSH_CORPUS")
	if corpus == "" || testing.Short() {
		t.Skip("needs GRIDSH_CORPUS, and is not short")
	}
	table, err := os.ReadFile(filepath.Join(corpus, "lifewiki.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	store := plane.NewStore()
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(row, "\t")
		name, rule, before, after := fields[0], fields[1], fields[2], fields[3]
		w, err := readFile(t, store, filepath.Join(corpus, "lifewiki", name))
		switch {
		case err != nil && (before != "-" || !refusedByName(err)):
			t.Errorf("%s: %v", name, err)
		case err != nil:
		case before == "-":
			if (w.Grid != nil) != strings.Contains(rule, ":") {
				t.Errorf("%s, whose rule is %s, was read as %s", name, rule, describe(w))
			}
		default:
			first := w.Pattern.Population()
			step(t, w, 100)
			if last := w.Pattern.Population(); first.String() != before || last.String() != after {
				t.Errorf("%s: populations %d and %d, want %s and %s", name, first, last, before, after)
			}
		}
	}
}

// golly has bgolly run a file up to a generation, and reads the result from
// macrocell, which unlike bgolly's RLE keeps the position.
func golly(t *testing.T, algorithm, path, generations string) World {
	t.Helper()
	result := filepath.Join(t.TempDir(), "result.mc")
	command := exec.CommandContext(t.Context(), "bgolly", "-a", algorithm, "-s", gollyRules, "-q", "-q",
		"-m", generations, "-i", "64", "-o", result, path)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	w, err := readFile(t, plane.NewStore(), result)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func needGolly(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("bgolly"); err != nil || testing.Short() {
		t.Skip("needs bgolly, and is not short")
	}
}

// Without GRIDSH_CORPUS, only one in ten of the files is stepped.
func TestGollysCollection(t *testing.T) {
	needGolly(t)
	if _, err := os.Stat(gollyPatterns); err != nil {
		t.Skip(err)
	}
	var loaded, compared, refused int
	err := filepath.WalkDir(gollyPatterns, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) == ".lua" {
			return err
		}
		w, err := readFile(t, plane.NewStore(), path)
		if err != nil {
			if refused++; !refusedByName(err) {
				t.Errorf("%s:%v", path, err)
			}
			return nil
		}
		if loaded++; loaded%10 != 0 && os.Getenv("GRIDSH_CORPUS") == "" {
			return nil
		}
		compared++
		t.Run(entry.Name(), func(t *testing.T) {
			compareWithGolly(t, w, path)
		})
		return nil
	})
	if t.Logf("%d files loaded, %d compared, %d refused by name", loaded, compared, refused); err != nil || compared == 0 {
		t.Fatal(err)
	}
}

func compareWithGolly(t *testing.T, w World, path string) {
	t.Helper()
	algorithm := "HashLife"
	if text, _ := os.ReadFile(path); strings.Contains(string(text), "rule = LifeHistory") {
		algorithm = "RuleLoader"
	}
	step(t, w, 64)
	var generation string
	if w.Grid != nil {
		generation = new(big.Int).SetUint64(w.Grid.Generation()).String()
	} else {
		generation = w.Pattern.Generation().String()
	}
	if want := golly(t, algorithm, path, generation); !sameCells(w, want) || describe(w) != describe(want) {
		t.Errorf("got %s, and bgolly %s, or other cells", describe(w), describe(want))
	}
}

func save(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pattern")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestGollyReadsWhatIsWritten(t *testing.T) {
	needGolly(t)
	source := testseed.Source(t)
	worlds := []World{{Grid: randomGrid(t, 37, 20, life.Warping, 1)}, {Grid: randomGrid(t, 8, 11, life.Open, 2)}}
	for range 4 {
		worlds = append(worlds, World{Pattern: randomPattern(t, source, 1000)})
	}
	for _, w := range worlds {
		for _, format := range formats {
			got := golly(t, "HashLife", save(t, written(t, w, format)), "0")
			same := sameCells(w, got)
			switch format {
			case Plaintext: // which tells Golly only the shape
				same = shape(t, w) == shape(t, got)
			case Life106: // which tells it no generation
				same = same && got.Rule == mustRead(t, written(t, w, RLE)).Rule
			default:
				same = same && describe(w) == describe(got)
			}
			if !same {
				t.Errorf("bgolly read %s, in format %d, as %s", describe(w), format, describe(got))
			}
		}
	}
}

// shape gives the rows of the live cells, wherever they lie.
func shape(t *testing.T, w World) string {
	t.Helper()
	if w.Grid == nil {
		return w.Pattern.String()
	}
	p, err := Lift(t.Context(), plane.NewStore(), w.Grid)
	if err != nil {
		t.Fatal(err)
	}
	return p.String()
}
