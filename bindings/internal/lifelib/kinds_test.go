package lifelib

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseGenerations(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "012": "12", "2^64": "18446744073709551616", "2 ^ 3": "8", "3E+2": "300", "0^0": "1", "1^2000000000": "1",
		"": "wrong kind", "-1": "wrong kind", "1.5": "wrong kind", "2^": "wrong kind", "2^2^2": "wrong kind", "0x10": "wrong kind",
		"2^16001": "too many", "1e5000": "too many", "2^99999999999999999999": "too many", strings.Repeat("9", 20000): "too many",
	} {
		n, err := parseGenerations(text)
		if err == nil && n.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, %v; want %s", text, n, err, want)
		}
	}
}

func FuzzParseGenerations(f *testing.F) {
	for _, seed := range []string{"1000", "2^100", "3e20", "9^999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := parseGenerations(text)
		if err != nil {
			return
		}
		if again, err := parseGenerations(n.String()); n.Sign() < 0 || err != nil || again.Cmp(n) != 0 {
			t.Errorf("%q gave %v, which gave %v, %v", text, n, again, err)
		}
	})
}

func FuzzParseColor(f *testing.F) {
	for _, seed := range []string{"#ff8000", "#F80", "Light Sea-Green", "#12345", "ornage"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parseColor(text)
		if err != nil {
			return
		}
		if again, err := parseColor(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)); err != nil || again != c {
			t.Errorf("%q gave %v, which gave %v, %v", text, c, again, err)
		}
	})
}
