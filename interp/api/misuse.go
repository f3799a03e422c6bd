package api

import (
	"cmp"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The errors for slips with an object: a method that it lacks, a field set on it, a dot for a colon.

func (class *Class) missing(L *lua.LState) int {
	name := L.Get(2).String()
	hint := cmp.Or(class.hint(name), class.kinWith(name), fmt.Sprintf("; help(%q) lists its methods", class.Name))
	raisef(L, "%s has no method %s%s", class.Name, Quote(name), hint)
	return 0
}

// hint guesses why a script asked for a method that the class lacks.
func (class *Class) hint(name string) string {
	r := class.registry
	for _, m := range r.modules {
		if m.Name != "" && ClassOf(r.L.G.Global.RawGetString(m.Name)) == class && m.Table.RawGetString(name) != lua.LNil {
			return fmt.Sprintf("; the module '%s' was overwritten by a variable of that name, and %[1]s = require('%[1]s') brings it back", m.Name)
		}
	}
	return Suggest(name, class.MethodNames())
}

// kinWith names another class of the same module that has the method, if there is one.
func (class *Class) kinWith(method string) string {
	module, _, _ := strings.Cut(class.Identifier(), ".")
	for _, other := range class.registry.classes {
		if strings.HasPrefix(other.Identifier(), module+".") && other.methods.RawGetString(method) != lua.LNil {
			return ", but " + withArticle(other.Name) + " has"
		}
	}
	return ""
}

func (class *Class) refuseField(L *lua.LState) int {
	name := L.Get(2).String()
	hint := ""
	if class.methods.RawGetString("set_"+name) != lua.LNil {
		hint = "; use :set_" + name + "(...)"
	}
	raisef(L, "cannot set the field %s of %s%s", Quote(name), withArticle(class.Name), hint)
	return 0
}

func (class *Class) wrongReceiver(f *Func, got lua.LValue) error {
	if f.Operator() != "" {
		return Mismatch("the left side", withArticle(class.Name), got)
	}
	return fmt.Errorf("call it with a colon, as in %s(...), not with a dot", f.Path)
}
