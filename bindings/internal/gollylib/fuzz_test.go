package gollylib_test

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// FuzzText gives any text to each function that parses some. It may be refused, but cleanly.
func FuzzText(f *testing.F) {
	for _, seed := range []string{
		"bo$2bo$3o!", ".*\n*.", "2pA.y!", "x = 3, y = 3, rule = B3/S23:T8,8\nbo!", "-1,000", "2^70", "0x1p4", "key [ none", "zoomin 1 1", "B2a2-k/S33",
	} {
		f.Add(seed)
	}
	s := newShell(f)
	f.Fuzz(func(t *testing.T, text string) {
		s.L.SetGlobal("text", lua.LString(text))
		err := s.Run("fuzz", []byte(`
			local function try(f, ...)
			  local ok, result = pcall(f, ...)
			  assert(ok or result:find("g%.%a+: "), result)
			  return ok and result
			end
			if not text:find("%d%d%d%d%d") then -- which is only slow
			  local array = try(g.parse, text)
			  assert(not array or spelled(g.join(array, {})) == spelled(array))
			  g.setclipstr(text)
			  try(g.getclip)
			end
			if not text:find("%d%d%d") then try(g.setrule, text) g.setrule("Life") end
			try(g.setgen, text)
			try(g.setpos, text, text)
			try(g.getcell, text, 0)
			try(g.doevent, text)`))
		if err != nil || strings.Contains(s.output.String(), "internal error") {
			t.Fatal(err, s.output)
		}
	})
}
