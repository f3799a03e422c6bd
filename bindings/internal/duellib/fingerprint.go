package duellib

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/job"
)

// keepBytecodeFingerprints lets a log resume whose header knows its function
// bots by their bytecode, as the first release wrote it. There may be no log.
func (t *terms) keepBytecodeFingerprints(logged *job.Header, entrants []*entrant) {
	var earlier terms
	if logged == nil || json.Unmarshal(logged.Options, &earlier) != nil {
		return
	}
	for _, e := range entrants {
		if e.function != nil && earlier.Fingerprints[e.name] == bytecodeFingerprint(e.function) {
			t.Code[e.name] = earlier.Fingerprints[e.name]
		}
	}
}

func bytecodeFingerprint(fn *lua.LFunction) string {
	hash := sha256.New()
	if !fn.IsG {
		writeBytecode(hash, fn.Proto)
	}
	return fmt.Sprintf("function %x", hash.Sum(nil))
}

func writeBytecode(w io.Writer, proto *lua.FunctionProto) {
	fmt.Fprint(w, proto.Code)
	for _, constant := range proto.Constants {
		if constant.Type() != lua.LTFunction {
			fmt.Fprintf(w, "%q", constant.String())
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		writeBytecode(w, inner)
	}
}
