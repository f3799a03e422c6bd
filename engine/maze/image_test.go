package maze

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/picture"
)

var encoders = []func(io.Writer, image.Image) error{
	png.Encode, bmp.Encode, func(w io.Writer, img image.Image) error { return gif.Encode(w, img, nil) },
}

func encoded(encode func(io.Writer, image.Image) error, img image.Image) []byte {
	var file bytes.Buffer
	noError(encode(&file, img))
	return file.Bytes()
}

// paints are another program's colours: a space is transparent, and a, b and c are greys from light to dark.
const paints = "#.SG abc"

var paintColors = color.Palette{
	color.NRGBA{20, 10, 90, 255}, color.NRGBA{255, 240, 200, 255}, startColor, goalColor, color.NRGBA{},
	color.Gray{250}, color.Gray{170}, color.Gray{100},
}

// painted draws a map as another program would.
func painted(picture string, scale int) *image.Paletted {
	rows := strings.Split(picture, "/")
	img := image.NewPaletted(image.Rect(0, 0, len(rows[0])*scale, len(rows)*scale), paintColors)
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			img.SetColorIndex(x, y, uint8(strings.IndexByte(paints, rows[y/scale][x/scale])))
		}
	}
	return img
}

func TestForeignPictures(t *testing.T) {
	for _, test := range [][2]string{
		{"#.###/#. ../#####", "#S###/#...G/#####"},                         // two openings
		{"#.#.#/#..../#####", "#.#.#/#..../#####"},                         // three
		{"#.###/#.G../##S##", "#.###/#.G../##S##"},                         // marked in colour
		{"b.bbb/b..../bbbbb", "#S###/#...G/#####"},                         // grey walls
		{"b.bbb/b.aa./bbbbb", "#S###/#...G/#####"},                         // and a mottled floor
		{"#c###/#cccc/#####", "#S###/#...G/#####"},                         // a dark floor
		{"#...###/#.....#/#####.#", "#.S.###/#.....#/#####G#"},             // a wide opening
		{"#.###/#..../#.###/#..../##.##", "#S###/#..../#.###/#..../##G##"}, // cropped through a room
		{"#.##/#.../#.../#.../##.#", "#S##/#.../#.../#.../##G#"},           // and along a corridor
		{"#.#.#####/#......../#######.#", "#.#.#####/#......../#######.#"}, // four openings in whole walls
		{"...../.#.#./.#.#./.....", "...../.#.#./.#.#./....."},             // a margin
	} {
		for _, scale := range []int{1, 2, 7} {
			paletted := painted(test[0], scale)
			direct := image.NewNRGBA(paletted.Rect)
			draw.Draw(direct, direct.Rect, paletted, image.Point{}, draw.Src)
			wantPicture(t, must(fromBytes(encoded(png.Encode, paletted))), test[1])
			wantPicture(t, must(fromBytes(encoded(png.Encode, direct))), test[1])
		}
	}
	wantPicture(t, must(fromBytes(encoded(png.Encode, painted("..../..../..##/..##", 1)))), "..../..../..##/..##")
	wantPicture(t, must(fromBytes(encoded(png.Encode, painted("a.a/.b./aaa", 1)))), ".../.#./...")

	_, err := fromBytes(encoded(png.Encode, painted("S.S/###/###", 1)))
	wantError(t, err, "a second start at (2, 0)")
	_, err = Legend{Wall: "X"}.Read(t.Context(), bytes.NewReader(encoded(png.Encode, painted("#", 1))))
	wantError(t, err, "a legend is for a map of text")
}

// A maze is drawn with walls and rooms of any thickness and a margin, in each format, and comes back reduced.
func TestThickDrawingsReduceToTheirMaze(t *testing.T) {
	r := testseed.Source(t)
	for range rounds(60) {
		recipe := Recipe{Width: 7 + 2*r.IntN(20), Height: 7 + 2*r.IntN(6), Algorithm: Generators()[r.IntN(len(generators))], Braid: r.Float64()}
		m := must(Generate(t.Context(), recipe, r))
		thickness, margin := [2]int{1 + r.IntN(3), 1 + r.IntN(8)}, strings.Repeat(".", r.IntN(2)*3)
		var rows []string
		for y, cells := range strings.Split(strings.NewReplacer("S", ".", "G", ".").Replace(m.String()), "\n") {
			row := margin
			for x, char := range cells {
				row += strings.Repeat(string(char), thickness[x%2])
			}
			for range thickness[y%2] {
				rows = append(rows, row+margin)
			}
		}
		edge := strings.Repeat(strings.Repeat(".", len(rows[0]))+"/", len(margin))
		drawing := strings.TrimSuffix(edge+strings.Join(rows, "/")+"/"+edge, "/")
		file := encoded(encoders[r.IntN(len(encoders))], painted(drawing, 1+r.IntN(2)))
		if got := must(must(fromBytes(file)).Reduced(t.Context())); !got.Equal(m) {
			t.Fatalf("at a thickness of %v, got\n%v\nwant\n%v", thickness, got, m)
		}
	}
	// With no lattice, equal rows and columns merge.
	wantPicture(t, must(drawn("##S.####/##..33.#/##..33.#/######G#").Reduced(t.Context())), "#S###/#.3.#/###G#")
}

func TestOurPicturesAreReadBack(t *testing.T) {
	r := testseed.Source(t)
	for i := range rounds(40) {
		m := rubble(r)
		if i%4 > 0 {
			m = marsh(r)
		}
		if m.isGoal(m.start) {
			continue
		}
		subjects := []picture.Subject{m}
		if route, err := m.Solve(t.Context(), Query{Trace: true}); err == nil {
			subjects = append(subjects, route, must(m.Distances(t.Context(), nil)), must(m.FollowWall(t.Context(), Left)))
		}
		scale := []float64{1, 2, 13}[r.IntN(3)]
		for _, subject := range subjects {
			var file bytes.Buffer
			noError(picture.Sheet{Pictures: []picture.Picture{subject.Picture()}, Scale: scale}.WritePNG(t.Context(), &file))
			if got := must(fromBytes(file.Bytes())); !got.Equal(m) {
				t.Fatalf("%T at scale %v: got\n%v\nwant\n%v", subject, scale, got, m)
			}
		}
		var file bytes.Buffer
		noError(picture.Sheet{Pictures: []picture.Picture{m.Picture()}, Scale: scale}.WriteGIF(t.Context(), &file, picture.Pace{}, func(float64) {}))
		if got := must(fromBytes(file.Bytes())); !got.Equal(m) {
			t.Fatalf("GIF at scale %v: got\n%v\nwant\n%v", scale, got, m)
		}
	}
}

// Saved pictures are read by their colours, so each must stand for one cost, those of the first release included.
func TestEveryColourHasOneCost(t *testing.T) {
	r := raster{own: true, threshold: midGrey}
	wantCost := func(c picture.Color, cost int) {
		t.Helper()
		if got := r.classify(c); int(got) != cost {
			t.Errorf("%v is read as %d, want %d", c, got, cost)
		}
	}
	for _, l := range []layer{{searchInk, searchBands, ""}, {floodInk, floodInks, ""}, {frontierInk, 1, ""}, {pathInk, 1, ""}, {againInk, 1, ""}} {
		for i := range l.count * maxCost {
			wantCost(thePalette().styles[l.first+i].Color, 1+int(i/l.count))
		}
	}
	for band := range 24 {
		wantCost(picture.Color(0xb4e1ff).Mix(0x7cc6ff, band, 24), 1)
	}
	wantCost(0xffb020, 1)
}
