package prompt

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// Nothing of an entry is lost in looking for a pattern, and no entry that is Lua is taken for one.
func FuzzPasted(f *testing.F) {
	for _, entry := range []string{
		"#N Glider\n#C [[ ZOOM 2 ]]\nx = 3, y = 3\nbo$2bo$\n3o!\n[[ STOP 5 ]]\nprint(_)", "x = 3, y = 3\n3o\n\n", "#C", "A.B", "x = 3, y", "#t\nf(1, 2)",
	} {
		f.Add(entry)
	}
	s, err := newSession(interp.New(term.Embed(nil, io.Discard, io.Discard), nil))
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, entry string) {
		p := s.cutPasted(entry)
		s.unfinished(entry)
		if p.text != "" && !strings.HasSuffix(entry, p.text+p.rest) && !strings.Contains(entry, "\r") {
			t.Fatalf("it is cut into %q and %q", p.text, p.rest)
		}
		if _, _, err := compile("", entry); err == nil && p.hasCells && !strings.ContainsAny(p.text, "#") {
			t.Fatalf("%q is taken for a pattern", p.text)
		}
	})
}

// Whatever the prompt can compile, .save writes as a statement that compiles among others.
// Whatever text is a value, a key or the body of a function, loading its dump gives it back.
func FuzzDump(f *testing.F) {
	for _, text := range []string{"", "end", "]]\x00\r\n\xff\\", "return n // 2 -- a remark", "return [==[a\r\nb]==], '\\\n'", "goto a ::a:: return {n}"} {
		f.Add(text, -0.1)
	}
	path := filepath.Join(f.TempDir(), "dump.lua")
	f.Fuzz(func(t *testing.T, text string, n float64) {
		sitting := func(use func(*session) error) {
			s, err := newSession(interp.New(term.Embed(nil, io.Discard, io.Discard), nil))
			if err != nil {
				t.Fatal(err)
			}
			defer s.shell.Close()
			s.shell.L.SetGlobal("text", lua.LString(text))
			s.shell.L.SetGlobal("n", lua.LNumber(n))
			if err := use(s); err != nil {
				t.Fatal(err)
			}
		}
		var fingerprint string
		sitting(func(s *session) error {
			if proto, err := lua51.Compile([]byte("return function()\n"+text+"\nend"), "f"); err == nil && len(proto.Code) <= 3 {
				s.shell.L.SetGlobal("maker", s.shell.L.NewFunctionFromProto(proto))
			}
			err := s.shell.Run("set", []byte(`kept, f = {[text] = text, n}, maker and maker() text, n, maker = nil`))
			if fn, ok := s.shell.L.GetGlobal("f").(*lua.LFunction); ok {
				fingerprint = lua51.Fingerprint(fn)
			}
			return cmp.Or(err, s.dump(path))
		})
		sitting(func(s *session) error {
			err := s.load(path)
			if fn, ok := s.shell.L.GetGlobal("f").(*lua.LFunction); ok != (fingerprint != "") || ok && lua51.Fingerprint(fn) != fingerprint {
				t.Errorf("the function has changed: %v", err)
			}
			return cmp.Or(err, s.shell.Run("check", []byte(`assert(kept[text] == text and (kept[1] == n or n ~= n and kept[1] ~= kept[1]))`)))
		})
	})
}

func FuzzSavedStatements(f *testing.F) {
	for _, entry := range []string{
		"local a, b local c = 1", "local function f() local x end", "(f)()", "if a then return 1 end", "return", ";", "1 + 1 -- two", "...", "repeat local x until x",
		"local a <const>, b <const> = 1, 2", "local a<const>local b", "goto done ::done::",
	} {
		f.Add(entry)
	}
	f.Fuzz(func(t *testing.T, entry string) {
		entry = strings.TrimSpace(entry)
		_, expression, err := compile("", entry)
		if err != nil || strings.HasPrefix(entry, "#!") || strings.Contains(entry, "\r") || textutil.HasMark([]byte(entry)) { // reading drops a mark
			return
		}
		sc := script{uses: map[string]bool{}}
		for range 2 {
			sc.add(evaluated{text: entry, expression: expression})
		}
		if _, err := lua51.Compile([]byte("f()\n"+sc.String()+"f()"), ""); err != nil {
			t.Fatalf("%v in:\n%s", err, sc.String())
		}
	})
}
