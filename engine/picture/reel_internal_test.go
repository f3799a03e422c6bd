package picture

import (
	"compress/zlib"
	"io"
	"strings"
	"testing"
)

func TestAReelIsRefusedOnceItsChangesPassTheLimit(t *testing.T) {
	w := &reelWriter{to: zlib.NewWriter(io.Discard), written: reelBytes - 10}
	w.chunk(make([]byte, 10), nil)
	if w.err != nil {
		t.Fatalf("at the limit: %v", w.err)
	}
	w.chunk(make([]byte, 1), nil)
	w.chunk(nil, nil)
	if w.err == nil || !strings.Contains(w.err.Error(), "limit of 256 MiB; give fewer frames") {
		t.Errorf("past the limit: %v", w.err)
	}
}
