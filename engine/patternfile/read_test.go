package patternfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textfile"
)

func read(text string) (World, error) {
	return Reader{Store: plane.NewStore()}.Read(context.Background(), strings.NewReader(text))
}

func mustRead(t testing.TB, text string) World {
	t.Helper()
	w, err := read(text)
	if err != nil {
		t.Fatalf("reading %q: %v", text, err)
	}
	return w
}

// cellsOf lists the live cells in reading order, as "x,y x,y".
func cellsOf(t testing.TB, w World) string {
	t.Helper()
	var cells []string
	runs := w.Grid.Runs
	if w.Grid == nil {
		runs = w.Pattern.Runs
	}
	err := runs(context.Background(), func(x, y, length int64) error {
		for i := range length {
			cells = append(cells, fmt.Sprintf("%d,%d", x+i, y))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(cells, " ")
}

const glider = "1,0 2,1 0,2 1,2 2,2"

// gliders has the same glider in every format.
var gliders = map[string]string{
	"RLE":       "#N glider\n#C caf\xe9\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
	"bare RLE":  "bo$2bo$\n3o!\n",
	"plaintext": "!Name: glider\n.O.\n..O\nOOO\n",
	"Life 1.05": "#Life 1.05\n#D glider\n#N\n#P 0 0\n.*\n..*\n#P 0 2\n***\n",
	"Life 1.06": "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
	"macrocell": "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
	"bits":      "[3x3]010001111\n",
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func TestEveryFormatInEveryUntidyForm(t *testing.T) {
	replacing := func(lineEnd string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, "\n", lineEnd) }
	}
	forms := map[string]func(string) string{
		"clean":           func(text string) string { return text },
		"CRLF":            replacing("\r\n"),
		"CR":              replacing("\r"),
		"trailing blanks": replacing(" \t\n"),
		"indented":        func(text string) string { return "  " + replacing("\n  ")(text) },
		"blank ends":      func(text string) string { return "\n \n" + text + "\n\n\x1a" },
		"no last newline": strings.TrimSpace,
		"BOM":             func(text string) string { return "\ufeff" + text },
		"upper case":      strings.ToUpper,
		"lower case":      strings.ToLower,
		"gzip":            gzipped,
		"UTF-16": func(text string) string {
			var encoded []byte
			for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
				encoded = append(encoded, byte(unit), byte(unit>>8))
			}
			return string(encoded)
		},
	}
	for format, text := range gliders {
		for form, change := range forms {
			if got := cellsOf(t, mustRead(t, change(text))); got != glider {
				t.Errorf("%s, %s: got %s", format, form, got)
			}
		}
	}
}

func TestCells(t *testing.T) {
	for text, want := range map[string]string{
		"bo$2bo$3o":                               glider,
		"bx$2by$3o!":                              glider,
		"x = 3, y = 3\nbo$2bo$3o":                 glider,
		"x = 9, y = 9\nbo$2bo$3o!":                glider,
		"x = 3, y = 3\nb o $ 2b o\n\n#C so\n$3o!": glider,
		"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!":  glider,
		"x = 3, y = 3\n.A$2.A$3A!":                glider,
		"#R -22 -57\nx = 3, y = 3\nbo$2bo$3o!":    glider,
		"x=3,y=1,rule=b3/s23\n3o!":                "0,0 1,0 2,0",
		"x = 1, y = 1\n3o!":                       "0,0 1,0 2,0",
		"3o! found by a boy\nwith a dog":          "0,0 1,0 2,0",
		"o3$o!":                                   "0,0 0,3",
		"1\n2bo!":                                 "12,0",
		"x = 0, y = 0\n!":                         "",
		"#CXRLE Pos=-5,7 Gen=3\nx = 1, y = 1\no!": "-5,7",
		"o999999999999999b$o!":                    "0,0 0,1",
		"O\n\n..*":                                "0,0 2,2",
		"-1 -1\n0\t0\n0 0":                        "-1,-1 0,0",
		"#Life 1.06\n":                            "",
		"#Life 1.05\n#P\n*\n#P -3 -2\n.*":         "-2,-2 0,0",
		"[2X1]01":                                 "1,0",
		"[M2]\n":                                  "",
		"[M2]\n$$$...*$":                          "-1,0",

		"x = 7, y = 1, rule = LifeHistory\n.ABCDE!":        "1,0 3,0 5,0",
		"[M2]\n#R LifeHistory\n1 1 2 3 4":                  "-1,0 -1,1",
		"[M2]\n1 0 1 0 0\n2 0 0 0 1\n3 2 0 0 0\n4 0 0 0 3": "3,3",
	} {
		if got := cellsOf(t, mustRead(t, text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

// Runs of every length, zero and those with leading zeros among them, with line
// breaks anywhere, cross between the fast way of reading and the plain one.
func TestRLEAgainstItsDefinition(t *testing.T) {
	source := testseed.Source(t)
	for range 300 {
		var body strings.Builder
		var want []string
		for x, y := 0, 0; body.Len() < 200; {
			count := source.IntN([]int{4, 4, 4, 70, 200}[source.IntN(5)])
			tag := "bbboooo$x"[source.IntN(9)]
			if count != 1 || source.IntN(4) == 0 {
				fmt.Fprintf(&body, "%0*d", source.IntN(9)/8*3, count)
			}
			if body.WriteByte(tag); tag == '$' {
				x, y = 0, y+count
				if count == 0 {
					body.WriteByte('$')
					y++
				}
				continue
			}
			for i := 0; i < count && tag != 'b'; i++ {
				want = append(want, fmt.Sprintf("%d,%d", x+i, y))
			}
			x += count
		}
		cut := source.IntN(body.Len())
		text := "x = 1, y = 1\n" + body.String()[:cut] + "\n" + body.String()[cut:] + "!"
		if got := cellsOf(t, mustRead(t, text)); got != strings.Join(want, " ") {
			t.Fatalf("%q was read as %s", text, got)
		}
	}
}

func TestRuleAndGeneration(t *testing.T) {
	for text, want := range map[string]string{
		"o!":                                    "B3/S23 0",
		"x = 1, y = 1, rule = 23/36\no!":        "B36/S23 0",
		"x = 1, y = 1, rule = Day & Night\no!":  "B3678/S34678 0",
		"x = 1, y = 1, rule = B3/S23:T0,0\no!":  "B3/S23 0",
		"#r 23/36\nx = 1, y = 1\no!":            "B36/S23 0",
		"#Life 1.05\n#R B234\n#P\n*":            "B234/S 0",
		"[M2]\n#R B2/S34H\n#G 12\n*$":           "B2/S34H 12",
		"#CXRLE Gen=100000000000000000000\no!":  "B3/S23 100000000000000000000",
		"!gridsh 1 rule=B2/S generation=7\nO":   "B2/S 7",
		"#C gridsh is where I found it\n#C\no!": "B3/S23 0",
	} {
		p := mustRead(t, text).Pattern
		if got := fmt.Sprint(p.Rule(), p.Generation()); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// The positions are those at which bgolly 3.3 puts the cell.
func TestBoundedRulesArePlacedAsInGolly(t *testing.T) {
	for text, want := range map[string]string{
		"x=3,y=3,rule=B3/S23:T10,10\no!":                   "10x10 warping 4,4",
		"x=4,y=4,rule=B3/S23:P11,9\no!":                    "11x9 open 3,2",
		"x=3,y=3,rule=b3/s23:t10\no!":                      "10x10 warping 4,4",
		"x=0,y=0,rule=B3/S23:T10,10\no!":                   "10x10 warping 0,0",
		"x=11,y=3,rule=B3/S23:T10,10\no!":                  "10x10 warping 0,0",
		"#CXRLE Pos=0,0\nx=3,y=3,rule=B3/S23:T10,10\no!":   "10x10 warping 5,5",
		"[M2]\n#R B3/S23:T10,10\n$$...*$\n4 1 0 0 0":       "10x10 warping 0,0",
		"x=2,y=2,rule=B03/S23:T2,2\no!":                    "2x2 warping 0,0",
		"#C gridsh 1 border=mirror\nx=1,y=1,rule=:P1,1\no": "1x1 mirror 0,0",
	} {
		w := mustRead(t, text)
		if got := fmt.Sprintf("%dx%d %s %s", w.Grid.Width(), w.Grid.Height(), w.Grid.Border(), cellsOf(t, w)); got != want || w.Warnings != nil {
			t.Errorf("%q: got %s with warnings %q, want %s", text, got, w.Warnings, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"x=3,y=1,rule=LifeHistory\nAFA!":                               "state 6",
		"x=3,y=3,rule=B3/S23:T4,4\n8o!":                                "outside the 4x4 grid",
		"[M2]\n#R B3/S23:T4,4\n*$\n4 1 0 0 0":                          "outside the 4x4 grid",
		"#CXRLE Pos=99999999999999999999999,0\nx=1,y=1,rule=:T4,4\no!": "outside the 4x4 grid",
	} {
		if got := mustRead(t, text).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q: got %q, want one warning with %q", text, got, want)
		}
	}
}

// faults maps bad files to the line and part of the cause that they are refused with.
var faults = map[string]string{
	"":                           "1: not a pattern",
	"#C only a comment\n":        "1: not a pattern",
	"glidr":                      "1: not a pattern",
	"bob":                        "1: not a pattern",
	"Hello!":                     "1: not a pattern",
	"It costs $5 or so!":         "1: not a pattern",
	"\n<!DOCTYPE html>\n<p>bo$o": "2: looks like a web page",
	"PK\x03\x04":                 "1: zip archives",
	"#MCell 4.0\n#GAME Weighted": `1: MCell files are not supported (this one's family of rules is 'Weighted')`,

	"x = 3, y = 3\nnot found here":            "2: want runs of cells",
	"x = 3, y = 3\nbo$2bo":                    "2: cut short: it ends without \"!\" after 2 of its 3 rows",
	"x = 3, y = 3\n":                          "1: cut short",
	"bo$2bo$\n3":                              "2: in the middle of a run",
	"x = three, y = 3\no!":                    "1: the header's x",
	"x = 3, y":                                "1: want a header",
	"x = 1, y = 1\n\no\x1b[31m!":              `3: unexpected '\x1b'`,
	"x = 1, y = 1\n99999999999999999999o!":    "2: a run count is too large",
	"x = 1, y = 1\n1000000000000o!":           "2: limit of 2^32 live cells",
	"4000000000o$4000000000o!":                "1: limit of 2^32 live cells",
	"999999999999999999$999999999999999999$!": "1: limit of 2^60",
	"#CXRLE Pos=1\no!":                        "1: the position",
	"#CXRLE Gen=-1\no!":                       "1: the generation",
	"#C gridsh 2 border=open\no!":             "1: version 2",
	"#C gridsh 1 border=soft\no!":             "1: unknown border",

	"#C\nx=1,y=1,rule=/2/3\no!":                    "2: Generations",
	"x=1,y=1,rule=R5,C0,M1,S34..58,B34..45,NM\no!": "1: Larger than Life",
	"x=1,y=1,rule=WireWorld\no!":                   "1: WireWorld",
	"x=1,y=1,rule=B03/S23\no!":                     "1: grid",
	"x=1,y=1,rule=LifeHistory\nG!":                 "2: LifeHistory's states",
	"x=1,y=1,rule=B3/S23:K10*,10\no!":              "1: Klein bottle",
	"x=1,y=1,rule=B3/S23:C10,10\no!":               "1: cross-surface",
	"x=1,y=1,rule=B3/S23:S10\no!":                  "1: sphere",
	"x=1,y=1,rule=B3/S23:T10+2,10\no!":             "1: shifted",
	"x=1,y=1,rule=B3/S23:T0,10\no!":                "1: half-infinite",
	"x=1,y=1,rule=B3/S23:T\no!":                    "1: want bounds",
	"x=1,y=1,rule=B3/S23:T100000,100000\no!":       "1: 2^32",

	".O.\n.?.":                           `2: unexpected '?'`,
	" O\n  O\nOOO":                       "2: indented unevenly",
	"#Life 1.05\n#P 1\n*":                "2: want two whole numbers",
	"#Life 1.05\n*\n#R 23/36":            "3: before the cells",
	"#Life 1.06\n1 2\n3":                 "3: want two whole numbers",
	"#Life 1.06\n1 99999999999999999999": "2: within 2^60",

	"[3x3]00110101":   "1: 9 digits 0 or 1, got 8",
	"[3x3]0011010110": "1: 9 digits 0 or 1, got 10",
	"[3x3]001121011":  "1: only 0 and 1",
	"[0x3]":           "1: positive width and height",
	"[3,3]001101011":  "1: positive width and height",

	"[M2]\n*$\n4 1 0 0 2":            "3: node 2 refers to itself",
	"[M2]\n*$\n4 1 0 0 7":            "3: does not come before it",
	"[M2]\n*$\n5 1 0 0 0":            "3: of level 3, not 4",
	"[M2]\n*$\n4 1 0 0":              "3: want five numbers",
	"[M2]\n*$\n4 1 0 0 0\n**$":       "4: cut short",
	"[M2]\n*********$":               "2: larger than 8x8",
	"[M2]\n99999 0 0 0 0":            "2: the level is 99999",
	"[M2]\n1 0 2 0 0":                "2: state 2",
	"[M2]\n#FRAMES 2 0 2^0\n*$":      "2: timelines",
	gzipped(gliders["RLE"])[:30]:     "1: gzip data is cut short",
	"[M2]\n#R WireWorld\n1 0 3 3 0":  "2: WireWorld",
	"[M2]\n*$\n4 1 0 0 0\n<br>\n5 2": "4: want an 8x8 picture",
}

func TestFaultsGiveLineAndCause(t *testing.T) {
	for text, want := range faults {
		line, cause, _ := strings.Cut(want, ": ")
		_, err := read(text)
		fault, ok := errors.AsType[*textfile.Error](err)
		if !ok || fault.Position() != line || !strings.Contains(fault.Err.Error(), cause) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestB0ReachesAGrid(t *testing.T) {
	w, err := Reader{Store: plane.NewStore(), ForGrid: true}.Read(t.Context(), strings.NewReader("x=1,y=1,rule=B03/S23\no!"))
	if err != nil || w.Rule.String() != "B03/S23" || w.Pattern.Rule() != life.Conway() {
		t.Errorf("got %+v, %v", w, err)
	}
}

func TestInterruption(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Reader{Store: plane.NewStore()}.Read(ctx, strings.NewReader(strings.Repeat("bo$", 1<<16)))
	if _, located := errors.AsType[*textfile.Error](err); located || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's own error", err)
	}
}

// FuzzRead checks that any input is either refused at a line, in words fit for
// a terminal, or read as something that can be saved and read again.
func FuzzRead(f *testing.F) {
	for _, text := range gliders {
		f.Add(text)
	}
	for text := range faults {
		f.Add(text)
	}
	f.Add("#CXRLE Pos=-2,-2 Gen=4\n#C gridsh 1 border=mirror\nx = 5, y = 5, rule = B36/S23:P5,5\nbo$2bo$3o!")
	f.Fuzz(func(t *testing.T, text string) {
		w, err := read(text)
		if err != nil {
			if _, ok := errors.AsType[*textfile.Error](err); !ok || strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }) {
				t.Fatalf("bad error %q", err)
			}
			return
		}
		if w.Grid == nil || w.Grid.Size() < 1<<16 {
			checkRoundTrip(t, w, Macrocell)
		}
	})
}

func BenchmarkReadSoup(b *testing.B) {
	g := randomGrid(b, 1024, 1024, life.Open, 1)
	p, _ := plane.NewStore().FromGrid(b.Context(), g)
	for name, w := range map[string]World{"grid": {Grid: g}, "plane": {Pattern: p}} {
		text := written(b, w, RLE)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				mustRead(b, text)
			}
		})
	}
}
