package mazelib

import (
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// weightedSample is the maze of the examples that need costs.
const weightedSample = `maze.parse("S.9.G\n.....")`

func diagonalOption() api.Param {
	return api.Option("diagonal", api.Bool, "allow diagonal moves, which cost √2 times as much and may not cut a corner")
}

func endOptions() api.Group {
	return api.Group{
		api.Option("from", api.XY, "where to begin, in place of the start"),
		api.Option("to", api.XY, "where to end, in place of the goals"),
	}
}

// declareGround declares what a search of the user's own needs to know.
func (l *library) declareGround() {
	l.maze.Method("passable", "Tell whether a cell is floor. It is false for a wall, and off the map.",
		xy(), api.Returns("boolean"), example("passable(-1, 0)"),
	).Quick(func(m *maze.Maze, args []lua.LValue) (_, _ lua.LValue) {
		return lua.LBool(!m.Wall(quickXY(args))), nil
	}).Do(func(c *api.Call, m *maze.Maze) error { return c.Return(lua.LBool(!m.Wall(c.Int("x"), c.Int("y")))) })

	l.maze.Method("cost", "Give the cost of entering a cell, from 1 to 9, or nil for a wall.",
		xy(), api.Returns("integer?"), api.Example(weightedSample+":cost(2, 0)"),
	).Do(func(c *api.Call, m *maze.Maze) error {
		x, y := c.Int("x"), c.Int("y")
		if cost := m.Cost(x, y); cost > 0 {
			return c.Return(api.Int(cost))
		}
		if err := m.Check(x, y); err != nil {
			return err
		}
		return c.Return(lua.LNil)
	})

	l.maze.Method("set_cost", "Set the cost of entering a floor cell. The start and the goals always cost 1.",
		xy(), api.Arg("cost", api.IntegerIn(1, 9)), example("set_cost(1, 1, 5)"),
	).Change(func(c *api.Call, m *maze.Maze) error { return m.SetCost(c.Int("x"), c.Int("y"), c.Int("cost")) })

	l.maze.Method("neighbors", "List the cells that are one move from a cell, clockwise from north, each with the cost of that move.",
		xy(), diagonalOption(), api.Returns("{x: integer, y: integer, cost: number}[]"), api.Example(weightedSample+":neighbors(1, 0)"),
	).Quick(func(m *maze.Maze, args []lua.LValue) (_, _ lua.LValue) {
		x, y := quickXY(args)
		if m.Wall(x, y) {
			return nil, nil
		}
		return neighbors(m, x, y, false), nil
	}).Do(func(c *api.Call, m *maze.Maze) error {
		x, y := c.Int("x"), c.Int("y")
		if err := m.Check(x, y); err != nil {
			return err
		}
		return c.Return(neighbors(m, x, y, c.Bool("diagonal")))
	})

	l.maze.Method("check_path", "Give the cost of a path that runs from the start to a goal, or nil and what is wrong at which step.",
		api.Arg("points", api.Any), api.Optional("ignored", secondResult), diagonalOption(), endOptions(),
		api.Returns("number?", "cost"), api.Returns("string?", "why"),
		api.Example(`print(maze.parse("S5G"):check_path{{0, 0}, {1, 0}, {2, 0}})`),
	).Do(checkPath)
}

func neighbors(m *maze.Maze, x, y int, diagonal bool) *lua.LTable {
	list := lua51.NewTable(4, 0)
	for p, cost := range m.Neighbors(x, y, diagonal) {
		list.Append(api.Table(api.F("x", api.Int(p.X)), api.F("y", api.Int(p.Y)), api.F("cost", lua.LNumber(cost))))
	}
	return list
}

// quickXY reads the arguments that xy declares, in a quick body.
func quickXY(args []lua.LValue) (x, y int) {
	return int(args[0].(lua.LNumber)), int(args[1].(lua.LNumber))
}

// secondResult is what a search may give after its path, such as the cost or why there is none, when it is called
// inside the brackets of check_path.
var secondResult = api.NewKind("a search's second result, such as its cost", "number|string", func(_ *api.Call, v lua.LValue) (lua.LValue, error) {
	if v.Type() != lua.LTNumber && v.Type() != lua.LTString {
		return nil, api.Mismatch("options", "a table", v) // If it is one, it is then read as the options.
	}
	return v, nil
})

// checkPath judges an answer, so even nonsense gets a reason rather than an error.
func checkPath(c *api.Call, m *maze.Maze) error {
	if err := chargeFor(c, c.Value("points")); err != nil {
		return err
	}
	path, fault := toPath(c, c.Value("points"))
	cost := 0.0
	if fault == nil {
		var err error
		cost, fault, err = m.CheckPath(path, maze.Query{From: optionalPoint(c, "from"), To: optionalPoint(c, "to"), Diagonal: c.Bool("diagonal")})
		if err != nil {
			return err
		}
	}
	if fault != nil {
		return c.Return(lua.LNil, api.Str(fault.Error()))
	}
	return c.Return(lua.LNumber(cost))
}

// chargeFor makes sandboxed code pay for a walk over a list.
func chargeFor(c *api.Call, list lua.LValue) error {
	if table, ok := list.(*lua.LTable); ok {
		return sandbox.MeterOf(c.Registry).Charge(lua51.Length(table))
	}
	return nil
}

func toPath(c *api.Call, v lua.LValue) ([]image.Point, error) {
	list, ok := v.(*lua.LTable)
	if ok && api.ClassOf(v) != nil {
		return nil, fmt.Errorf("a path is a list of points, not a %s; give its field 'path'", api.ClassOf(v).Name)
	}
	if !ok {
		return nil, fmt.Errorf("a path is a list of points, not %s", api.Describe(v))
	}
	if lua51.Item(list, 0) != lua.LNil {
		return nil, errors.New("the path has an item 0, and a list begins at 1")
	}
	var path []image.Point
	for i := range lua51.Length(list) {
		if len(path) == cap(path) {
			lua51.Claim(c.L, 20*len(path))
		}
		item := lua51.Item(list, i+1)
		p, err := api.XY.Convert(c, item)
		if errors.Is(err, api.ErrKind) {
			err = fmt.Errorf("%s is not %s", api.Describe(item), api.XY.Want)
		}
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		path = append(path, image.Point(p))
	}
	return path, nil
}

var labelKind = api.NewKind("a number or a string", "number|string", func(_ *api.Call, v lua.LValue) (string, error) {
	switch v := v.(type) {
	case lua.LString:
		return string(v), nil
	case lua.LNumber:
		return numberLabel(float64(v)), nil
	}
	return "", api.ErrKind
})

// numberLabel writes a number briefly: to a tenth, or to two figures if it is very large or small.
func numberLabel(n float64) string {
	size := math.Abs(n)
	switch {
	case size < 1e8 && n == math.Trunc(n):
		return strconv.Itoa(int(n))
	case math.IsInf(n, 0):
		return api.FormatNumber(n)
	case size >= 1e8 || size < 1:
		return strconv.FormatFloat(n, 'g', 2, 64)
	}
	return strconv.FormatFloat(math.Round(10*n)/10, 'f', -1, 64)
}

func (l *library) declareTrace() {
	l.maze.Method("trace", "Begin the record of a search of your own, to be shown and animated like those of solve.",
		api.Returns(l.trace.Class()), example(`trace():visit(1, 0):open(1, 1, "a")`),
	).Do(func(c *api.Call, m *maze.Maze) error { return c.Return(l.trace.New(m.Trace())) })

	l.trace.Method("open", "Put a cell on the frontier. The label is written on it where there is room.",
		xy(), api.Optional("label", labelKind), example("trace():open(1, 1, 1)"),
	).Change(func(c *api.Call, t *maze.Trace) error { return t.Open(c.Int("x"), c.Int("y"), c.String("label")) })

	l.trace.Method("visit", "Expand a cell, which is one step of the animation. With no label it keeps the one that it had.",
		xy(), api.Optional("label", labelKind), example("trace():visit(1, 1)"),
	).Change(func(c *api.Call, t *maze.Trace) error { return t.Visit(c.Int("x"), c.Int("y"), c.String("label")) })

	l.trace.Method("path", "End the search with the path that it found, or with nil if it found none.",
		api.Optional("points", api.AnyTable), api.Rest("ignored"), api.Example(`maze.parse("S.G"):trace():path{{0, 0}, {1, 0}, {2, 0}}`),
	).Change(func(c *api.Call, t *maze.Trace) error {
		if !c.Has("points") {
			return t.SetPath(nil)
		}
		if err := chargeFor(c, c.Value("points")); err != nil {
			return err
		}
		path, err := toPath(c, c.Value("points"))
		if err != nil {
			return err
		}
		return t.SetPath(path)
	})

	l.trace.Method("expanded", "Count the distinct cells visited.", api.Returns("integer"), example("trace():visit(1, 0):expanded()")).
		Do(func(c *api.Call, t *maze.Trace) error { return c.Return(api.Int(t.Expanded())) })

	l.trace.Method("clone", "Make an independent trace with the same past.", api.Returns(l.trace.Class()), example("trace():clone():visit(1, 1)")).
		Do(func(c *api.Call, t *maze.Trace) error { return c.Return(l.trace.New(t.Clone())) })

	declareSave(l.trace, example(`trace():visit(1, 0):visit(1, 1):save("mine.gif")`))
}

var heuristicName = api.Choice("heuristic", "manhattan", "octile", "euclidean", "zero")

// heuristicKind converts to a query that has only its heuristic.
var heuristicKind = api.NewKind("a heuristic's name, or a function of x and y", heuristicName.Type+"|fun(x: integer, y: integer): number",
	func(c *api.Call, v lua.LValue) (maze.Query, error) {
		if v.Type() != lua.LTFunction {
			name, err := heuristicName.Convert(c, v)
			return maze.Query{Heuristic: name}, err
		}
		return maze.Query{Estimate: func(x, y int) (float64, error) { return estimate(c, v, x, y) }}, nil
	}).Suggesting(heuristicName.Choices)

func estimate(c *api.Call, heuristic lua.LValue, x, y int) (float64, error) {
	results, err := c.Invoke(heuristic, api.Int(x), api.Int(y))
	if err != nil {
		return 0, err
	}
	result := append(results, lua.LNil)[0]
	n, ok := result.(lua.LNumber)
	if !ok || math.IsNaN(float64(n)) {
		return 0, fmt.Errorf("the heuristic must give a number, but for (%d, %d) it gave %s", x, y, api.Describe(result))
	}
	return float64(n), nil
}
