package lua51

import (
	"crypto/sha256"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// Source gives a Lua function's text, from the bracket before its parameters to its last "end".
// That of a main chunk is the whole chunk, and that of a Go function is empty.
func Source(fn *lua.LFunction) string {
	if fn.IsG {
		return ""
	}
	return peek.Source(fn.Proto)
}

// Fingerprint is a hash of the tokens of a function's Source. It does not depend on
// comments, layout or the compiler. Logs hold it, so it must never change.
func Fingerprint(fn *lua.LFunction) string {
	hash := sha256.New()
	for token := range compile.Tokens(Source(fn)) {
		fmt.Fprintf(hash, "%d:%s", len(token), token)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
