package duellib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/interp/api"
)

// declareRebuilding says how .dump writes games and commands.
func (l *library) declareRebuilding(r *api.Registry) {
	l.module.Func("parse", "Read a game from the text of a .duel file.",
		api.Arg("text", api.Text),
		api.Returns(l.Game.Class()),
		api.Example("duel.new():move(\"south\"):save(\"game.duel\")\nprint(duel.parse(io.open(\"game.duel\"):read(\"*a\")))"),
	).Do(func(c *api.Call) error {
		g, err := duel.Read(c.Context(), strings.NewReader(c.String("text")))
		if err != nil {
			return api.FileError("text", err)
		}
		return c.Return(l.Game.New(g))
	})

	l.Game.Rebuild(func(_ *api.Call, g *duel.Game) (string, []lua.LValue, error) {
		var text strings.Builder
		err := g.Write(&text)
		return "duel.parse(%s)", []lua.LValue{api.Str(text.String())}, err
	})

	api.TypeOf[*command](r).Rebuild(func(_ *api.Call, program *command) (string, []lua.LValue, error) {
		words := api.List(program.Words, api.Str)
		if program.Dir != "" {
			words.RawSetString("dir", api.Str(program.Dir))
		}
		return "duel.command(%s)", []lua.LValue{words}, nil
	})
}
