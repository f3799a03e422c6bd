// Package api declares a Lua function once. Argument checks, error messages,
// help, completion, spelling hints, the reference page and the editor stubs all
// come from that declaration, and its example runs as a test.
//
//	func Declare(r *api.Registry) {
//		grid := api.NewType[*life.Grid](r, "life grid", "A finite world with a border.")
//
//		r.Module("life", "Cellular automata.").Func("new", "Make a grid.",
//			api.Optional("width", api.Count).Default(api.Int(100)).OrOption("cells across"),
//			api.Option("rule", ruleKind, "the rule to follow"),
//			api.Returns(grid.Class()),
//			api.Example(`life.new(7)`),
//		).Do(func(c *api.Call) error {
//			g, err := life.New(c.Int("width"), api.Get[life.Rule](c, "rule"))
//			if err != nil {
//				return err
//			}
//			return c.Return(grid.New(g))
//		})
//
//		grid.Method("step", "Advance by n generations.",
//			api.Optional("n", api.Count).Default(api.Int(1)),
//			api.Example(`life.new():randomize():step(100)`),
//		).Change(func(c *api.Call, g *life.Grid) error { return g.Step(c.Context(), c.Int("n")) })
//	}
//
// Every argument is checked and converted before the body runs. An error from
// the body is raised in Lua behind the function's name, so it need only give
// the cause. An example stands alone, and runs in an empty folder with no
// terminal and no input.
package api
