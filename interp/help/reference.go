package help

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gridsh/gridsh/interp/api"
)

// Reference is the manual's page of every function, in Markdown.
func Reference(r *api.Registry) string {
	var text strings.Builder
	text.WriteString("# Reference\n\n<!-- Generated from the declarations by `go generate ./...`. Do not edit. -->\n\n" +
		"Every function and method, as `help` shows it. A name followed by `=` is a field of the trailing table of options.\n" +
		"A `Point` is `{x = 1, y = 2}`, and a type that ends in `?` may be `nil`.\n\n")
	title := func(m *api.Module) string { return cmp.Or(m.Name, "globals") }
	for _, m := range r.Modules() {
		fmt.Fprintf(&text, "- [%s](#%[1]s)", title(m))
		for _, class := range classesOf(r, m) {
			fmt.Fprintf(&text, ", [%s](#%s-objects)", class.Name, strings.ReplaceAll(class.Name, " ", "-"))
		}
		text.WriteString("\n")
	}
	for _, m := range r.Modules() {
		fmt.Fprintf(&text, "\n## %s\n\n%s\n", title(m), m.Doc)
		writeEntries(&text, m.Funcs)
		for _, class := range classesOf(r, m) {
			fmt.Fprintf(&text, "\n## %s objects\n\n`%s`. %s\n", class.Name, class.Identifier(), class.Doc)
			if len(class.Fields) > 0 {
				fmt.Fprintf(&text, "\nFields: `%s`\n", fieldList(class.Fields))
			}
			writeEntries(&text, class.Methods)
		}
	}
	return text.String()
}

func writeEntries(text *strings.Builder, funcs []*api.Func) {
	for _, f := range funcs {
		fmt.Fprintf(text, "\n### `%s`\n\n%s", signature(f), f.Doc)
		if results := resultList(f); results != "" {
			fmt.Fprintf(text, " Returns `%s`.", results)
		}
		text.WriteString("\n\n")
		for _, p := range f.Params {
			fmt.Fprintf(text, "- `%s` %s\n", label(p), explain(p))
		}
		if len(f.Params) > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintf(text, "```lua\n%s\n```\n", f.Example)
	}
}
