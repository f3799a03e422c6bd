package world

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/naive"
	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/testseed"
)

// The program is bgolly, or the one that GRIDSH_BGOLLY names. Some cases need version 4 or later.
func TestAgreesWithGolly(t *testing.T) {
	program, err := exec.LookPath(cmp.Or(os.Getenv("GRIDSH_BGOLLY"), "bgolly"))
	if err != nil {
		t.Skip("bgolly is not installed")
	}
	usage, _ := exec.Command(program).CombinedOutput() // it fails for want of a file
	cases := map[string][]string{
		"QuickLife": {
			"B3/S23:T20+7,14", "B3/S23:T20,14-3", "B3/S23:K20*,14", "B3/S23:K20,14", "B3/S23:K20*+1,14", "B3/S23:K20,14*+1",
			"B3/S23:K21*+1,14", "B3/S23:C20,14", "B3/S23:S17", "B3/S23:T0,13", "B3/S23:T14,0", "B3/S23:P0,14", "B2/S34H:K20*,14",
			"W22", "W110", "B03/S23", "B0124/S0148", "B013/S2V", "B02-a/S1e", "MAPARYXfw", "MAPFgFoF2gXgH5oF4B+gH4A6A",
			"MAPARYXfhZofugWaH7oaIDogBZofuho/IDogGiA6ICAAIAAFmh+6GiA6IBogOiAgACAAGiA6ICAAIAAgACAAAAAAA",
		},
		"Generations": {"345/2/4", "/2/3:S17", "34/24/5H", "12/2/256V:C20,14", "23-a/3j/11:T20+7,14", "MAPARYXfw/5", "23/3/2"},
		"Larger than Life": {
			"R5,C0,M1,S34..58,B34..45,NM", "R2,C5,M0,S3..6,B3..4,NN:T20,14", "R3,C0,M1,S10..18,B11..14,NC:P20,14", "2,7,9,7,11",
		},
		"JvN":        {"JvN29", "Nobili32", "Hutton32", "JvN-32:K20*,14"},
		"RuleLoader": {"WireWorld", "Langtons-Ant", "BriansBrain", "StarWars", "LifeHistory"},
	}
	if !strings.Contains(string(usage), "bgolly 3") {
		delete(cases, "RuleLoader") // its rule files are elsewhere
		cases["Super"] = []string{
			"LifeHistory", "B36/S23History", "B2/S34HHistory", "B0124/S0148History", "LifeSuper", "B2-a/S12Super:T20,14", "B13/S12VSuper",
			"MAPARYXfwSuper", "LifeInvestigator", "B2/S34HInvestigator",
		}
		cases["Larger than Life"] = append(cases["Larger than Life"],
			"R2,C2,S9,6-8,B7-8", "R2,C0,S,B5-6", "R4,C3,S12-20,B14-18,N2", "R3,C0,S5-9,B7-8,NB", "R3,C0,S5-9,B7-8,ND", "R4,C0,S3-6,B4-5,N+",
			"R4,C0,S3-6,B4-5,NX", "R4,C0,S7-12,B8-10,N*", "R4,C0,S7-12,B8-10,N#", "R3,C0,S9-14,B10-13,NH", "R4,C0,S5-9,B6-8,NA",
			"R4,C0,S2-4,B3-4,N3", "R2,C3,S8-14,B9-12,NL", "R2,C0,S8-14,B9-12,NL:T22,14", "R3,C0,S30-110,B70-90,NG",
			"R3,C0,M1,S70..110,B70..90,NG", "R2,C0,S2-4,B3,N@A1B2C3", "R2,C0,S2-4,B3,N@A1B2C3L", "R1,C3,S2-9,B5-12,NW1A3F2741C,012",
			"R1,C0,S0-90,B60-100,NW7F0181FF1020304050", "R2,C0,S6-9,B0,7-8", "R2,C0,S6-9,20-24,B0-3,7-8",
		)
	}
	source, folder := testseed.Source(t), t.TempDir()
	for _, algorithm := range slices.Sorted(maps.Keys(cases)) {
		for _, setting := range cases[algorithm] {
			text, suffix, _ := strings.Cut(setting, ":")
			rule := ruleOf(t, text)
			topology, err := rules.Fit(rule, suffix)
			succeed(t, err)
			width, height, generations := int64(cmp.Or(topology.Width, 30)), int64(cmp.Or(topology.Height, 30)), int64(5)
			if algorithm == "JvN" && suffix == "" {
				width, height, generations = 150, 150, 3
			}
			left, top := -width/2, -height/2
			cells := soup(source, rule.States(), left, top, width, height)
			if algorithm == "JvN" || algorithm == "Super" {
				for i := range width * height {
					if at := (naive.Point{X: left + i%width, Y: top + i/width}); cells[at] != 0 {
						cells[at] = 1 + uint8(source.Uint64()%uint64(rule.States()-1))
					}
				}
			}
			in, out := filepath.Join(folder, "in.rle"), filepath.Join(folder, "out.rle")
			succeed(t, os.WriteFile(in, []byte(encode(cells, setting, left, top, width, height)), 0o600))
			log, err := exec.Command(program, "-a", algorithm, "-s", "/usr/share/golly/Rules/", "-q", "-q",
				"-m", fmt.Sprint(generations), "-i", "1", "-o", out, in).CombinedOutput()
			if err != nil {
				t.Errorf("%s: %v\n%s", setting, err, log)
				continue
			}
			if topology.Width > 0 && topology.Height > 0 {
				cells = shifted(cells, -left, -top)
			}
			w := built(t, rule, topology, cells)
			step(t, w, generations)
			file, err := os.ReadFile(out)
			succeed(t, err)
			spelling, want := decode(string(file))
			if got := strings.TrimSuffix(rule.String()+":"+topology.String(), ":"); got != spelling {
				t.Errorf("%s is spelt %s, but Golly spells it %s", setting, got, spelling)
			}
			got := cellsOf(t, w)
			if box, ok := w.Bounds(); ok {
				got = shifted(got, -box.X.Int64(), -box.Y.Int64())
			}
			if !maps.Equal(got, want) {
				t.Errorf("%s: got %d cells, and Golly %d, or others", setting, w.Population(), len(want))
			}
		}
	}
}

func shifted(cells naive.Cells, dx, dy int64) naive.Cells {
	out := naive.Cells{}
	for at, state := range cells {
		out[naive.Point{X: at.X + dx, Y: at.Y + dy}] = state
	}
	return out
}

func encode(cells naive.Cells, rule string, left, top, width, height int64) string {
	var text strings.Builder
	fmt.Fprintf(&text, "#CXRLE Pos=%d,%d\nx = %d, y = %d, rule = %s\n", left, top, width, height, rule)
	for y := top; y < top+height; y++ {
		for x := left; x < left+width; x++ {
			switch state := cells[naive.Point{X: x, Y: y}]; {
			case state == 0:
				text.WriteByte('.')
			case state > 24:
				text.WriteByte('o' + (state-1)/24)
				fallthrough
			default:
				text.WriteByte('A' + (state-1)%24)
			}
		}
		text.WriteString("$\n")
	}
	return text.String() + "!\n"
}

func decode(file string) (rule string, cells naive.Cells) {
	_, file, _ = strings.Cut(file, "rule = ")
	rule, file, _ = strings.Cut(file, "\n")
	var at naive.Point
	var high uint8
	cells, digits := naive.Cells{}, ""
	for _, c := range []byte(file) {
		count, _ := strconv.ParseInt(cmp.Or(digits, "1"), 10, 64)
		switch {
		case '0' <= c && c <= '9':
			digits += string(c)
			continue
		case 'p' <= c && c <= 'y':
			high = 24 * (c - 'o')
			continue
		case c == '$':
			at = naive.Point{Y: at.Y + count}
		case c == '.' || c == 'b':
			at.X += count
		case c == 'o' || 'A' <= c && c <= 'X':
			for range count {
				cells[at] = high + (c-'A')%('o'-'A') + 1
				at.X++
			}
		}
		digits, high = "", 0
	}
	return rule, cells
}
