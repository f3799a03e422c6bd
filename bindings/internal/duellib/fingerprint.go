package duellib

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

// A function bot's fingerprint begins with a mark that says what was hashed.
const (
	sourceMark   = "source "
	bytecodeMark = "function "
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

// alignFingerprints lets shards merge when some know a function bot by its bytecode
// and others by its source. Fingerprints of one sort must still agree.
func alignFingerprints(c *api.Call, logs []*job.Log) {
	bySource, byBytecode := map[string]string{}, map[string]string{}
	for _, log := range logs {
		t, err := readTerms(log.Header)
		if err != nil {
			return // they are of another kind, or merging will refuse them
		}
		for name, fingerprint := range t.Fingerprints {
			if strings.HasPrefix(fingerprint, sourceMark) {
				bySource[name] = cmp.Or(bySource[name], fingerprint)
			} else if strings.HasPrefix(fingerprint, bytecodeMark) {
				byBytecode[name] = cmp.Or(byBytecode[name], fingerprint)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(bySource)) {
		if byBytecode[name] == "" {
			continue
		}
		c.Warnf("the shards are from different versions of gridsh, so %s cannot be checked to be the same function in all", api.Quote(name))
		from, _ := json.Marshal(bySource[name])
		to, _ := json.Marshal(byBytecode[name])
		for _, log := range logs {
			log.Options = bytes.ReplaceAll(log.Options, from, to)
		}
	}
}

func bytecodeFingerprint(fn *lua.LFunction) string {
	hash := sha256.New()
	if !fn.IsG {
		writeBytecode(hash, fn.Proto)
	}
	return fmt.Sprintf("%s%x", bytecodeMark, hash.Sum(nil))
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
