package mazelib

import (
	"errors"
	"image"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/interp/api"
)

const walkedAgain = `(function(m, moves, facing)
  local w, ways = m:walker(), {n = "north", e = "east", s = "south", w = "west"}
  local function face(way) while w:facing() ~= way do w:turn("left") end return w end
  for move in moves:gmatch(".") do face(ways[move]):forward() end
  return face(facing)
end)(%s, %s, %s)`

// declareRebuilding says how .dump writes mazes and walkers.
func (l *library) declareRebuilding() {
	l.maze.Rebuild(func(_ *api.Call, m *maze.Maze) (string, []lua.LValue, error) {
		text := api.Str(m.String() + "\n")
		if start, ok := m.Start(); ok && slices.Contains(m.Goals(), start) { // the map shows only the S
			return "maze.parse(%s):add_goal(%s, %s)", []lua.LValue{text, api.Int(start.X), api.Int(start.Y)}, nil
		}
		return "maze.parse(%s)", []lua.LValue{text}, nil
	})

	l.walker.Rebuild(func(_ *api.Call, w *maze.Walker) (string, []lua.LValue, error) {
		if strings.Contains(w.String(), "?") {
			return "", nil, errors.New("a script cannot make its fog")
		}
		letters := map[image.Point]byte{{0, -1}: 'n', {1, 0}: 'e', {0, 1}: 's', {-1, 0}: 'w'}
		path := w.Path()
		moves := make([]byte, len(path)-1)
		for i := range moves {
			moves[i] = letters[path[i+1].Sub(path[i])]
		}
		return walkedAgain, []lua.LValue{l.maze.New(w.Maze()), api.Str(string(moves)), api.Str(w.Facing())}, nil
	})
}
