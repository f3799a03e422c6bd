package picture_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/engine/picture"
)

func sheetOf(subject picture.Subject, scale float64) picture.Sheet {
	return picture.Sheet{Pictures: []picture.Picture{subject.Picture()}, Scale: scale}
}

func pngOf(t testing.TB, s picture.Sheet) []byte {
	var file bytes.Buffer
	check(s.WritePNG(t.Context(), &file))
	return file.Bytes()
}

func gifOf(t *testing.T, s picture.Sheet, pace picture.Pace) *gif.GIF {
	var file bytes.Buffer
	check(s.WriteGIF(t.Context(), &file, pace, func(float64) {}))
	return must(gif.DecodeAll(&file))
}

// wantCells checks the first and the middle pixel of every cell.
func wantCells(t *testing.T, img image.Image, g *life.Grid, scale int) {
	t.Helper()
	if got, want := img.Bounds().Size(), image.Pt(g.Width(), g.Height()).Mul(scale); got != want {
		t.Fatalf("the size is %v, want %v", got, want)
	}
	for i := range g.Width() * g.Height() {
		x, y := i%g.Width(), i/g.Width()
		for _, inset := range []int{0, scale / 2} {
			if got := color.RGBAModel.Convert(img.At(x*scale+inset, y*scale+inset)); got != g.Color(g.Alive(x, y)) {
				t.Fatalf("cell (%d, %d) of generation %d is %v", x, y, g.Generation(), got)
			}
		}
	}
}

func TestPNGHoldsTheCellsInTheirColours(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	g := soup(70, 30, 1)
	g.SetColor(true, color.RGBA{R: 255, G: 136})
	g.SetColor(false, color.RGBA{B: 40})
	for asked, scale := range map[float64]int{0: 11, 1: 1, 3: 3, 40: 40} {
		file := pngOf(t, sheetOf(g, asked))
		wantCells(t, must(png.Decode(bytes.NewReader(file))), g, scale)
		if got := picture.CellSize(file); got != scale {
			t.Errorf("the recorded cell size is %d, want %d", got, scale)
		}
	}
}

func TestLargePicturesAreReducedUnlessTheyCanBeLoaded(t *testing.T) {
	wide := glider()
	check(wide.Set(1e12, 0, true))
	for _, c := range []struct {
		sheet picture.Sheet
		want  image.Point
	}{
		{sheetOf(must(life.NewGrid(4096, 10)), 0), image.Pt(4096, 10)},
		{sheetOf(must(life.NewGrid(8000, 80)), 0), image.Pt(1000, 10)},
		{sheetOf(must(life.NewGrid(8000, 80)), 0.25), image.Pt(2000, 20)},
		{sheetOf(must(maze.New(8000, 3)), 0), image.Pt(8000, 3)},
		{sheetOf(wide, 0), image.Pt(934, 3)},
	} {
		config := must(png.DecodeConfig(bytes.NewReader(pngOf(t, c.sheet))))
		if got := image.Pt(config.Width, config.Height); got != c.want {
			t.Errorf("%s is %v, want %v", c.sheet.Pictures[0].Caption(), got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	wide := glider()
	check(wide.Set(1e12, 0, true))
	for want, s := range map[string]picture.Sheet{
		"20000 x 20000 pixels is past the limit of 2^28": sheetOf(soup(100, 100, 1), 200),
		"1e+302 x 1e+302 pixels is past the limit":       sheetOf(soup(100, 100, 1), 1e300),
		"x 5 pixels is past the limit":                   sheetOf(wide, 1),
		"the scale must be a whole number":               sheetOf(glider(), 2.5),
		"the picture has no cells":                       sheetOf(must(life.NewGrid(0, 0)), 0),
	} {
		for _, err := range []error{
			s.WritePNG(t.Context(), io.Discard),
			s.WriteSVG(t.Context(), io.Discard),
			s.WriteGIF(t.Context(), io.Discard, picture.Pace{Frames: 1}, func(float64) {}),
		} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := sheetOf(glider(), 0).WritePNG(stopped, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted save gave %v", err)
	}
}

func TestGIFHoldsEachGenerationAndAdvancesNothing(t *testing.T) {
	g := soup(40, 25, 2)
	before := g.Clone()
	animation := gifOf(t, sheetOf(g, 3), picture.Pace{Frames: 30, Step: 2, FPS: 20})
	if !g.Equal(before) || g.Generation() != 0 {
		t.Error("saving advanced the grid")
	}
	if len(animation.Image) != 30 || animation.Delay[0] != 5 || animation.LoopCount != 0 {
		t.Errorf("%d frames of %d hundredths, loop count %d", len(animation.Image), animation.Delay[0], animation.LoopCount)
	}
	screen := image.NewRGBA(image.Rect(0, 0, animation.Config.Width, animation.Config.Height))
	for _, frame := range animation.Image {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		wantCells(t, screen, g, 3)
		check(g.Step(t.Context(), 2))
	}
}

func TestGIFHasRoomForAPatternToTravel(t *testing.T) {
	animation := gifOf(t, sheetOf(glider(), 1), picture.Pace{Frames: 41})
	if size := animation.Config; size.Width != 15 || size.Height != 15 {
		t.Errorf("the size is %dx%d, want 3 cells, 10 travelled and 2 of margin", size.Width, size.Height)
	}
}

func TestGIFOfARecordingRestsAtItsEnd(t *testing.T) {
	animation := gifOf(t, sheetOf(must(smallMaze().Distances(t.Context(), nil)), 0), picture.Pace{})
	if want := append(slices.Repeat([]int{10}, 10), 200); !slices.Equal(animation.Delay, want) {
		t.Errorf("the delays are %v, want %v", animation.Delay, want)
	}
}

// gifHeap returns the live heap at two frames of a GIF of 500.
func gifHeap(tb testing.TB, g *life.Grid, scale float64) (early, late int64) {
	frame := 0
	check(sheetOf(g, scale).WriteGIF(tb.Context(), io.Discard, picture.Pace{Frames: 500}, func(float64) {
		if frame++; frame == 10 {
			early = liveHeap()
		} else if frame == 500 {
			late = liveHeap()
		}
	}))
	return early, late
}

func TestGIFMemoryDoesNotGrowWithFrames(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	const frameBytes = 64 * 64 * 4
	if early, late := gifHeap(t, soup(64, 64, 1), 2); late-early > frameBytes {
		t.Errorf("the heap grew from %d to %d bytes", early, late)
	}
}

func BenchmarkGIF500Frames(b *testing.B) {
	g, base := soup(256, 256, 1), liveHeap()
	for b.Loop() {
		early, late := gifHeap(b, g, 0)
		b.ReportMetric(float64(early-base), "B-live-at-frame-10")
		b.ReportMetric(float64(late-base), "B-live-at-frame-500")
	}
}

func TestSVGHoldsCellsAndKeepsText(t *testing.T) {
	g := soup(9, 7, 4)
	sheet := picture.Sheet{Pictures: []picture.Picture{g.Picture(), smallMaze().Picture()}, Title: "a <b> & c", Labels: []string{"été", "x\x00y"}}
	var file bytes.Buffer
	check(sheet.WriteSVG(t.Context(), &file))
	var svg struct {
		Texts  []string `xml:"text"`
		Groups []struct {
			Paths []struct {
				Fill string `xml:"fill,attr"`
				D    string `xml:"d,attr"`
			} `xml:"path"`
		} `xml:"g"`
	}
	check(xml.Unmarshal(file.Bytes(), &svg))
	if want := []string{"été", "x y", "a <b> & c", "S", "G"}; !slices.Equal(svg.Texts, want) {
		t.Errorf("the texts are %q, want %q", svg.Texts, want)
	}
	read, alive := g.Clone(), svg.Groups[0].Paths[0]
	read.Fill(false)
	for run := range strings.SplitSeq(strings.TrimSuffix(alive.D, "z"), "z") {
		var x, y, length int64
		must(fmt.Sscanf(run, "M%d %dh%d", &x, &y, &length))
		read.OrRun(x, y, length)
	}
	if alive.Fill != "#ffffff" || !read.Equal(g) {
		t.Errorf("the %s path holds\n%v\nwant\n%v", alive.Fill, read, g)
	}
}

func FuzzCellSize(f *testing.F) {
	f.Add(pngOf(f, sheetOf(smallMaze(), 3)))
	f.Add([]byte("\x89PNG"))
	f.Fuzz(func(t *testing.T, file []byte) {
		size := picture.CellSize(file)
		config, err := png.DecodeConfig(bytes.NewReader(file))
		if size < 0 || size > 0 && err == nil && (config.Width%size != 0 || config.Height%size != 0) {
			t.Errorf("cell size %d in %dx%d pixels", size, config.Width, config.Height)
		}
	})
}
