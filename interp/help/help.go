// Package help renders the declarations of package api: for the terminal, as
// the manual's reference page, and as stubs for editors.
package help

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// page is help text on its way to a terminal.
type page struct {
	strings.Builder
	registry *api.Registry
	columns  int
}

func about(r *api.Registry, topic lua.LValue) string {
	columns, _ := r.Terminal.Size()
	p := &page{registry: r, columns: min(max(columns, 40), 100)}
	if name, ok := topic.(lua.LString); ok && strings.TrimSpace(string(name)) != "" {
		called, _, _ := strings.Cut(string(name), "(")
		p.named(strings.TrimSpace(cmp.Or(called, string(name))))
	} else if ok || topic == lua.LNil || topic == lua.LValue(r.L.G.Global) {
		p.overview()
	} else {
		p.value(topic)
	}
	return p.String()
}

func (p *page) paint(style term.Style, text string) string {
	return p.registry.Terminal.Out.Paint(style, text)
}

func (p *page) paragraph(indent, text string) {
	for _, line := range term.Wrap(text, p.columns-len(indent)) {
		p.WriteString(indent + line + "\n")
	}
}

func (p *page) overview() {
	p.paragraph("", "gridsh is Lua, with these modules:")
	var rows [][2]string
	for _, m := range p.registry.Modules() {
		if m.Name != "" {
			rows = append(rows, [2]string{p.paint(term.Bold, m.Name), m.Doc})
		}
	}
	p.WriteString(term.Glossary(rows, p.columns))
	p.paragraph("", "and these functions:")
	p.WriteString(term.Glossary(byUse(p.registry.Globals()), p.columns))
	p.WriteString("\n")
	p.paragraph("", `demo() gives a tour. help(x) explains a module, function or object, and help("word") searches. `+
		"At the prompt, ?word is short for that, Tab completes, and .help lists the prompt's own commands.")
}

// byUse gives a module's Uses, and then the functions that those leave out.
func byUse(m *api.Module) [][2]string {
	var listed, others []string
	for _, use := range m.Uses {
		listed = append(listed, strings.Split(use[1], ", ")...)
	}
	for _, f := range m.Funcs {
		if !slices.Contains(listed, f.Name) {
			others = append(others, f.Name)
		}
	}
	return append(slices.Clone(m.Uses), [2]string{"others", strings.Join(others, ", ")})
}

func (p *page) value(v lua.LValue) {
	r := p.registry
	module := slices.IndexFunc(r.Modules(), func(m *api.Module) bool { return lua.LValue(m.Table) == v })
	function, _ := v.(*lua.LFunction)
	switch {
	case r.FuncOf(v) != nil:
		p.function(r.FuncOf(v))
	case api.ClassOf(v) != nil:
		p.class(api.ClassOf(v))
	case module >= 0:
		p.module(r.Modules()[module])
	case p.standard(v):
	case function != nil && !function.IsG:
		fmt.Fprintf(p, "A Lua function, defined at %s:%d.\n", term.Clean(function.Proto.SourceName), function.Proto.LineDefined)
	case function != nil:
		p.paragraph("", "A built-in function with no help of its own. The Lua reference manual describes the standard ones, and docs/golly.md Golly's.")
	default:
		p.paragraph("", "That is "+api.Describe(v)+", which has no help. help() lists what does.")
	}
}

func (p *page) named(name string) {
	r, folded := p.registry, api.Fold(strings.ReplaceAll(name, ":", "."))
	for _, m := range r.Modules() {
		if m.Name != "" && m.Name == folded {
			p.module(m)
			return
		}
	}
	if p.standard(lua.LString(name)) {
		return
	}
	for _, class := range r.Classes() {
		if folded == api.Fold(class.Name) || folded == api.Fold(class.Noun()) && !p.isFunction(folded) {
			p.class(class)
			return
		}
	}
	var exact, near []*api.Func
	var names []string
	for _, f := range r.Funcs() {
		names = append(names, f.Name, f.Path)
		if folded == api.Fold(f.Name) || folded == api.Fold(strings.ReplaceAll(f.Path, ":", ".")) {
			exact = append(exact, f)
		} else if mentions(f, name) {
			near = append(near, f)
		}
	}
	switch {
	case len(exact) > 0:
		p.functions(exact)
	case len(near) > 0:
		p.paragraph("", "Help that mentions "+api.Quote(name)+":")
		p.index(near, func(f *api.Func) string { return f.Path })
	default:
		p.paragraph("", "No help mentions "+api.Quote(name)+cmp.Or(api.Suggest(name, names), "."))
	}
}

func (p *page) isFunction(name string) bool {
	return slices.ContainsFunc(p.registry.Funcs(), func(f *api.Func) bool { return f.Name == name })
}

// mentions reports whether every word of the query is in a function's help.
func mentions(f *api.Func, query string) bool {
	text := f.Path + " " + f.Doc
	for _, param := range f.Params {
		text += " " + param.Name + " " + explain(param)
	}
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return !strings.Contains(text, word) })
}

func (p *page) module(m *api.Module) {
	p.paragraph("", p.paint(term.Bold, m.Name)+": "+m.Doc)
	p.index(m.Funcs, func(f *api.Func) string { return f.Path })
	for _, class := range classesOf(p.registry, m) {
		p.WriteString("\n")
		p.paragraph("", p.paint(term.Bold, class.Name)+": "+class.Doc)
		var members []string
		for _, field := range class.Fields {
			members = append(members, "."+field.Name)
		}
		for _, method := range class.MethodNames() {
			members = append(members, ":"+method)
		}
		p.paragraph("  ", strings.Join(members, " "))
	}
}

// classesOf lists the classes whose names begin with the module's.
func classesOf(r *api.Registry, m *api.Module) []*api.Class {
	return slices.DeleteFunc(slices.Clone(r.Classes()), func(class *api.Class) bool {
		return !strings.HasPrefix(class.Identifier(), m.Name+".")
	})
}

func (p *page) class(class *api.Class) {
	p.paragraph("", p.paint(term.Bold, class.Name)+": "+class.Doc)
	if len(class.Fields) > 0 {
		var rows [][2]string
		for _, field := range class.Fields {
			rows = append(rows, [2]string{p.paint(term.Cyan, "."+field.Name), strings.ReplaceAll(field.Type, `"|"`, `" | "`)})
		}
		p.WriteString(term.Glossary(rows, p.columns))
	}
	p.index(class.Methods, func(f *api.Func) string { return cmp.Or(f.Operator(), f.Name) })
}

// index gives each function its first sentence.
func (p *page) index(funcs []*api.Func, label func(*api.Func) string) {
	var rows [][2]string
	for _, f := range funcs {
		rows = append(rows, [2]string{p.paint(term.Cyan, label(f)), firstSentence(f.Doc)})
	}
	p.WriteString(term.Glossary(rows, p.columns))
}

func firstSentence(doc string) string {
	for i := 1; i < len(doc); i++ {
		if doc[i-1] != ' ' && strings.HasPrefix(doc[i:], ". ") { // a dot by itself is a symbol
			return doc[:i+1]
		}
	}
	return doc
}

// Topics lists the names that have help of their own.
func Topics(r *api.Registry) (names []string) {
	for _, m := range r.Modules() {
		if m.Name != "" {
			names = append(names, m.Name)
		}
	}
	for _, f := range r.Funcs() {
		if f.Operator() == "" {
			names = append(names, f.Name, f.Path)
		}
	}
	return names
}

// functions explains each in full, and those with one explanation together.
func (p *page) functions(funcs []*api.Func) {
	for i, f := range funcs {
		if i+1 < len(funcs) && funcs[i+1].Doc == f.Doc {
			p.heading(f)
			continue
		}
		if p.function(f); i+1 < len(funcs) {
			p.WriteString("\n")
		}
	}
}

func (p *page) heading(f *api.Func) {
	p.WriteString(p.paint(term.Bold, signature(f)))
	if results := resultList(f); results != "" {
		p.WriteString(p.paint(term.Dim, " -> "+results))
	}
	p.WriteString("\n")
}

func (p *page) function(f *api.Func) {
	p.heading(f)
	p.paragraph("  ", f.Doc)
	var rows [][2]string
	for _, param := range f.Params {
		rows = append(rows, [2]string{"  " + p.paint(term.Cyan, label(param)), explain(param)})
	}
	p.WriteString(term.Glossary(rows, p.columns))
	if f.Example != "" {
		p.WriteString("  Example:\n    " + strings.ReplaceAll(f.Example, "\n", "\n    ") + "\n")
	}
}
