// Package textutil is the handling of users' text that the engines and the
// shell share: decoding it, comparing names, quoting it, measuring it and setting
// it in reports. It imports nothing of this module, so interp may import it.
package textutil

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decoder drops a byte order mark, and makes UTF-8 of UTF-16 that has one. It
// leaves all other bytes as they are.
func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Decode makes text of a file's bytes: it drops a byte order mark, and decodes
// UTF-16 that has one. Other bytes stay as they are, and are not copied.
func Decode(data []byte) []byte {
	if !HasMark(data) {
		return data
	}
	return decode(data)
}

// HasMark reports whether Decode has anything to do. It then takes up to three times the data's size.
func HasMark(data []byte) bool {
	const longestMark = 3
	start := data[:min(len(data), longestMark)]
	return !bytes.Equal(decode(start), start)
}

func decode(data []byte) []byte {
	text, _, _ := transform.Bytes(decoder(), data) // it replaces what it cannot read, and never fails
	return text
}

// NewReader is Decode for a stream.
func NewReader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }
