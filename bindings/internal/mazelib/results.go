package mazelib

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/api"
)

// A drawing is a result that is shown on its maze.
type drawing interface {
	picture.Subject
	fmt.Stringer
}

// declareSave lets a result be saved as a picture, or as its text form.
func declareSave[T drawing](t api.Type[T], example api.Example) {
	drawlib.DeclareSave(t, example, drawlib.Format[T]{Extension: ".txt", Write: func(_ context.Context, w io.Writer, v T) error {
		_, err := fmt.Fprintln(w, v)
		return err
	}})
}

const ownPath = "m:trace():path(points) draws a path of your own"

func (l *library) declareRoutes() {
	l.route.Has("length", "number")
	l.route.Has("expanded", "integer")
	l.route.Has("algorithm", "string")
	l.route.Lazy("path", "Point[]", func(c *api.Call, r *maze.Route) (lua.LValue, error) {
		return pointList(c, r.Moves()+1, r.Path)
	})
	l.route.Drawn("path", ownPath)
	l.route.Lazy("visited", "Point[]?", func(c *api.Call, r *maze.Route) (lua.LValue, error) {
		if !r.Traced() {
			return lua.LNil, nil
		}
		return pointList(c, r.Expanded(), r.Visited)
	})
	declareSave(l.route, example(`solve{trace = true}:save("search.gif")`))

	l.maze.Method("solve", "Find a route from the start to the nearest goal, or give nil, the reason and, with trace, the search that failed. "+
		"By default it is a cheapest route.",
		api.Option("algorithm", api.Choice("solver", maze.Solvers()...), "how to search; by default, the fastest way to a cheapest route"),
		endOptions(), diagonalOption(),
		api.Option("trace", api.Bool, "keep the cells in the order searched, as visited and for animations"),
		api.Option("heuristic", heuristicKind, "for astar and greedy, the guess of the cost left: manhattan, octile, euclidean, zero or a function"),
		api.Option("weight", api.Number, "for astar, the factor on the heuristic; above 1 it searches less, and may miss the cheapest route"),
		api.Returns(l.route.Class()+"?", "route"), api.Returns("string?", "why"), api.Returns(l.trace.Class()+"?", "search"),
		example(`solve{algorithm = "astar", trace = true}`),
	).Do(l.solve)
}

func (l *library) solve(c *api.Call, m *maze.Maze) error {
	q := api.Get[maze.Query](c, "heuristic")
	q.Algorithm, q.From, q.To = c.String("algorithm"), optionalPoint(c, "from"), optionalPoint(c, "to")
	q.Diagonal, q.Trace = c.Bool("diagonal"), c.Bool("trace")
	if c.Has("weight") {
		q.Weight = new(c.Float("weight"))
	}
	c.Progress("solving", 0)
	r, err := m.Solve(c.Context(), q)
	if err != nil {
		return l.returnFailure(c, err)
	}
	return c.Return(l.route.Record(r, api.Table(
		api.F("length", lua.LNumber(r.Length())), api.F("expanded", api.Int(r.Expanded())), api.F("algorithm", api.Str(r.Algorithm())),
	)))
}

// returnFailure gives nil and the reason for a search that found no route, and raises any other error.
func (l *library) returnFailure(c *api.Call, err error) error {
	var failed interface{ Trace() *maze.Trace }
	switch {
	case !errors.As(err, &failed):
		return err
	case failed.Trace() == nil:
		return c.Return(lua.LNil, api.Str(err.Error()))
	}
	return c.Return(lua.LNil, api.Str(err.Error()), l.trace.New(failed.Trace()))
}

func optionalPoint(c *api.Call, name string) *image.Point {
	if !c.Has(name) {
		return nil
	}
	p := image.Point(api.Get[api.Point](c, name))
	return &p
}

func (l *library) declareWalks() {
	l.walk.Has("solved", "boolean")
	l.walk.Has("length", "integer")
	l.walk.Lazy("path", "Point[]", func(c *api.Call, w *maze.Walk) (lua.LValue, error) {
		return pointList(c, w.Moves()+1, w.Path)
	})
	l.walk.Drawn("path", ownPath)
	declareSave(l.walk, example(`follow_wall():save("walk.png")`))

	l.maze.Method("follow_wall", "Walk from the start with one hand on the wall, until a goal or until the walk repeats itself. "+
		"It can miss a goal that solve would find.",
		api.Optional("hand", sideKind("hand", maze.Left, maze.Right)).Default(api.Str("left")),
		api.Returns(l.walk.Class()), example(`follow_wall("right")`),
	).Do(func(c *api.Call, m *maze.Maze) error {
		c.Progress("walking", 0)
		w, err := m.FollowWall(c.Context(), api.Get[maze.Side](c, "hand"))
		if err != nil {
			return err
		}
		return c.Return(l.walk.Record(w, api.Table(api.F("solved", lua.LBool(w.Solved())), api.F("length", api.Int(w.Length())))))
	})
}

func (l *library) declareDistances() {
	l.maze.Method("distances", "Find the least cost, or without costs the fewest moves, to every cell from a floor cell, by default the start.",
		api.Optional("x", api.Integer), api.Optional("y", api.Integer),
		api.Returns(l.distances.Class()), example("distances()"),
	).Do(func(c *api.Call, m *maze.Maze) error {
		var from *image.Point
		if c.Has("x") != c.Has("y") {
			return errors.New("give both x and y, or neither")
		} else if c.Has("x") {
			from = &image.Point{X: c.Int("x"), Y: c.Int("y")}
		}
		c.Progress("flooding", 0)
		d, err := m.Distances(c.Context(), from)
		if err != nil {
			return err
		}
		return c.Return(l.distances.New(d))
	})

	l.distances.Method("at", "Give the distance to a cell, or nil for a wall or a cell out of reach.",
		xy(), api.Returns("integer?"), example("distances():at(9, 5)"),
	).Do(func(c *api.Call, d *maze.Distances) error {
		x, y := c.Int("x"), c.Int("y")
		if distance, ok := d.At(x, y); ok {
			return c.Return(api.Int(distance))
		}
		if err := d.Maze().Check(x, y); err != nil {
			return err
		}
		return c.Return(lua.LNil)
	})

	l.distances.Method("farthest", "Give the position of a cell at the greatest distance.",
		api.Returns("integer", "x", "y"), example("distances():farthest()"),
	).Do(func(c *api.Call, d *maze.Distances) error { return returnPoint(c, d.Farthest()) })

	l.distances.Method("reachable", "Count the cells that have a distance.",
		api.Returns("integer"), example("distances():reachable()"),
	).Do(func(c *api.Call, d *maze.Distances) error { return c.Return(api.Int(d.Reachable())) })

	declareSave(l.distances, example(`distances():save("flood.svg")`))
}
