package maze

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"
	"unicode"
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
		{"+--+--+/|S  E |/+--+--+", "#####/#S.G#/#####"},
		{"+ +-+/|   |/+-+ +", "#S###/#...#/###G#"},
		{"+ A +---+/|       B/+---+---+", "#S###/#...G/#####"},
		{"#S#/#19/#G#", "#S#/#.9/#G#"},
		{"S 3/ 2G", "S.3/.2G"},
		{"S12/34G", "S.2/34G"},
		{"S 1 2/3 4 G", "S.2/34G"},
		{"###B#/#   #/A ###", "###G#/#...#/S.###"},
		{"*****/*S E*/*****", "#####/#S.G#/#####"},
		{"+++++/+S  E/+++++", "#####/#S..G/#####"},
		{"XX.XX/X...X/XXX.X", "##S##/#...#/###G#"},
		{"%%%%%/%S.G%/%%%%%", "#####/#S.G#/#####"},
		{"%%%%%%%/%P.oG1% /%%%%%%%%%", "#######/#SG...#/#######"},
		{"# # # #/# S . F/# # # #", "####/#S.G/####"},
		{"2 3/#S#/#G#", "#S#/#G#"},
		{"#,S,#/#,,3/#,G,#", "#S#/#.3/#G#"},
		{"sep=;/\"#\"; S ;#;/#;G;#;/;;;", "#S#/#G#"},
		{"S,.,/#,.,/G,.,", "S./#./G."},
		{",,/#,S,#,/#,,#,/#,G,#,/,,", "#S#/#.#/#G#"},
		{"S,,./#,#,./G,,.", "S../##./G.."},
		{"[/[S,#],/[ ,G],/[#,3],/],", "S#/.G/#3"},
		{"#\tS\t#/#\tG\t#", "#S#/#G#"},
		{"0 0 0 0 1 1/0 1 1 0 0 1/1 0 1 1 1 0/1 1 1 1 0 0", "#####/#...#/#.###/#...#/#####"},
	} {
		forms := untidy(lines(test[0]))
		forms["code fence"] = "\n```text\n" + lines(test[0]) + "\n```\n"
		for form, text := range forms {
			if m, err := fromBytes([]byte(text)); err != nil || m.String() != lines(test[1]) {
				t.Errorf("%s, %s: got %v\n%v", test[0], form, err, m)
			}
		}
	}
}

func TestMalformedMaps(t *testing.T) {
	for text, want := range map[string]string{
		" / ":                     "1: there is no map",
		"#S#/#./#G#":              "2:3: ragged row: it has 2 cells, and the map is 3 wide",
		"#S##/#.#/#G#":            "1:4: ragged row: it has 4 cells",
		"#S# /#.  /#G# ":          "2:3: ragged row: it has 2 cells",
		"#S#//#G#":                "2:1: ragged row: it has 0 cells",
		"/  #S#/  #x#":            "3:4: unknown character 'x'",
		"#S#/#é#/###":             "2:2: unknown character 'é'",
		"#S#/#\x1b#":              `2:2: unknown character '\x1b'`,
		"#S#/#\xff#":              "2:2: unknown byte 0xff",
		"#S#/#.s":                 "2:3: a second start; the first is at (1, 0)",
		"#S#/#0#":                 "2:2: unknown character '0'",
		"#S#/#EG":                 "2:2: unknown character 'E'",
		"#,S,#/#, oh,#":           "2:4: unknown sign 'oh'",
		"#,S,#/#,./#,G,#":         "2: ragged row: it has 2 cells",
		"S,,/#,#,/G,,":            "1: the last column is empty, and may be floor",
		`S,""/#,""/G,""`:          "1: the last column is empty",
		";;/S;#;G":                "1: this row is empty",
		"S,#,G/,,":                "2: this row is empty",
		"101/101/101":             `1: which sign is the wall cannot be known; give a legend, such as {wall = "1", floor = "0"}`,
		"111/S.1/1G1":             "1: which sign is the wall cannot be known",
		"S***/...G":               "1: which sign is the wall cannot be known",
		"%P%/%P%":                 "2:2: a second start",
		"0 0 1 1 1 1/0 2 1 1 1 1": "2: a maze of 1x3 rooms needs 3 lines, and this .num file has 2",
		"\xff\xd8\xff\xe0":        "this is a JPEG picture",
		"%PDF-1.4":                "this is a PDF document",
		"P5/9 9/255/\x00\xff":     "this is a PGM picture",
		"GIF89a":                  "the GIF picture is cut short",
		"BM\x00":                  "the BMP picture is cut short",
		"version 1":               "1: this is a file of scenarios",
		"type hex":                "1: the map's type is 'hex'",
		"type octile/map/.":       "2: the header must give a height and a width",
		"type octile/depth":       "2: expected type, height, width or map",
		"height x":                "1: the height must be a whole number",
		"height 1/width 1":        "2: the header ends without",

		"height 2/width 2/map/..":         "4: the header says height 2, but the map has 1 row",
		"height 1/width 2/map/../..":      "5: the header says height 1, but the map has 2 rows",
		"height 1/width 2/map/...":        "4:3: the header says width 2, but this row has 3 cells",
		"height 1/width 2/map/.#":         "4:2: unknown character '#'",
		"height 99999/width 99999/map/..": "1: a 99999x99999 maze is past the limit",

		"o---o--":                       "1:7: this drawing has a post every 4 columns",
		"o---o/| S |":                   "2: the drawing is cut short",
		"o---o/| S |/o---":              "3:5: ragged row",
		"o---o/| ? |/o---o":             "2:3: unknown character '?'",
		"o---o/! S |/o---o":             "2:1: unknown character '!'",
		"o---o/|   |/o- -o":             "3:3: unknown character ' '",
		"o---o/|   |/o---*":             "3:5: unknown character '*'",
		"o---o---o/| S | S |/o---o---o": "2:7: a second start",

		"\x89PNG\r\n\x1a\ncut": "the PNG picture is cut short or damaged",
	} {
		if _, err := fromBytes([]byte(lines(text))); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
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
	for _, seed := range []string{smallMap, " # s/ g  ", movingAIMap, micromouseMap, "+--+/|S /+--+", "%P./%%%%", "2 2/#,S/'3',G", "0 0 1 1 1 1"} {
		f.Add([]byte(lines(seed)))
	}
	for _, encode := range encoders {
		f.Add(encoded(encode, painted("#.#/#../###", 2)))
	}
	f.Add(bytes.Repeat([]byte{12}, 256))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := fromBytes(slices.Clone(data))
		if err != nil {
			m, err = Legend{Wall: "1X", Goal: "é"}.Read(t.Context(), bytes.NewReader(data))
		}
		if err != nil {
			wantOneCleanLine(t, err)
			return
		}
		if again, err := fromBytes([]byte(m.String())); err != nil || !again.Equal(m) {
			t.Fatalf("its text does not read back: %v\n%v", err, m)
		}
		if small := must(m.Reduced(t.Context())); small.width > m.width || small.height > m.height {
			t.Fatalf("it grew when reduced:\n%v", m)
		}
		if shortest := must(m.Statistics(t.Context())).Shortest; shortest >= 0 && !m.weighted() {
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
