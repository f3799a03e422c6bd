package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51"
)

// span is the numbers that a kind accepts.
type span struct {
	low, high float64
	whole     bool
}

func (s *span) holds(v lua.LValue) bool {
	n, ok := v.(lua.LNumber)
	x := float64(n)
	return ok && s.low <= x && x <= s.high && (!s.whole || x == float64(int64(x)))
}

// Quick gives a method that is called in tight loops a second body, which costs a fraction of Do's.
//
// It is tried when every positional parameter is given and there are no options. args holds them,
// without the receiver. Those of a numeric kind have been checked, so that args[i].(lua.LNumber)
// is safe; the others have not. It gives one result or two. For anything unusual, an error
// above all, it changes nothing and gives Go's nil, and then Do's body runs.
// It may charge a bot's budget, and must not call Lua or keep args.
func (d MethodDeclaration[T]) Quick(body func(self T, args []lua.LValue) (first, second lua.LValue)) MethodDeclaration[T] {
	var spans []*span
	for i := range d.f.Params {
		p := &d.f.Params[i]
		if p.Required && !p.positional {
			panic(fmt.Sprintf("%s needs an option, so it cannot be quick", d.f.Path))
		}
		if p.positional {
			spans = append(spans, p.span)
		}
	}
	class := d.f.class
	lua51.SetShortcut(d.f.Value, func(args []lua.LValue) (first, second lua.LValue) {
		if len(args) != 1+len(spans) {
			return nil, nil
		}
		self := objectOf(args[0])
		if self == nil || self.class != class {
			return nil, nil
		}
		for i, s := range spans {
			if s != nil && !s.holds(args[1+i]) {
				return nil, nil
			}
		}
		value, ok := self.value.(T)
		if !ok { // T is a view
			return nil, nil
		}
		return body(value, args[1:])
	})
	return d
}
