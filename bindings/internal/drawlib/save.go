package drawlib

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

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
	extensions = append(extensions, ".png", ".svg", ".gif")
	t.Method("save", "Write a file in the format of its extension: "+alternatives(extensions)+". The object does not advance.",
		api.Arg("path", api.Path),
		paceOptions(), sheetOptions(),
		api.Option("title", api.Text, "a line to stand above a picture"),
		example,
	).Do(func(c *api.Call, value T) error {
		path := c.String("path")
		extension, err := extensionOf(path, extensions)
		if err == nil {
			err = refuse(c, extension != ".gif", "a .gif file", "frames", "step", "fps")
		}
		if err != nil {
			return err
		}
		own := slices.Index(extensions, extension)
		if own >= len(formats) {
			return writeSheet(c, path, extension, picture.Sheet{Pictures: []picture.Picture{value.Picture()}})
		}
		if err := refuse(c, true, "a .png, .svg or .gif file", "scale", "lines", "title"); err != nil {
			return err
		}
		c.Progress("saving", 0)
		return writeFile(path, func(w io.Writer) error { return formats[own].Write(c.Context(), w, value) })
	})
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

// writeSheet completes a sheet from the call's options, and writes it in the format of the extension.
func writeSheet(c *api.Call, path, extension string, sheet picture.Sheet) error {
	sheet.Title, sheet.Scale, sheet.Unruled = c.String("title"), c.Float("scale"), !c.Bool("lines")
	return writeFile(path, func(w io.Writer) error {
		if extension == ".gif" {
			progress := c.Progress("saving", 1)
			return sheet.WriteGIF(c.Context(), w, paceOf(c), progress.Set)
		}
		if c.Progress("saving", 0); extension == ".svg" {
			return sheet.WriteSVG(c.Context(), w)
		}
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
func writeFile(path string, write func(io.Writer) error) error {
	if !strings.EqualFold(filepath.Ext(path), gzipExtension) {
		return api.WriteFile(path, write)
	}
	return api.WriteFile(path, func(w io.Writer) error {
		compressor := gzip.NewWriter(w)
		if err := write(compressor); err != nil {
			return err
		}
		return compressor.Close()
	})
}
