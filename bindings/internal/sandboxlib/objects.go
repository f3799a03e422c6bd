package sandboxlib

import (
	"bytes"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/maze"
	"github.com/gridsh/gridsh/interp/api"
)

// A codec copies the objects of one kind between processes.
type codec struct {
	// pack gives no bytes for an object of another kind.
	pack   func(*api.Call, lua.LValue) ([]byte, error)
	unpack func(*api.Call, []byte) (lua.LValue, error)
	// update gives an object the state of a copy. It is set for the kinds that
	// come back with what a submission did to them.
	update func(object lua.LValue, packed []byte) error
}

// The places in codecs.
const (
	mazeKind = iota
	traceKind
	walkerKind
	worldKind
	gameKind
)

var codecs = [...]codec{
	mazeKind:   {pack: packMaze[maze.Maze], unpack: unpackMaze[maze.Maze]},
	traceKind:  {packMaze[maze.Trace], unpackMaze[maze.Trace], updateMaze[maze.Trace]},
	walkerKind: {packMaze[maze.Walker], unpackMaze[maze.Walker], updateMaze[maze.Walker]},
	worldKind:  {pack: lifelib.Pack, unpack: lifelib.Unpack},
	gameKind:   {pack: packGame, unpack: unpackGame},
}

type ofMaze interface {
	maze.Maze | maze.Trace | maze.Walker
}

func packMaze[T ofMaze](_ *api.Call, v lua.LValue) ([]byte, error) {
	value, ok := api.As[*T](v)
	if !ok {
		return nil, nil
	}
	return maze.Encode(value), nil
}

func unpackMaze[T ofMaze](c *api.Call, packed []byte) (lua.LValue, error) {
	value, err := maze.Decode[T](packed)
	if err != nil {
		return nil, err
	}
	return api.TypeOf[*T](c.Registry).New(value), nil
}

func updateMaze[T maze.Trace | maze.Walker](object lua.LValue, packed []byte) error {
	value, err := maze.Decode[T](packed)
	if err != nil {
		return err
	}
	old, _ := api.As[*T](object)
	*old = *value
	return nil
}

func packGame(_ *api.Call, v lua.LValue) ([]byte, error) {
	g, ok := api.As[*duel.Game](v)
	if !ok {
		return nil, nil
	}
	var file bytes.Buffer
	err := g.Write(&file)
	return file.Bytes(), err
}

func unpackGame(c *api.Call, packed []byte) (lua.LValue, error) {
	g, err := duel.Read(c.Context(), bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return api.TypeOf[*duel.Game](c.Registry).New(g), nil
}
