// Package mazelib is the Lua module maze: mazes, the results of searching them, and walkers.
package mazelib

import (
	"image"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// sample is the maze of the examples.
const sample = `maze.generate{width = 11, height = 7, seed = 1}`

func example(call string) api.Example { return api.Example(sample + ":" + call) }

// library holds the types of one Lua state.
type library struct {
	maze      api.Type[*maze.Maze]
	route     api.Type[*maze.Route]
	walk      api.Type[*maze.Walk]
	distances api.Type[*maze.Distances]
	walker    api.Type[*maze.Walker]
	trace     api.Type[*maze.Trace]
}

// Declare adds the module maze and its types.
func Declare(r *api.Registry) {
	l := &library{
		maze:      api.NewType[*maze.Maze](r, "maze", "A map of wall and floor, with a start and goals."),
		route:     api.NewType[*maze.Route](r, "maze route", "The way that a solver found, and how hard it looked."),
		walk:      api.NewType[*maze.Walk](r, "maze walk", "What came of keeping one hand on the wall."),
		distances: api.NewType[*maze.Distances](r, "maze distances", "The least cost from one cell to every other."),
		walker:    api.NewType[*maze.Walker](r, "maze walker", "Someone in a maze, whom a script moves one step at a time."),
		trace:     api.NewType[*maze.Trace](r, "maze trace", "The record of a search, to show and to animate."),
	}
	l.maze.SlowString()
	l.route.SlowString()
	l.walk.SlowString()
	l.distances.SlowString()
	l.trace.SlowString()
	module := r.Module("maze", "Mazes: read, generate, walk and solve them.")
	l.declareReaders(module)
	l.declareMakers(module)
	l.declareCells()
	l.declareEnds()
	l.declareWhole()
	l.declareGround()
	l.declareTrace()
	l.declareRoutes()
	l.declareWalks()
	l.declareDistances()
	l.declareWalker()
	l.declareRebuilding()
}

func (l *library) declareMakers(m *api.Module) {
	m.Func("new", "Make a maze that is all floor, or all wall, with no start and no goal.",
		api.Optional("width", api.Positive).Default(api.Int(41)).OrOption("cells across"),
		api.Optional("height", api.Positive).Default(api.Int(21)).OrOption("cells down"),
		api.Option("walls", api.Bool, "make it solid rock, to carve"),
		api.Returns(l.maze.Class()),
		api.Example(`maze.new(7, 3):set_start(0, 1):set_goal(6, 1):set_wall(3, 1):solve()`),
	).Do(func(c *api.Call) error {
		var walls []uint64
		m, err := maze.FromRows(c.Int("width"), c.Int("height"), func(int) []uint64 {
			if walls == nil && c.Bool("walls") { // not before the size has been checked
				walls = slices.Repeat([]uint64{math.MaxUint64}, c.Int("width")/64+1)
			}
			return walls
		})
		return l.returnMaze(c, m, err)
	})

	m.Func("from", "Make a maze whose walls are the live cells of a Life grid. It has no start and no goal yet.",
		api.Arg("grid", api.Object[world.Grid]("a life grid", "life.Grid")), api.Returns(l.maze.Class()),
		api.Example(`maze.from(life.new(30, 12):set_rule("maze"):randomize(0.3):step(50))`),
	).Do(func(c *api.Call) error {
		g := api.Get[world.Grid](c, "grid").Live()
		m, err := maze.FromRows(g.Width(), g.Height(), g.Row)
		return l.returnMaze(c, m, err)
	})

	m.Func("generate", "Make a random maze with a start and a goal in its outer wall. Unless it is braided, "+
		"it has exactly one route between any two cells.",
		api.Optional("width", api.Integer).Default(api.Int(41)).OrOption("cells across, walls included: odd, and at least 5"),
		api.Optional("height", api.Integer).Default(api.Int(21)).OrOption("cells down, likewise"),
		api.Option("algorithm", api.Choice("generator", maze.Generators()...), "how to carve it").Default(api.Str(maze.Generators()[0])),
		api.Option("braid", api.Fraction, "the share of dead ends to open into loops").Default(api.Int(0)),
		api.Option("terrain", api.Fraction, "the share of the floor to make dearer, in patches").Default(api.Int(0)),
		api.Option("trace", api.Bool, "keep the order of the carving, so that animate plays it"),
		api.Option("seed", api.Seed, "one seed always gives one maze"),
		api.Returns(l.maze.Class()),
		api.Example(`maze.generate{width = 41, height = 21, algorithm = "wilson", braid = 0.5}`),
	).Do(func(c *api.Call) error {
		c.Progress("generating", 0)
		recipe := maze.Recipe{
			Width: c.Int("width"), Height: c.Int("height"), Algorithm: c.String("algorithm"),
			Braid: c.Float("braid"), Terrain: c.Float("terrain"), Trace: c.Bool("trace"),
		}
		m, err := maze.Generate(c.Context(), recipe, random.New(c.Seed()))
		return l.returnMaze(c, m, err)
	})

	m.Func("generators", "List the algorithms that generate takes.",
		api.Returns("string[]"), api.Example(`print(table.concat(maze.generators(), ", "))`),
	).Do(func(c *api.Call) error { return c.Return(api.List(maze.Generators(), api.Str)) })

	m.Func("solvers", "List the algorithms that solve takes.",
		api.Returns("string[]"), api.Example(`print(table.concat(maze.solvers(), ", "))`),
	).Do(func(c *api.Call) error { return c.Return(api.List(maze.Solvers(), api.Str)) })
}

func (l *library) returnMaze(c *api.Call, m *maze.Maze, err error) error {
	if err != nil {
		return err
	}
	return c.Return(l.maze.New(m))
}

// xy declares the position of a cell.
func xy() api.Group { return api.Group{api.Arg("x", api.Integer), api.Arg("y", api.Integer)} }

func returnPoint(c *api.Call, p image.Point) error { return c.Return(api.Int(p.X), api.Int(p.Y)) }

// pointList makes a Lua list of n points, and asks for them only if that is within the limit.
func pointList(c *api.Call, n int, compute func() []image.Point) (lua.LValue, error) {
	var points []image.Point
	return c.Points(n, func(i int) api.Point {
		if points == nil {
			points = compute()
		}
		return api.Point(points[i])
	})
}

func returnPoints(c *api.Call, n int, compute func() []image.Point) error {
	list, err := pointList(c, n, compute)
	if err != nil {
		return err
	}
	return c.Return(list)
}
