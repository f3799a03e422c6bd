package picture_test

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/picture"
)

// A flipbook is a recording of given inks, in which ink i has the colour i. Its cells are labelled with their inks.
type flipbook struct {
	width, height, colors int
	pages                 [][]picture.Ink
	step                  int
}

func (f *flipbook) Look() picture.Look {
	styles := picture.Shades(picture.Style{Color: picture.Color(picture.Empty)}, picture.Style{Color: picture.Color(picture.Full)})
	for ink := range f.colors {
		styles = append(styles, picture.Style{Color: picture.Color(ink) + picture.Color(picture.Own)})
	}
	return picture.Look{Styles: styles, LabelWidth: 3}
}

func (f *flipbook) Bounds(shrink int) (picture.Rect, bool) {
	return picture.Finite(f.width, f.height, shrink)
}

func (f *flipbook) Sample(w picture.Window, inks []picture.Ink) {
	w.Blocks(f.width, f.height, func(i, x, y, _, _ int) { inks[i] = f.pages[f.step][y*f.width+x] })
}

func (f *flipbook) Label(x, y int64) string {
	return strconv.Itoa(int(f.pages[f.step][int(y)*f.width+int(x)]))
}
func (f *flipbook) Caption() string { return strconv.Itoa(f.step) }
func (f *flipbook) Steps() int      { return len(f.pages) - 1 }
func (f *flipbook) Seek(step int)   { f.step = step }

func chunk(r *bufio.Reader) []byte {
	data := make([]byte, must(binary.ReadUvarint(r)))
	must(io.ReadFull(r, data))
	return data
}

func applyRuns(blocks, changes []byte) {
	runs := bufio.NewReader(bytes.NewReader(changes))
	for at := uint64(0); ; {
		skipped, err := binary.ReadUvarint(runs)
		if errors.Is(err, io.EOF) {
			return
		}
		at += skipped
		for _, b := range chunk(runs) {
			blocks[at] ^= b
			at++
		}
	}
}

func TestAReelHoldsEveryFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := &flipbook{
			width: rapid.IntRange(1, 30).Draw(t, "width"), height: rapid.IntRange(1, 9).Draw(t, "height"),
			colors: rapid.SampledFrom([]int{0, 1, 2, 3, 14, 15, 254, 255, 900}).Draw(t, "colours"),
		}
		page := make([]picture.Ink, f.width*f.height)
		for i := range page {
			page[i] = picture.Empty
		}
		for range rapid.IntRange(1, 5).Draw(t, "frames") {
			for _, cell := range rapid.SliceOf(rapid.IntRange(0, len(page)-1)).Draw(t, "changes") {
				page[cell] = picture.Full + picture.Ink(f.colors-rapid.IntRange(0, f.colors).Draw(t, "ink"))
			}
			f.pages = append(f.pages, append([]picture.Ink(nil), page...))
		}
		var file bytes.Buffer
		check(picture.Sheet{Pictures: []picture.Picture{f}}.WriteReel(t.Context(), &file, &picture.Pace{}, func(float64) {}))

		reel := bufio.NewReader(must(zlib.NewReader(&file)))
		var header struct {
			Frames int
			Panels [1]struct {
				Depth  int
				Styles []struct{ Color picture.Ink }
			}
		}
		check(json.Unmarshal(chunk(reel), &header))
		panel := header.Panels[0]
		blocks := make([]byte, len(page)*panel.Depth/8+2)
		var frame struct {
			Caption string
			Labels  map[int]string // Unmarshal adds each frame's to the earlier ones.
		}
		for step, want := range f.pages {
			check(json.Unmarshal(chunk(reel), &frame))
			applyRuns(blocks, chunk(reel))
			for i, ink := range want {
				bit := i * panel.Depth
				index := int(binary.LittleEndian.Uint16(blocks[bit/8:])) >> (bit % 8) & (1<<panel.Depth - 1)
				if got := panel.Styles[index].Color; got != ink || frame.Labels[i] != strconv.Itoa(int(ink)) {
					t.Fatalf("cell %d of frame %d has ink %d and the label %q, want %d", i, step, got, frame.Labels[i], ink)
				}
			}
			if frame.Caption != strconv.Itoa(step) {
				t.Fatalf("frame %d has the caption %q", step, frame.Caption)
			}
		}
		if rest := must(io.ReadAll(reel)); len(rest) > 0 || header.Frames != len(f.pages) {
			t.Fatalf("%d frames are declared, and %d bytes follow the %d there are", header.Frames, len(rest), len(f.pages))
		}
	})
}

func TestALongReelIsRefusedBeforeAnyFrame(t *testing.T) {
	for want, c := range map[string]struct {
		subject picture.Subject
		frames  int
	}{
		"at most 20000 frames, not 1000000; give fewer frames": {glider(), 1e6},
		"give frames = 512 or fewer":                           {must(life.NewGrid(1024, 1024)), 513},
		"9000 frames of 320356 cells":                          {glider(), 9000}, // It travels, and is drawn at 1:4.
	} {
		var file bytes.Buffer
		err := sheetOf(c.subject, 0).WriteReel(t.Context(), &file, &picture.Pace{Frames: c.frames}, func(float64) {})
		if err == nil || !strings.Contains(err.Error(), want) || file.Len() > 0 {
			t.Errorf("got %v after %d bytes, want %q", err, file.Len(), want)
		}
	}
}

func TestReelMemoryDoesNotGrowWithFrames(t *testing.T) {
	const frames, frameBytes = 500, 64 * 64 / 8
	var heaps []int64
	check(sheetOf(soup(64, 64, 1), 0).WriteReel(t.Context(), io.Discard, &picture.Pace{Frames: frames}, func(share float64) {
		if share == 0.1 || share == 1 {
			heaps = append(heaps, liveHeap())
		}
	}))
	if heaps[1]-heaps[0] > frames*frameBytes/10 {
		t.Errorf("the heap grew from %d to %d bytes", heaps[0], heaps[1])
	}
}

func BenchmarkReel500Frames(b *testing.B) {
	sheet := sheetOf(soup(256, 256, 1), 0)
	for b.Loop() {
		check(sheet.WriteReel(b.Context(), io.Discard, &picture.Pace{Frames: 500}, func(float64) {}))
	}
}
