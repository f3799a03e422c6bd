package lifelib

import (
	"bytes"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
)

// Pack returns the bytes from which Unpack makes a copy of a world in another
// process. It returns none for any other value.
func Pack(c *api.Call, v lua.LValue) ([]byte, error) {
	var file bytes.Buffer
	var err error
	if g, ok := api.As[*life.Grid](v); ok {
		err = patternfile.WriteGrid(c.Context(), &file, patternfile.RLE, g)
	} else if p, ok := api.As[*plane.Pattern](v); ok {
		err = patternfile.WritePattern(c.Context(), &file, patternfile.Macrocell, p)
	}
	return file.Bytes(), err
}

// Unpack makes the world that Pack described.
func Unpack(c *api.Call, packed []byte) (lua.LValue, error) {
	w, err := patternfile.Reader{Store: Store(c)}.Read(c.Context(), bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	if w.Grid != nil {
		return api.TypeOf[*life.Grid](c.Registry).New(w.Grid), nil
	}
	return api.TypeOf[*plane.Pattern](c.Registry).New(w.Pattern), nil
}
