package datalib

import (
	"fmt"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A Path is the keys that lead to a part of a value, numbers written as text.
type Path []string

// Stored is a value as JSON, with a note of which of its strings were patterns.
type Stored struct {
	JSON     []byte
	Patterns []Path
}

// Store is EncodeJSON for a value that Restore is to bring back.
func Store(c *api.Call, v lua.LValue) (Stored, error) {
	e := newEncoder(c, 0)
	e.notesPatterns = true
	text, err := e.encode(v)
	return Stored{text, e.patterns}, err
}

// Restore is decodeJSON that makes the patterns again.
func (s Stored) Restore(c *api.Call) (lua.LValue, error) {
	v, err := decodeJSON(c, s.JSON)
	for _, path := range s.Patterns {
		if err != nil {
			break
		}
		v, err = withPatternAt(c, v, path)
	}
	return v, err
}

// withPatternAt makes a pattern of the string at a path in v, and returns v.
func withPatternAt(c *api.Call, v lua.LValue, path Path) (lua.LValue, error) {
	if text, ok := v.(lua.LString); ok && len(path) == 0 {
		return lifelib.Unpack(c, []byte(text))
	}
	table, ok := v.(*lua.LTable)
	if !ok || len(path) == 0 {
		return nil, fmt.Errorf("%s is noted as holding a pattern", api.Describe(v))
	}
	key := api.Str(path[0])
	if index, err := strconv.Atoi(path[0]); err == nil && lua51.Length(table) > 0 {
		key = api.Int(index)
	}
	part, err := withPatternAt(c, lua51.Get(table, key), path[1:])
	if err == nil {
		lua51.Set(table, key, part)
	}
	return table, err
}
