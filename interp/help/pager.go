package help

import (
	"context"
	"io"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// Show explains a function, module or object, given itself or its name. Any other string is
// searched for, and nil gives the overview. On a terminal it waits after each windowful.
func Show(ctx context.Context, r *api.Registry, topic lua.LValue) error {
	t, text := r.Terminal, about(r, topic)
	// Keys that are already waiting were not meant for the pager.
	if _, rows := t.Size(); !r.HasInput() || !t.Interactive() || t.In.Buffered() > 0 || strings.Count(text, "\n") < rows {
		_, err := io.WriteString(t.Out, text)
		return err
	}
	return paged(ctx, t, slices.Collect(strings.Lines(text)))
}

// paged writes lines a windowful at a time. They stay on the screen, to be read while typing.
func paged(ctx context.Context, t *term.Terminal, lines []string) error {
	leave, err := t.Enter(term.Raw)
	if err != nil {
		return err
	}
	defer leave()
	windowful := func() int {
		_, rows := t.Size()
		return max(1, rows-2)
	}
	for count := windowful(); ; {
		count = min(count, len(lines))
		if _, err := io.WriteString(t.Out, strings.Join(lines[:count], "")); err != nil || count == len(lines) {
			return err
		}
		lines = lines[count:]
		columns, _ := t.Size()
		_, _ = io.WriteString(t.Out, t.Out.Paint(term.Reverse, term.Truncate(" Space for more · Enter for a line · q to stop ", columns-1)))
		key, err := t.ReadKey(ctx)
		_, _ = io.WriteString(t.Out, "\r\x1b[K") // a failure shows at the next write
		switch key.Name {
		case " ", "page_down":
			count = windowful()
		case "enter", "down":
			count = 1
		case "resize":
			count = 0
		case "q":
			return nil
		default:
			if len(key.Name) == 1 { // the next entry has been begun
				return t.In.UnreadByte()
			}
			return err
		}
	}
}
