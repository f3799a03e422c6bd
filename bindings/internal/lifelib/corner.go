package lifelib

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/plane"
)

// Corner returns the top left corner of the bounds of a pattern that is not empty.
func Corner(p *plane.Pattern) (x, y lua.LValue) {
	box, _ := p.Bounds()
	return nearest(box.X), nearest(box.Y)
}
