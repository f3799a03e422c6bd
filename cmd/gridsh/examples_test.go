package main

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

// What these functions' examples print depends on the time or the machine.
var unrepeatable = []string{"clock", "life.memory"}

// An example is typed at the prompt, as someone who read it in the help would, so that its result is shown.
func TestEveryFunctionHasAnExampleThatPrintsWhatItDid(t *testing.T) {
	funcs := quietShell(t).Funcs()
	printed := make([]string, len(funcs))
	var ran atomic.Int32
	t.Run("each", func(t *testing.T) {
		for i, f := range funcs {
			t.Run(f.Path, func(t *testing.T) {
				t.Parallel()
				ran.Add(1)
				if !strings.HasSuffix(f.Doc, ".") {
					t.Errorf("the help is not a sentence: %q", f.Doc)
				}
				if f.Example == "" || f.Operator() == "" && !strings.Contains(f.Example, f.Name) {
					t.Errorf("the example does not use it: %q", f.Example)
				}
				output := mustType(t, t.TempDir(), f.Example+"\n")
				if !slices.Contains(unrepeatable, f.Path) {
					printed[i] = "== " + f.Path + "\n" + abridged(output)
				}
			})
		}
	})
	if !t.Failed() && ran.Load() == int32(len(funcs)) { // -run may have chosen only some
		comparePrinted(t, "examples", strings.Join(printed, ""))
	}
}

// abridged stands for long output by its first lines, its last and a checksum.
func abridged(output string) string {
	lines := slices.Collect(strings.Lines(output))
	if len(lines) <= 12 {
		return output
	}
	return fmt.Sprintf("%s... %d lines, CRC %08x ...\n%s", strings.Join(lines[:4], ""), len(lines), crc32.ChecksumIEEE([]byte(output)), lines[len(lines)-1])
}
