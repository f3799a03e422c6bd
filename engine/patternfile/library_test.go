package patternfile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gridsh/gridsh/engine/world"
)

// ruleOf gives a rule file that is told from others by its number of states.
func ruleOf(name string, states int) string {
	return fmt.Sprintf("@RULE %s\n@TABLE\nn_states:%d\nneighborhood:Moore\nsymmetries:none\n", name, states)
}

func folderOf(namesAndTexts ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		folder[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return folder
}

func TestOrderOfSearch(t *testing.T) {
	for _, name := range []string{"WireWorld", "Elsewhere"} {
		in := func(states int) fs.FS { return folderOf(name+".rule", ruleOf(name, states)) }
		text, beside := "rule = "+name+"\no!\n"+ruleOf("Other", 9)+ruleOf(name, 10), in(12)
		library := Library{Defined: map[string]string{name: ruleOf(name, 11)}, Folders: []fs.FS{in(13), in(14)}, Installed: []fs.FS{in(15)}}
		removals := []func(){
			func() { text = "rule = " + name + "\no!" }, func() { library.Defined = nil }, func() { beside = nil },
			func() { library.Folders = library.Folders[1:] }, func() { library.Folders = nil }, func() {},
		}
		want := []int{10, 11, 12, 13, 14, map[string]int{"WireWorld": 4, "Elsewhere": 15}[name]}
		for i, remove := range removals {
			f, err := loadWith(Reader{Library: library}, text, beside)
			if err != nil || f.Rule.States() != want[i] {
				t.Fatalf("%s, step %d: got %v, %v; want %d states", name, i, f.Rule, err, want[i])
			}
			remove()
		}
	}
}

// A watchedFolder records what is asked of it.
type watchedFolder struct{ asked *[]string }

func (f watchedFolder) Open(name string) (fs.File, error) {
	*f.asked = append(*f.asked, name)
	return nil, fs.ErrNotExist
}

func TestWhatIsNeverSought(t *testing.T) {
	var asked []string
	library := Library{Folders: []fs.FS{watchedFolder{&asked}}}
	for _, name := range []string{
		"Life", "HighLife", "B3S23", "W22", "JvN29", "LifeHistory", "../Secret", "/etc/passwd", `..\Secret`, "C:Secret", "..", "a\x00b", "sub/Rule",
	} {
		if _, _ = library.Find(t.Context(), name, true); asked != nil {
			t.Fatalf("%q led to %q", name, asked)
		}
	}
}

func TestRuleFiles(t *testing.T) {
	library := Library{
		Folders: []fs.FS{folderOf(
			"Old.table", "n_states:5\nneighborhood:Moore\nsymmetries:none\n", "Mixed.rule", "\ufeff"+strings.ReplaceAll(ruleOf("Mixed", 6), "\n", "\r\n"),
			"Far.rule", "@RULE Far\n@COLORS\n1 1 1 1", "WireWorld.rule", "@RULE WireWorld\n@COLORS\n1 2 2 2",
			"LeapLife.rule", ruleOf("LeapLife", 7), "Bad.rule", ruleOf("Bad", 2)+"0,1\n", "Page.rule", "<html>",
		)},
		Installed: []fs.FS{folderOf(
			"Far.rule", ruleOf("Far", 8)+"@COLORS\n1 9 9 9", "Worm-a.rule", ruleOf("Worm-a", 9), "Worm-shared.rule", "@RULE Worm-shared\n@COLORS\n1 3 3 3",
		)},
		Advice: "here",
	}
	for name, want := range map[string]string{
		"Old": "Old 5", "mixed": "Mixed 6", "Far": "Far 8 {1 1 1 255}", "WireWorld": "WireWorld 4 {2 2 2 255}", "Worm-a": "Worm-a 9 {3 3 3 255}",
		"LeapLife": "LeapLife 7", "Conway--": "B3/S2-ei3 2", "star trek": "B3/S0248 2", "Vote 4/5": "B4678/S35678 2", "DotLifeSuper": "B3/S023Super 26",
		"Bad":     "Bad.rule:6: a transition has 10 fields",
		"Page":    "Page.rule:1: it is not a rule file",
		"Nowhere": "unknown rule 'Nowhere': it needs the file 'Nowhere.rule'; put that here",
		"Mixet":   "unknown rule 'Mixet'; did you mean 'Mixed'?",
		"B9S23":   "invalid rule 'B9S23'",
	} {
		rule, err := library.Find(t.Context(), name, true)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(rule, " ", rule.States(), rule.Color(1))
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestEveryCommunityNameGivesItsRule(t *testing.T) {
	for line := range strings.Lines(nameTable) {
		name, spelling, _ := strings.Cut(strings.TrimSpace(line), "\t")
		want, errWant := world.ParseRule(spelling)
		got, err := Library{}.Find(t.Context(), name, true)
		if err != nil || errWant != nil || got.String() != spelling || !got.Equal(want) {
			t.Errorf("%s: got %v, %v; want %s, %v", name, got, err, spelling, errWant)
		}
	}
}

func zipped(namesAndTexts ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		entry, _ := w.Create(pair[0])
		_, _ = entry.Write([]byte(pair[1]))
	}
	_ = w.Close()
	return packed.String()
}

// overstated makes an archive whose one entry claims to have the given size.
func overstated(size uint64) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	entry, _ := w.CreateRaw(&zip.FileHeader{Name: "big.rle", CompressedSize64: 9, UncompressedSize64: size})
	_, _ = entry.Write([]byte("o$o$o$o$!"))
	_ = w.Close()
	return packed.String()
}

func TestZip(t *testing.T) {
	several := zipped("a/one.rle", "o!", "b/one.rle", "2o!", "two.mc", "[M2]\n1 0 0 0 1", "notes.txt", "3o!")
	for _, c := range []struct{ archive, entry, want string }{
		{zipped("init.lua", "os.exit()", "__MACOSX/._p.rle", "junk", "README", "Hello", "p.rle.gz", gzipped("o!")), "", "B3/S23 0,0"},
		{zipped("../../p", "rule = Fire\nB!", `..\Rules\Fire.rule`, fireRule), "", "Fire 0,0=2"},
		{zipped("a/X.rule", ruleOf("X", 2), "b/p.rle", "rule = X\nC!", "b/X.rule", ruleOf("X", 4)), "", "X 0,0=3"},
		{several, "b/one.rle", "B3/S23 0,0 1,0"},
		{several, "notes.txt", "B3/S23 0,0 1,0 2,0"},
		{several, "", "holds 3 patterns; choose one with the option entry (--entry): 'a/one.rle', 'b/one.rle', 'two.mc'"},
		{several, "one.rle", "holds 2 patterns"},
		{several, "three", "has no entry 'three'; its patterns are 'a/one.rle'"},
		{"o!", "p.rle", "not a zip archive"},
		{zipped("run.lua", ""), "", "holds no pattern"},
		{zipped("p.rle", "x = 1, y = 1\n\no?!"), "", "p.rle:3: unexpected '?'"},
		{zipped("p.rle", "rule = X\no!", "X.rule", "@RULE X\n@TABLE\nstates:3"), "", "p.rle:1: X.rule:3: unknown setting"},
		{zipped("p.rle", several), "", "inside another"},
		{several[:len(several)-9], "", "cut short or damaged"},
		{overstated(1 << 40), "", "big.rle: it is larger than the limit of 1 GiB"},
		{overstated(2), "", "big.rle: it is damaged"},
	} {
		f, err := loadWith(Reader{Entry: c.entry}, c.archive, nil)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(f.Rule, " ", cellsOf(t, f.World))
		}
		if !strings.Contains(got, c.want) || err == nil && got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
