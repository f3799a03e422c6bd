package mazelib

import (
	"context"
	"io"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/interp/api"
)

var signsKind = api.NewKind("one or more characters, or a number", "string|integer", func(_ *api.Call, v lua.LValue) (string, error) {
	if n, ok := v.(lua.LNumber); ok {
		return api.FormatNumber(float64(n)), nil
	}
	if signs, ok := v.(lua.LString); ok && signs != "" {
		return string(signs), nil
	}
	return "", api.ErrKind
})

func readingOptions() api.Group {
	return api.Group{
		api.Option("wall", signsKind, "the signs for wall, in a text with signs of its own"),
		api.Option("floor", signsKind, "those for floor"),
		api.Option("start", signsKind, "the sign of the start"),
		api.Option("goal", signsKind, "that of a goal"),
		api.Option("reduce", api.Bool, "make one cell of each wall and room of a picture"),
	}
}

// reader returns the way to read a maze that the call's options ask for.
func reader(c *api.Call) func(context.Context, io.Reader) (*maze.Maze, error) {
	legend := maze.Legend{Wall: c.String("wall"), Floor: c.String("floor"), Start: c.String("start"), Goal: c.String("goal")}
	reduce := c.Bool("reduce")
	return func(ctx context.Context, r io.Reader) (*maze.Maze, error) {
		m, err := legend.Read(ctx, r)
		if err == nil && legend == (maze.Legend{}) && isSpacedOut(ctx, m, r) {
			c.Warnf(`the spaces are read as floor, which leaves a gap in every wall; ` +
				`if they only set the cells apart, give {floor = "."} or --legend floor=.`)
		}
		if err != nil || !reduce {
			return m, err
		}
		return m.Reduced(ctx)
	}
}

// isSpacedOut reports whether the source of a maze also reads as one of half the width, with a space after each cell.
func isSpacedOut(ctx context.Context, m *maze.Maze, source io.Reader) bool {
	for y := range m.Height() {
		for x := 1; x < m.Width(); x += 2 {
			if m.Wall(x, y) {
				return false
			}
		}
	}
	file, ok := source.(io.Seeker)
	if !ok || m.Width() < 5 || m.Width()%2 == 0 || !m.Wall(0, 0) {
		return false
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return false
	}
	narrow, err := maze.Legend{Floor: "."}.Read(ctx, source)
	return err == nil && 2*narrow.Width()-1 == m.Width()
}

func (l *library) declareReaders(m *api.Module) {
	m.Func("load", "Read a maze from a file: text, a drawing of posts and walls, a Pacman layout, a Moving AI map, "+
		"a micromouse file, or a PNG, BMP or GIF picture.",
		api.Arg("path", api.Path), readingOptions(), api.Returns(l.maze.Class()),
		example("save(\"small.txt\")\nmaze.load(\"small.txt\"):solve()"),
	).Do(func(c *api.Call) error {
		c.Progress("reading", 0)
		m, err := api.Read(c, c.String("path"), reader(c))
		return l.returnMaze(c, m, err)
	})

	m.Func("parse", "Read a maze from a string, in any format that load knows.",
		api.Arg("text", api.Text), readingOptions(), api.Returns(l.maze.Class()),
		api.Example("maze.parse[[\n  #S###\n  #...G\n  #####\n]]"),
	).Do(func(c *api.Call) error {
		m, err := reader(c)(c.Context(), strings.NewReader(c.String("text")))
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
		list := api.List(scenarios, func(s maze.Scenario) lua.LValue {
			if c.Context().Err() != nil {
				return lua.LFalse
			}
			return api.Table(
				api.F("from", api.Point(s.From).Table()), api.F("to", api.Point(s.To).Table()), api.F("length", lua.LNumber(s.Length)),
				api.F("bucket", api.Int(s.Bucket)), api.F("map", api.Str(s.Map)),
				api.F("width", api.Int(s.Width)), api.F("height", api.Int(s.Height)), api.F("line", api.Int(s.Line)),
			)
		})
		if err := c.Poll(); err != nil {
			return err
		}
		return c.Return(list)
	})
}
