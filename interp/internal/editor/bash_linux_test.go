package editor

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"
)

func TestEditingKeysAgreeWithBash(t *testing.T) {
	t.Parallel()
	if exec.Command("bash", "-c", "((BASH_VERSINFO >= 5))").Run() != nil {
		t.Skip("it needs bash 5")
	}
	// bash takes in waiting text at one go, which does not end a run of cuts as typing does. A move after it does.
	text := rapid.Map(rapid.SampledFrom([]string{"ab", "Cd", "12", "é世", "_", ".", "(", "=", " ", " ", "  "}), func(s string) string { return s + "^B^F" })
	key := rapid.SampledFrom(strings.Fields(`<left> <right> <bs> <del> ^A ^B ^E ^F ^K ^T ^U ^W ^W ^Y ^Y ^YM-y M-b M-f M-d M-<bs> M-t M-u M-l M-c M-\`))
	rapid.Check(t, func(t *rapid.T) {
		keys := "x = f(a, b)" + strings.Join(rapid.SliceOfN(rapid.OneOf(text, key), 20, 60).Draw(t, "keys"), "")
		bash := exec.Command("bash", "--norc", "--noprofile", "-i")
		bash.Env = []string{"LC_ALL=C.UTF-8", "TERM=xterm", "INPUTRC=/dev/null", "HISTFILE="}
		bash.Stdin = strings.NewReader(keyCodes.Replace(keys+"|^Aprintf %s '^E'") + "\n")
		bash.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // or it would take the tester's terminal
		want, err := bash.Output()
		if got := entered(t, keys); got != string(want) || err != nil {
			t.Fatalf("%q gives %q, and in bash %q, %v", keys, got, want, err)
		}
	})
}
