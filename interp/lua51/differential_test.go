package lua51

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
)

var (
	programCount = flag.Int("programs", 400, "how many programs of each kind to compare with lua5.1")
	firstSeed    = flag.Uint64("seed", 0, "the seed of the first of them")
)

// TestAgainstLua51 compares generated programs with the real thing, error messages included.
func TestAgainstLua51(t *testing.T) {
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed")
	}
	harness, err := os.ReadFile("testdata/harness.lua")
	if err != nil {
		t.Fatal(err)
	}
	const batch = 100
	count := *programCount
	if testing.Short() {
		count = batch
	}
	for name, write := range map[string]func(*author) string{
		"statements": (*author).program,
		"syntax":     (*author).garbled,
		"patterns":   (*author).patternCalls,
		"formats":    (*author).formatCalls,
		"arguments":  (*author).oddCalls,
		"tables":     (*author).tableCalls,
	} {
		t.Run(name, func(t *testing.T) {
			for done := 0; done < count && !t.Failed(); done += batch {
				programs := make([]string, batch)
				for i := range programs {
					programs[i] = write(&author{Rand: rand.New(rand.NewPCG(*firstSeed+uint64(done+i), 51))})
				}
				compareBatch(t, "lua5.1", string(harness), programs)
			}
		})
	}
}

func compareBatch(t *testing.T, oracle, script string, programs []string) {
	const divider = "=== next"
	for _, program := range programs {
		script += fmt.Sprintf("run([========[%s]========]); print(%q)\n", program, divider)
	}
	reference := exec.Command(oracle, "-")
	reference.Stdin = strings.NewReader(script)
	want, err := reference.Output()
	if err != nil {
		t.Fatalf("%s: %v", oracle, err)
	}
	s := newSession(t, Options{})
	proto, err := Compile([]byte(script), "stdin")
	if err == nil {
		_, err = Call(t.Context(), s.L, s.L.NewFunctionFromProto(proto))
	}
	if err != nil {
		t.Fatal(err)
	}
	gots, wants := strings.Split(s.out.String(), divider), strings.Split(string(want), divider)
	for i, program := range programs {
		if gots[i] != wants[i] {
			sameLines(t, gots[i], wants[i])
			t.Errorf("in this program:\n%s", program)
			return
		}
	}
}
