package dump

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/literal"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
)

// A table is written in place only within these bounds, since the compiler has few registers.
const (
	deepestInPlace = 4
	mostInPlace    = 64 // entries
)

// countUses walks all that the variables reach.
func (d *dumper) countUses(roots []assignment) {
	var unvisited []lua.LValue
	seen := map[lua.LValue]bool{}
	reach := func(v lua.LValue) {
		switch v := v.(type) {
		case *lua.LTable:
			if d.uses[v]++; d.uses[v] == 1 && d.names[v] == "" {
				unvisited = append(unvisited, v)
			}
		case *lua.LFunction:
			if !v.IsG && !seen[v] {
				seen[v], unvisited = true, append(unvisited, v)
			}
		case *lua.LUserData:
			if v.Env != nil && d.names[v.Env] == "" && api.ClassOf(v) != nil && !seen[v] {
				seen[v], unvisited = true, append(unvisited, v)
			}
		}
	}
	for _, root := range roots {
		reach(root.value)
	}
	for n := 1; len(unvisited) > 0 && d.err == nil; n++ {
		next := unvisited[len(unvisited)-1]
		unvisited = unvisited[:len(unvisited)-1]
		if f, ok := next.(*lua.LFunction); ok {
			reach(f.Env)
			for _, upvalue := range f.Upvalues {
				reach(upvalue.Value())
			}
			continue
		}
		// What an object holds may lead back to it, so it counts as shared, and is filled after the object is made.
		if object, ok := next.(*lua.LUserData); ok {
			for _, held := range lua51.Pairs(object.Env) {
				reach(held)
				reach(held)
			}
			continue
		}
		table := next.(*lua.LTable)
		if api.ClassOf(table) != nil {
			lua51.Complete(d.call.L, table)
		} else {
			reach(table.Metatable)
		}
		for key, value := range lua51.Pairs(table) {
			reach(key)
			reach(value)
		}
		if n%1024 == 0 {
			d.err = d.call.Poll()
		}
	}
}

// unfinished stands for the name of an object whose recipe is being written.
const unfinished = "?"

// value gives an expression for v, which is "nil" if v cannot be kept. It stands inside depth constructors.
func (d *dumper) value(v lua.LValue, depth int) string {
	d.inPart++
	switch v := v.(type) {
	case lua.LNumber:
		return literal.Number(float64(v))
	case lua.LString:
		return d.text(string(v), literal.String)
	case lua.LBool, *lua.LNilType:
		return v.String()
	}
	if name := d.names[v]; name != "" && name != unfinished {
		return name
	}
	switch v := v.(type) {
	case *lua.LTable:
		return d.table(v, depth)
	case *lua.LUserData:
		return d.object(v)
	case *lua.LFunction:
		return d.function(v)
	}
	d.lose("holds a coroutine, which is not kept")
	return "nil"
}

// text writes a string, unless the strings alone are too much: one statement may name a long one very often.
func (d *dumper) text(text string, quote func(string) string) string {
	if d.textBytes += len(text); d.textBytes > longestScript && d.err == nil {
		d.bytes[d.variable] += d.textBytes - d.body.Len()
		d.err = d.tooLong()
	}
	if d.err != nil {
		return "nil"
	}
	return quote(text)
}

func (d *dumper) object(v *lua.LUserData) string {
	class := api.ClassOf(v)
	if class == nil {
		d.lose("holds a file or other userdata, which is not kept")
		return "nil"
	}
	rebuild := d.call.L.GetMetaField(v, "__rebuild")
	if rebuild == lua.LNil {
		d.lose("holds a %s, which is not kept", class.Name)
		return "nil"
	}
	if d.names[v] == unfinished {
		d.lose("holds a %s within itself, which is not kept there", class.Name)
		return "nil"
	}
	d.names[v] = unfinished
	code, cause := d.recipe(rebuild, v)
	delete(d.names, v)
	if cause != "" {
		d.lose("holds a %s, which is not kept: %s", class.Name, cause)
		return "nil"
	}
	return d.make(v, code)
}

func (d *dumper) table(table *lua.LTable, depth int) string {
	metatable := table.Metatable
	if class := api.ClassOf(table); class != nil {
		d.lose("holds a %s, of which only the fields are kept", class.Name)
		metatable = d.call.Registry.Results
	}
	withMetatable := func(expression string) string {
		if metatable == lua.LNil {
			return expression
		}
		return fmt.Sprintf("setmetatable(%s, %s)", expression, d.value(metatable, deepestInPlace))
	}
	if d.uses[table] <= 1 && depth < deepestInPlace && d.inPart < valuesPerPart && isSmall(table) {
		var entries []string
		listed := 0
		for key, value := range lua51.Pairs(table) {
			if key == lua.LNumber(listed+1) {
				listed++
				entries = append(entries, d.value(value, depth+1))
			} else if entry := d.entry(key, value, depth+1); entry != "" {
				entries = append(entries, entry)
			}
		}
		return withMetatable("{" + strings.Join(entries, ", ") + "}")
	}
	name := d.make(table, "{}")
	fill := func() {
		d.fill(name, table)
		if metatable != lua.LNil {
			d.emit(withMetatable(name))
		}
	}
	if d.uses[table] == 0 { // a recipe needs it whole
		fill()
	} else {
		d.later(fill)
	}
	return name
}

func isSmall(table *lua.LTable) bool {
	count := 0
	for range lua51.Pairs(table) {
		if count++; count > mostInPlace {
			return false
		}
	}
	return true
}

// fill writes a table's entries, a line at a time. Those of the list 1, 2, 3... go without their keys.
func (d *dumper) fill(name string, table *lua.LTable) {
	const lineLength = 4000
	var line []string
	length, listed, offset := 0, 0, ""
	flush := func() {
		if len(line) > 0 {
			d.emit(fmt.Sprintf("fill(%s, {%s}%s)", name, strings.Join(line, ", "), offset))
		}
		line, length, offset = line[:0], 0, ""
	}
	for key, value := range lua51.Pairs(table) {
		inList := key == lua.LNumber(listed+1)
		if length > lineLength || inList != (offset != "") {
			flush()
		}
		if d.err != nil {
			return
		}
		var entry string
		if inList {
			if offset == "" {
				offset = fmt.Sprint(", ", listed)
			}
			entry = d.value(value, 1)
			listed++
		} else if entry = d.entry(key, value, 1); entry == "" {
			continue
		}
		line, length = append(line, entry), length+len(entry)
	}
	flush()
}

// entry is "key = value", or "" if the key cannot be kept.
func (d *dumper) entry(key, value lua.LValue, depth int) string {
	if name, ok := key.(lua.LString); ok && len(name) < 100 && isName(string(name)) {
		d.inPart++
		return string(name) + " = " + d.value(value, depth)
	}
	written := d.value(key, depth)
	if written == "nil" {
		return ""
	}
	return "[" + written + "] = " + d.value(value, depth)
}

func isName(text string) bool { return syntax.IsName(text) && text != "goto" }

func field(table, key string) string {
	if isName(key) {
		return table + "." + key
	}
	return table + "[" + literal.String(key) + "]"
}

// function compiles a function's own text again, under the name and at the line that it had.
func (d *dumper) function(f *lua.LFunction) string {
	source := lua51.Source(f)
	if f.IsG {
		d.lose("holds an iterator, a wrapped coroutine or a method, which is not kept")
		return "nil"
	}
	proto, line, call := f.Proto, 1, ""
	if proto.LineDefined > 0 {
		line, call = max(proto.LastLineDefined-strings.Count(source, "\n"), 1), "()"
		source = "return function" + withSelf(source, int(proto.NumParameters))
		if len(proto.DbgUpvalues) > 0 {
			source = "local " + strings.Join(proto.DbgUpvalues, ", ") + " " + source
		}
	}
	name := d.make(f, fmt.Sprintf("compile(%s, %d, %s)%s", literal.String(proto.SourceName), line, literal.Long(source), call))
	d.later(func() {
		if f.Env != d.call.L.G.Global {
			d.emit(fmt.Sprintf("setfenv(%s, %s)", name, d.value(f.Env, 1)))
		}
		for i, upvalue := range f.Upvalues {
			slot := name + ", " + literal.String(proto.DbgUpvalues[i])
			if first := d.upvalues[upvalue]; first != "" {
				d.emit(fmt.Sprintf("share(%s, %s)", slot, first))
				continue
			}
			d.upvalues[upvalue] = slot
			d.emit(fmt.Sprintf("set(%s, %s)", slot, d.value(upvalue.Value(), 1)))
		}
	})
	return name
}

// withSelf adds the parameter that a method's text leaves out.
func withSelf(source string, parameters int) string {
	tokens := syntax.Code(source)
	tokens = tokens[1:slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Text == ")" })]
	for _, t := range tokens {
		if t.Kind == syntax.Name {
			parameters--
		}
	}
	switch {
	case parameters == 0:
		return source
	case len(tokens) == 0:
		return "(self" + source[1:]
	}
	return "(self, " + source[1:]
}
