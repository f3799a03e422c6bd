package lua51

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func BenchmarkNew(b *testing.B) {
	for name, options := range map[string]Options{"full": {}, "sandbox": {Sandbox: true}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Close(New(options))
			}
		})
	}
}

func BenchmarkCall(b *testing.B) {
	s := newSession(b, Options{Sandbox: true})
	fn, budget := s.load("return 'north'"), WithBudget(b.Context(), 1<<60)
	for b.Loop() {
		if _, err := Call(budget, s.L, fn, lua.LTrue); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	source, err := os.ReadFile("testdata/programs/loops.lua")
	b.SetBytes(int64(len(source)))
	for b.Loop() && err == nil {
		_, err = Compile(source, "loops")
	}
	if err != nil {
		b.Fatal(err)
	}
}

func BenchmarkCoroutine(b *testing.B) { benchmarkSource(b, "coroutine.wrap(function() end)()") }

func benchmarkSource(b *testing.B, source string, args ...lua.LValue) {
	s := newSession(b, Options{})
	fn := s.load(source)
	for b.Loop() {
		if _, err := Call(b.Context(), s.L, fn, args...); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkLinear runs each job at two sizes, of which the second should take ten times as long.
func BenchmarkLinear(b *testing.B) {
	const (
		pop   = "local t = {}; for i = 1, ... do t[i] = i end; while #t > 0 do t[#t] = nil end"
		drain = "local t = {}; for i = 1, ... do t[-i] = i end; while next(t) do t[next(t)] = nil end"
		gsub  = "local s = ('some text '):rep(... / 10); s:gsub('%w+', '<%0>')"
	)
	b.Run("pop/100k", func(b *testing.B) { benchmarkSource(b, pop, lua.LNumber(1e5)) })
	b.Run("pop/1M", func(b *testing.B) { benchmarkSource(b, pop, lua.LNumber(1e6)) })
	b.Run("drain/100k", func(b *testing.B) { benchmarkSource(b, drain, lua.LNumber(1e5)) })
	b.Run("drain/1M", func(b *testing.B) { benchmarkSource(b, drain, lua.LNumber(1e6)) })
	b.Run("gsub/1MB", func(b *testing.B) { benchmarkSource(b, gsub, lua.LNumber(1e6)) })
	b.Run("gsub/10MB", func(b *testing.B) { benchmarkSource(b, gsub, lua.LNumber(1e7)) })
}

// BenchmarkOrdinary runs everyday Lua here, and on gopher-lua as it comes, with no context to check.
func BenchmarkOrdinary(b *testing.B) {
	paths, _ := filepath.Glob("testdata/bench/*.lua")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(path), ".lua")
		b.Run(name+"/ours", func(b *testing.B) { benchmarkSource(b, string(source)) })
		b.Run(name+"/stock", func(b *testing.B) {
			L := lua.NewState()
			for b.Loop() {
				if err := L.DoString(string(source)); err != nil { //nolint:forbidigo // the state is a stock one
					b.Fatal(err)
				}
			}
		})
	}
}
