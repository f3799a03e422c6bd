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

	"github.com/gridsh/gridsh/engine/yield"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// EncodeJSON is json.encode, on one line.
func EncodeJSON(c *api.Call, v lua.LValue) ([]byte, error) { return encodeJSON(c, v, 0) }

func encodeJSON(c *api.Call, v lua.LValue, indent int) ([]byte, error) {
	return newEncoder(c, indent).encode(v)
}

func newEncoder(c *api.Call, indent int) *encoder {
	return &encoder{call: c, marks: api.Shared[jsonMarks](c.Registry), indent: indent, jsonText: jsonText{L: c.L}}
}

func (e *encoder) encode(v lua.LValue) ([]byte, error) {
	err := e.value(v)
	if err == nil {
		return e.expand()
	}
	if len(e.keys) == 0 || len(e.keys) >= 16 || errors.Is(err, errTooLong) {
		return nil, err
	}
	path := ""
	for _, key := range e.keys {
		if name, ok := key.(lua.LString); ok {
			path += "." + string(name)
		} else {
			path += "[" + api.Describe(key) + "]"
		}
	}
	return nil, fmt.Errorf("%w, at %s", err, strings.TrimPrefix(path, "."))
}

type encoder struct {
	jsonText
	call   *api.Call
	marks  *jsonMarks
	indent int
	// The tables being written, and the key reached in each. After an error they say where it was.
	open []*lua.LTable
	keys []lua.LValue

	notesPatterns bool
	patterns      []Path
}

func (e *encoder) value(v lua.LValue) error {
	if v == lua.LNil || v == lua.LValue(e.marks.null) {
		e.write("null")
		return nil
	}
	switch v := v.(type) {
	case lua.LBool:
		e.write(v.String())
		return nil
	case lua.LNumber:
		n := float64(v)
		if !math.IsNaN(n) && !math.IsInf(n, 0) {
			e.write(exactNumber(n))
			return nil
		}
	case lua.LString:
		if len(v) < longText {
			return e.string(string(v))
		}
		return e.once(occurrence{v, 0}, func() error { return e.string(string(v)) })
	case *lua.LTable:
		this, noted := occurrence{v, len(e.open)}, len(e.patterns)
		err := e.once(this, func() error { return e.table(v) })
		if len(e.patterns) > noted { // they must be noted wherever else the table stands
			delete(e.seen, this)
		}
		return err
	}
	if isPattern(v) {
		return e.pattern(v)
	}
	return fmt.Errorf("JSON cannot hold %s", api.Describe(v))
}

// exactNumber is the shortest text that reads back as n.
func exactNumber(n float64) string {
	size := math.Abs(n)
	if n == 0 || 1e-6 <= size && size < 1e21 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return strconv.FormatFloat(n, 'g', -1, 64)
}

func (e *encoder) string(text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("JSON cannot hold %s, which is not UTF-8", api.Quote(text))
	}
	e.write(`"`)
	written := 0
	for i, r := range text {
		if r != '"' && r != '\\' && !unicode.IsControl(r) {
			continue
		}
		e.write(text[written:i])
		e.write(escape(r))
		written = i + utf8.RuneLen(r)
		if e.size() > maxText {
			return errTooLong
		}
	}
	e.write(text[written:])
	e.write(`"`)
	return nil
}

func escape(r rune) string {
	i := strings.IndexRune("\"\\\n\r\t", r)
	if i < 0 {
		return fmt.Sprintf(`\u%04x`, r)
	}
	return `\"\\\n\r\t`[2*i : 2*i+2]
}

func (e *encoder) table(table *lua.LTable) error {
	yield.Stack()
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
	e.open, e.keys = append(e.open, table), append(e.keys, nil)
	e.write(brackets[:1])
	for i := range count {
		key := api.Int(i + 1)
		if keys != nil {
			key = keys[i]
		}
		e.keys[depth] = key
		if i > 0 {
			e.write(",")
		}
		e.newLine(depth + 1)
		if err := e.member(table, key, keys != nil); err != nil {
			return err
		}
	}
	if count > 0 {
		e.newLine(depth)
	}
	e.write(brackets[1:])
	e.open, e.keys = e.open[:depth], e.keys[:depth]
	return nil
}

func (e *encoder) member(table *lua.LTable, key lua.LValue, named bool) error {
	if e.size() > maxText {
		return errTooLong
	}
	err := e.call.Poll()
	if err == nil && named {
		err = e.key(table, key)
	}
	if err != nil {
		return err
	}
	return e.value(lua51.Get(table, key))
}

func (e *encoder) newLine(depth int) {
	if e.indent > 0 {
		e.write("\n")
		e.write(strings.Repeat(" ", e.indent*depth))
	}
}

func (e *encoder) key(table *lua.LTable, key lua.LValue) error {
	var name string
	switch key := key.(type) {
	case lua.LString:
		name = string(key)
	case lua.LNumber:
		name = exactNumber(float64(key))
		if table.RawGetString(name) != lua.LNil {
			return fmt.Errorf("JSON cannot tell the key %s from the string '%[1]s'", name)
		}
	default:
		return fmt.Errorf("JSON cannot hold %s as a key", api.Describe(key))
	}
	err := e.string(name)
	e.write(":")
	if e.indent > 0 {
		e.write(" ")
	}
	return err
}
