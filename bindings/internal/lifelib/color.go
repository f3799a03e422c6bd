package lifelib

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"golang.org/x/image/colornames"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

var colorKind = api.NewKind(`a colour such as "#ff8000", "orange" or {255, 128, 0}`, "string|integer[]", toColor).
	Suggesting(func() []string { return colornames.Names })

func toColor(c *api.Call, v lua.LValue) (color.RGBA, error) {
	switch v := v.(type) {
	case lua.LString:
		return parseColor(string(v))
	case *lua.LTable:
		return colorFromChannels(c, v)
	}
	return color.RGBA{}, api.ErrKind
}

func parseColor(text string) (color.RGBA, error) {
	digits, isHex := strings.CutPrefix(text, "#")
	if !isHex {
		if named, ok := colornames.Map[api.Fold(text)]; ok {
			return named, nil
		}
		return color.RGBA{}, fmt.Errorf(`unknown colour %s; want "#rrggbb", {r, g, b} or a CSS name%s`,
			api.Quote(text), api.Suggest(text, colornames.Names))
	}
	if d := digits; len(d) == 3 {
		digits = string([]byte{d[0], d[0], d[1], d[1], d[2], d[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if err != nil || len(rgb) != 3 {
		return color.RGBA{}, api.ErrKind
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: math.MaxUint8}, nil
}

func colorFromChannels(c *api.Call, table *lua.LTable) (color.RGBA, error) {
	var rgb [3]uint8
	if lua51.Item(table, len(rgb)+1) != lua.LNil {
		return color.RGBA{}, api.ErrKind
	}
	for i, name := range [...]string{"r", "g", "b"} {
		v := table.RawGetString(name)
		if v == lua.LNil {
			v = lua51.Item(table, i+1)
		}
		channel, err := api.IntegerIn(0, math.MaxUint8).Check(c, "a colour's "+name, v)
		if err != nil {
			return color.RGBA{}, err
		}
		rgb[i] = uint8(channel)
	}
	return color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: math.MaxUint8}, nil
}
