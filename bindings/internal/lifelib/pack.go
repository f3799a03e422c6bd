package lifelib

import (
	"bytes"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/world"
	"github.com/gridsh/gridsh/interp/api"
)

// Pack returns the bytes from which Unpack makes a copy of a world in another
// process. It returns none for any other value.
func Pack(c *api.Call, v lua.LValue) ([]byte, error) {
	w, ok := api.As[world.World](v)
	if !ok {
		return nil, nil
	}
	return pack(c, w)
}

// pack writes a world in the format that suits it at any size.
func pack(c *api.Call, w world.World) ([]byte, error) {
	format := patternfile.Macrocell
	if isGrid(w) {
		format = patternfile.RLE
	}
	var file bytes.Buffer
	_, err := patternfile.Write(c.Context(), &file, format, w)
	return file.Bytes(), err
}

// Unpack makes the world that Pack described. Its rule is built in, or is written in those bytes.
func Unpack(c *api.Call, packed []byte) (lua.LValue, error) {
	f, err := patternfile.Reader{Store: Store(c)}.Load(c.Context(), bytes.NewReader(packed), nil)
	if err != nil {
		return nil, err
	}
	return NewObject(c.Registry, f.World), nil
}
