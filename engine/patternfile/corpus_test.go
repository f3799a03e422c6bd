package patternfile

import (
	"archive/zip"
	"bytes"
	"flag"
	"io/fs"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

var (
	gollyHome        = flag.String("golly.home", "/usr/share/golly", "the folder that holds Golly's Patterns and Rules")
	gollyProgram     = flag.String("golly.program", "bgolly", "the bgolly of that Golly")
	gollyAll         = flag.Bool("golly.all", false, "compare every pattern of Golly's collection, and not a sample")
	gollyGenerations = flag.Int64("golly.generations", 64, "how far to run each of them")
)

func loadFile(t *testing.T, path, entry string) (File, error) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	library := Library{Installed: []fs.FS{os.DirFS(filepath.Join(*gollyHome, "Rules"))}}
	return Reader{Store: plane.NewStore(), Library: library, History: true, Entry: entry}.Load(t.Context(), file, os.DirFS(filepath.Dir(path)))
}

func step(t *testing.T, w world.World, n int64) {
	t.Helper()
	if err := w.Step(t.Context(), big.NewInt(n), nil); err != nil {
		t.Fatal(err)
	}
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
	reader := Reader{Store: plane.NewStore()}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(row, "\t")
		name, rule, before, after := fields[0], fields[1], fields[2], fields[3]
		text, _ := os.ReadFile(filepath.Join(corpus, "lifewiki", name))
		f, err := reader.Load(t.Context(), strings.NewReader(string(text)), nil)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if _, isGrid := f.World.(world.Grid); isGrid != strings.Contains(rule, ":") {
			t.Errorf("%s, whose rule is %s, was read as %s", name, rule, describe(f.World))
		}
		first := f.World.Population()
		step(t, f.World, 100)
		if last := f.World.Population(); before != "-" && (first.String() != before || last.String() != after) {
			t.Errorf("%s: populations %d and %d, want %s and %s", name, first, last, before, after)
		}
	}
}

func needGolly(t *testing.T) {
	t.Helper()
	_, errProgram := exec.LookPath(*gollyProgram)
	_, errPatterns := os.Stat(filepath.Join(*gollyHome, "Patterns"))
	if errProgram != nil || errPatterns != nil || testing.Short() {
		t.Skip("needs Golly, and is not short")
	}
}

// gollysAlgorithm returns the algorithm that runs a rule, and whether it writes macrocell.
func gollysAlgorithm(rule *world.Rule, file []byte) (name string, hashes bool) {
	simple, isLife := rule.Life()
	_, noHistoryFile := os.Stat(filepath.Join(*gollyHome, "Rules", "LifeHistory.rule"))
	text := rule.String()
	switch {
	case isLife && bytes.Contains(file, []byte("rule = Banks")): // a name to us, and a table to Golly
		return "RuleLoader", true
	case isLife && simple.HasB0():
		return "QuickLife", false
	case isLife:
		return "HashLife", true
	case rules.OnGrid(rule).Ranged != nil:
		return "Larger than Life", false
	case rule.Section() != "", text == "LifeHistory" && noHistoryFile == nil:
		return "RuleLoader", true
	case slices.Contains([]string{"JvN29", "Nobili32", "Hutton32"}, text):
		return "JvN", true
	case isHistory(rule), strings.HasSuffix(text, "Super"), strings.HasSuffix(text, "Investigator"):
		return "Super", true
	}
	return "Generations", true
}

// compareWithGolly has bgolly run a file for some generations, and checks that w does the same. The
// rule's file may lie in the given folder. bgolly's RLE has no position, so macrocell is used where it can be.
func compareWithGolly(t *testing.T, w world.World, path, ruleFolder string, generations int64) {
	t.Helper()
	step(t, w, generations)
	file, _ := os.ReadFile(path)
	algorithm, hashes := gollysAlgorithm(w.Rule(), file)
	result := filepath.Join(t.TempDir(), map[bool]string{true: "result.mc", false: "result.rle"}[hashes])
	command := exec.CommandContext(t.Context(), *gollyProgram, "-a", algorithm, "-s", ruleFolder+"/", "-q", "-q",
		"-m", w.Generation().String(), "-i", big.NewInt(generations).String(), "-o", result, path)
	command.Dir = *gollyHome
	output, err := command.CombinedOutput()
	text, _ := os.ReadFile(result)
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	f, err := loadWith(Reader{History: true, Library: Library{Defined: map[string]string{w.Rule().String(): w.Rule().Section()}}}, string(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	got, want := w, f.World
	if !hashes {
		got, want = shape(t, got), shape(t, want)
	}
	if !got.Equal(want) || hashes && describe(got) != describe(want) || !w.Rule().Equal(f.Rule) || w.Topology() != f.World.Topology() {
		t.Errorf("got %s with %d cells, and bgolly %s with %d, or other cells", describe(w), w.Population(), describe(f.World), want.Population())
	}
}

// shape gives a world's cells, moved to the origin.
func shape(t *testing.T, w world.World) world.World {
	t.Helper()
	box, _ := w.Bounds()
	moved, err := world.Build(t.Context(), plane.NewStore(), rules.Inert(w.Rule().States()), life.Topology{}, func(add world.Sink) error {
		return w.Runs(t.Context(), func(x, y, length int64, state uint8) error {
			return add(x-box.X.Int64(), y-box.Y.Int64(), length, state)
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	return moved
}

// Without -golly.all, one in twelve of the smaller files is compared.
func TestGollysCollection(t *testing.T) {
	needGolly(t)
	seen := 0
	err := filepath.WalkDir(filepath.Join(*gollyHome, "Patterns"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.Contains([]string{".lua", ".rle3"}, filepath.Ext(strings.TrimSuffix(path, ".gz"))) {
			return err
		}
		seen++
		info, err := entry.Info()
		if err != nil || !*gollyAll && (seen%12 != 0 || info.Size() > 1<<14) {
			return err
		}
		t.Run(entry.Name(), func(t *testing.T) {
			if filepath.Ext(path) == ".zip" {
				compareArchive(t, path)
			} else {
				compareFile(t, path, "", path, filepath.Dir(path))
			}
		})
		return nil
	})
	if err != nil || seen == 0 {
		t.Fatalf("%d files: %v", seen, err)
	}
}

// compareFile has gridsh read a file or one entry of it, and bgolly a plain copy.
func compareFile(t *testing.T, path, entry, plainCopy, ruleFolder string) {
	t.Helper()
	f, err := loadFile(t, path, entry)
	if err != nil {
		t.Fatal(err)
	}
	if warnOfB0(f.World) != nil {
		t.Skip("a grid runs B0 as written, and Golly does not")
	}
	compareWithGolly(t, f.World, plainCopy, ruleFolder, *gollyGenerations)
}

// compareArchive unpacks an archive for bgolly, which reads none.
func compareArchive(t *testing.T, path string) {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	folder := t.TempDir()
	files := slices.DeleteFunc(slices.Clone(archive.File), isClutter)
	for _, file := range files {
		data, err := fs.ReadFile(archive, file.Name)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, filepath.Base(file.Name)), data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, file := range patternsOf(files) {
		compareFile(t, path, file.Name, filepath.Join(folder, filepath.Base(file.Name)), folder)
	}
}

func TestGollyReadsWhatIsWritten(t *testing.T) {
	needGolly(t)
	source, folder := testseed.Source(t), t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "Fire.rule"), []byte(rules.WithSource(mustFind(t, "Fire"), "").Section()), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, setting := range []string{
		"B3/S23:", "B36/S23:T37,20", "B3/S2-i34q:P8,11", "B3/S23:K12*,9", "B2/S:T0,9", "B03/S23:", "23/3/2:", "345/2/40:S9", "/2/3:T11,0",
		"LifeHistory:", "Nobili32:", "WireWorld:C9,8", "Fire:T9+2,8", "R2,C3,M1,S3..5,B3..4,NM:T20,20",
	} {
		rule, bounds, _ := strings.Cut(setting, ":")
		w := randomWorld(t, source, rule, mustTopology(t, bounds), 1000)
		w.SetComments([]string{"#N A name", "#O Someone", "#C A remark"})
		_, hashes := gollysAlgorithm(w.Rule(), nil)
		for _, format := range formatsFor(w) {
			if format == Plaintext || format == Macrocell && !hashes {
				continue // the first tells Golly only the shape
			}
			if format == Life106 {
				_ = w.SetGeneration(new(big.Int)) // of which it tells Golly nothing
			}
			path := filepath.Join(folder, "pattern")
			if err := os.WriteFile(path, []byte(written(t, w, format)), 0o600); err != nil {
				t.Fatal(err)
			}
			t.Run(setting, func(t *testing.T) { compareWithGolly(t, w.Clone(), path, folder, 4) })
		}
	}
}
