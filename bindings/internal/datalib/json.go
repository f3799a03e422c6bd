package datalib

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/yield"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// maxDepth is the deepest nesting that is read or written.
const maxDepth = 1000

var errTooDeep = fmt.Errorf("the nesting is deeper than the limit of %d", maxDepth)

// jsonMarks is what lets JSON pass through Lua unchanged.
type jsonMarks struct {
	null        *lua.LUserData
	emptyObject *lua.LTable // the metatable that tells a decoded {} from []
}

// DeclareJSON adds json alone. It touches no file, so a sandbox may have it.
func DeclareJSON(r *api.Registry) {
	module := r.Module("json", "JSON text, with keys in sorted order. json.null stands for null.")
	marks := api.Shared[jsonMarks](r)
	marks.null, marks.emptyObject = r.L.NewUserData(), api.Table()
	marks.null.Metatable = api.Table(api.F("__tostring", r.L.NewFunction(func(L *lua.LState) int {
		L.Push(api.Str("json.null"))
		return 1
	})))
	module.Table.RawSetString("null", marks.null)

	module.Func("encode", "A value as JSON. A table with keys 1 to n, or none, is an array; any other is an object.",
		api.Arg("value", api.Any),
		api.Option("indent", api.IntegerIn(0, 16), "spaces for each level; without it, the text is one line"),
		api.Returns("string"),
		api.Example(`print(json.encode({name = "glider", cells = {1, 2, 3}}, {indent = 2}))`),
	).Do(func(c *api.Call) error {
		text, err := encodeJSON(c, c.Value("value"), c.Int("indent"))
		if err != nil {
			return err
		}
		lua51.Claim(c.L, len(text))
		return c.Return(lua.LString(text))
	})

	module.Func("decode", "The value that a JSON text describes.",
		api.Arg("text", api.Text),
		api.Returns("any"),
		api.Example(`print(json.decode('{"cells": [1, 2, 3]}').cells[2])`),
	).Do(func(c *api.Call) error {
		v, err := decodeJSON(c, tidy(c, c.String("text")))
		if err != nil {
			return err
		}
		return c.Return(v)
	})
}

// decodeJSON is json.decode.
func decodeJSON(c *api.Call, text []byte) (lua.LValue, error) {
	d := &decoder{Decoder: json.NewDecoder(bytes.NewReader(text)), call: c, marks: api.Shared[jsonMarks](c.Registry)}
	if !utf8.Valid(text) {
		d.doubt = "the text is not UTF-8, so some characters are lost"
	}
	d.UseNumber()
	v, err := d.value(0)
	if err == nil && len(bytes.TrimLeft(text[d.InputOffset():], " \t\r\n")) == 0 {
		if d.doubt != "" {
			c.Warnf("json.decode: %s", d.doubt)
		}
		return v, nil
	}
	// Checking the whole text cannot be interrupted, so it is done only to place a fault.
	if c.Context().Err() == nil && !errors.Is(err, errTooDeep) {
		err = cmp.Or(syntaxError(text), err)
	}
	return nil, err
}

func syntaxError(text []byte) error {
	err := json.Unmarshal(text, new(json.RawMessage))
	var syntax *json.SyntaxError
	if !errors.As(err, &syntax) {
		return err
	}
	if strings.Contains(err.Error(), "max depth") {
		return errTooDeep
	}
	before := text[:max(0, syntax.Offset-1)]
	return fmt.Errorf("line %d, column %d: %w", 1+bytes.Count(before, []byte("\n")), len(before)-bytes.LastIndexByte(before, '\n'), err)
}

type decoder struct {
	*json.Decoder
	call  *api.Call
	marks *jsonMarks
	doubt string // the first thing that Lua's values could not keep
}

func (d *decoder) value(depth int) (lua.LValue, error) {
	token, err := d.Token()
	switch token := token.(type) {
	case string:
		return lua.LString(token), nil
	case bool:
		return lua.LBool(token), nil
	case json.Number:
		return d.number(string(token))
	case json.Delim:
		return d.table(token == '{', depth+1)
	}
	return d.marks.null, err
}

func (d *decoder) number(text string) (lua.LValue, error) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, fmt.Errorf("the number %s is too large", api.Quote(text))
	}
	isLargeWhole := math.Abs(n) >= 1<<53 && !strings.ContainsAny(text, ".eE")
	if isLargeWhole && d.doubt == "" && text != exactNumber(n) && text != strconv.FormatFloat(n, 'f', 0, 64) {
		d.doubt = fmt.Sprintf("%s is rounded, since a number holds whole values exactly only up to 2^53", api.Quote(text))
	}
	return lua.LNumber(n), nil
}

func (d *decoder) table(object bool, depth int) (lua.LValue, error) {
	yield.Stack()
	if depth > maxDepth {
		return nil, errTooDeep
	}
	table := lua51.NewTable(4, 0)
	if object {
		table = lua51.NewTable(0, 1)
	}
	if object && !d.More() {
		table.Metatable = d.marks.emptyObject
	}
	for n := 1; d.More(); n++ {
		key, err := api.Int(n), d.call.Poll()
		if object && err == nil {
			key, err = d.value(depth)
		}
		if err != nil {
			return nil, err
		}
		value, err := d.value(depth)
		if err != nil {
			return nil, err
		}
		if object && d.doubt == "" && table.RawGetString(key.String()) != lua.LNil {
			d.doubt = fmt.Sprintf("an object has the key %s twice; the last is used", api.Quote(key.String()))
		}
		lua51.Set(table, key, value)
	}
	_, err := d.Token()
	return table, err
}
