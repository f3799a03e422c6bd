package textutil

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	_ "github.com/gridsh/gridsh/engine/internal/testseed"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"":                           "",
		"a":                          "a",
		"caf\xe9\r\n":                "caf\xe9\r\n",
		"\xef\xbb\xbf":               "",
		"\xef\xbb\xbfcaf\xe9":        "caf\xe9",
		"\xff\xfe":                   "",
		"\xff\xfea\x00\xe9\x00":      "aé",
		"\xfe\xff\xd8\x3d\xde\x00":   "😀",
		"\xff\xfea\x00b":             "a\ufffd",
		"a\xef\xbb\xbf\xff\xfe\x00b": "a\xef\xbb\xbf\xff\xfe\x00b",
	} {
		if got := string(Decode([]byte(data))); got != want {
			t.Errorf("Decode(%q) = %q, want %q", data, got, want)
		}
		got, err := io.ReadAll(NewReader(iotest.OneByteReader(strings.NewReader(data))))
		if string(got) != want || err != nil {
			t.Errorf("NewReader(%q) gives %q, %v, want %q", data, got, err, want)
		}
	}
}

func TestNearest(t *testing.T) {
	names := []string{"HighLife", "Day & Night", "Conway's Life", "Seeds"}
	for name, want := range map[string]string{
		"high_lfie": "HighLife", "conways life": "Conway's Life", "seed": "Seeds", "se": "", "maze": "", "": "",
	} {
		if got := Nearest(name, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestQuoteIsShortAndSafe(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "''",
		`say "été"`:              `'say "été"'`,
		`C:\runs\"a"`:            `'C:\runs\"a"'`,
		"\x1b[31m\xff\n\u00a0":   `'\x1b[31m\xff\n\u00a0'`,
		strings.Repeat("é", 60):  "'" + strings.Repeat("é", 60) + "'",
		strings.Repeat("é", 999): "'" + strings.Repeat("é", 59) + "…'",
	} {
		if got := Quote(text); got != want {
			t.Errorf("Quote(%q) = %s, want %s", text, got, want)
		}
	}
}

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{"": 0, "a\tb": 3, "e\u0301": 1, "日本": 4, "🇫🇷": 2, "👩‍👩‍👧": 2, "█⠋": 2} {
		if got := Width(text); got != want {
			t.Errorf("Width(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestTruncateKeepsWholeGraphemes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", " ", "e\u0301", "日", "🇫🇷", "👩‍👩‍👧"})).Draw(t, "pieces")
		columns := rapid.IntRange(1, 12).Draw(t, "columns")
		text := strings.Join(pieces, "")
		want := text
		for n := len(pieces) - 1; uniseg.StringWidth(want) > columns; n-- {
			want = strings.Join(pieces[:n], "") + ellipsis
		}
		if got := Truncate(text, columns); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestCount(t *testing.T) {
	for n, want := range []string{"0 moves", "1 move", "2 moves"} {
		if got := Count(n, "move"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTable(t *testing.T) {
	got := Table([][]string{{"#", "bot", "wins"}, {"10", "日本語", "7"}, {"2", "a", ""}}, 1, Width)
	want := " #  bot     wins\n10  日本語     7\n 2  a"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
