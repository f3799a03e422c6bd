package datalib

import (
	"encoding/json"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// fuzzLua hands each text to a chunk, which must not raise, and its first result to check.
func fuzzLua(f *testing.F, chunk string, seeds []string, check func(t *testing.T, text, refusal string)) {
	L := api.Attach(lua51.New(lua51.Options{Sandbox: true}), nil, nil, Declare).L
	proto, err := lua51.Compile([]byte(chunk), "fuzz")
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		results, err := lua51.Call(t.Context(), L, L.NewFunctionFromProto(proto), lua.LString(text))
		if err != nil {
			t.Fatal(err)
		}
		refusal := results[0].String()
		if strings.Contains(refusal, "internal error") || strings.ContainsAny(refusal, "\n\x1b") {
			t.Fatalf("refused with %q", refusal)
		}
		check(t, text, refusal)
	})
}

func FuzzJSON(f *testing.F) {
	fuzzLua(f, `
		local ok, value = pcall(json.decode, ...)
		if not ok then return value end
		local text = json.encode(value)
		assert(json.encode(json.decode(text)) == text, "the text changes on a second trip")
		return ""`,
		[]string{`{"a": [1, -2.5e3, null, {}], "\u001b": true}`, "\ufeff[]\r\n", "", "[1,]", "[1 2]", `{"a" 1}`, `{1:2}`, "[1]]", "1 2", "[", "1e999"},
		func(t *testing.T, text, refusal string) {
			pastLimit := strings.Contains(refusal, "too large") || strings.Contains(refusal, "nesting")
			if valid := json.Valid(textfile.Tidy([]byte(text))); valid != (refusal == "") && !pastLimit {
				t.Fatalf("valid is %v, but the refusal is %q", valid, refusal)
			}
		})
}

func FuzzCSV(f *testing.F) {
	fuzzLua(f, `
		local ok, rows, columns = pcall(csv.decode, ...)
		if not ok then return rows end
		for _, row in ipairs(rows) do assert(next(row) or (...):find('"'), "a blank row is kept") end
		csv.encode(rows)
		return ""`,
		[]string{"a,b\n1,\"x\"\"y\"\n", "sep=;\r\na;b\r\n1,5;'=2\r\n", "\xff\xfea\x00\n\x001\x00", "a\tb\n\xe9\t007", "a,a", "a\n1,2", "sep=\"\n"},
		func(t *testing.T, _, refusal string) {
			if refusal != "" && !strings.Contains(refusal, "line ") {
				t.Fatalf("%q names no line", refusal)
			}
		})
}
