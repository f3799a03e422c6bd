// Package inspect writes Lua values for a person to read.
package inspect

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/literal"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// What is past these bounds is cut short.
const (
	mostItems     = 50  // of one table
	mostValues    = 600 // in all
	deepest       = 6
	deepestWhole  = 100
	longestNested = 500     // bytes of a string inside a table
	longestText   = 1 << 16 // bytes of a string that is itself the result
)

// Text writes a result to fit a window. A string, and what has a text form of
// its own, appears as it is; a table is written as Lua, indented.
func Text(c *api.Call, v lua.LValue, columns int) string {
	if text, ok := v.(lua.LString); ok && text != "" || !ok && hasOwnText(c, v) {
		text, more := cut(lua51.ToString(c.L, v), longestText)
		return term.Clean(strings.TrimSuffix(text, "\n")) + more
	}
	w := writer{call: c, budget: mostValues}
	return w.value(v).layout("", columns-1, 0)
}

// Whole is Text unpainted and with nothing cut short, until it has passed so many bytes.
func Whole(c *api.Call, v lua.LValue, bytes int) string {
	if v.Type() != lua.LTTable || hasOwnText(c, v) {
		return lua51.ToString(c.L, v)
	}
	const columns = 100
	w := writer{call: c, budget: bytes, plain: true, whole: true}
	return w.value(v).layout("", columns, 0)
}

// Line writes a value on one line of at most the given width, unpainted.
func Line(c *api.Call, v lua.LValue, columns int) string {
	w := writer{call: c, budget: columns, plain: true}
	return term.Truncate(w.value(v).flat(), columns)
}

// DeclareResults makes tostring, and so print, write the tables that declared
// functions return as the prompt would show them.
func DeclareResults(r *api.Registry) {
	const columns = 80
	r.Results = api.Table(api.F("__tostring", r.L.NewFunction(func(L *lua.LState) int {
		w := writer{call: &api.Call{L: L, Registry: r}, budget: mostValues, plain: true}
		L.Push(lua.LString(w.table(L.CheckTable(1)).layout("", columns-1, 0)))
		return 1
	})))
}

func hasOwnText(c *api.Call, v lua.LValue) bool {
	table, ok := v.(*lua.LTable)
	return c.L.GetMetaField(v, "__tostring") != lua.LNil && (!ok || table.Metatable != lua.LValue(c.Registry.Results))
}

func cut(text string, most int) (kept, more string) {
	if len(text) <= most {
		return text, ""
	}
	for i := 0; i < utf8.UTFMax && !utf8.RuneStart(text[most]); i++ {
		most--
	}
	return text[:most], fmt.Sprintf("… (%d more bytes)", len(text)-most)
}

// node is a value that is ready for laying out: a word, or a table of entries.
type node struct {
	key     string // with its " = "
	word    string
	entries []node
}

func (n node) flat() string {
	if n.entries == nil {
		return n.key + n.word
	}
	parts := make([]string, len(n.entries))
	for i, entry := range n.entries {
		parts[i] = entry.flat()
	}
	return n.key + "{" + strings.Join(parts, ", ") + "}"
}

// layout writes a table on one line if it fits, a list of words as a filled
// paragraph, and anything else an entry to a line.
func (n node) layout(indent string, columns, after int) string {
	if flat := n.flat(); n.entries == nil || len(indent)+term.Width(flat)+after <= columns {
		return flat
	}
	inner := indent + "  "
	fill := !slices.ContainsFunc(n.entries, func(e node) bool { return e.key != "" || e.entries != nil })
	var lines []string
	for _, entry := range n.entries {
		text := entry.layout(inner, columns, 1) + ","
		if last := len(lines) - 1; fill && last >= 0 && term.Width(lines[last])+1+term.Width(text) <= columns {
			lines[last] += " " + text
		} else {
			lines = append(lines, inner+text)
		}
	}
	return n.key + "{\n" + strings.TrimSuffix(strings.Join(lines, "\n"), ",") + "\n" + indent + "}"
}

type writer struct {
	call   *api.Call
	plain  bool
	whole  bool // only the budget cuts it short, and that counts bytes
	budget int
	open   []*lua.LTable
}

// most is a bound, unless the value is to be written whole.
func (w *writer) most(bound int) int {
	if w.whole {
		return math.MaxInt
	}
	return bound
}

func (w *writer) word(style term.Style, text string) node {
	if w.whole {
		w.budget -= len(text)
	}
	if w.plain {
		style = term.Plain
	}
	return node{word: w.call.Registry.Terminal.Out.Paint(style, text)}
}

func (w *writer) value(v lua.LValue) node {
	w.budget--
	switch v := v.(type) {
	case lua.LNumber:
		return w.word(term.Cyan, api.FormatNumber(float64(v)))
	case lua.LString:
		text, more := cut(string(v), w.most(longestNested))
		return w.word(term.Green, literal.String(text)+more)
	case lua.LBool, *lua.LNilType:
		return w.word(term.Magenta, v.String())
	case *lua.LFunction:
		return w.word(term.Dim, "<"+w.function(v)+">")
	}
	if api.ClassOf(v) != nil {
		return w.word(term.Dim, "<"+term.Clean(api.Caption(v))+">")
	}
	if table, ok := v.(*lua.LTable); ok && !hasOwnText(w.call, v) {
		return w.table(table)
	}
	text, more := cut(lua51.ToString(w.call.L, v), w.most(longestNested))
	return w.word(term.Plain, strings.ReplaceAll(term.Clean(text), "\n", " ")+more)
}

func (w *writer) function(f *lua.LFunction) string {
	if !f.IsG {
		return term.Clean(fmt.Sprintf("function at %s:%d", f.Proto.SourceName, f.Proto.LineDefined))
	}
	if declared := w.call.Registry.FuncOf(f); declared != nil {
		return "function " + declared.Signature()
	}
	return "built-in function"
}

func (w *writer) table(table *lua.LTable) node {
	if lua51.Length(table) == 0 && api.IsList(table) {
		return node{word: "{}"}
	}
	if slices.Contains(w.open, table) {
		return w.word(term.Dim, "<cycle>")
	}
	if len(w.open) == min(w.most(deepest), deepestWhole) || w.budget <= 0 {
		return w.word(term.Dim, "{…}")
	}
	w.open = append(w.open, table)
	defer func() { w.open = w.open[:len(w.open)-1] }()

	keys, listed, total := someKeys(table, w.most(mostItems))
	var n node
	for i, key := range keys {
		if w.budget <= 0 {
			break
		}
		entry := w.value(lua51.Get(table, key))
		if name, ok := key.(lua.LString); ok && syntax.IsName(string(name)) {
			entry.key = string(name) + " = "
		} else if i >= listed {
			entry.key = "[" + w.value(key).flat() + "] = "
		}
		n.entries = append(n.entries, entry)
	}
	if more := total - len(n.entries); more > 0 {
		n.entries = append(n.entries, w.word(term.Dim, fmt.Sprintf("… %d more", more)))
	}
	return n
}

// someKeys picks the keys to show: the first of the list 1, 2, 3..., of which
// there are listed, then the first of the rest, sorted. It never sorts a huge table.
func someKeys(table *lua.LTable, most int) (keys []lua.LValue, listed, total int) {
	const mostSorted = 10_000
	length := 0
	var rest []lua.LValue
	for key := range lua51.Pairs(table) {
		total++
		if key == lua.LNumber(length+1) {
			if length++; length <= most {
				keys = append(keys, key)
			}
		} else if len(rest) < max(most, mostSorted) {
			rest = append(rest, key)
		}
	}
	api.SortKeys(rest)
	return append(keys, rest[:min(len(rest), most)]...), len(keys), total
}
