package syntax

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	const source = "-- one\nx = f(1,\n  2) -- beside\n\n-- two\ng\n  :step()\n  -- within\n  :step()\ny =\n3\n.vars\ns = [[\nend\n]]\n-- last"
	var got []string
	for _, s := range Split(source, func(text string) bool { return strings.HasSuffix(text, "=") }) {
		line := strings.Split(source, "\n")[s.Line-1]
		if first, _, _ := strings.Cut(s.Text, "\n"); s.Text != "" && first != line {
			t.Errorf("%q is said to be on the line %q", s.Text, line)
		}
		for _, comment := range s.Comments {
			got = append(got, comment.Text)
		}
		got = append(got, s.Text)
	}
	want := []string{"-- one", "x = f(1,\n  2) -- beside", "-- two", "g\n  :step()\n  -- within\n  :step()", "y =\n3", ".vars", "s = [[\nend\n]]", "-- last", ""}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestIndent(t *testing.T) {
	for source, want := range map[string]int{
		"x = 1": 0, "for i = 1, 2 do": 1, "f(function()": 1, "if a then\nwhile b do": 2, "if a then b() end": 0, "x = 'do' -- if": 0, "end end": 0,
	} {
		if got := Indent(source); got != want {
			t.Errorf("%q: got %d, want %d", source, got, want)
		}
	}
}

func FuzzScanKeepsAllText(f *testing.F) {
	for _, seed := range []string{"x = 1e-3 .. 'a\\'' --[==[ ]] ]==] y", "[=[", "'\\", "\xff--", "a\n:b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		end := 0
		for _, token := range Scan(source) {
			if token.Text == "" || strings.TrimSpace(source[end:token.Start]) != "" || source[token.Start:token.End()] != token.Text {
				t.Fatalf("token %+v of %q", token, source)
			}
			end = token.End()
		}
		Split(source, func(string) bool { return false })
	})
}

func TestKeywordsOfLua54(t *testing.T) {
	var got []string
	for _, token := range Scan("local n <const> = goto // t.goto x = const > 1 goto done ::done::") {
		if token.Kind == Keyword || token.Kind == Symbol && len(token.Text) > 1 {
			got = append(got, token.Text)
		}
	}
	if want := []string{"local", "const", "//", "goto", "::", "::"}; !slices.Equal(got, want) || !IsName("goto") {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGotoStaysWithItsLabel(t *testing.T) {
	var got []string
	for _, s := range Split("a()\n::top::\nb(); c()\nif x then goto top end; d()\ngoto out\ne()\n::out::\ny = 1\n  & 2", func(string) bool { return false }) {
		for _, clause := range s.Clauses() {
			got = append(got, clause.Text)
		}
	}
	want := []string{"a()", "::top::\nb(); c()\nif x then goto top end; ", "d()", "goto out\ne()\n::out::", "y = 1\n  & 2"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
