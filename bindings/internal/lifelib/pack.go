package lifelib

import (
	"bytes"
	"io"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/machine"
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

// pack writes a world in the format that suits it at any size. It stops once it
// has passed longestPack, and leaves the refusal to the caller's own limit.
func pack(c *api.Call, w world.World) ([]byte, error) {
	format := patternfile.Macrocell
	if isGrid(w) {
		format = patternfile.RLE
	}
	var file packBuffer
	if _, err := patternfile.Write(c.Context(), &file, format, w); err != nil && len(file) <= longestPack {
		return nil, err
	}
	return file, nil
}

// longestPack is the most that either a dump or a sandbox's message holds.
const longestPack = 64 << 20

type packBuffer []byte

func (b *packBuffer) Write(p []byte) (int, error) {
	if len(*b) > longestPack {
		return 0, io.ErrShortWrite
	}
	if size := len(*b) + len(p); size > cap(*b) {
		size = min(2*size, longestPack+len(p))
		machine.Claim(int64(size))
		*b = append(make([]byte, 0, size), *b...)
	}
	*b = append(*b, p...)
	return len(p), nil
}

// Unpack makes the world that Pack described. Its rule is built in, or is written in those bytes.
func Unpack(c *api.Call, packed []byte) (lua.LValue, error) {
	f, err := patternfile.Reader{Store: Store(c)}.Load(c.Context(), bytes.NewReader(packed), nil)
	if err != nil {
		return nil, err
	}
	return NewObject(c.Registry, f.World), nil
}
