package api

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
)

// bind checks the Lua arguments against the declaration, and fills c.args.
func (c *Call) bind() error {
	next, top := 1, c.L.GetTop()
	if class := c.f.class; class != nil {
		self := objectOf(c.L.Get(1))
		if self == nil || self.class != class {
			return class.wrongReceiver(c.f, c.L.Get(1))
		}
		c.self = self.value
		next++
	} else if top > 0 && c.Registry.isModule(c.L.Get(1), c.f) {
		return fmt.Errorf("call it with a dot, not a colon: %s(...)", c.f.Path)
	}
	for top >= next && c.L.Get(top) == lua.LNil {
		top--
	}
	next, err := c.bindPositional(next, top)
	if err != nil {
		return err
	}
	if next <= top && c.f.hasOptions() {
		if err := c.bindOptions(c.L.Get(next)); err != nil {
			return err
		}
		next++
	}
	if next <= top {
		return fmt.Errorf("too many arguments: %s is not wanted in %s", Describe(c.L.Get(top)), c.f.Signature())
	}
	return c.bindDefaults()
}

func (r *Registry) isModule(v lua.LValue, f *Func) bool {
	table, ok := v.(*lua.LTable)
	return ok && f.Path != f.Name && table.RawGetString(f.Name) == lua.LValue(f.Value)
}

func (f *Func) hasOptions() bool {
	return slices.ContainsFunc(f.Params, func(p Param) bool { return p.option })
}

// bindPositional takes arguments from next to top, and returns the first one left.
func (c *Call) bindPositional(next, top int) (int, error) {
	for i := range c.f.Params {
		p := &c.f.Params[i]
		if !p.positional || next > top {
			continue
		}
		if p.Variadic {
			return top + 1, nil
		}
		if v := c.L.Get(next); v != lua.LNil {
			err := c.set(i, v)
			if err != nil && next == top && (!p.Required || p.option) && v.Type() == lua.LTTable && c.f.hasOptions() {
				break // the options came early
			}
			if err != nil {
				return 0, err
			}
		}
		next++
	}
	return next, nil
}

func (c *Call) bindOptions(v lua.LValue) error {
	options, ok := v.(*lua.LTable)
	if !ok {
		return fmt.Errorf("options must be a table, got %s; the call is %s", Describe(v), c.f.Signature())
	}
	for key, value := range lua51.Pairs(options) {
		name, named := key.(lua.LString)
		if !named {
			return fmt.Errorf("options go by name, as in {%s = ...}, but %s has none", c.f.Options()[0].Name, Describe(value))
		}
		i := slices.IndexFunc(c.f.Params, func(p Param) bool { return p.option && p.Name == string(name) })
		if i < 0 {
			var names []string
			for _, p := range c.f.Options() {
				names = append(names, p.Name)
			}
			return Unknown("option", string(name), names)
		}
		if c.args[i].raw != nil {
			return fmt.Errorf("%s is given twice, as an argument and as an option", name)
		}
		if err := c.set(i, value); err != nil {
			return err
		}
	}
	return nil
}

func (c *Call) bindDefaults() (err error) {
	for i := range c.f.Params {
		switch p := &c.f.Params[i]; {
		case c.args[i].raw != nil:
		case p.Fallback != nil:
			err = p.convert(c, p.Fallback, &c.args[i])
		case p.Required && p.AllowsNil:
			err = p.convert(c, lua.LNil, &c.args[i])
		case p.Required:
			err = Mismatch(p.Name, p.Want, lua.LNil)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Call) set(i int, v lua.LValue) error {
	p := &c.f.Params[i]
	err := p.convert(c, v, &c.args[i])
	if err == nil {
		c.args[i].raw = v
		return nil
	}
	c.args[i].converted = nil
	if errors.Is(err, ErrKind) {
		return Mismatch(p.Name, p.Want, v)
	}
	return err
}

// Signature shows how the function is called: "grid:resize(width, height [, state])".
func (f *Func) Signature() string {
	params := f.Positional()
	if options := f.Options(); len(options) > 0 {
		needed := slices.ContainsFunc(options, func(p Param) bool { return p.Required && !p.positional })
		params = append(params, Param{Name: "options", Required: needed})
	}
	text, closing := f.Path+"(", ")"
	for i, p := range params {
		name := p.Name
		if p.Variadic {
			name += "..."
		}
		switch {
		case p.Required && i == 0:
			text += name
		case p.Required:
			text += ", " + name
		case i == 0:
			text, closing = text+"["+name, "]"+closing
		default:
			text, closing = text+" [, "+name, "]"+closing
		}
	}
	return text + closing
}
