package literal

import (
	"context"
	"math"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
)

func FuzzLiteralsReadBack(f *testing.F) {
	for _, text := range []string{"", "\nfirst\n", "a\n]", "a\n]]=]]==]", "[[\n", "\x001\xff\r\n\u202e\ufffd\\\"", "é\n\t"} {
		for _, n := range []float64{math.Copysign(0, -1), 0.1, -1 << 63, 5e-324, math.Inf(-1), math.NaN()} {
			f.Add(text, n)
		}
	}
	L := lua51.New(lua51.Options{})
	f.Fuzz(func(t *testing.T, text string, n float64) {
		source := "return " + String(text) + ", " + Long(text) + ", " + Number(n)
		proto, err := lua51.Compile([]byte(source), "")
		if err != nil {
			t.Fatal(source, err)
		}
		got, err := lua51.Call(context.Background(), L, L.NewFunctionFromProto(proto))
		if err != nil || got[0] != lua.LString(text) || got[1] != lua.LString(text) {
			t.Fatalf("%s gives %q, %v", source, got, err)
		}
		if back := float64(got[2].(lua.LNumber)); math.Float64bits(back) != math.Float64bits(n) && (!math.IsNaN(n) || !math.IsNaN(back)) {
			t.Fatalf("%s gives %v", source, back)
		}
	})
}
