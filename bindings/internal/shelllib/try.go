package shelllib

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

func declareTry(r *api.Registry) {
	r.Module("cli", "").Func("try", "Call a function and return its first result. If it raises an error, return nil and the cause alone, "+
		"without the line and the function's name, to show to someone who wrote no Lua.",
		api.Arg("f", api.Function), api.Rest("arguments"),
		api.Returns("any", "result"), api.Returns("string?", "cause"),
		api.Example("local rule, cause = cli.try(life.rule, \"B9\")\nprint(rule or \"--rule: \" .. cause)"),
	).Do(func(c *api.Call) error {
		var arguments []lua.LValue
		for i := 2; i <= c.L.GetTop(); i++ {
			arguments = append(arguments, c.L.Get(i))
		}
		results, err := c.Invoke(c.Value("f"), arguments...)
		var failure *lua51.Error
		switch {
		case errors.As(err, &failure):
			return c.Return(lua.LNil, api.Str(failure.Cause))
		case err != nil:
			return err
		case len(results) == 0:
			return c.Return(lua.LNil)
		}
		return c.Return(results[0])
	})
}
