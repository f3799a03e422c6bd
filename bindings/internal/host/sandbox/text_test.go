package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

func TestCleanWriterKeepsLineEndsAndDropsControlCodes(t *testing.T) {
	var out strings.Builder
	fmt.Fprint(CleanWriter{To: &out}, "one\r\ntwo\x1b[2J\n")
	if want := "one\ntwo\ufffd[2J\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
