package lua51

import (
	"bytes"
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

type testRandom struct{ *rand.Rand }

func (r *testRandom) Seed(seed uint64) { r.Rand = rand.New(rand.NewPCG(seed, 0)) }

// session is a state and what it has printed.
type session struct {
	tb  testing.TB
	L   *lua.LState
	out *bytes.Buffer
}

func newSession(tb testing.TB, options Options) *session {
	s := &session{tb: tb, out: &bytes.Buffer{}}
	if options.Stdout == nil {
		options.Stdout = s.out
	}
	options.Random = &testRandom{}
	options.Random.Seed(1)
	s.L = New(options)
	tb.Cleanup(func() { Close(s.L) })
	return s
}

func (s *session) load(source string) *lua.LFunction {
	s.tb.Helper()
	proto, err := Compile([]byte(source), "test")
	if err != nil {
		s.tb.Fatal(err)
	}
	return s.L.NewFunctionFromProto(proto)
}

func (s *session) try(ctx context.Context, source string) (string, error) {
	s.tb.Helper()
	results, err := Call(ctx, s.L, s.load(source))
	texts := make([]string, len(results))
	for i, v := range results {
		texts[i] = ToString(s.L, v)
	}
	return strings.Join(texts, " "), err
}

// expect runs source, and checks its results or the message of its error.
func (s *session) expect(source, want string) {
	s.tb.Helper()
	got, err := s.try(s.tb.Context(), source)
	if err != nil {
		got = err.Error()
	}
	if got != want {
		s.tb.Errorf("%.200s\n got: %.300s\nwant: %s", source, got, want)
	}
}

// sameLines reports the first few lines that differ.
func sameLines(t *testing.T, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	wrong := 0
	for i := 0; i < min(len(gotLines), len(wantLines)) && wrong < 3; i++ {
		if gotLines[i] != wantLines[i] {
			wrong++
			t.Errorf("line %d\n got: %q\nwant: %q", i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Errorf("printed %d lines, want %d", len(gotLines), len(wantLines))
	}
}

// TestPrograms runs each program whose output under Lua 5.1 is saved beside it.
func TestPrograms(t *testing.T) {
	paths, _ := filepath.Glob("testdata/programs/*.lua")
	if len(paths) == 0 {
		t.Fatal("no programs found")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if runtime.GOOS == "windows" && strings.Contains(path, "io_") {
				t.Skip("needs a Unix shell")
			}
			want, err := os.ReadFile(strings.TrimSuffix(path, ".lua") + ".out")
			if err != nil {
				t.Fatal(err)
			}
			s := newSession(t, Options{})
			fn, err := LoadFile(s.L, path)
			if err == nil {
				_, err = Call(t.Context(), s.L, fn)
			}
			if err != nil {
				t.Error(err)
			}
			sameLines(t, s.out.String(), string(want))
		})
	}
}
