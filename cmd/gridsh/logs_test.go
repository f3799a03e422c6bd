package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/term"
)

// Whatever is done to a log of any kind, merging it gives a report or a refusal, and either is safe to print.
func FuzzMerge(f *testing.F) {
	samples, _ := filepath.Glob("testdata/formats/*.jsonl")
	for _, sample := range samples {
		log, err := os.ReadFile(sample)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(log)
		for _, edit := range [][2]string{{`:1,`, `:-1,`}, {`:0`, `:9007199254740993`}, {`"name":"`, `"name":"\u001b[2J`}, {`"result":`, `"result":null,"x":`}} {
			header, results, _ := bytes.Cut(log, []byte(`"options"`))
			f.Add(bytes.Join([][]byte{header, bytes.ReplaceAll(results, []byte(edit[0]), []byte(edit[1]))}, []byte(`"options"`)))
		}
	}
	shell, path := quietShell(f), filepath.Join(f.TempDir(), "log.jsonl")
	shell.L.SetGlobal("path", lua.LString(path))
	f.Fuzz(func(t *testing.T, log []byte) {
		if err := os.WriteFile(path, log, 0o600); err != nil {
			t.Fatal(err)
		}
		if err := shell.Run("fuzz", []byte(`text = tostring((select(2, pcall(merge, {path})))) assert(not text:find("internal error"), text)`)); err != nil {
			t.Fatal(err)
		}
		if text := shell.L.GetGlobal("text").String(); text != term.Clean(text) {
			t.Errorf("got %q", text)
		}
	})
}
