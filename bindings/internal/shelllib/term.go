package shelllib

import (
	"errors"
	"io"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

func declareTerm(r *api.Registry) {
	t := r.Terminal
	module := r.Module("term", "The terminal: keys, size and colour.")

	module.Func("is_terminal", "Whether a standard stream is a terminal, and not a pipe or a file.",
		api.Optional("stream", api.Choice("stream", "stdin", "stdout", "stderr")).Default(api.Str("stdout")),
		api.Returns("boolean"),
		api.Example(`if term.is_terminal("stdin") then print("Press a key.") end`),
	).Do(func(c *api.Call) error {
		streams := map[string]bool{"stdin": t.In.IsTerminal(), "stdout": t.Out.IsTerminal(), "stderr": t.Err.IsTerminal()}
		return c.Return(lua.LBool(streams[c.String("stream")]))
	})

	module.Func("size", "The window's size in characters, or 80 by 24 off a terminal.",
		api.Returns("integer", "columns", "rows"),
		api.Example(`print(("-"):rep((term.size())))`),
	).Do(func(c *api.Call) error {
		columns, rows := t.Size()
		return c.Return(api.Int(columns), api.Int(rows))
	})

	type style = api.Named[term.Style]
	module.Func("paint", "Text in a colour or style, or unchanged if standard output takes no colour.",
		api.Arg("text", api.Text),
		api.Arg("style", api.Enum("style",
			style{Name: "bold", Value: term.Bold}, style{Name: "dim", Value: term.Dim},
			style{Name: "red", Value: term.Red}, style{Name: "green", Value: term.Green},
			style{Name: "yellow", Value: term.Yellow}, style{Name: "blue", Value: term.Blue},
			style{Name: "magenta", Value: term.Magenta}, style{Name: "cyan", Value: term.Cyan})),
		api.Returns("string"),
		api.Example(`print(term.paint("passed", "green"))`),
	).Do(func(c *api.Call) error {
		return c.Return(api.Str(t.Out.Paint(api.Get[term.Style](c, "style"), c.String("text"))))
	})

	module.Func("read_key", "Wait for one key, without Enter. It is the character typed, or a name such as "+
		"up, left, enter, tab, escape or ctrl-a; nil at the end of input and for Ctrl-D.",
		api.Returns("string?"),
		api.Example(`if term.read_key() == "up" then print("north") end`),
	).Do(readKey)
}

func readKey(c *api.Call) error {
	if !c.Registry.HasInput() {
		return errors.New("a worker has no input")
	}
	t := c.Registry.Terminal
	if t.In.IsTerminal() {
		leave, err := t.Enter(term.Raw)
		if err != nil {
			return err
		}
		defer leave()
	}
	for {
		key, err := t.ReadKey(c.Context())
		switch {
		case errors.Is(err, io.EOF) || key.Name == "ctrl-d":
			return c.Return(lua.LNil)
		case err != nil:
			return err
		case key.Name == "ctrl-c" && t.In.IsTerminal():
			t.Interrupt()
			return c.Context().Err()
		case key.Name == "ctrl-z" && t.In.IsTerminal():
			t.Suspend()
		case key.Name != "resize":
			return c.Return(api.Str(key.Name))
		}
	}
}
