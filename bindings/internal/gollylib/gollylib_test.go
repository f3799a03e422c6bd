package gollylib_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gridsh/gridsh/bindings"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/term"
)

// prelude gives a test g, the glider, and two ways to check. It notes which functions have been called.
const prelude = `
g = require("golly")
function spelled(...)
  local words = {}
  for i = 1, select("#", ...) do
    local v = select(i, ...)
    words[i] = type(v) == "table" and "{" .. table.concat(v, ",") .. "}" or type(v) == "string" and "'" .. v .. "'" or tostring(v)
  end
  return table.concat(words, " ")
end
function is(want, ...)
  if spelled(...) ~= want then error("got " .. spelled(...) .. ", want " .. want, 2) end
end
function fails(want, f, ...)
  local ok, message = pcall(f, ...)
  if ok or not message:find(want, 1, true) then error("got " .. tostring(message) .. ", want the error " .. want, 2) end
end
function cells() return g.getcells(g.getrect()) end
function write(path, text) local f = assert(io.open(path, "w")) f:write(text) f:close() end
function read(path) local f = assert(io.open(path)) local text = f:read("*a") f:close() return text end
glider = {1,0, 2,1, 0,2, 1,2, 2,2}
`

type shell struct {
	*interp.Shell
	tb     testing.TB
	output *strings.Builder
}

// newShell makes a shell in an empty folder, with no terminal.
func newShell(tb testing.TB) shell {
	tb.Chdir(tb.TempDir())
	tb.Setenv("GRIDSH_HOME", home)
	output := &strings.Builder{}
	s := shell{bindings.NewShell(term.Embed(nil, output, output), 1), tb, output}
	tb.Cleanup(s.Close)
	s.mustRun(prelude)
	return s
}

func (s shell) mustRun(code string) {
	s.tb.Helper()
	if err := s.Run("test", []byte(code)); err != nil {
		s.tb.Fatal(err)
	}
}

// home is one folder for all the tests, since the process looks for its folders of rules only once.
var home string

func TestMain(m *testing.M) {
	var err error
	home, err = os.MkdirTemp("", "gollylib")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	m.Run()
}

// TestFunctions runs each file of testdata. What one prints must be what it shows after "-->", and
// together they must call every function.
func TestFunctions(t *testing.T) {
	const countCalls = `
		uncalled = {}
		for name, f in pairs(g) do
		  uncalled[name] = true
		  g[name] = function(...) uncalled[name] = nil return f(...) end
		end`
	paths, _ := filepath.Glob("testdata/*.lua")
	missedBy := map[string]int{}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			s := newShell(t)
			s.mustRun(countCalls)
			if err := s.Run(path, source); err != nil {
				t.Fatal(err)
			}
			var want strings.Builder
			for line := range strings.Lines(string(source)) {
				_, shown, _ := strings.Cut(line, "--> ")
				want.WriteString(shown)
			}
			if s.output.String() != want.String() {
				t.Errorf("it printed:\n%s\nwant:\n%s", s.output, &want)
			}
			if filepath.Base(path) == "hostile.lua" { // it calls nearly all, and checks no results
				s.mustRun("for name in pairs(g) do uncalled[name] = true end")
			}
			s.output.Reset()
			s.mustRun("for name in pairs(uncalled) do print(name) end")
			for name := range strings.FieldsSeq(s.output.String()) {
				missedBy[name]++
			}
		})
	}
	for name, misses := range missedBy {
		if misses == len(paths) {
			t.Errorf("no test calls g.%s", name)
		}
	}
}
