package patternfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/engine/world"
)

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
			if got := cellsOf(t, mustLoad(t, change(text)).World); got != glider {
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
		if got := cellsOf(t, mustLoad(t, text).World); got != want {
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
		if got := cellsOf(t, mustLoad(t, text).World); got != strings.Join(want, " ") {
			t.Fatalf("%q was read as %s", text, got)
		}
	}
}

func TestRuleAndGeneration(t *testing.T) {
	for text, want := range map[string]string{
		"o!":                                     "B3/S23 0",
		"x = 1, y = 1, rule = 23/36\no!":         "B36/S23 0",
		"x = 1, y = 1, rule = Day & Night\no!":   "B3678/S34678 0",
		"x = 1, y = 1, rule = B3/S23:T0,0\no!":   "B3/S23 0",
		"#r 23/36\nx = 1, y = 1\no!":             "B36/S23 0",
		"#Life 1.05\n#R 23/36\n#N\n#P\n*":        "B3/S23 0",
		"#Life 1.05\n#N\n#R 23/36\n#N a name\n*": "B36/S23 0",
		"#Life 1.05\n*\n#R 23/36":                "B36/S23 0",
		"#Life 1.06\n0 0\n#R 23/36":              "B36/S23 0",
		"#Life 1.05\n#R B234\n#P\n*":             "B234/S 0",
		"[M2]\n#R B2/S34H\n#G 12\n*$":            "B2/S34H 12",
		"#CXRLE Gen=100000000000000000000\no!":   "B3/S23 100000000000000000000",
		"!gridsh 1 rule=B2/S generation=7\nO":    "B2/S 7",
		"#C gridsh is where I found it\n#C\no!":  "B3/S23 0",
	} {
		p := mustLoad(t, text).World
		if got := fmt.Sprint(p.Rule(), " ", p.Generation()); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// faults maps bad files to the line and part of the cause that they are refused with.
var faults = map[string]string{
	"":                           "1: not a pattern",
	"#C only a comment\n":        "1: not a pattern",
	"glidr":                      "1: not a pattern",
	"001101011\n":                "1: not a pattern",
	"bob":                        "1: not a pattern",
	"Hello!":                     "1: not a pattern",
	"It costs $5 or so!":         "1: not a pattern",
	"\n<!DOCTYPE html>\n<p>bo$o": "2: looks like a web page",

	"x = 3, y = 3\nnot found here":            "2: want runs of cells",
	"x = 3, y = 3\nbo$2bo":                    "2: cut short: it ends without \"!\" after 2 of its 3 rows",
	"x = 3, y = 3\n":                          "1: cut short",
	"bo$2bo$\n3":                              "2: in the middle of a run",
	"x = 3, y":                                "1: cut short",
	"x = 1, y = 1\n\no\x1b[31m!":              `3: unexpected '\x1b'`,
	"x = 1, y = 1\n99999999999999999999o!":    "2: a run count is too large",
	"x = 1, y = 1\n1000000000000o!":           "2: limit of 2^32 live cells",
	"4000000000o$4000000000o!":                "1: limit of 2^32 live cells",
	"999999999999999999$999999999999999999$!": "1: limit of 2^60",
	"#CXRLE Pos=1\no!":                        "1: the position",
	"#CXRLE Gen=-1\no!":                       "1: the generation",
	"#C gridsh 2 border=open\no!":             "1: version 2",
	"#C gridsh 1 border=soft\no!":             "1: unknown border",

	"x=1,y=1,rule=LifeHistory\nG!":           "2: LifeHistory's states",
	"x=1,y=1,rule=B3/S23:T100000,100000\no!": "1: 2^32",

	"#C\nx=1,y=1,rule=Nowhere\no!":                         "2: needs the file 'Nowhere.rule'",
	"#r evised\nx=1,y=1\no!":                               "1: unknown rule",
	"#R 23/39\nx=1,y=1\no!":                                "1: invalid rule",
	"x=1,y=1,rule=B36 / S29\no!":                           "1: invalid rule 'B36/S29'",
	"x=1,y=1,rule=B3/S23:Q9\no!":                           "1: invalid topology",
	"x=1,y=1,rule=WireWorld\nA$\nD!":                       "3: state 4, but the states of the rule WireWorld are 0 to 3",
	"x=1,y=1,rule=WireWorld\nZ!":                           "2: 'Z' is not a state",
	"x=1,y=1,rule=//256\nyP!":                              "2: state 256",
	"[M2]\n#R WireWorld\n1 0 4 3 0":                        "3: state 4",
	"rule=X\no!\n@RULE X\n@TABLE\nn_states:1":              "5: n_states must be",
	"[M2]\n#R X\n#@ @RULE X\n#@\n#@ @TABLE\n#@ what:1\n*$": "6: unknown setting",
	fireRule: "1: the rule file of 'Fire'",
	"#MCell 4.0\n#GAME Weighted Life\n#RULE NW1,NN1": "3: of the family 'Weighted Life'",
	"#MCell 4.0\n#BOARD big":                         "2: want a board",
	"#MCell 4.0\n#L A?":                              "2: unexpected '?'",

	"* *\n* *":                           "1: the blanks could be dead cells",
	"\tO\n  O":                           "2: indented unevenly",
	".O-\n-O.":                           "1: only one sign can stand for a dead cell",
	".O. .O.":                            "1: unexpected ' '",
	"0 1 0\n0 2 0":                       "2: unexpected '2'",
	"!\n2.O3":                            "2: the count '3'",
	".O.\n.?.":                           `2: unexpected '?'`,
	"#Life 1.05\n#P 1\n*":                "2: want two whole numbers",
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
	"[M2]\n*$\n4 1 0 0 0\n<br>\n5 2": "4: want an 8x8 picture",
}

func TestFaultsGiveLineAndCause(t *testing.T) {
	for text, want := range faults {
		_, err := load(text)
		checkFault(t, text, err, want)
	}
}

func TestInterruption(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Reader{Store: plane.NewStore()}.Load(ctx, strings.NewReader(strings.Repeat("bo$", 1<<16)), nil)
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
	f.Add("#MCell 4.20\n#RULE /2/30\n#BOARD 9x9\n#L A.2B$aA")
	f.Add("x = 3, y = 1, rule = Fire:T0,4\nA.B! a remark\n" + fireRule)
	f.Add(zipped("p.rle", "rule = Fire\nB!", "Fire.rule", fireRule))
	f.Fuzz(func(t *testing.T, text string) {
		file, err := load(text)
		if err != nil {
			_, located := errors.AsType[*textfile.Error](err)
			binary := regexp.MustCompile(`^(PK|GIF|BM|.NUMPY|.PNG|\x{fffd})`).MatchString(text)
			if !located && !binary || strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }) {
				t.Fatalf("bad error %q", err)
			}
			return
		}
		if size := file.World.Topology(); size.Width*size.Height < 1<<16 {
			file.World.SetComments(nil)
			checkRoundTrip(t, file.World, Macrocell)
		}
	})
}

func BenchmarkReadSoup(b *testing.B) {
	g, _ := life.NewGrid(1024, 1024)
	_ = g.Randomize(b.Context(), 0.5, random.New(1))
	p, _ := plane.NewStore().FromGrid(b.Context(), g)
	for name, w := range map[string]world.World{"grid": world.FromGrid(g), "plane": world.FromPattern(p)} {
		text := written(b, w, RLE)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				mustLoad(b, text)
			}
		})
	}
}
