package complete

import (
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/lua51"
)

// source is the tokens before some point, read from the end backwards.
type source struct {
	registry *api.Registry
	scope    *lua.LTable
	tokens   []syntax.Token
}

func (s source) upTo(n int) source { return source{s.registry, s.scope, s.tokens[:max(n, 0)]} }

func (s source) dropLast() source { return s.upTo(len(s.tokens) - 1) }

func (s source) last() string {
	if len(s.tokens) == 0 {
		return ""
	}
	return s.tokens[len(s.tokens)-1].Text
}

// opener finds the innermost block or bracket still open, or -1, and counts the commas since.
func (s source) opener() (index, commas int) {
	depth := 0
	for i, t := range slices.Backward(s.tokens) {
		if depth += t.Nesting(); depth > 0 {
			return i, commas
		}
		if depth == 0 && t.Text == "," {
			commas++
		}
	}
	return -1, 0
}

// thing is what is known of an expression: its value, or for a call's result
// only the class that the declaration promises.
type thing struct {
	value lua.LValue
	class *api.Class
}

func thingOf(v lua.LValue) thing { return thing{v, api.ClassOf(v)} }

// evaluate works out the chain of names, indexes and calls that s ends with.
func (s source) evaluate() thing {
	if len(s.tokens) == 0 {
		return thing{}
	}
	token, before := s.tokens[len(s.tokens)-1], s.dropLast()
	switch {
	case token.Kind == syntax.Name && (before.last() == "." || before.last() == ":"):
		return before.dropLast().evaluate().index(s.registry, lua.LString(token.Text))
	case token.Kind == syntax.Name:
		return thing{value: s.scope}.index(s.registry, lua.LString(token.Text))
	case token.Kind == syntax.String && before.endsExpression():
		return before.evaluate().result(s.registry)
	case token.Kind == syntax.String:
		return thing{value: lua.LString("")}
	case token.Kind != syntax.Symbol || token.Nesting() >= 0:
		return thing{}
	}
	open, _ := before.opener()
	switch callee := s.upTo(open); {
	case token.Text == "]" && open == len(before.tokens)-2 && open >= 0:
		return callee.evaluate().index(s.registry, literal(before.tokens[open+1]))
	case token.Text != "]" && callee.endsExpression():
		return callee.evaluate().result(s.registry)
	case token.Text == ")":
		return before.evaluate()
	}
	return thing{}
}

func (s source) endsExpression() bool {
	if len(s.tokens) == 0 {
		return false
	}
	t := s.tokens[len(s.tokens)-1]
	return t.Kind == syntax.Name || t.Text == ")" || t.Text == "]"
}

func literal(t syntax.Token) lua.LValue {
	if n, err := strconv.ParseFloat(t.Text, 64); err == nil && t.Kind == syntax.Number {
		return lua.LNumber(n)
	}
	if t.Kind == syntax.String {
		return lua.LString(strings.Trim(t.Text, `"'`))
	}
	return lua.LNil
}

func (t thing) index(r *api.Registry, key lua.LValue) thing {
	for _, table := range lookupChain(r, t.value) {
		if v := lua51.Get(table, key); v != lua.LNil {
			return thingOf(v)
		}
	}
	if t.class != nil {
		if i := slices.IndexFunc(t.class.Methods, func(f *api.Func) bool { return lua.LString(f.Name) == key }); i >= 0 {
			return thing{value: t.class.Methods[i].Value}
		}
	}
	return thing{}
}

func (t thing) result(r *api.Registry) thing {
	if f := r.FuncOf(t.value); f != nil && len(f.Results) > 0 {
		for name := range strings.SplitSeq(strings.TrimSuffix(f.Results[0].Type, "?"), "|") {
			if i := slices.IndexFunc(r.Classes(), func(c *api.Class) bool { return c.Identifier() == name }); i >= 0 {
				return thing{class: r.Classes()[i]}
			}
		}
	}
	return thing{}
}

// call is a place among the arguments of a declared function.
type call struct {
	f        *api.Func // nil if the place is in no such call
	argument int
	inTable  bool   // within a table that is the argument
	field    string // after "field =" in that table
}

func (s source) enclosingCall() (c call) {
	if s.endsExpression() { // f"text"
		return call{f: s.registry.FuncOf(s.evaluate().value)}
	}
	open, commas := s.opener()
	if open >= 0 && s.tokens[open].Text == "{" {
		if c = s.upTo(open).enclosingCall(); c.inTable {
			return call{}
		}
		if c.inTable = true; s.last() == "=" {
			c.field = s.dropLast().last()
		}
		return c
	}
	if open >= 0 && s.tokens[open].Text == "(" {
		c.f, c.argument = s.registry.FuncOf(s.upTo(open).evaluate().value), commas
	}
	return c
}

// takesOptions reports whether a table at this place would be the options.
func (c call) takesOptions() bool {
	if c.f == nil || len(c.f.Options()) == 0 {
		return false
	}
	positional := c.f.Positional()
	return c.argument >= len(positional) || !positional[c.argument].Required || slices.ContainsFunc(c.f.Options(), func(p api.Param) bool {
		return p.Name == positional[c.argument].Name
	})
}

// param is the parameter that a value at this place would go to, or nil.
func (c call) param() *api.Param {
	if c.f == nil {
		return nil
	}
	params, i := c.f.Positional(), c.argument
	if c.field != "" {
		params = c.f.Options()
		i = slices.IndexFunc(params, func(p api.Param) bool { return p.Name == c.field })
	}
	if i < 0 || i >= len(params) {
		return nil
	}
	return &params[i]
}
