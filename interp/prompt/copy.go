package prompt

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/inspect"
	"github.com/gridsh/gridsh/interp/internal/syntax"
	"github.com/gridsh/gridsh/interp/term"
)

// Terminals drop a text that they find too long, and do not say so.
const (
	safeCopy    = 74_000 // bytes; it is under 100,000 once encoded
	longestCopy = 4 << 20
)

// copy asks the terminal to put a value's text on the clipboard, with the code OSC 52.
func (s *session) copy(chunkName, code string) error {
	t := s.shell.Terminal
	screen := t.Out
	if !screen.IsTerminal() {
		screen = t.Err
	}
	if !screen.IsTerminal() {
		return errors.New(".copy needs a terminal")
	}
	var err error
	results := []lua.LValue{s.shell.L.G.Global.RawGetString("_")}
	if code != "" {
		results, err = s.evaluate(chunkName, syntax.Statement{Text: code})
	}
	if err != nil {
		return err
	}
	if len(results) == 0 || results[0] == lua.LNil {
		return fmt.Errorf("there is nothing to copy: %s has no value", cmp.Or(code, "_"))
	}
	var text string
	err = s.inLua(func(c *api.Call) (err error) {
		text, err = textToCopy(c, results[0])
		return err
	})
	if err != nil {
		return err
	}
	if len(text) > longestCopy {
		return fmt.Errorf("the text has %d bytes, and .copy takes at most %d MiB; save it to a file instead", len(text), longestCopy>>20)
	}
	t.FreshLine()
	note := fmt.Sprintf("Sent %d bytes to the terminal's clipboard.", len(text))
	fmt.Fprintf(screen, "\x1b]52;c;%s\a%s\n", base64.StdEncoding.EncodeToString([]byte(text)), screen.Paint(term.Dim, note))
	if len(text) > safeCopy {
		s.warn("some terminals drop a text as long as this")
	}
	return nil
}

// textToCopy is a world's RLE, a table as Lua, and anything else as tostring gives it.
func textToCopy(c *api.Call, v lua.LValue) (string, error) {
	if class := api.ClassOf(v); class != nil && slices.Contains(class.MethodNames(), "rle") {
		results, err := c.Invoke(c.L.GetField(v, "rle"), v)
		if err != nil {
			return "", err
		}
		return strings.TrimSuffix(results[0].String(), "\n") + "\n", nil
	}
	if number, ok := v.(lua.LNumber); ok {
		return api.FormatNumber(float64(number)), nil
	}
	return inspect.Whole(c, v, longestCopy), nil
}
