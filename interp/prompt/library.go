package prompt

import (
	"encoding"
	"errors"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// Declare adds the functions that go with the prompt: breakpoint, and random_state for the scripts that .save writes.
func Declare(r *api.Registry) {
	r.Globals().Func("breakpoint", "Open the prompt inside the calling function, where its locals and upvalues can be read and changed. "+
		".continue goes on. It does nothing without a terminal, in a worker or in a sandbox.",
		api.Example("local function half(n)\n  if n % 2 == 1 then breakpoint() end\n  return n / 2\nend\nprint(half(4))"),
	).Do(breakpoint)

	r.Globals().Func("random_state", "Where the shell's generator has got to, as a string. Given such a string, it goes back there first.",
		api.Optional("state", api.Text),
		api.Returns("string"),
		api.Example("local here = random_state()\nlocal first = math.random()\nrandom_state(here)\nassert(math.random() == first)"),
	).Do(func(c *api.Call) error {
		generator, ok := r.Random.(encoding.TextUnmarshaler)
		if !ok {
			return errors.New("this generator cannot tell its state")
		}
		if c.Has("state") {
			if err := generator.UnmarshalText([]byte(c.String("state"))); err != nil {
				return err
			}
		}
		return c.Return(api.Str(randomState(r.Random)))
	})
}

// randomState is "" for a generator that cannot tell.
func randomState(random lua51.Random) string {
	var state []byte
	if generator, ok := random.(encoding.TextMarshaler); ok {
		state, _ = generator.MarshalText()
	}
	return string(state)
}
