package help

import (
	_ "embed"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/term"
)

// standardText has a line for each everyday function of Lua's own library: its signature, a tab and a sentence.
//
//go:embed standard.txt
var standardText string

// standard explains the functions of Lua's library that a topic means, by their name or value or
// their module's, and reports whether there were any.
func (p *page) standard(topic lua.LValue) bool {
	var rows [][2]string
	for line := range strings.Lines(standardText) {
		signature, doc, _ := strings.Cut(line, "\t")
		path, _, _ := strings.Cut(signature, "(")
		first, field, inModule := strings.Cut(path, ".")
		global := p.registry.L.G.Global.RawGetString(first)
		meant := topic == lua.LString(path) || topic == lua.LString(first) || topic == global
		if module, ok := global.(*lua.LTable); ok && inModule {
			meant = meant || topic == module.RawGetString(field)
		}
		if meant {
			rows = append(rows, [2]string{signature, doc})
		}
	}
	if len(rows) == 1 {
		p.WriteString(p.paint(term.Bold, rows[0][0]) + "\n")
		p.paragraph("  ", rows[0][1])
		return true
	}
	for i := range rows {
		rows[i][0] = p.paint(term.Cyan, rows[i][0])
	}
	p.WriteString(term.Glossary(rows, p.columns))
	return len(rows) > 0
}
