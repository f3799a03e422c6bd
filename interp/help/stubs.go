package help

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/interp/api"
)

// Stubs is a definition file for the Lua language server.
func Stubs(r *api.Registry) string {
	var text strings.Builder
	text.WriteString("---@meta\n-- Code generated from the declarations by `go generate ./...`. DO NOT EDIT.\n\n" +
		"---@class Point\n---@field x integer\n---@field y integer\n")
	for _, m := range r.Modules() {
		if m.Name != "" {
			fmt.Fprintf(&text, "\n---%s\n%s = {}\n", m.Doc, m.Name)
		}
		for _, f := range m.Funcs {
			writeStub(&text, f, f.Path)
		}
	}
	for _, class := range r.Classes() {
		local := strings.ReplaceAll(class.Name, " ", "_") + "_object"
		fmt.Fprintf(&text, "\n---%s\n---@class %s\n", class.Doc, class.Identifier())
		for _, field := range class.Fields {
			fmt.Fprintf(&text, "---@field %s %s\n", field.Name, field.Type)
		}
		for _, f := range class.Methods {
			if slices.Contains([]string{"+", "-", "*"}, f.Operator()) {
				fmt.Fprintf(&text, "---@operator %s(%s): %s\n", f.Name[2:], f.Params[0].Type, resultList(f))
			}
		}
		fmt.Fprintf(&text, "local %s = {}\n", local)
		for _, f := range class.Methods {
			if f.Operator() == "" {
				writeStub(&text, f, local+":"+f.Name)
			}
		}
	}
	return text.String()
}

func writeStub(text *strings.Builder, f *api.Func, name string) {
	fmt.Fprintf(text, "\n---%s\n", f.Doc)
	var names []string
	positional := f.Positional()
	for _, p := range positional {
		if p.Variadic {
			p.Name, p.Required = "...", true
		}
		names = append(names, p.Name)
		fmt.Fprintf(text, "---@param %s %s\n", stubName(p), stubType(p))
	}
	if options := f.Options(); len(options) > 0 {
		fields := make([]string, len(options))
		for i, p := range options {
			fields[i] = stubName(p) + ": " + stubType(p)
		}
		table := "{" + strings.Join(fields, ", ") + "}"
		names = append(names, "options")
		fmt.Fprintf(text, "---@param options? %s\n", table)
		writeOverloads(text, f, table, strings.Contains(name, ":"))
	}
	for _, result := range f.Results {
		fmt.Fprintln(text, strings.TrimSpace("---@return "+result.Type+" "+result.Name))
	}
	fmt.Fprintf(text, "function %s(%s) end\n", name, strings.Join(names, ", "))
}

// writeOverloads declares each call in which the options come early, in the place of an optional argument.
func writeOverloads(text *strings.Builder, f *api.Func, optionsType string, isMethod bool) {
	var before []string
	if isMethod {
		before = append(before, "self")
	}
	results := ""
	if len(f.Results) > 0 {
		results = ": " + resultList(f)
	}
	for _, p := range f.Positional() {
		isAlsoOption := p.Doc != ""
		if !p.Required || isAlsoOption {
			params := append(slices.Clone(before), "options: "+optionsType)
			fmt.Fprintf(text, "---@overload fun(%s)%s\n", strings.Join(params, ", "), results)
		}
		before = append(before, p.Name+": "+stubType(p))
	}
}

func stubName(p api.Param) string {
	if p.Required {
		return p.Name
	}
	return p.Name + "?"
}

// stubType offers a parameter's choices to the editor. Other strings stay
// valid, since choices are matched loosely.
func stubType(p api.Param) string {
	if strings.Contains(p.Type, "fun(") { // or its results would run on into the next field
		return "(" + p.Type + ")"
	}
	if !p.Closed {
		return p.Type
	}
	return `"` + strings.Join(p.Choices(), `"|"`) + `"|` + p.Type
}
