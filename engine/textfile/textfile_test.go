package textfile

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"strings"
	"testing"
)

func zipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return b.String()
}

func TestUntidyFormsReadAlike(t *testing.T) {
	for name, form := range map[string]string{
		"clean":       "a\n\né\n",
		"CRLF":        "a\r\n\r\né\r\n",
		"CRLF twice":  "a\r\r\n\r\r\né\r\r\n",
		"CR":          "a\r\ré\r",
		"BOM":         "\ufeffa\n\né\n",
		"UTF-16LE":    "\xff\xfea\x00\n\x00\n\x00\xe9\x00\r\x00\n\x00",
		"UTF-16BE":    "\xfe\xff\x00a\x00\n\x00\n\x00\xe9\x00\n",
		"gzip":        zipped("\ufeffa\r\n\né\n"),
		"two members": zipped("a\n\n") + zipped("é\n"),
	} {
		if got, err := Read(t.Context(), strings.NewReader(form)); err != nil || string(got) != "a\n\né\n" {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestInputOfManyPiecesIsWhole(t *testing.T) {
	text := strings.Repeat("0123456789\n", 50_000)
	if got, err := Read(t.Context(), strings.NewReader(text)); err != nil || string(got) != text {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestDamagedGzipIsRefused(t *testing.T) {
	whole := zipped(strings.Repeat("some text\n", 100))
	for n := 2; n < len(whole); n++ {
		if _, err := Read(t.Context(), strings.NewReader(whole[:n])); err == nil || !strings.HasPrefix(err.Error(), "1: the gzip data is cut short") {
			t.Errorf("first %d bytes: %v", n, err)
		}
	}
}

func TestBombIsRefusedByItsStatedSize(t *testing.T) {
	bomb := append([]byte(zipped("")), make([]byte, 2<<20)...)
	bomb = binary.LittleEndian.AppendUint32(bomb, limit+1)
	if _, err := Read(t.Context(), bytes.NewReader(bomb)); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestZerosAreRefusedAtOnce(t *testing.T) {
	zeros := bytes.NewReader(make([]byte, 1<<20))
	if _, err := Read(t.Context(), zeros); err == nil || !strings.Contains(err.Error(), "zero bytes") || zeros.Len() == 0 {
		t.Errorf("got %v, with %d bytes unread", err, zeros.Len())
	}
}

func TestReadingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := gunzip(ctx, []byte(zipped("text"))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a\r\r\nb\r", "\xff\xfea\x00\x00\xd8", zipped("a") + zipped("b\r\n")} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if text, err := Read(t.Context(), bytes.NewReader(data)); err == nil && bytes.IndexByte(text, '\r') >= 0 {
			t.Errorf("%q keeps a carriage return", text)
		}
	})
}
