package api

import (
	"fmt"
	"math"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestBytes(t *testing.T) {
	for given, want := range map[lua.LValue]string{
		Int(1 << 28): "256 MiB", Str("268435456"): "256 MiB", Str("256MB"): "256 MB", Str(" 256 mib "): "256 MiB",
		Str("2G"): "2 GiB", Str("1.5GiB"): "1536 MiB", Str("1e9"): "1 GB", lua.LNumber(1<<20 + 1.5): "1048577 bytes",
		Int(256): "did you mean '256MB'?", Str("256"): "did you mean '256MB'?", Str("64kB"): "64 kB is too little",
		Int(0): "must be", Str("-1GB"): "must be", Str("MB"): "must be", Str("2 gigs"): "must be", Str("1e9TB"): "must be",
		lua.LNumber(math.NaN()): "must be", lua.LTrue: "must be",
	} {
		n, err := Bytes.Check(nil, "memory", given)
		if got := fmt.Sprint(err); err == nil && FormatBytes(n) != want || err != nil && !strings.Contains(got, want) {
			t.Errorf("%v: got %d, %v; want %s", given, n, err, want)
		}
	}
}

func FuzzBytes(f *testing.F) {
	for _, seed := range []string{"256MB", "1.5 gib", "3e7", "4K", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := toBytes(nil, Str(text))
		if err != nil {
			return
		}
		written := strings.TrimSuffix(FormatBytes(n), " bytes")
		if again, err := toBytes(nil, Str(written)); again != n {
			t.Errorf("%q is %d, written %q, which reads as %d, %v", text, n, written, again, err)
		}
	})
}
