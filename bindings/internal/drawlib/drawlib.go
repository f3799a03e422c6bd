// Package drawlib declares show, view, animate, film, plot and summarize, and gives other libraries their save method.
package drawlib

import (
	"errors"
	"fmt"
	"image"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/viewer"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/api"
)

// maxObjects is the most objects that are drawn side by side.
const maxObjects = 64

var errInWorker = errors.New("a parallel job cannot take over the terminal; use show or save instead")

// Declare adds the functions that draw, and has the prompt draw its results.
func Declare(r *api.Registry) {
	r.Draw = drawResult
	globals := r.Globals()
	scene := api.Group{
		api.Arg("x", objectsKind()),
		api.Option("labels", api.ListOf(labelKind()), "a label to stand above each object"),
		api.Option("title", api.Text, "a line to stand above all"),
		api.Option("columns", api.IntegerIn(1, maxObjects), "how many objects stand in a row; by default, what shows them largest"),
		regionOption(),
	}
	inPlace := api.Group{
		sizeOptions(),
		api.Option("caption", api.Bool, "whether to describe each object below").Default(lua.LTrue),
	}

	globals.Func("show", "Draw an object, or a list of them side by side, fitted to the window. In a pipe it is plain text.",
		scene, inPlace, atOption(),
		api.Option("file", api.Path, "a .png, .svg or .html file to draw in, instead of the terminal"), sheetOptions(),
		api.Example(`show({life.pattern("glider"), life.pattern("glider"):after(1)}, {labels = {"now", "next"}})`),
	).Do(func(c *api.Call) error {
		s, err := inPlaceScene(c)
		if err != nil {
			return err
		}
		if c.Has("file") {
			return drawToFile(c, s, nil, ".png", ".svg", ".html")
		}
		if err := takeMoment(c, &s); err != nil {
			return err
		}
		return show(c, s)
	})

	globals.Func("animate", "Play an object, or a list of them, in place. Worlds advance. In a pipe only the last frame is shown.",
		scene, paceOptions(), inPlace,
		api.Option("file", api.Path, "a .gif or .html file to play in, instead of the terminal; nothing then advances"), sheetOptions(),
		api.Example(`animate(life.pattern("glider"), {frames = 8, fps = 20})`),
	).Do(func(c *api.Call) error {
		s, err := inPlaceScene(c)
		if err != nil {
			return err
		}
		if c.Has("file") {
			return drawToFile(c, s, new(paceOf(c)), ".gif", ".html")
		}
		return animate(c, s)
	})

	globals.Func("view", "Explore an object, or a list of them, full screen; ? lists the keys. A world keeps the state it is left in.",
		scene,
		api.Example(`if not pcall(view, life.pattern("acorn")) then print("no terminal") end`),
	).Do(func(c *api.Call) error {
		s, err := sceneOf(c)
		if err != nil {
			return err
		}
		return view(c, s)
	})

	declareFilm(r)
	declarePlot(globals)
	declareSummarize(globals)
}

func drawResult(c *api.Call, v lua.LValue) (bool, error) {
	object, ok := api.As[picture.Subject](v)
	if !ok {
		return false, nil
	}
	return true, show(c, viewer.Scene{Objects: []picture.Subject{object}})
}

const drawable = "a grid, pattern, maze, route, walk, walker, distance map, heat map, game, trace or film"

func subjectKind() api.Kind[picture.Subject] {
	return api.Object[picture.Subject](drawable, "userdata|table")
}

// objectsKind takes one object that can be drawn, or a list of them.
func objectsKind() api.Kind[[]picture.Subject] {
	return api.NewKind(drawable+", or a list of them", "userdata|table", func(c *api.Call, v lua.LValue) ([]picture.Subject, error) {
		if object, ok := api.As[picture.Subject](v); ok {
			return []picture.Subject{object}, nil
		}
		objects, err := api.ListOf(subjectKind()).Convert(c, v)
		if err == nil && (len(objects) == 0 || len(objects) > maxObjects) {
			err = fmt.Errorf("a list to draw holds 1 to %d objects, got %d", maxObjects, len(objects))
		}
		return objects, err
	})
}

func labelKind() api.Kind[string] {
	return api.NewKind("a string or a number", "string|number", func(_ *api.Call, v lua.LValue) (string, error) {
		if v.Type() != lua.LTString && v.Type() != lua.LTNumber {
			return "", api.ErrKind
		}
		return plainText(v), nil
	})
}

// plainText writes a string, number or boolean as print would.
func plainText(v lua.LValue) string {
	if n, ok := v.(lua.LNumber); ok {
		return api.FormatNumber(float64(n))
	}
	return v.String()
}

func sizeOptions() api.Group {
	side := api.IntegerIn(4, 2000)
	return api.Group{
		api.Option("width", side, "the most columns to take; by default, the window's"),
		api.Option("height", side, "the most rows to take; by default, what fits the window"),
	}
}

func sceneOf(c *api.Call) (viewer.Scene, error) {
	s := viewer.Scene{
		Objects: api.Get[[]picture.Subject](c, "x"),
		Labels:  api.Get[[]string](c, "labels"),
		Title:   c.String("title"),
		Columns: c.Int("columns"),
		Region:  api.Get[picture.Rect](c, "region"),
	}
	if len(s.Labels) > len(s.Objects) {
		return s, fmt.Errorf("there are more labels (%d) than objects (%d)", len(s.Labels), len(s.Objects))
	}
	return s, checkRegion(s)
}

func inPlaceScene(c *api.Call) (viewer.Scene, error) {
	if err := refuse(c, !c.Has("file"), "a file", "scale", "lines"); err != nil {
		return viewer.Scene{}, err
	}
	if err := refuse(c, c.Has("file"), "the terminal", "width", "height", "caption"); err != nil {
		return viewer.Scene{}, err
	}
	s, err := sceneOf(c)
	s.Size, s.Uncaptioned = image.Pt(c.Int("width"), c.Int("height")), !c.Bool("caption")
	return s, err
}

// refuse reports the first of some options that was given where it would have no effect.
func refuse(c *api.Call, useless bool, purpose string, options ...string) error {
	for _, name := range options {
		if useless && c.Has(name) {
			return fmt.Errorf("the option '%s' is only for %s", name, purpose)
		}
	}
	return nil
}

// drawToFile writes a scene to the file that the option names: as an animation, or still if pace is nil.
func drawToFile(c *api.Call, s viewer.Scene, pace *picture.Pace, extensions ...string) error {
	path := c.String("file")
	extension, err := extensionOf(path, extensions)
	if err != nil {
		return err
	}
	return writeScene(c, path, extension, s, pace)
}
