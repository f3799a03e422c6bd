package patternfile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/npy"
	"github.com/gridsh/gridsh/engine/internal/testseed"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/world"
)

// savedByNumPy returns a file that numpy.save made of a glider in 3 rows of 4.
func savedByNumPy(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/numpy/" + name + ".npy")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestNumPysOwnFilesAreRead(t *testing.T) {
	for _, name := range []string{"bool", "i2", "f8", "fortran", "v2"} {
		w := mustLoad(t, savedByNumPy(t, name)).World
		if cellsOf(t, w) != glider || w.Topology() != (life.Topology{Border: life.Open, Width: 4, Height: 3}) {
			t.Errorf("%s: got %s\n%s", name, w.Caption(), w)
		}
	}
	if file, header := savedByNumPy(t, "bool"), npy.Header("|b1", 4, 3); !strings.HasPrefix(file, header) {
		t.Errorf("our header is %q, and NumPy's file %q", header, file)
	}
}

func TestBadArraysAndPicturesAreRefused(t *testing.T) {
	good := savedByNumPy(t, "f8")
	for file, want := range map[string]string{
		savedByNumPy(t, "3d"):                "the shape (1, 3, 4)",
		savedByNumPy(t, "c8"):                "the type '<c8'",
		good[:40]:                            "header is cut short",
		good[:len(good)-1]:                   "it has 11 elements, too few for the shape (3, 4)",
		good + good:                          "goes on after its array",
		npy.Header("|u1", 1<<62, 1<<62):      "too few for the shape",
		npy.Header("|u1", -1, 1):             "damaged",
		npy.Header("|i1", 2, 1) + "\x00\xff": "element [0, 1] is -1",
		npy.Header("|u1", 1, 1) + "\x02":     "element [0, 0] is 2",
		"\x89PNG\r\n\x1a\ncut":               "cut short or damaged",
		"GIF89a":                             "not a PNG",
	} {
		if _, err := load(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestGridsComeBackFromArraysAndPictures(t *testing.T) {
	source := testseed.Source(t)
	for range 40 {
		rule, _ := world.ParseRule([]string{"B3/S23", "/2/5"}[source.IntN(2)])
		size, density := life.Topology{Border: life.Open, Width: 1 + source.IntN(70), Height: 1 + source.IntN(9)}, source.IntN(5)
		g, err := world.Build(t.Context(), nil, rule, size, nil)
		if err != nil {
			t.Fatal(err)
		}
		for i := range int64(size.Width * size.Height) {
			if source.IntN(4) < density {
				_ = g.Set(i%int64(size.Width), i/int64(size.Width), uint8(1+source.IntN(rule.States()-1)))
			}
		}
		g.SetColor(uint8(source.IntN(2)), color.RGBA{R: uint8(source.IntN(256)), G: 7, B: uint8(source.IntN(256))})
		var array, drawing bytes.Buffer
		if _, err := Write(t.Context(), &array, numPy, g); err != nil {
			t.Fatal(err)
		}
		sheet := picture.Sheet{Pictures: []picture.Picture{g.Picture()}, Scale: float64(1 + source.IntN(12)), Title: "Hi"[:2*source.IntN(2)]}
		if err := sheet.WritePNG(t.Context(), &drawing); err != nil {
			t.Fatal(err)
		}
		for _, file := range []string{array.String(), drawing.String()} {
			if f, err := loadWith(Reader{Rule: rule}, file, nil); err != nil || !f.World.Equal(g) {
				t.Fatalf("%q of %s gave %v and\n%s\nwant\n%s", file[:6], g.Caption(), err, f.World, g)
			}
		}
	}
}

// painted returns a PNG of a glider in 3 rows of 4.
func painted(t testing.TB, ink, ground color.Color, scale int) string {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, 4*scale, 3*scale))
	for i := range 12 * scale * scale {
		x, y := i%(4*scale), i/(4*scale)
		img.Set(x, y, ground)
		if ".O....O.OOO."[y/scale*4+x/scale] == 'O' {
			img.Set(x, y, ink)
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestOtherPicturesAreJudgedByTone(t *testing.T) {
	const inverse = "0,0 2,0 3,0 0,1 1,1 3,1 3,2"
	for i, c := range []struct {
		ink, ground color.Color
		reader      Reader
		want        string
	}{
		{color.White, color.Black, Reader{}, glider},
		{color.Black, color.White, Reader{Scale: 3}, glider},
		{color.Gray{Y: 200}, color.White, Reader{}, glider},
		{color.Black, color.Transparent, Reader{}, glider},
		{color.White, color.Transparent, Reader{}, glider},
		{color.Black, color.Transparent, Reader{Alive: "light"}, ""},
		{color.Black, color.White, Reader{Alive: "light"}, inverse},
		{color.White, color.Black, Reader{Alive: "dark"}, inverse},
		{color.White, color.White, Reader{}, ""},
	} {
		f, err := loadWith(c.reader, painted(t, c.ink, c.ground, max(c.reader.Scale, 1)), nil)
		if err != nil || cellsOf(t, f.World) != c.want {
			t.Errorf("case %d gave %v and\n%s", i, err, f.World)
		}
	}
}

func FuzzArraysAndPictures(f *testing.F) {
	for _, name := range []string{"bool", "i2", "fortran", "v2", "c8"} {
		f.Add(savedByNumPy(f, name))
	}
	f.Add(painted(f, color.Black, color.Transparent, 1))
	f.Fuzz(func(t *testing.T, file string) {
		if !strings.HasPrefix(file, "\x93NUMPY") && !strings.HasPrefix(file, "\x89PNG\r\n\x1a\n") {
			return
		}
		first, err := load(file)
		if err != nil {
			return
		}
		var array bytes.Buffer
		if _, err := Write(t.Context(), &array, numPy, first.World); err != nil {
			t.Fatal(err)
		}
		if again := mustLoad(t, array.String()).World; !again.Equal(first.World) {
			t.Fatalf("%s came back as %s", first.World.Caption(), again.Caption())
		}
	})
}

// The pixels are missing, so only a refusal that comes before decoding can name the limit.
func TestAPictureTooWideForAGridIsNotDecoded(t *testing.T) {
	header := binary.BigEndian.AppendUint32([]byte("IHDR"), 1<<24+1)
	header = append(header, 0, 0, 0, 1, 1, 0, 0, 0, 0)
	header = binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(header))
	_, err := load("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(header) + strings.Repeat("\x00", 4096))
	if err == nil || !strings.Contains(err.Error(), "2^24 cells on a side") {
		t.Errorf("got %v", err)
	}
}
