package drawlib

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/viewer"
	"github.com/gridsh/gridsh/bindings/internal/host/webpage"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/api"
)

// A Format is one of a type's own kinds of file.
type Format[T any] struct {
	// Extension is in lower case, with its dot: ".rle". Save adds ".gz" to every format by itself.
	Extension string
	Write     func(ctx context.Context, w io.Writer, value T) error
}

// DeclareSave gives a type the method save, which writes its own formats and pictures. The example is Lua that
// saves an object of the type.
func DeclareSave[T picture.Subject](t api.Type[T], example api.Example, formats ...Format[T]) {
	var extensions []string
	for _, format := range formats {
		extensions = append(extensions, format.Extension)
	}
	extensions = append(extensions, ".png", ".svg", ".gif", ".html")
	t.Method("save", "Write a file in the format of its extension: "+alternatives(extensions)+". The object does not advance.",
		api.Arg("path", api.Path),
		paceOptions(), sheetOptions(), atOption(), regionOption(),
		api.Option("title", api.Text, "a line to stand above a picture"),
		example,
	).Do(func(c *api.Call, value T) error {
		path := c.String("path")
		extension, err := extensionOf(path, extensions)
		if err != nil {
			return err
		}
		own := slices.Index(extensions, extension)
		if own >= len(formats) {
			return savePicture(c, path, extension, value)
		}
		err = cmp.Or(refuse(c, true, "a .gif or .html file", "frames", "step", "fps"),
			refuse(c, true, "a .png, .svg, .gif or .html file", "scale", "lines", "title", "at", "region"))
		if err != nil {
			return err
		}
		c.Progress("saving", 0)
		return writeFile(c, path, func(w io.Writer) error { return formats[own].Write(c.Context(), w, value) })
	})
}

func savePicture(c *api.Call, path, extension string, object picture.Subject) error {
	s := viewer.Scene{Objects: []picture.Subject{object}, Title: c.String("title"), Region: api.Get[picture.Rect](c, "region")}
	still := extension == ".png" || extension == ".svg"
	err := cmp.Or(refuse(c, still, "a .gif or .html file", "frames", "step", "fps"),
		refuse(c, extension == ".gif", "a .png, .svg or .html file", "at"),
		refuse(c, c.Has("at"), "an animation, and 'at' saves one moment", "frames", "step", "fps"),
		checkRegion(s))
	if err != nil {
		return err
	}
	if still || c.Has("at") {
		return writeScene(c, path, extension, s, nil)
	}
	return writeScene(c, path, extension, s, new(paceOf(c)))
}

func paceOptions() api.Group {
	return api.Group{
		api.Option("frames", api.IntegerIn(1, 1_000_000), "the length of an animation; by default a few seconds, or a whole search or game"),
		api.Option("step", api.Positive, "generations, cells searched or moves from one frame to the next"),
		api.Option("fps", api.NumberIn(0.01, 1000), "frames per second").Default(api.Int(10)),
	}
}

func paceOf(c *api.Call) picture.Pace {
	return picture.Pace{Frames: c.Int("frames"), Step: uint64(c.Int("step")), FPS: c.Float("fps")}
}

func sheetOptions() api.Group {
	scale := api.NewKind("a number above 0", "number", func(c *api.Call, v lua.LValue) (float64, error) {
		if n, err := api.Number.Convert(c, v); err == nil && n > 0 {
			return n, nil
		}
		return 0, api.ErrKind
	})
	return api.Group{
		api.Option("scale", scale, "pixels to a cell in a file: a whole number, or 1/2, 1/4 and so on"),
		api.Option("lines", api.Bool, "whether a file has lines between Life cells of 8 pixels or more").Default(lua.LTrue),
	}
}

// writeScene writes a scene in the format of the extension, with the call's sheetOptions. If pace is nil it is still,
// at the moment that the call's atOption names.
func writeScene(c *api.Call, path, extension string, s viewer.Scene, pace *picture.Pace) error {
	return writeFile(c, path, func(w io.Writer) error {
		if pace == nil {
			if err := takeMoment(c, &s); err != nil {
				return err
			}
		}
		sheet := sheetOf(s)
		sheet.Scale, sheet.Unruled = c.Float("scale"), !c.Bool("lines")
		switch extension {
		case ".gif":
			return sheet.WriteGIF(c.Context(), w, *pace, c.Progress("saving", 1).Set)
		case ".html":
			return webpage.WriteFigure(c.Context(), w, webpage.Figure{Sheet: sheet, Pace: pace}, c.Progress("saving", 1).Set)
		case ".svg":
			c.Progress("saving", 0)
			return sheet.WriteSVG(c.Context(), w)
		}
		c.Progress("saving", 0)
		return sheet.WritePNG(c.Context(), w)
	})
}

const gzipExtension = ".gz"

// extensionOf returns which of the known extensions a path has, in any case and before any ".gz".
func extensionOf(path string, known []string) (string, error) {
	name := strings.ToLower(filepath.Base(path))
	switch extension := filepath.Ext(strings.TrimSuffix(name, gzipExtension)); {
	case slices.Contains(known, extension):
		return extension, nil
	case extension == "":
		return "", fmt.Errorf("%s has no extension to give its format; use %s", api.Quote(path), alternatives(known))
	default:
		return "", fmt.Errorf("unknown extension %s; use %s", api.Quote(extension), alternatives(known))
	}
}

func alternatives(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// writeFile replaces a file atomically, and compresses it if its name ends in ".gz".
func writeFile(c *api.Call, path string, write func(io.Writer) error) error {
	if !strings.EqualFold(filepath.Ext(path), gzipExtension) {
		return c.Save(path, write)
	}
	return c.Save(path, func(w io.Writer) error {
		compressor := gzip.NewWriter(w)
		if err := write(compressor); err != nil {
			return err
		}
		return compressor.Close()
	})
}
