// Package bindings makes the engines into Lua libraries. The packages below it
// convert and check; they decide nothing.
package bindings

import (
	"github.com/gridsh/gridsh/bindings/internal/censuslib"
	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/bindings/internal/shelllib"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/term"
)

// NewShell makes a shell with every library in it.
func NewShell(t *term.Terminal, seed uint64) *interp.Shell {
	// A library comes after those whose types it uses.
	return interp.New(t, random.New(seed),
		// life
		lifelib.Declare,
		censuslib.Declare,

		// maze

		// duel

		// drawing
		drawlib.Declare,

		joblib.Declare,
		datalib.Declare,
		shelllib.Declare,
	)
}

// CheckEnvironment reports a wrong value in an environment variable that the engines read.
func CheckEnvironment() error {
	_, err := life.Kernel()
	return err
}
