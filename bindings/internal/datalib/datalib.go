// Package datalib gives Lua the modules json and csv.
package datalib

import "github.com/gridsh/gridsh/interp/api"

// Declare adds json and csv.
func Declare(r *api.Registry) {
	DeclareJSON(r)
	declareCSV(r)
}
