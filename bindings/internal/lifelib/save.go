package lifelib

import (
	"context"
	"fmt"
	"io"
	"math/big"

	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/engine/patternfile"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// maxRLECells keeps the string that rle returns to a size that Lua can handle.
const maxRLECells = 1 << 26

func (s shared[T]) declareFiles() {
	s.Method("rle", "Give the text that save would write to an .rle file.",
		api.Returns("string"), s.example("rle()"),
	).Do(func(c *api.Call, w T) error {
		if population := w.Population(); population.Cmp(big.NewInt(maxRLECells)) > 0 {
			return fmt.Errorf("%d cells are too many for a string; the limit is 2^26, but save can write more", population)
		}
		text := lua51.NewBuilder(c.L)
		if _, err := patternfile.Write(c.Context(), text, patternfile.RLE, w); err != nil {
			return err
		}
		return c.Return(api.Str(text.String()))
	})

	s.Method("comments", `List the comments that came with the cells and are saved with them. As in RLE, each begins with "#N" `+
		`for the name, "#O" for the discoverer or "#C".`,
		api.Returns("string[]"), s.example(`set_comments{"#N Glider"}:comments()`),
	).Do(func(c *api.Call, w T) error { return c.Return(api.List(w.Comments(), api.Str)) })

	s.Method("set_comments", `Replace the comments. A line that does not begin with "#N" or "#O" is saved as a plain remark.`,
		api.Arg("lines", api.ListOf(api.Text)), s.example(`set_comments{"#N Glider", "#O Richard K. Guy"}:rle()`),
	).Change(func(c *api.Call, w T) error {
		w.SetComments(api.Get[[]string](c, "lines"))
		return nil
	})

	var formats []drawlib.Format[T]
	for extension, format := range patternfile.Extensions() {
		formats = append(formats, drawlib.Format[T]{Extension: extension, Write: func(ctx context.Context, file io.Writer, w T) error {
			warnings, err := patternfile.Write(ctx, file, format, w)
			for _, warning := range warnings {
				s.library.warnOnce(warning)
			}
			return err
		}})
	}
	drawlib.DeclareSave(s.Type, s.example(`save("glider.rle")`), formats...)
}
