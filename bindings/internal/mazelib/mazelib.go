// Package mazelib is the Lua module maze: mazes, the results of searching them, and walkers.
package mazelib

import (
	"image"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/engine/random"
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
}

// Declare adds the module maze and its types.
func Declare(r *api.Registry) {
	l := &library{
		maze:      api.NewType[*maze.Maze](r, "maze", "A map of wall and floor, with a start and goals."),
		route:     api.NewType[*maze.Route](r, "maze route", "The way that a solver found, and how hard it looked."),
		walk:      api.NewType[*maze.Walk](r, "maze walk", "What came of keeping one hand on the wall."),
		distances: api.NewType[*maze.Distances](r, "maze distances", "The fewest moves from one cell to every other."),
		walker:    api.NewType[*maze.Walker](r, "maze walker", "Someone in a maze, whom a script moves one step at a time."),
	}
	l.maze.SlowString()
	l.route.SlowString()
	l.walk.SlowString()
	l.distances.SlowString()
	module := r.Module("maze", "Mazes: read, generate, walk and solve them.")
	l.declareReaders(module)
	l.declareMakers(module)
	l.declareCells()
	l.declareEnds()
	l.declareWhole()
	l.declareRoutes()
	l.declareWalks()
	l.declareDistances()
	l.declareWalker()
}

func (l *library) declareReaders(m *api.Module) {
	m.Func("load", "Read a maze from a file of text, a Moving AI map, micromouse text or a PNG picture.",
		api.Arg("path", api.Path), api.Returns(l.maze.Class()),
		example("save(\"small.txt\")\nmaze.load(\"small.txt\"):solve()"),
	).Do(func(c *api.Call) error {
		c.Progress("reading", 0)
		m, err := api.Read(c, c.String("path"), maze.Read)
		return l.returnMaze(c, m, err)
	})

	m.Func("parse", "Read a maze from a string, in any format that load knows.",
		api.Arg("text", api.Text), api.Returns(l.maze.Class()),
		api.Example("maze.parse[[\n  #S###\n  #...G\n  #####\n]]"),
	).Do(func(c *api.Call) error {
		m, err := maze.Read(c.Context(), strings.NewReader(c.String("text")))
		return l.returnMaze(c, m, api.FileError("text", err))
	})

	m.Func("scenarios", "Read the queries of a Moving AI .scen file. Their lengths are rounded, and are for diagonal = true.",
		api.Arg("path", api.Path),
		api.Returns("{from: Point, to: Point, length: number, bucket: integer, map: string, width: integer, height: integer, line: integer}[]"),
		api.Example(`local file = io.open("a.scen", "w")`+"\n"+`file:write("version 1\n0 a.map 9 9 1 1 7 1 6\n")`+"\n"+
			"file:close()\n"+`print(maze.scenarios("a.scen")[1].length)`),
	).Do(func(c *api.Call) error {
		scenarios, err := api.Read(c, c.String("path"), maze.ReadScenarios)
		if err != nil {
			return err
		}
		list := c.L.CreateTable(len(scenarios), 0)
		for _, s := range scenarios {
			if err := c.Poll(); err != nil {
				return err
			}
			list.Append(api.Table(
				api.F("from", api.Point(s.From).Table()), api.F("to", api.Point(s.To).Table()), api.F("length", lua.LNumber(s.Length)),
				api.F("bucket", api.Int(s.Bucket)), api.F("map", api.Str(s.Map)),
				api.F("width", api.Int(s.Width)), api.F("height", api.Int(s.Height)), api.F("line", api.Int(s.Line)),
			))
		}
		return c.Return(list)
	})
}

func (l *library) declareMakers(m *api.Module) {
	m.Func("new", "Make a maze that is all floor, with no start and no goal, to build walls in.",
		api.Optional("width", api.Positive).Default(api.Int(41)).OrOption("cells across"),
		api.Optional("height", api.Positive).Default(api.Int(21)).OrOption("cells down"),
		api.Returns(l.maze.Class()),
		api.Example(`maze.new(7, 3):set_start(0, 1):set_goal(6, 1):set_wall(3, 1):solve()`),
	).Do(func(c *api.Call) error {
		m, err := maze.New(c.Int("width"), c.Int("height"))
		return l.returnMaze(c, m, err)
	})

	m.Func("from", "Make a maze whose walls are the live cells of a Life grid. It has no start and no goal yet.",
		api.Arg("grid", api.Object[*life.Grid]("a life grid", "life.Grid")), api.Returns(l.maze.Class()),
		api.Example(`maze.from(life.new(30, 12):set_rule("maze"):randomize(0.3):step(50))`),
	).Do(func(c *api.Call) error {
		g := api.Get[*life.Grid](c, "grid")
		m, err := maze.FromRows(g.Width(), g.Height(), g.Row)
		return l.returnMaze(c, m, err)
	})

	m.Func("generate", "Make a random maze with a start and a goal in its outer wall. Unless it is braided, "+
		"it has exactly one route between any two cells.",
		api.Optional("width", api.Integer).Default(api.Int(41)).OrOption("cells across, walls included: odd, and at least 5"),
		api.Optional("height", api.Integer).Default(api.Int(21)).OrOption("cells down, likewise"),
		api.Option("algorithm", api.Choice("generator", maze.Generators()...), "how to carve it").Default(api.Str(maze.Generators()[0])),
		api.Option("braid", api.Fraction, "the share of dead ends to open into loops").Default(api.Int(0)),
		api.Option("seed", api.Seed, "one seed always gives one maze"),
		api.Returns(l.maze.Class()),
		api.Example(`maze.generate{width = 41, height = 21, algorithm = "wilson", braid = 0.5}`),
	).Do(func(c *api.Call) error {
		c.Progress("generating", 0)
		recipe := maze.Recipe{Width: c.Int("width"), Height: c.Int("height"), Algorithm: c.String("algorithm"), Braid: c.Float("braid")}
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
