// Package datalib gives Lua the modules json and csv.
package datalib

import (
	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// Declare adds json and csv.
func Declare(r *api.Registry) {
	DeclareJSON(r)
	declareCSV(r)
}

// tidy treats a string as a file's contents, which is what it usually is.
func tidy(c *api.Call, text string) []byte {
	lua51.Claim(c.L, len(text))
	return textfile.Tidy([]byte(text))
}
