package datalib

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// maxText bounds the output, which shared subtables can make exponentially long.
const maxText = 1 << 28

// EncodeJSON is json.encode.
func EncodeJSON(c *api.Call, v lua.LValue) ([]byte, error) {
	e := encoder{call: c, marks: api.Shared[jsonMarks](c.Registry)}
	err := e.value(v)
	if err != nil && len(e.keys) > 0 && len(e.keys) < 16 {
		path := ""
		for _, key := range e.keys {
			if name, ok := key.(lua.LString); ok {
				path += "." + string(name)
			} else {
				path += "[" + api.Describe(key) + "]"
			}
		}
		err = fmt.Errorf("%w, at %s", err, strings.TrimPrefix(path, "."))
	}
	return e.text, err
}

type encoder struct {
	call  *api.Call
	marks *jsonMarks
	text  []byte
	// The tables being written, and the key reached in each. After an error they say where it was.
	open []*lua.LTable
	keys []lua.LValue
}

func (e *encoder) value(v lua.LValue) error {
	if v == lua.LNil || v == lua.LValue(e.marks.null) {
		e.text = append(e.text, "null"...)
		return nil
	}
	switch v := v.(type) {
	case lua.LBool:
		e.text = strconv.AppendBool(e.text, bool(v))
		return nil
	case lua.LNumber:
		if n := float64(v); !math.IsNaN(n) && !math.IsInf(n, 0) {
			e.text = append(e.text, exactNumber(n)...)
			return nil
		}
	case lua.LString:
		return e.string(string(v))
	case *lua.LTable:
		return e.table(v)
	}
	return fmt.Errorf("JSON cannot hold %s", api.Describe(v))
}

// exactNumber is the shortest text that reads back as n.
func exactNumber(n float64) string {
	if size := math.Abs(n); n == 0 || 1e-6 <= size && size < 1e21 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strconv.FormatFloat(n, 'g', -1, 64)
}

func (e *encoder) string(text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("JSON cannot hold %s, which is not UTF-8", api.Quote(text))
	}
	e.text = append(e.text, '"')
	for _, r := range text {
		if i := strings.IndexRune("\"\\\n\r\t", r); i >= 0 {
			e.text = append(e.text, '\\', `"\nrt`[i])
		} else if unicode.IsControl(r) {
			e.text = fmt.Appendf(e.text, `\u%04x`, r)
		} else {
			e.text = utf8.AppendRune(e.text, r)
		}
	}
	e.text = append(e.text, '"')
	return nil
}

func (e *encoder) table(table *lua.LTable) error {
	switch {
	case slices.Contains(e.open, table):
		return errors.New("JSON cannot hold a table that contains itself")
	case len(e.open) == maxDepth:
		return errTooDeep
	}
	lua51.Complete(e.call.L, table)
	brackets, count := "[]", lua51.Length(table)
	var keys []lua.LValue
	if !api.IsList(table) || count == 0 && table.Metatable == lua.LValue(e.marks.emptyObject) {
		keys = api.SortedKeys(table)
		brackets, count = "{}", len(keys)
	}
	depth := len(e.open)
	e.text, e.open, e.keys = append(e.text, brackets[0]), append(e.open, table), append(e.keys, nil)
	for i := range count {
		key := api.Int(i + 1)
		if keys != nil {
			key = keys[i]
		}
		if e.keys[depth] = key; i > 0 {
			e.text = append(e.text, ',')
		}
		e.makeRoom()
		err := e.call.Poll()
		if len(e.text) > maxText {
			e.keys = nil
			return errors.New("the text is longer than the limit of 256 MiB")
		}
		if err == nil && brackets == "{}" {
			err = e.key(table, key)
		}
		if err == nil {
			err = e.value(table.RawGet(key))
		}
		if err != nil {
			return err
		}
	}
	e.text, e.open, e.keys = append(e.text, brackets[1]), e.open[:depth], e.keys[:depth]
	return nil
}

func (e *encoder) key(table *lua.LTable, key lua.LValue) error {
	name, ok := key.(lua.LString)
	if n, isNumber := key.(lua.LNumber); isNumber {
		if name = lua.LString(exactNumber(float64(n))); table.RawGet(name) != lua.LNil {
			return fmt.Errorf("JSON cannot tell the key %s from the string '%[1]s'", name)
		}
	} else if !ok {
		return fmt.Errorf("JSON cannot hold %s as a key", api.Describe(key))
	}
	err := e.string(string(name))
	e.text = append(e.text, ':')
	return err
}

// makeRoom doubles a large buffer that is nearly full, having claimed the memory.
func (e *encoder) makeRoom() {
	if size := len(e.text); size > 1<<20 && cap(e.text)-size < size/16 {
		lua51.Claim(e.call.L, 2*size)
		e.text = append(make([]byte, 0, 2*size), e.text...)
	}
}
