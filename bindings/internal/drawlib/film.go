package drawlib

import (
	"github.com/gridsh/gridsh/bindings/internal/host/film"
	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/api"
)

func declareFilm(r *api.Registry) {
	const sample = `film():add(life.pattern("glider"), "before"):add(life.pattern("block"), "after")`
	t := api.NewType[*film.Film](r, "film", "Snapshots of anything that can be drawn, which play as one animation.")

	r.Globals().Func("film", "Make an empty film, to fill with snapshots and play with show, animate, view or save. It holds at most 256 MiB.",
		api.Returns(t.Class()), api.Example("animate("+sample+")"),
	).Do(func(c *api.Call) error { return c.Return(t.New(new(film.Film))) })

	t.Method("add", "Keep a snapshot of an object as it now stands.",
		api.Arg("x", subjectKind()),
		api.Optional("caption", labelKind()),
		api.Example(sample),
	).Change(func(c *api.Call, f *film.Film) error {
		p := api.Get[picture.Subject](c, "x").Picture()
		if c.Has("caption") {
			return f.Add(c.Context(), p, c.String("caption"))
		}
		return f.Add(c.Context(), p, p.Caption())
	})

	t.Method("__len", "Give the number of frames.", api.Returns("integer"), api.Example("local frames = #"+sample)).
		Do(func(c *api.Call, f *film.Film) error { return c.Return(api.Int(f.Len())) })

	DeclareSave(t, api.Example(sample+`:save("film.gif", {fps = 1})`))
}
