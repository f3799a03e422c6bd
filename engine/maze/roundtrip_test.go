package maze

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func TestOurTextsAreReadBack(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(200) {
		m := rubble(r)
		var file bytes.Buffer
		if err := m.WriteMovingAI(&file); err != nil || !must(fromBytes(file.Bytes())).Equal(m) {
			t.Fatalf("Moving AI: %v\n%v", err, m)
		}
		for _, m := range []*Maze{m, marsh(r)} {
			file.Reset()
			noError(m.WriteText(&file))
			for form, text := range untidy(file.String()) {
				if got, err := fromBytes([]byte(text)); !m.isGoal(m.start) && (err != nil || !got.Equal(m)) {
					t.Fatalf("text, %s: %v\n%v\nwant\n%v", form, err, got, m)
				}
			}
		}
	}
}

func TestAnySignsAreReadWithTheirLegend(t *testing.T) {
	r := testseed.Source(t)
	legends := []Legend{{"X", "O", "A", "B"}, {"1", "0", "2", "3"}, {"0", "1", "s", "S"}, {"█", "░", "☺", "★"}, {".", "#", "G", "S"}, {"-1", "1", "in", "out"}}
	for range rounds(300) {
		m := must(Generate(t.Context(), Recipe{Width: 5 + 2*r.IntN(5), Height: 5 + 2*r.IntN(5), Braid: r.Float64()}, r))
		legend, separator := legends[r.IntN(len(legends))], []string{",", ";", "\t", ", ", " ", ""}[r.IntN(6)]
		if legend.Wall == "-1" && len(strings.Trim(separator, " ")) == 0 {
			continue
		}
		signs := strings.NewReplacer("#", legend.Wall, ".", legend.Floor, "S", legend.Start, "G", legend.Goal)
		var rows []string
		for row := range strings.SplitSeq(m.String(), "\n") {
			rows = append(rows, signs.Replace(strings.Join(strings.Split(row, ""), separator)))
		}
		text := strings.Join(rows, "\n")
		if separator == ", " {
			text = "[\n  [" + strings.Join(rows, "],\n  [") + "],\n]"
		}
		if got, err := legend.Read(t.Context(), strings.NewReader(text)); err != nil || !got.Equal(m) {
			t.Fatalf("%v: %v\n%s\ngave\n%v", legend, err, text, got)
		}
	}
	numpy := "1E+00 0.0e+00 1.0e+00\n1.0e+00 0.0e+00 1.0e+00"
	wantPicture(t, must(Legend{Wall: "1"}.Read(t.Context(), strings.NewReader(numpy))), "#S#/#G#")
	_, err := Legend{Wall: "X", Floor: "X"}.Read(t.Context(), strings.NewReader("XX"))
	wantError(t, err, "the legend gives 'X' as both wall and floor")
	_, err = Legend{Wall: "1", Floor: "0"}.Read(t.Context(), strings.NewReader("102"))
	wantError(t, err, "1:3: unknown character '2'")
}

func TestOtherProgramsFormatsGiveTheSameMaze(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(40) {
		m := must(Generate(t.Context(), Recipe{Width: 33, Height: 33, Braid: r.Float64()}, r))
		pacman := strings.NewReplacer("#", "%", ".", " ", "S", "P", "G", ".").Replace(m.String())
		for _, text := range []string{pacman, withPosts(m, 2+r.IntN(5))} {
			if got, err := fromBytes([]byte(text)); err != nil || !got.Equal(m) {
				t.Fatalf("%v\n%s\ngave\n%v", err, text, got)
			}
		}
		m.start, m.goals = nowhere, nil
		var num, maz []byte
		for i := range 256 {
			x, y, walls := 1+i/16*2, 31-i%16*2, byte(0)
			num = fmt.Appendf(num, "%d %d", i/16, i%16)
			for d := range 4 {
				wall := 1 - byte(m.Cost(x+int(moveX[d]), y+int(moveY[d])))
				num, walls = append(num, ' ', '0'+wall), walls|wall<<d
			}
			num, maz = append(num, '\n'), append(maz, walls)
		}
		if !must(fromBytes(num)).Equal(m) || !must(fromBytes(maz)).Equal(m) {
			t.Fatalf("got\n%v\nand\n%v\nwant\n%v", must(fromBytes(num)), must(fromBytes(maz)), m)
		}
	}
}

// withPosts draws a maze with a post at every so many columns.
func withPosts(m *Maze, pitch int) string {
	var text strings.Builder
	for y, row := range strings.Split(m.String(), "\n") {
		for x, char := range row {
			width := 1 + x%2*(pitch-2)
			if char == '#' {
				text.WriteString(strings.Repeat([]string{"+", "-", "|"}[x%2+2*(y%2)], width))
			} else {
				fmt.Fprintf(&text, "%*s", width, strings.Trim(string(char), "."))
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}
