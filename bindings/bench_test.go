package bindings

import (
	"io"
	"testing"

	"github.com/gridsh/gridsh/interp/term"
)

// Every run pays for this, and so does each worker of a sweep.
func BenchmarkNewShell(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		NewShell(term.Embed(nil, io.Discard, io.Discard), 1).Close()
	}
}
