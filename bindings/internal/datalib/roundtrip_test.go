package datalib

import (
	"bytes"
	"encoding/json"
	"flag"
	"math"
	"strconv"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
	"pgregory.net/rapid"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// The property tests draw the same cases on every run. -rapid.seed=0 explores others.
func init() { _ = flag.Set("rapid.seed", "1") }

// luaFunction compiles a chunk that has same(a, b), which compares tables by their contents.
func luaFunction(t *testing.T, chunk string) func(*rapid.T, ...lua.LValue) []lua.LValue {
	L := api.Attach(lua51.New(lua51.Options{Sandbox: true}), nil, nil, Declare).L
	proto, err := lua51.Compile([]byte(`
		local function same(a, b)
		  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
		  for k, v in pairs(a) do if not same(v, b[k]) then return false end end
		  for k in pairs(b) do if a[k] == nil then return false end end
		  return true
		end `+chunk), "test")
	if err != nil {
		t.Fatal(err)
	}
	return func(rt *rapid.T, args ...lua.LValue) []lua.LValue {
		results, err := lua51.Call(t.Context(), L, L.NewFunctionFromProto(proto), args...)
		if err != nil {
			rt.Fatal(err)
		}
		return results
	}
}

var awkwardText = rapid.Map(
	rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "é", "世", "1", "0", ".", ",", ";", "|", "\t", " ", "\n", `"`, "'", "=", "-", "@", "\\", "\x00", "\x1b", "\u0085", "\ufeff", "sep=",
	}), 0, 5),
	func(pieces []string) string { return strings.Join(pieces, "") },
)

func scalars(text *rapid.Generator[string]) *rapid.Generator[lua.LValue] {
	return rapid.OneOf(
		rapid.Map(text, api.Str),
		rapid.Map(rapid.Int64(), api.Int),
		rapid.Map(rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64), func(n float64) lua.LValue { return lua.LNumber(n) }),
		rapid.Map(rapid.Bool(), func(b bool) lua.LValue { return lua.LBool(b) }),
	)
}

// The filters here are the losses that the manual lists.
func TestCSVReadsBackWhatItWrote(t *testing.T) {
	check := luaFunction(t, `
		local rows, columns = ...
		local text = csv.encode(rows, {columns = columns})
		local rowsRead, columnsRead = csv.decode(text)
		assert(same(rows, rowsRead) and same(columns, columnsRead), text)`)
	names := awkwardText.Filter(func(s string) bool { return s != "" && s == strings.TrimSpace(s) })
	cells := scalars(awkwardText.Filter(func(s string) bool {
		_, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
		return err != nil && strings.TrimSpace(s) != ""
	}))
	rapid.Check(t, func(rt *rapid.T) {
		for range 10 {
			columns := rapid.SliceOfNDistinct(names, 1, 3, rapid.ID).Draw(rt, "columns")
			rows := make([]lua.LValue, rapid.IntRange(1, 4).Draw(rt, "rows"))
			full := rapid.IntRange(0, len(rows)-1).Draw(rt, "the row with every field")
			for i := range rows {
				row := api.Table()
				for _, name := range columns {
					if i == full || rapid.Bool().Draw(rt, "present") {
						row.RawSetString(name, cells.Draw(rt, "cell"))
					}
				}
				rows[i] = row
			}
			check(rt, api.List(rows, rapid.ID), api.List(columns, api.Str))
		}
	})
}

func TestJSONReadsBackWhatItWrote(t *testing.T) {
	encode := luaFunction(t, `
		local value = ...
		local text = json.encode(value)
		assert(same(value, json.decode(text)), text)
		return text, json.encode(value, {indent = 2})`)
	long := rapid.Map(awkwardText, func(s string) string { return strings.Repeat(s+"\r", 150) })
	leaves := scalars(rapid.OneOf(awkwardText, long))
	rapid.Check(t, func(rt *rapid.T) {
		// Each table is made of earlier values, so that many are shared.
		values := rapid.SliceOfN(leaves, 1, 5).Draw(rt, "leaves")
		for range rapid.IntRange(0, 8).Draw(rt, "tables") {
			members := rapid.SliceOfN(rapid.SampledFrom(values), 0, 3).Draw(rt, "members")
			table := api.List(members, rapid.ID)
			if rapid.Bool().Draw(rt, "object") {
				table = api.Table()
				for _, member := range members {
					table.RawSetString(awkwardText.Draw(rt, "key"), member)
				}
			}
			values = append(values, table)
		}
		texts := encode(rt, values[len(values)-1])
		var want bytes.Buffer
		if err := json.Indent(&want, []byte(texts[0].String()), "", "  "); err != nil {
			rt.Fatal(err)
		}
		if texts[1].String() != want.String() {
			rt.Fatalf("indented, it is\n%s\nand not\n%s", texts[1], &want)
		}
	})
}
