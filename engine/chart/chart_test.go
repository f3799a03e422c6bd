package chart

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		span       span
		log, widen bool
		want       string
	}{
		{span{1, 100, true}, false, false, "0 20 40 60 80 100"},
		{span{0.1, 0.5, false}, false, false, "0.1 0.2 0.3 0.4 0.5"},
		{span{-3, 12, true}, false, true, "-5 0 5 10 15"},
		{span{1, 3, true}, false, false, "1 2 3"},
		{span{7, 7, true}, false, true, "6 7 8"},
		{span{0, 0, true}, false, true, "-1 0 1"},
		{span{0, 1.9e9, true}, false, true, "0 5e8 1.0e9 1.5e9 2.0e9"},
		{span{0.02, 700, false}, true, true, "0.1 1 10 100 1000"},
		{span{90, 1100, true}, true, true, "50 100 200 500 1000 2000"},
		{span{1100, 1900, true}, true, true, "1000 1200 1400 1600 1800 2000"},
		{span{3, 90, true}, true, false, "5 10 20 50"},
		{span{1, 1, true}, true, true, "0.5 1 2"},
		{span{1e-12, 3e9, false}, true, true, "1e-10 1e-5 1 100000"},
	} {
		var labels []string
		for _, tick := range newAxis(c.span, 5, c.log, c.widen).ticks {
			labels = append(labels, tick.label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%v has the ticks %s, want %s", c.span, got, c.want)
		}
	}
}

func TestALogarithmicAxisFitsItsData(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := math.Pow(10, rapid.Float64Range(-290, 250).Draw(t, "low"))
		high := low * math.Pow(10, rapid.Float64Range(0, 40).Draw(t, "decades"))
		a := newAxis(span{low, high, false}, rapid.IntRange(1, 10).Draw(t, "ticks"), true, rapid.Bool().Draw(t, "widen"))
		// Round numbers are at most 2.5 times apart.
		below, above := math.Log10(low)-a.low, a.high-math.Log10(high)
		if min(below, above) < -1e-6 || max(below, above) > math.Log10(2.5)+1e-6 {
			t.Fatalf("%g to %g is on an axis from 10^%g to 10^%g", low, high, a.low, a.high)
		}
		rising := slices.IsSortedFunc(a.ticks, func(a, b tick) int { return cmp.Compare(a.share, b.share) })
		if len(a.ticks) == 0 || len(a.ticks) > 14 || !rising {
			t.Fatalf("%g to %g has the ticks %v", low, high, a.ticks)
		}
	})
}

func example() Chart {
	return Chart{Title: "Ash <&>", XLabel: "density", YLabel: "left", Kind: Lines, Series: []Series{
		{"Life", []Point{{0, 0, 0}, {1, 4, 2}, {2, 2, 0}}},
		{"Maze", []Point{{0, 6, 0}, {1, math.NaN(), 0}, {2, 6, 0}}},
	}}
}

func TestPlainPage(t *testing.T) {
	page, err := example().Page(30, 14, true)
	if err != nil {
		t.Fatal(err)
	}
	want := `Ash <&>
* Life   o Maze
left
6 ┤o           ┬           o
  │            │
4 ┤           .*..
  │        ... │  ......
2 ┤     ...    ┴        ...*
  │  ...
0 ┤*.
  └┬───────────┬───────────┬
   0           1           2
            density
`
	if got := page.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSVGKeepsText(t *testing.T) {
	var file bytes.Buffer
	if err := example().WriteSVG(&file); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts   []string   `xml:"text"`
		Circles []struct{} `xml:"circle"`
	}
	if err := xml.Unmarshal(file.Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Ash <&>", "density", "left", "Life", "Maze", "0", "6"} {
		if !slices.Contains(svg.Texts, want) {
			t.Errorf("%q is not among the texts %q", want, svg.Texts)
		}
	}
	if len(svg.Circles) != 2+5 {
		t.Errorf("%d circles, want two in the legend and five points", len(svg.Circles))
	}
}

func TestPNGHasEachPointAndErrorBarInPlace(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	c := example()
	var file bytes.Buffer
	if err := c.WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	f := figure{Chart: c}
	f.x, f.y, _ = c.axes(10, 7)
	f.measure()
	for _, spot := range []struct {
		x, y float64
		want color.Color
	}{
		{1, 4, seriesColor(0)}, {1, 2.5, seriesColor(0)}, {0.5, 2, seriesColor(0)}, {2, 6, seriesColor(1)},
		{1, 1.5, paper}, {0.5, 5.98, paper},
	} {
		at := f.place(spot.x, spot.y)
		if got := img.At(int(at.x*density), int(at.y*density)); color.RGBAModel.Convert(got) != color.RGBAModel.Convert(spot.want) {
			t.Errorf("(%g, %g) is %v, want %v", spot.x, spot.y, got, spot.want)
		}
	}
}

func TestAnyNumbersDrawOrAreRefused(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, 1e300, -1e300, 5e-324, math.NaN(), math.Inf(1)}))
	rapid.Check(t, func(t *rapid.T) {
		c := Chart{Kind: Lines, LogX: rapid.Bool().Draw(t, "log x"), LogY: rapid.Bool().Draw(t, "log y"), Series: []Series{{}}}
		bars := rapid.Bool().Draw(t, "bars")
		for i := range rapid.IntRange(0, 4).Draw(t, "points") {
			p := Point{number.Draw(t, "x"), number.Draw(t, "y"), number.Draw(t, "error")}
			if bars {
				c.Kind, c.Categories, p.X = Bars, append(c.Categories, "name"), float64(i)
			}
			c.Series[0].Points = append(c.Series[0].Points, p)
		}
		var file bytes.Buffer
		fileErr := c.WriteSVG(&file)
		_, pageErr := c.Page(rapid.IntRange(4, 100).Draw(t, "columns"), rapid.IntRange(4, 40).Draw(t, "rows"), false)
		if (fileErr == nil) != (pageErr == nil) || strings.Contains(file.String(), "NaN") || strings.Contains(file.String(), "Inf") {
			t.Fatalf("errors %v and %v, file %s", fileErr, pageErr, &file)
		}
	})
}

func TestALongSeriesMakesASmallFileThatKeepsItsPeak(t *testing.T) {
	points := make([]Point, 100_000)
	for i := range points {
		points[i] = Point{X: float64(i), Y: float64(i % 7)}
	}
	points[54_321].Y = 100
	var file bytes.Buffer
	if err := (Chart{Kind: Lines, Series: []Series{{Points: points}}}).WriteSVG(&file); err != nil {
		t.Fatal(err)
	}
	if file.Len() > 60_000 || !strings.Contains(file.String(), " 24.0L") {
		t.Errorf("the file has %d bytes, or its line misses the top of the chart", file.Len())
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string]Chart{
		"no points":         {Series: []Series{{Points: []Point{{Y: math.NaN()}}}}},
		"above 0":           {LogY: true, Series: []Series{{Points: []Point{{1, 0, 0}}}}},
		"at most 24 series": {Series: make([]Series, 25)},
	} {
		if err := c.WritePNG(io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSummaryStaysAccurateFarFromZero(t *testing.T) {
	for _, offset := range []float64{0, 1e9} {
		var s Summary
		for _, v := range []float64{2, 4, 4, 4, 5, 5, 7, 9} {
			s.Add(offset + v)
		}
		if s.Count != 8 || s.Mean() != offset+5 || s.Min != offset+2 || s.Max != offset+9 || math.Abs(s.Error()-math.Sqrt(32.0/7/8)) > 1e-6 {
			t.Errorf("%+v has mean %v and error %v", s, s.Mean(), s.Error())
		}
	}
}
