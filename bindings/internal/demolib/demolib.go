// Package demolib lets Lua play lessons, and open the debugger.
package demolib

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/prompt"
	"github.com/gridsh/gridsh/scripts"
)

// Declare adds demo and demos, and the prompt's own functions.
func Declare(r *api.Registry) {
	prompt.Declare(r)

	lesson := api.Path.Suggesting(names)
	lesson.Want = "a bundled lesson's name or a Lua file"

	r.Globals().Func("demo", "Play a lesson: its comments are the narration, and each statement waits at the prompt. "+
		"Off a terminal it plays straight through.",
		api.Optional("lesson", lesson).Default(api.Str("tour")),
		api.Option("step", api.Positive, "the step to start at; those before it run unseen").Default(api.Int(1)),
		api.Option("file", api.Path, "a .html file, to write the lesson to as a web page in place of playing it"),
		api.Option("live", api.Bool, "make that page the whole of gridsh, which opens on the lesson for its reader to run and change"),
		api.Option("with", api.ListOf(api.Path), "the files and folders that go into a live page with the lesson"),
		api.Example(`demo("borders")`),
	).Do(play)

	r.Globals().Func("demos", "The bundled lessons, in the order to take them.",
		api.Returns("{name: string, title: string}[]"),
		api.Example(`for _, lesson in ipairs(demos()) do print(lesson.name, lesson.title) end`),
	).Do(func(c *api.Call) error {
		return c.Return(api.List(scripts.Lessons(), func(s scripts.Script) lua.LValue {
			return api.Table(api.F("name", api.Str(s.Name)), api.F("title", api.Str(s.Summary())))
		}))
	})
}

func names() (list []string) {
	for _, lesson := range scripts.Lessons() {
		list = append(list, lesson.Name)
	}
	return list
}

func play(c *api.Call) error {
	shell, name := interp.Of(c.Registry), c.String("lesson")
	if shell == nil {
		return errors.New("a worker cannot play a lesson")
	}
	for _, lesson := range scripts.Lessons() {
		if api.Fold(lesson.Name) == api.Fold(name) {
			return present(c, lesson.Name, lesson.Source, true)
		}
	}
	source, err := api.Load(c.Context(), name, textfile.Read)
	if err != nil && !strings.ContainsAny(name, `./\`) {
		return api.Unknown("lesson", name, names())
	}
	if err != nil {
		return err
	}
	shell.SetScriptDir(filepath.Dir(name))
	return present(c, name, source, false)
}

func present(c *api.Call, name string, source []byte, bundled bool) error {
	extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(c.String("file")), ".gz"))
	switch {
	case c.Has("file") && extension != ".html" && extension != ".htm":
		return fmt.Errorf("file must end in .html, got %s", api.Quote(c.String("file")))
	case c.Has("with") && !c.Bool("live"):
		return errors.New("with needs live = true")
	case c.Bool("live") && !c.Has("file"):
		return errors.New("live needs file, the page to write")
	case c.Bool("live"):
		return saveLive(c, name, source, bundled)
	case c.Has("file"):
		return savePage(c, name, string(source))
	}
	return prompt.Present(interp.Of(c.Registry), name, string(source), c.Int("step"), nil)
}
