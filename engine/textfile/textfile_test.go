package textfile

import (
	"bytes"
	"compress/gzip"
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
