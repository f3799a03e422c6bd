package excerpt

import (
	"strings"
	"testing"
)

func TestQuoteIsShortAndSafe(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "''",
		`say "été"`:              `'say "été"'`,
		"\x1b[31m\xff\n":         `'\x1b[31m\xff\n'`,
		strings.Repeat("é", 60):  "'" + strings.Repeat("é", 60) + "'",
		strings.Repeat("é", 999): "'" + strings.Repeat("é", 60) + "...'",
	} {
		if got := Quote(text); got != want {
			t.Errorf("Quote(%q) = %s, want %s", text, got, want)
		}
	}
}
