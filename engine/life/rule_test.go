package life

import (
	"errors"
	"math/bits"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/engine/internal/testseed"
)

func mustParse(t testing.TB, text string) Rule {
	t.Helper()
	r, err := ParseRule(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		text, want string
		strict     bool
	}{
		{"B3/S23", "B3/S23", true},
		{"b63/s32", "B36/S23", true},
		{"B/S", "B/S", true},
		{"B876543210/S012345678", "B012345678/S012345678", true},
		{"Life", "B3/S23", true},
		{"day_and-night", "B3678/S34678", true},
		{"Day & Night", "B3678/S34678", true},
		{"2x2", "B36/S125", true},
		{"TLIFE", "B3/S2-i34q", true},
		{"B2nkiec/S21", "B2-a/S12", true},
		{"B3aceijknqry/S2ce2aikn3", "B3/S23", true},
		{"B2-aceikn3/S", "B3/S", true},
		{"b2/s43h", "B2/S34H", true},
		{"B13/S012V", "B13/S012V", true},
		{"23/3", "B3/S23", false},
		{"/2", "B2/S", false},
		{"34/2H", "B2/S34H", false},
		{"S23/B3", "B3/S23", false},
		{"B3/23", "B3/S23", false},
		{"3/S23", "B3/S23", false},
		{"S23/3", "B3/S23", false},
		{"23/B3", "B3/S23", false},
		{"23B3", "B3/S23", false},
		{"History", "B3/S23", false},
		{"B3S23", "B3/S23", false},
		{"s23b3", "B3/S23", false},
		{"B3_S23-a4ei6", "B3/S23-a4ei6", false},
		{" B3/S23\n", "B3/S23", false},
		{"LifeHistory", "B3/S23", false},
		{"B36/S23History", "B36/S23", false},
	} {
		if got := mustParse(t, c.text).String(); got != c.want {
			t.Errorf("%q reads as %s, want %s", c.text, got, c.want)
		}
		r, err := ParseStrictRule(c.text)
		if c.strict && (err != nil || r.String() != c.want) {
			t.Errorf("%q reads strictly as %s, %v", c.text, r, err)
		}
		if !c.strict && (err == nil || !strings.Contains(err.Error(), "life.rule converts it to '"+c.want)) {
			t.Errorf("%q gives %v, want a pointer to life.rule", c.text, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		text, cause string
		unsupported bool
	}{
		{"", "want B<digits>/S<digits>", false},
		{"B3", "want B<digits>/S<digits>", false},
		{"B3/B3", "want B<digits>/S<digits>", false},
		{"B33/S23", "3 appears twice", false},
		{"B9/S23", "at most 8 neighbours, not 9", false},
		{"B7/SH", "at most 6 neighbours, not 7", false},
		{"B5/SV", "at most 4 neighbours, not 5", false},
		{"B2z/S", "'z' cannot follow 2, whose letters are aceikn", false},
		{"B2aa/S", "'a' appears twice after 2", false},
		{"B2-/S", "letters must follow 2-", false},
		{"B3/S2 3", "' ' cannot follow 2", false},
		{"B3/S23/", "'/' cannot follow 3", false},
		{"B3/S23\x1b[2J", `'\x1b' cannot follow 3`, false},
		{"B3/S23:T10,10", "bounds are not part of a rule", false},
		{"hihglife", "did you mean 'HighLife'?", false},
		{strings.Repeat("B3/S23", 1000), "too long", false},
		{"345/3/6", "Generations", true},
		{"B2/S/C3", "Generations", true},
		{"g3b2s", "Generations", true},
		{"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life", true},
		{"5,34,45,34,58", "Larger than Life", true},
		{"LifeSuper", "Super", true},
		{"WireWorld", "not a built-in name", false},
		{"B2o/S2m34H", "letters in hexagonal", true},
	} {
		_, err := ParseRule(c.text)
		if err == nil || !strings.Contains(err.Error(), c.cause) || errors.Is(err, errUnsupported) != c.unsupported {
			t.Errorf("%.20q gives %v, want %q (unsupported: %v)", c.text, err, c.cause, c.unsupported)
		}
	}
}

func TestNamedRulesAreCanonical(t *testing.T) {
	for i, name := range RuleNames() {
		if got := mustParse(t, name).String(); got != namedRules[i].rule {
			t.Errorf("%s reads as %s, want %s", name, got, namedRules[i].rule)
		}
	}
	if Conway() != mustParse(t, "B3/S23") || (Rule{}) != mustParse(t, "B/S") {
		t.Error("Conway or the zero rule differs from its parsed text")
	}
}

func TestTotalisticRulesCountNeighbours(t *testing.T) {
	r := mustParse(t, "B036/S28")
	birth, survival, ok := r.Totalistic()
	if birth != 0b001001001 || survival != 0b100000100 || !ok || !r.HasB0() || Conway().HasB0() {
		t.Fatalf("%s has birth %b and survival %b, %v", r, birth, survival, ok)
	}
	for n := range uint16(neighbourhoods) {
		counts := [2]uint16{birth, survival}[n>>4&1]
		if want := counts>>bits.OnesCount16(n&mooreMask)&1 != 0; r.Next(n) != want {
			t.Errorf("neighbourhood %09b should give %v", n, want)
		}
	}
	for _, text := range []string{"tlife", "B2/S34H", "B1/SV"} {
		if _, _, ok := mustParse(t, text).Totalistic(); ok {
			t.Errorf("%s is not totalistic on eight neighbours", text)
		}
	}
}

func TestIsotropyAndRoundTrip(t *testing.T) {
	source := testseed.Source(t)
	for range 100 {
		for _, r := range ruleForEachKernel(source) {
			if again := mustParse(t, r.String()); again != r {
				t.Fatalf("%s reads back as %s", r, again)
			}
			for n := range uint16(neighbourhoods) {
				if r.Next(n) != r.Next(transposed(n)) || r.Isotropic() && r.Next(n) != r.Next(upsideDown(n)) {
					t.Fatalf("%s lacks a symmetry at %09b", r, n)
				}
			}
		}
	}
}

func FuzzParseRule(f *testing.F) {
	for _, seed := range []string{"B3/S23", "23/3", "s23b3", "B2-a/S12", "B2/S34H", "b1_s0v", "LifeHistory", "/2/3", "R5,C0,M1,S3", "Day & Night"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := ParseRule(text)
		strict, strictErr := ParseStrictRule(text)
		if strictErr == nil && (err != nil || strict != r) {
			t.Fatalf("strictly %s, loosely %s, %v", strict, r, err)
		}
		if strictErr != nil && strings.ContainsFunc(strictErr.Error(), func(c rune) bool { return c < ' ' }) {
			t.Fatalf("a control code in %q", strictErr)
		}
		if again, err := ParseStrictRule(r.String()); err != nil || again != r {
			t.Fatalf("%s reads back as %s, %v", r, again, err)
		}
	})
}
