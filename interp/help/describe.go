package help

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
)

// signature shows how a function is called, or an operator written.
func signature(f *api.Func) string {
	noun, _, _ := strings.Cut(f.Path, ":")
	switch symbol := f.Operator(); symbol {
	case "":
		return f.Signature()
	case "#":
		return symbol + noun
	case "tostring":
		return symbol + "(" + noun + ")"
	default:
		return noun + " " + symbol + " other"
	}
}

// label is a parameter's name, written as a field if it is only an option.
func label(p api.Param) string {
	if !p.IsPositional() {
		return p.Name + "="
	}
	return p.Name
}

// explain says what a parameter is for, what it takes and what its default is.
func explain(p api.Param) string {
	takes := p.Want
	if p.Closed {
		takes = "one of " + strings.Join(p.Choices(), ", ")
	}
	const mostListed = 12
	if !p.Closed && p.Choices != nil && len(p.Choices()) <= mostListed {
		takes += ", such as " + strings.Join(p.Choices(), ", ")
	}
	switch {
	case p.Fallback != nil:
		takes += "; default " + literal(p.Fallback)
	case p.Required && !p.IsPositional():
		takes += "; required"
	}
	if p.IsPositional() && p.Doc != "" {
		takes += "; also an option"
	}
	if p.Doc == "" {
		return takes
	}
	return p.Doc + " (" + takes + ")"
}

func literal(v lua.LValue) string {
	if text, ok := v.(lua.LString); ok {
		return strconv.Quote(string(text))
	}
	return api.Describe(v)
}

func resultList(f *api.Func) string { return fieldList(f.Results) }

func fieldList(fields []api.Result) string {
	parts := make([]string, len(fields))
	for i, field := range fields {
		if parts[i] = field.Type; field.Name != "" {
			parts[i] = field.Name + ": " + field.Type
		}
	}
	return strings.Join(parts, ", ")
}
