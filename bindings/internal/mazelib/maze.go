package mazelib

import (
	"cmp"
	"context"
	"image"
	"io"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/interp/api"
)

func (l *library) declareCells() {
	l.maze.Method("width", "Count the columns, walls included.", api.Returns("integer"), example("width()")).
		Do(func(c *api.Call, m *maze.Maze) error { return c.Return(api.Int(m.Width())) })

	l.maze.Method("height", "Count the rows, walls included.", api.Returns("integer"), example("height()")).
		Do(func(c *api.Call, m *maze.Maze) error { return c.Return(api.Int(m.Height())) })

	l.maze.Method("size", "Give the width and the height.", api.Returns("integer", "width", "height"), example("size()")).
		Do(func(c *api.Call, m *maze.Maze) error { return c.Return(api.Int(m.Width()), api.Int(m.Height())) })

	l.maze.Method("index", "Number a cell in reading order, from 0: y * width + x.",
		xy(), api.Returns("integer"), example("index(1, 2)"),
	).Quick(func(m *maze.Maze, args []lua.LValue) (_, _ lua.LValue) {
		x, y := quickXY(args)
		if m.Check(x, y) != nil {
			return nil, nil
		}
		return api.Int(y*m.Width() + x), nil
	}).Do(func(c *api.Call, m *maze.Maze) error {
		x, y := c.Int("x"), c.Int("y")
		if err := m.Check(x, y); err != nil {
			return err
		}
		return c.Return(api.Int(y*m.Width() + x))
	})

	l.maze.Method("wall", "Tell whether a cell is a wall.",
		xy(), api.Returns("boolean"), example("wall(0, 0)"),
	).Do(func(c *api.Call, m *maze.Maze) error {
		x, y := c.Int("x"), c.Int("y")
		if err := m.Check(x, y); err != nil {
			return err
		}
		return c.Return(lua.LBool(m.Wall(x, y)))
	})

	l.maze.Method("set_wall", "Build a wall, or with false remove one. The start and the goals cannot be built on.",
		xy(), api.Optional("wall", api.Bool).Default(lua.LTrue), example("set_wall(2, 2, false)"),
	).Change(func(c *api.Call, m *maze.Maze) error { return m.SetWall(c.Int("x"), c.Int("y"), c.Bool("wall")) })
}

func (l *library) declareEnds() {
	l.maze.Method("start", "Give the position of the start, or nil if there is none.",
		api.Returns("integer", "x", "y"), example("start()"),
	).Do(func(c *api.Call, m *maze.Maze) error {
		if start, ok := m.Start(); ok {
			return returnPoint(c, start)
		}
		return c.Return(lua.LNil)
	})

	l.maze.Method("goal", "Give the position of the goal, or nil if there is none. Of several, it is the first in reading order.",
		api.Returns("integer", "x", "y"), example("goal()"),
	).Do(func(c *api.Call, m *maze.Maze) error {
		if goals := m.Goals(); len(goals) > 0 {
			return returnPoint(c, goals[0])
		}
		return c.Return(lua.LNil)
	})

	l.maze.Method("goals", "List the goals in reading order.",
		api.Returns("Point[]"), example("add_goal(1, 5):goals()"),
	).Do(func(c *api.Call, m *maze.Maze) error {
		goals := m.Goals()
		return returnPoints(c, len(goals), func() []image.Point { return goals })
	})

	l.maze.Method("set_start", "Move the start to a floor cell.", xy(), example("set_start(5, 3)")).
		Change(func(c *api.Call, m *maze.Maze) error { return m.SetStart(c.Int("x"), c.Int("y")) })

	l.maze.Method("set_goal", "Make a floor cell the only goal.", xy(), example("set_goal(5, 3)")).
		Change(func(c *api.Call, m *maze.Maze) error { return m.SetGoal(c.Int("x"), c.Int("y")) })

	l.maze.Method("add_goal", "Make a floor cell one more goal. A route leads to the nearest.", xy(), example("add_goal(5, 3)")).
		Change(func(c *api.Call, m *maze.Maze) error { return m.AddGoal(c.Int("x"), c.Int("y")) })
}

func (l *library) declareWhole() {
	l.maze.Method("clone", "Make an independent copy.", api.Returns(l.maze.Class()), example("clone():set_wall(2, 2, false)")).
		Do(func(c *api.Call, m *maze.Maze) error { return c.Return(l.maze.New(m.Clone())) })

	l.maze.Method("reduced", "Give the maze that a picture of thin walls and wide corridors stands for, with one cell for each wall and room.",
		api.Returns(l.maze.Class()), api.Example(`maze.parse("#..####\n#.....#\n#.....#\n####..#"):reduced()`),
	).Do(func(c *api.Call, m *maze.Maze) error {
		small, err := m.Reduced(c.Context())
		return l.returnMaze(c, small, err)
	})

	l.maze.Method("__eq", "Tell whether two mazes have the same size, walls, costs, start and goals.",
		api.Arg("other", l.maze.Kind()), api.Returns("boolean"), api.Example(`print(maze.parse("S.G") == maze.parse("s g"))`),
	).Do(func(c *api.Call, m *maze.Maze) error {
		return c.Return(lua.LBool(m.Equal(api.Get[*maze.Maze](c, "other"))))
	})

	l.maze.Method("statistics", "Count the floor cells, dead ends, junctions, loops and separate regions, "+
		"and the moves of a shortest route if there is one.",
		api.Returns("{floor: integer, dead_ends: integer, junctions: integer, loops: integer, components: integer, shortest: integer?}"),
		example("statistics()"),
	).Do(func(c *api.Call, m *maze.Maze) error {
		c.Progress("measuring", 0)
		s, err := m.Statistics(c.Context())
		if err != nil {
			return err
		}
		table := api.Table(
			api.F("floor", api.Int(s.Floor)), api.F("dead_ends", api.Int(s.DeadEnds)), api.F("junctions", api.Int(s.Junctions)),
			api.F("loops", api.Int(s.Loops)), api.F("components", api.Int(s.Components)),
		)
		if s.Shortest >= 0 {
			table.RawSetString("shortest", api.Int(s.Shortest))
		}
		return c.Return(table)
	})

	drawlib.DeclareSave(l.maze, example(`save("maze.png")`),
		drawlib.Format[*maze.Maze]{Extension: ".txt", Write: func(ctx context.Context, w io.Writer, m *maze.Maze) error {
			return awaitWrite(ctx, w, m.Clone().WriteText)
		}},
		drawlib.Format[*maze.Maze]{Extension: ".map", Write: func(ctx context.Context, w io.Writer, m *maze.Maze) error {
			return awaitWrite(ctx, w, m.Clone().WriteMovingAI)
		}},
	)
}

// awaitWrite makes a writer that knows no context stop with one. Through the pipe it cannot reach w afterwards.
func awaitWrite(ctx context.Context, w io.Writer, write func(io.Writer) error) error {
	from, to := io.Pipe()
	copied := make(chan error, 1)
	go func() {
		_, err := io.Copy(w, from)
		from.CloseWithError(err)
		copied <- err
	}()
	defer to.Close() // even on a panic
	failure, interruption := api.Await(ctx, func() error { return write(to) })
	_ = to.Close()
	return cmp.Or(<-copied, interruption, failure)
}
