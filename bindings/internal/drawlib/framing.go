package drawlib

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/viewer"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

func regionOption() api.Clause {
	const luaType = "integer[]|{x: integer, y: integer, width: integer, height: integer}"
	return api.Option("region", api.NewKind("a table {x, y, width, height}", luaType, toRegion), "the cells to draw: {x, y, width, height}")
}

func toRegion(c *api.Call, v lua.LValue) (picture.Rect, error) {
	table, ok := v.(*lua.LTable)
	if !ok {
		return picture.Rect{}, api.ErrKind
	}
	listed := lua51.Length(table)
	if listed != 0 && listed != 4 {
		return picture.Rect{}, fmt.Errorf("a region is four numbers, {x, y, width, height}, and this one has %d", listed)
	}
	var numbers [4]int64
	for i, name := range []string{"x", "y", "width", "height"} {
		field, kind := table.RawGetString(name), api.Integer
		if listed > 0 {
			field = lua51.Item(table, i+1)
		}
		if i >= 2 {
			kind = api.Positive
		}
		n, err := kind.Check(c, "the region's "+name, field)
		if err != nil {
			return picture.Rect{}, err
		}
		numbers[i] = int64(n)
	}
	return picture.Rect{X: numbers[0], Y: numbers[1], Width: numbers[2], Height: numbers[3]}, nil
}

// checkRegion refuses a region that misses one of the objects.
func checkRegion(s viewer.Scene) error {
	if s.Region.Empty() {
		return nil
	}
	for _, p := range s.Pictures() {
		r := s.Region
		bounds, _ := p.Bounds(0)
		if !p.Look().Endless && r.Intersect(bounds).Empty() {
			return fmt.Errorf("the region of %dx%d at (%d, %d) lies outside a picture of %dx%d", r.Width, r.Height, r.X, r.Y, bounds.Width, bounds.Height)
		}
	}
	return nil
}

func atOption() api.Clause {
	return api.Option("at", api.Count, "the one moment to draw: after so many steps of a search, game or film, or generations from now")
}

// A moment is a picture that has been played to some step, as an object of its own.
type moment struct{ picture picture.Picture }

func (m moment) Picture() picture.Picture { return m.picture }

// takeMoment replaces a scene's objects with what they are at the step that the option at names, if it is given.
// In a list, a recording that is over by then stays at its end.
func takeMoment(c *api.Call, s *viewer.Scene) error {
	if !c.Has("at") {
		return nil
	}
	at, longest := c.Int("at"), -1
	for i, p := range s.Pictures() {
		switch moving := p.(type) {
		case picture.World:
			later := moving.Copy()
			c.Progress("stepping", 0)
			if err := later.Step(c.Context(), uint64(at)); err != nil {
				return err
			}
			s.Objects[i], longest = moment{later}, max(longest, at)
		case picture.Recording:
			moving.Seek(min(at, moving.Steps()))
			s.Objects[i], longest = moment{moving}, max(longest, moving.Steps())
		}
	}
	if longest < 0 {
		return errors.New("the option 'at' is only for what plays, such as a world, a search or a game")
	}
	if at > longest {
		return fmt.Errorf("at is %d, but the last step is %d", at, longest)
	}
	return nil
}
