package maze

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/picture"
)

const (
	movingAIMap   = "type octile/height 3/width 4/map/.G@O/TS.W/...."
	micromouseMap = "o---o---o---o/| G |       |/o   o   o   o/|     S |/o---o---o---o"
	scenarioFile  = "version 1\n3\tmaps/a b.map\t9\t8\t1\t2\t7\t6\t7.65685\n0 a.map 9 8 0 0 0 0 0\n"
)

// untidy returns a text as people and their editors save it.
func untidy(text string) map[string]string {
	utf16 := "\xff\xfe"
	for _, char := range []byte(text) {
		utf16 += string([]byte{char, 0})
	}
	return map[string]string{
		"as it is":        text,
		"final newline":   text + "\n",
		"CRLF":            strings.ReplaceAll(text+"\n", "\n", "\r\n"),
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"BOM":             "\ufeff" + text,
		"UTF-16":          utf16,
		"blank lines":     "\n \t\n" + text + "\n\n  \n",
		"trailing blanks": strings.ReplaceAll(text, "\n", "  \t\n") + " ",
		"indent":          "\n    " + strings.ReplaceAll(text, "\n", "\n    ") + "\n  ",
		"tab indent":      "\t" + strings.ReplaceAll(text, "\n", "\n\t"),
		"lower case":      strings.ToLower(text),
		"upper case":      strings.ToUpper(text),
	}
}

func TestUntidyFormsGiveTheSameMaze(t *testing.T) {
	for _, test := range [][2]string{
		{smallMap, smallMap},
		{strings.ReplaceAll(smallMap, ".", " "), smallMap},
		{"# ###/    #/#S#  /#G###", "#.###/....#/#S#../#G###"},
		{"#S#/   /#G#", "#S#/.../#G#"},
		{"S..G.", "S..G."},
		{".....", "....."},
		{movingAIMap, "..##/#..#/...."},
		{"type  octile/width 1//height\t2/map/./@", "./#"},
		{micromouseMap, "#######/#G#...#/#.#.#.#/#..S#../#######"},
		{"+---+   +/|S     G|/+---+---+", "###.#/#S.G#/#####"},
		{".---./| G |/.---.", "###/#G#/###"},
	} {
		for form, text := range untidy(lines(test[0])) {
			if m, err := fromBytes([]byte(text)); err != nil || m.String() != lines(test[1]) {
				t.Errorf("%s, %s: got %v\n%v", test[0], form, err, m)
			}
		}
	}
}

func TestMalformedMaps(t *testing.T) {
	for text, want := range map[string]string{
		" / ":               "1: there is no map",
		"#S#/#./#G#":        "2:3: ragged row: it has 2 cells, and the map is 3 wide",
		"#S##/#.#/#G#":      "1:4: ragged row: it has 4 cells",
		"#S# /#.  /#G# ":    "2:3: ragged row: it has 2 cells",
		"#S#//#G#":          "2:1: ragged row: it has 0 cells",
		"/  #S#/  #x#":      "3:4: unknown character 'x'",
		"#S#/#é#/###":       "2:2: unknown character 'é'",
		"#S#/#\x1b#":        `2:2: unknown character '\x1b'`,
		"#S#/#\xff#":        "2:2: unknown byte 0xff",
		"#S#/#.s":           "2:3: a second start; the first is at (1, 0)",
		"version 1":         "1: this is a file of scenarios",
		"type hex":          "1: the map's type is 'hex'",
		"type octile/map/.": "2: the header must give a height and a width",
		"type octile/depth": "2: expected type, height, width or map",
		"height x":          "1: the height must be a whole number",
		"height 1/width 1":  "2: the header ends without",

		"height 2/width 2/map/..":         "4: the header says height 2, but the map has 1 row",
		"height 1/width 2/map/../..":      "5: the header says height 1, but the map has 2 rows",
		"height 1/width 2/map/...":        "4:3: the header says width 2, but this row has 3 cells",
		"height 1/width 2/map/.#":         "4:2: unknown character '#'",
		"height 99999/width 99999/map/..": "1: a 99999x99999 maze is past the limit",

		"o---o--":                       "1:7: a micromouse row has a post at every fourth column",
		"o---o/| S |":                   "2: the micromouse maze is cut short",
		"o---o/| S |/o---":              "3:5: ragged row",
		"o---o/| ? |/o---o":             "2:3: unknown character '?'",
		"o---o/! S |/o---o":             "2:1: unknown character '!'",
		"o---o/|   |/o- -o":             "3:3: unknown character ' '",
		"o---o/|   |/o---*":             "3:5: unknown character '*'",
		"o---o---o/| S | S |/o---o---o": "2:7: a second start",

		pngSignature + "cut": "the PNG picture is cut short or damaged",
	} {
		if _, err := fromBytes([]byte(lines(text))); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(40) {
		m := rubble(r)
		var movingAI bytes.Buffer
		if err := m.WriteMovingAI(&movingAI); err != nil || !must(fromBytes(movingAI.Bytes())).Equal(m) {
			t.Fatalf("Moving AI: %v\n%v", err, m)
		}
		if from, to := randomFloor(m, r), randomFloor(m, r); from != to && r.IntN(4) > 0 {
			m.start, m.goals = m.cellAt(from.X, from.Y), []cell{m.cellAt(to.X, to.Y)}
		}
		var text, drawing bytes.Buffer
		if err := m.WriteText(&text); err != nil || !must(fromBytes(text.Bytes())).Equal(m) {
			t.Fatalf("text: %v\n%v", err, m)
		}
		sheet := picture.Sheet{Pictures: []picture.Picture{m.Picture()}, Scale: []float64{0, 1, 2, 13}[r.IntN(4)]}
		if err := sheet.WritePNG(t.Context(), &drawing); err != nil || !must(fromBytes(drawing.Bytes())).Equal(m) {
			t.Fatalf("PNG at scale %v: %v\n%v", sheet.Scale, err, m)
		}
	}
}

// foreignPNG draws a map as another program would. A space is transparent.
func foreignPNG(picture string, scale int) []byte {
	colors := map[byte]color.NRGBA{
		'#': {20, 10, 90, 255}, '.': {255, 240, 200, 255}, ' ': {}, 'S': {0x2e, 0x9e, 0x4f, 255}, 'G': {0xd9, 0x36, 0x3e, 255},
	}
	rows := strings.Split(picture, "/")
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0])*scale, len(rows)*scale))
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.SetNRGBA(x, y, colors[rows[y/scale][x/scale]])
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func TestForeignPictures(t *testing.T) {
	for _, test := range [][2]string{
		{"#.###/#. ../#####", "#S###/#...G/#####"}, // two openings
		{"#.#.#/#..../#####", "#.#.#/#..../#####"}, // three
		{"#.###/#.G../##S##", "#.###/#.G../##S##"}, // marked in colour
	} {
		for _, scale := range []int{1, 2, 7} {
			wantPicture(t, must(fromBytes(foreignPNG(test[0], scale))), test[1])
		}
	}
	wantPicture(t, must(fromBytes(foreignPNG("..../..../..##/..##", 1))), "..../..../..##/..##")

	_, err := fromBytes(foreignPNG("S.S/###/###", 1))
	wantError(t, err, "a second start at (2, 0)")
}

func TestScenarios(t *testing.T) {
	want := []Scenario{
		{Bucket: 3, Width: 9, Height: 8, From: image.Pt(1, 2), To: image.Pt(7, 6), Length: 7.65685},
		{Width: 9, Height: 8},
	}
	for form, text := range untidy(scenarioFile) {
		got, err := ReadScenarios(t.Context(), strings.NewReader(text))
		if err != nil || !strings.EqualFold(got[0].Map, "maps/a b.map") {
			t.Fatalf("%s: got %v, %v", form, got, err)
		}
		for i := range got {
			got[i].Line, got[i].Map = 0, ""
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", form, got, want)
		}
	}
	for text, want := range map[string]string{
		"":                                 "1: there are no scenarios",
		"type octile":                      "1: a file of scenarios starts with 'version 1'",
		"version 2":                        "1: scenarios of version '2' are not known",
		"version 1.0//0 a 9 9 1 1 2 2":     "3: a scenario has 9 fields",
		"version 1/0 a 9 9 1 -1 2 2 3":     "2: the start's y must be a whole number",
		"version 1/0 a 9 9 1 1 2 2 NaN":    "2: the length must be a number",
		"version 1/0 a 9 9 1 1 9 2 8.4142": "2: (9, 2) is off the 9x9 map",
	} {
		_, err := ReadScenarios(t.Context(), strings.NewReader(lines(text)))
		wantError(t, err, want)
	}
}

func wantOneCleanLine(t *testing.T, err error) {
	if strings.ContainsFunc(err.Error(), unicode.IsControl) {
		t.Errorf("the error has a control code: %q", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{smallMap, " # s/ g  ", movingAIMap, micromouseMap} {
		f.Add([]byte(lines(seed)))
	}
	f.Add(foreignPNG("#.#/#../###", 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := fromBytes(slices.Clone(data))
		if err != nil {
			wantOneCleanLine(t, err)
			return
		}
		if again, err := fromBytes([]byte(m.String())); err != nil || !again.Equal(m) {
			t.Fatalf("its text does not read back: %v\n%v", err, m)
		}
		if shortest := must(m.Statistics(t.Context())).Shortest; shortest >= 0 {
			checkRoute(t, m, Query{Algorithm: "jps"}, float64(shortest))
		}
	})
}

func FuzzReadScenarios(f *testing.F) {
	f.Add(scenarioFile)
	f.Fuzz(func(t *testing.T, text string) {
		scenarios, err := ReadScenarios(t.Context(), strings.NewReader(text))
		if err != nil {
			wantOneCleanLine(t, err)
		}
		for _, s := range scenarios {
			if area := image.Rect(0, 0, s.Width, s.Height); !s.From.In(area) || !s.To.In(area) || !(s.Length >= 0) {
				t.Errorf("accepted %+v", s)
			}
		}
	})
}
