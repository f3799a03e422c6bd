package census

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/catalogue"
	"github.com/gridsh/gridsh/engine/internal/cellset"
	"github.com/gridsh/gridsh/engine/life"
)

func TestIdentify(t *testing.T) {
	for _, c := range []struct {
		rule, text string
		want       Identity
	}{
		{"Life", "block", Identity{StillLife, 1, 0, 0, "xs4_33", "block"}},
		{"Life", "beehive", Identity{StillLife, 1, 0, 0, "xs6_696", "beehive"}},
		{"Life", "eater 1", Identity{StillLife, 1, 0, 0, "xs7_178c", "eater 1"}},
		{"Life", "blinker", Identity{Oscillator, 2, 0, 0, "xp2_7", "blinker"}},
		{"Life", "beacon", Identity{Oscillator, 2, 0, 0, "xp2_318c", "beacon"}},
		{"Life", "pentadecathlon", Identity{Oscillator, 15, 0, 0, "xp15_4r4z4r4", "pentadecathlon"}},
		{"Life", "pulsar", Identity{Oscillator, 3, 0, 0, "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"}},
		{"Life", "glider", Identity{Spaceship, 4, 1, 1, "xq4_153", "glider"}},
		{"Life", "LWSS", Identity{Spaceship, 4, -2, 0, "xq4_6frc", "lightweight spaceship"}},
		{"Life", "copperhead", Identity{Spaceship, 10, 0, -1, "xq10_o5995ozes88sezw33", "copperhead"}},
		{"Life", "2o45b2o$2o45b2o!", Identity{StillLife, 1, 0, 0, "xs8_33yzy233", ""}},
		{"Life", "2o5000b2o$2o5000b2o!", Identity{StillLife, 1, 0, 0, "ov_s8", ""}},
		{"Life", "xs0_0", Identity{Empty, 1, 0, 0, "xs0_0", ""}},
		{"Life", "2o$o!", Identity{Kind: Unknown}}, // becomes a block, but is not one
		{"Life", "diehard", Identity{Kind: Unknown}},
		{"Life", "Gosper glider gun", Identity{Kind: Unknown}},
		{"Seeds", "acorn", Identity{Kind: Unknown}},
		{"Seeds", "o$bo!", Identity{Oscillator, 2, 0, 0, "xp2_12", ""}},
		{"HighLife", "glider", Identity{Spaceship, 4, 1, 1, "xq4_153", "glider"}},
		{"B3/S2-i34q", "3o$bo!", Identity{Spaceship, 5, 0, 1, "xq5_27", ""}},
		// On the hexagonal lattice a diagonal pair is a domino turned by 60 degrees.
		{"B/S1H", "o$bo!", Identity{StillLife, 1, 0, 0, "xs2_3", ""}},
		{"B/S0H", "bo$o!", Identity{StillLife, 1, 0, 0, "xs2_14", ""}},
	} {
		p := build(t, must(life.ParseRule(c.rule)), shape(t, c.text))
		if got := must(Identify(t.Context(), p, 1000)); got != c.want {
			t.Errorf("%s in %s: got %v, want %v", c.text, c.rule, got, c.want)
		}
		moved := must(p.Moved(t.Context(), big.NewInt(c.want.DX), big.NewInt(c.want.DY)))
		if !stepped(t, p, int64(c.want.Period)).Equal(moved) {
			t.Errorf("%s in %s: stepping does not bear out %v", c.text, c.rule, c.want)
		}
	}
}

func TestIdentifyFarAway(t *testing.T) {
	far := new(big.Int).Lsh(big.NewInt(1), 100)
	glider := build(t, life.Conway(), shape(t, "glider"))
	moved := must(glider.Moved(t.Context(), far, far))
	if got := must(Identify(t.Context(), moved, 4)); got.Name != "glider" {
		t.Errorf("got %v", got)
	}
	if _, err := Identify(t.Context(), must(moved.Union(t.Context(), glider)), 4); err == nil || !strings.Contains(err.Error(), "too wide") {
		t.Errorf("got %v", err)
	}
}

func TestCatalogueEntriesGetTheirNames(t *testing.T) {
	for _, entry := range catalogue.All() {
		if kind := Kind(entry.Kind); kind == StillLife || kind == Oscillator || kind == Spaceship {
			got := must(Identify(t.Context(), stepped(t, build(t, life.Conway(), shape(t, entry.RLE)), 5), 256))
			if got.Kind != kind || got.Name != entry.Name {
				t.Errorf("%s is identified as %v", entry.Name, got)
			}
		}
	}
}

func TestCatagolueCodesComeBackAndStayWhole(t *testing.T) {
	l := newLab(life.Conway())
	for i, object := range catagolue(t) {
		p := must(build(t, life.Conway(), shape(t, object.Code)).Rotated(t.Context(), 90*(1+i%3)))
		p = stepped(t, p, int64(1+i%7))
		if got := must(Identify(t.Context(), p, 100)); got.Code != object.Code {
			t.Errorf("%s is identified as %v", object.Code, got)
		}
		fate := must(l.fate(t.Context(), must(cellset.AtOrigin(t.Context(), p)), FateOptions{}))
		if len(fate.Objects) != 1 || fate.Objects[0].Code != object.Code || fate.Objects[0].Count != 1 {
			t.Errorf("%s is separated into %q", object.Code, summary(fate.Objects))
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for code, want := range map[string]string{
		"glider":                    "begins with xs, xp or xq",
		"xs_33":                     "begins with xs, xp or xq",
		"xs4_":                      "nothing after",
		"xs5_33":                    "promises 5 cells but holds 4",
		"xp0_7":                     "cannot be 0",
		"xp2_7y":                    "ends in y",
		"xp2_7E":                    "cannot hold 'E'",
		"xp2_\x1b":                  `cannot hold '\x1b'`,
		"xp99999999999999999999_7":  "too large",
		"ov_p30":                    "does not hold its cells",
		"yl144_1_16_afb5f3db909e60": "does not hold its cells",
	} {
		if _, err := Decode(code); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Decode(%q): got %v, want %q", code, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, code := range []string{"xs4_33", "xq10_o5995ozes88sezw33", "xs8_33yzy233", "xp2_zz0x7", "xs0_0", "xp2_7y", "ov_s9"} {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if _, err := Decode(code); err != nil {
			return
		}
		cells := shape(t, code)
		if len(cells) == 0 || max(cellset.Bounds(cells).Max.X, cellset.Bounds(cells).Max.Y) >= widestCode {
			return
		}
		again := "xp2_" + encode(cells)
		if _, ok := cellset.Translation(cells, shape(t, again)); !ok || slices.Contains([]byte("0wxz"), again[len(again)-1]) {
			t.Fatalf("%q is written again as %q", code, again)
		}
	})
}
