package mazelib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/interp/api"
)

func sideKind(noun string, sides ...maze.Side) api.Kind[maze.Side] {
	named := make([]api.Named[maze.Side], len(sides))
	for i, side := range sides {
		named[i] = api.Named[maze.Side]{Name: side.String(), Value: side}
	}
	return api.Enum(noun, named...)
}

func (l *library) declareWalker() {
	l.maze.Method("walker", "Put a walker on the start, in the maze as it now is. "+
		"It faces away from the edge that the start lies on, or north from inside.",
		api.Option("fog", api.Bool, "draw only the cells that it has stood on or asked about with blocked"),
		api.Returns(l.walker.Class()), example("walker():forward()"),
	).Do(func(c *api.Call, m *maze.Maze) error {
		enter := m.Walker
		if c.Bool("fog") {
			enter = m.FogWalker
		}
		w, err := enter()
		if err != nil {
			return err
		}
		return c.Return(l.walker.New(w))
	})

	l.walker.Method("forward", "Move one cell ahead. Walking into a wall is an error.", example("walker():forward()")).
		Change(func(_ *api.Call, w *maze.Walker) error { return w.Forward() })

	l.walker.Method("turn", "Turn on the spot.",
		api.Arg("side", sideKind("side", maze.Left, maze.Right, maze.Back)), example(`walker():forward():turn("left")`),
	).Change(func(c *api.Call, w *maze.Walker) error {
		w.Turn(api.Get[maze.Side](c, "side"))
		return nil
	})

	l.walker.Method("blocked", "Tell whether there is a wall, or the edge of the map, on one side.",
		api.Optional("side", sideKind("side", maze.Ahead, maze.Left, maze.Right, maze.Back)).Default(api.Str("ahead")),
		api.Returns("boolean"), example(`walker():blocked("left")`),
	).Do(func(c *api.Call, w *maze.Walker) error {
		return c.Return(lua.LBool(w.Blocked(api.Get[maze.Side](c, "side"))))
	})

	l.walker.Method("position", "Give the cell that the walker stands on.", api.Returns("integer", "x", "y"), example("walker():position()")).
		Do(func(c *api.Call, w *maze.Walker) error { return returnPoint(c, w.Position()) })

	l.walker.Method("facing", "Give the way that the walker faces.", api.Returns(`"north"|"east"|"south"|"west"`), example("walker():facing()")).
		Do(func(c *api.Call, w *maze.Walker) error { return c.Return(api.Str(w.Facing())) })

	l.walker.Method("at_goal", "Tell whether the walker stands on a goal.", api.Returns("boolean"), example("walker():at_goal()")).
		Do(func(c *api.Call, w *maze.Walker) error {
			if err := w.Maze().CheckGoal(); err != nil {
				return err // or a loop that waits for the goal would never end
			}
			return c.Return(lua.LBool(w.AtGoal()))
		})

	l.walker.Method("length", "Give the cost of the moves made so far, which without costs is their number. Turns are free.", api.Returns("integer"), example("walker():forward():length()")).
		Do(func(c *api.Call, w *maze.Walker) error { return c.Return(api.Int(w.Length())) })

	l.walker.Method("path", "List every cell stood on, in order, from the start.", api.Returns("Point[]"), example("walker():forward():path()")).
		Do(func(c *api.Call, w *maze.Walker) error { return returnPoints(c, w.Moves()+1, w.Path) })

	l.walker.Method("clone", "Make an independent walker with the same past.", api.Returns(l.walker.Class()), example("walker():clone():forward()")).
		Do(func(c *api.Call, w *maze.Walker) error { return c.Return(l.walker.New(w.Clone())) })

	declareSave(l.walker, example(`walker():forward():save("walker.png")`))
}
