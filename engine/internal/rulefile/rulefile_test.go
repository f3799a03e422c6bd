package rulefile

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/rules"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/engine/textfile"
)

func compile(ctx context.Context, text string) (*rules.Rule, error) {
	return append(Split(text, 1), File{})[0].Compile(ctx, "Test")
}

// next gives a rule's answer for a centre and its neighbours, in the order of a table's line.
func next(rule *rules.Rule, neighborhood string, cells []uint8) uint8 {
	places := map[string][]int{ // in a block, which is in reading order
		"vonNeumann": {4, 1, 5, 7, 3}, "Moore": {4, 1, 2, 5, 8, 7, 6, 3, 0}, "hexagonal": {4, 1, 5, 8, 7, 3, 0}, "oneDimensional": {4, 3, 5},
	}[neighborhood]
	block := rules.Block{1, 1, 1, 1, 1, 1, 1, 1, 1}
	for i, state := range cells {
		block[places[i]] = state
	}
	return rules.OnGrid(rule).Next(&block)
}

// A plainTable is the oracle: it tries each line, each binding and each copy in turn.
type plainTable struct {
	variables map[string][]uint8
	lines     [][]string
	copies    [][]int // nil for permute
}

func (t plainTable) next(cells []uint8) uint8 {
	for _, line := range t.lines {
		var bound []string
		for i, word := range line {
			if slices.Contains(line[:i], word) && !slices.Contains(bound, word) {
				bound = append(bound, word)
			}
		}
		slices.Sort(bound)
		if result, ok := t.try(line, bound, map[string][]uint8{}, cells); ok {
			return result
		}
	}
	return cells[0]
}

func (t plainTable) try(line, bound []string, values map[string][]uint8, cells []uint8) (uint8, bool) {
	if last := len(bound) - 1; last >= 0 {
		for _, state := range t.variables[bound[last]] {
			values[bound[last]] = []uint8{state}
			if result, ok := t.try(line, bound[:last], values, cells); ok {
				return result, true
			}
		}
		return 0, false
	}
	var sets [][]uint8
	for _, word := range line {
		set, isBound := values[word]
		if !isBound {
			set = t.variables[word]
		}
		sets = append(sets, set)
	}
	neighbors := sets[1 : len(sets)-1]
	fits := t.copies == nil && fitInSomeOrder(neighbors, cells[1:])
	for _, places := range t.copies {
		all := true
		for i, place := range places {
			all = all && slices.Contains(neighbors[place], cells[1+i])
		}
		fits = fits || all
	}
	return sets[len(sets)-1][0], fits && slices.Contains(sets[0], cells[0])
}

func fitInSomeOrder(sets [][]uint8, cells []uint8) bool {
	for i, set := range sets {
		tried := slices.ContainsFunc(sets[:i], func(earlier []uint8) bool { return slices.Equal(earlier, set) })
		if !tried && slices.Contains(set, cells[0]) && fitInSomeOrder(slices.Concat(sets[:i], sets[i+1:]), cells[1:]) {
			return true
		}
	}
	return len(sets) == 0
}

func randomTable(source *random.Source, states int, n neighborhood, s symmetry) (plainTable, string) {
	t := plainTable{variables: map[string][]uint8{}}
	if s.name != "permute" {
		t.copies = s.copies(n.size)
	}
	text := fmt.Sprintf("@RULE Test\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, n.name, s.name)
	var words []string
	for state := range states {
		words = append(words, fmt.Sprint(state))
		t.variables[fmt.Sprint(state)] = []uint8{uint8(state)}
	}
	for _, name := range strings.Split("abcdefghijklmnopqrst", "") {
		var values []uint8
		for range 2 + source.IntN(2*states) {
			values = append(values, uint8(source.IntN(states)))
		}
		t.variables[name], words = values, append(words, name)
		text += "var " + name + "={" + strings.ReplaceAll(strings.Trim(fmt.Sprintf("%d", values), "[]"), " ", ",") + "}\n"
	}
	for range 1 + source.IntN(8) {
		var line []string
		for range n.size + 1 {
			line = append(line, words[source.IntN(len(words))])
		}
		results := slices.Concat(line, words[:states])
		line = append(line, results[source.IntN(len(results))])
		t.lines, text = append(t.lines, line), text+strings.Join(line, ",")+"\n"
	}
	return t, text
}

func TestTablesAgainstAPlainMatcher(t *testing.T) {
	source := testseed.Source(t)
	for _, n := range neighborhoods {
		for _, s := range append([]symmetry{{"none", 1, -1}, {"permute", 1, -1}}, n.symmetries...) {
			states := 2 + source.IntN(3)
			plain, text := randomTable(source, states, n, s)
			rule, err := compile(t.Context(), text)
			if err != nil {
				t.Fatalf("%v in\n%s", err, text)
			}
			for range 150 {
				cells := make([]uint8, n.size+1)
				for i := range cells {
					cells[i] = uint8(source.IntN(states))
				}
				if got, want := next(rule, n.name, cells), plain.next(cells); got != want {
					t.Fatalf("%v gives %d, want %d, under\n%s", cells, got, want, text)
				}
			}
			if again, err := compile(t.Context(), rules.WithSource(rule, "").Section()); err != nil || !again.Equal(rule) {
				t.Fatalf("its tree does not read back (%v):\n%s", err, text)
			}
		}
	}
}

const heading = "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n"

func TestSpellingsOfTransitions(t *testing.T) {
	for body, want := range map[string]uint8{
		"012002\n":                              2,
		"0,2,0,0,1,2 # turned\n":                2,
		"0 1 2 0 0 2\n":                         2,
		"0,1,2,0,0,1,remark\n0,1,2,0,0,2\n":     1,
		"VAR Var={0,2}\nVar,1,2,0,0,2\n":        2,
		"0,2,1,0,0,2\n":                         0,
		"var a={1,2}\nvar b={a}\n0,a,b,0,0,b\n": 2,
		"var a={1,2}\nvar b = {0, a}\nvar c={b}\nvar d={b}\n0,a,b,c,d,a\n": 1,
		"var a={2,1}\nvar b = {0, a}\nvar c={b}\nvar d={b}\n0,a,b,c,d,a\n": 2,
		"012002\n@TREE\nnonsense\n@ICONS\nXPM\n":                           2,
	} {
		rule, err := compile(t.Context(), heading+body)
		if err != nil {
			t.Errorf("%q: %v", body, err)
		} else if got := next(rule, "vonNeumann", []uint8{0, 1, 2, 0, 0}); got != want {
			t.Errorf("%q gives %d, want %d", body, got, want)
		}
	}
}

func TestLook(t *testing.T) {
	rule, err := compile(t.Context(), heading+"@COLORS\n0 0 0 255 0 0 a gradient\n0 1 2 3 dark\n9 9 9 9\n@NAMES\n# states\n2 live wire\n")
	if err != nil {
		t.Fatal(err)
	}
	got := []color.RGBA{rule.Color(0), rule.Color(1), rule.Color(2)}
	if !slices.Equal(got, []color.RGBA{{1, 2, 3, 255}, {0, 0, 0, 255}, {255, 0, 0, 255}}) || rule.StateName(2) != "live wire" {
		t.Errorf("got the colours %v, and the name %q", got, rule.StateName(2))
	}
}

const treeHeading = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n"

// faults maps bad files to the line and part of the cause that they are refused with.
var faults = map[string]string{
	"@RULE Test\n@COLORS\n":                           "1: no @TABLE or @TREE",
	"@RULE Test\n@TABLE\n":                            "2: must begin with",
	"@TABLE\n0,0,0,0,0,0":                             "2: must begin with",
	"@TABLE\nn_states:257":                            "2: from 2 to 256",
	"@TABLE\nneighborhood:Margolus":                   "2: unknown neighborhood 'Margolus'",
	"@TABLE\nsymmetries:none":                         "2: neighborhood must come before",
	"@TABLE\nneighborhood:Moore\nsymmetries:rotate6":  "3: no symmetry 'rotate6'",
	"@TABLE\nstates:3":                                "2: unknown setting",
	heading + "0,1,2":                                 "6: has 6 fields",
	heading + "\n0,1,2,0,0,3":                         "7: there is no state '3'",
	heading + "012009":                                "6: there is no state '9'",
	heading + "0,a,2,0,0,1":                           "6: 'a' is neither",
	heading + "0,{1,2},2,0,0,1":                       "6: cannot hold a list",
	heading + "var a={1,7}":                           "6: there is no state '7'",
	heading + "var a={}":                              "6: want a name and its states",
	heading + "var a={1,2}\n0,0,0,0,1,a":              "7: could be several states",
	heading + "012002\nsymmetries:none":               "7: before the transitions",
	treeHeading + "1 0 2":                             "6: a state must be from 0 to 1",
	treeHeading + "1 0 1\n2 0 1":                      "7: not the number of an earlier node",
	treeHeading + "1 0 1\n3 0 0":                      "7: of level 2",
	treeHeading + "1 0":                               "6: 2 children",
	treeHeading + "1 0 1\n2 0 0":                      "2: has 2 nodes",
	treeHeading + "1 0 1\n2 0 0\n3 1 1\n4 2 2\n1 0 0": "2: must have level 5",
	"@TREE\nnum_neighbors=6":                          "2: 4 or 8",
	"@TREE\n1 0 1":                                    "2: before the nodes",
}

func checkFault(t *testing.T, text, want string) {
	t.Helper()
	line, cause, _ := strings.Cut(want, ": ")
	_, err := compile(t.Context(), text)
	fault, ok := errors.AsType[*textfile.Error](err)
	if !ok || fault.Position() != line || !strings.Contains(fault.Err.Error(), cause) {
		t.Errorf("%.200q: got %v, want %s", text, err, want)
	}
}

func TestFaultsGiveLineAndCause(t *testing.T) {
	for text, want := range faults {
		checkFault(t, text, want)
	}
}

// largeTable declares the variables a to h, each of 256 states.
func largeTable() string {
	text := "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\nvar a={0"
	for state := 1; state < 256; state++ {
		text += fmt.Sprint(",", state)
	}
	text += "}\n"
	for _, name := range "bcdefgh" {
		text += fmt.Sprintf("var %c={a}\n", name)
	}
	return text
}

func TestTablesTooLargeToCompile(t *testing.T) {
	checkFault(t, largeTable()+"0,a,a,b,b,c,c,d,d,1", "13: too large to compile")
	if !testing.Short() { // too many transitions to match in turn, and too many cases for a tree
		checkFault(t, largeTable()+"0,e,b,a,g,b,c,d,a,1\n0,e,f,g,c,h,a,c,h,2", "1: too large to compile")
	}
}

// Each line is small, but a tree would have to remember all four corners.
func TestATableWithoutATreeIsMatchedLineByLine(t *testing.T) {
	rule, err := compile(t.Context(), largeTable()+"0,e,f,a,g,h,c,d,a,1\n0,e,b,f,g,b,c,d,h,2\n0,e,f,g,c,h,a,c,b,3\n0,d,f,g,a,b,d,e,h,4")
	if err != nil || rules.OnGrid(rule).Tree != nil {
		t.Fatalf("got %v, %v; want a rule with no tree", rule, err)
	}
	for want, cells := range [][]uint8{
		{0, 1, 2, 3, 4, 5, 6, 7, 8}, {0, 1, 5, 8, 4, 5, 6, 7, 8}, {0, 1, 5, 3, 7, 5, 6, 7, 8}, {0, 6, 2, 3, 7, 5, 6, 7, 8}, {0, 6, 2, 3, 4, 5, 6, 7, 8},
	} {
		if got := next(rule, "Moore", cells); int(got) != want {
			t.Errorf("%v gives %d, want %d", cells, got, want)
		}
	}
}

func TestInterruption(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, text := range []string{heading + "012002", treeHeading + "1 0 1"} {
		if _, err := compile(ctx, text); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's own error", err)
		}
	}
}

// FuzzCompile checks that any text is either refused at a line, in words fit for a terminal, or keeps its meaning in Section.
func FuzzCompile(f *testing.F) {
	for text := range faults {
		f.Add(text)
	}
	f.Add(heading + "var a={1,2}\n0,a,a,0,0,a\n@COLORS\n1 2 3 4\n@NAMES\n1 one")
	f.Add(treeHeading + "1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3")
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := compile(t.Context(), text)
		if err != nil {
			if _, ok := errors.AsType[*textfile.Error](err); !ok || strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }) {
				t.Fatalf("bad error %q", err)
			}
			return
		}
		if again, err := compile(t.Context(), rule.Section()); err != nil || !again.Equal(rule) {
			t.Fatalf("%q does not read back: %v", rule.Section(), err)
		}
	})
}
