// Package bindings makes the engines into Lua libraries. The packages below it
// convert and check; they decide nothing.
package bindings

import (
	"github.com/gridsh/gridsh/bindings/internal/censuslib"
	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/bindings/internal/demolib"
	"github.com/gridsh/gridsh/bindings/internal/drawlib"
	"github.com/gridsh/gridsh/bindings/internal/duellib"
	"github.com/gridsh/gridsh/bindings/internal/duellib/luabot"
	"github.com/gridsh/gridsh/bindings/internal/gollylib"
	"github.com/gridsh/gridsh/bindings/internal/gradelib"
	"github.com/gridsh/gridsh/bindings/internal/heaplib"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/bindings/internal/mazelib"
	"github.com/gridsh/gridsh/bindings/internal/sandboxlib"
	"github.com/gridsh/gridsh/bindings/internal/shelllib"
	"github.com/gridsh/gridsh/bindings/internal/sweeplib"
	"github.com/gridsh/gridsh/bindings/internal/workbenchlib"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/term"
)

// NewShell makes a shell with every library in it.
func NewShell(t *term.Terminal, seed uint64) *interp.Shell {
	paceCollector()
	// A library comes after those whose types it uses.
	return interp.New(t, random.New(seed),
		guardMemory,

		// life
		lifelib.Declare,
		censuslib.Declare,
		workbenchlib.Declare,
		gollylib.Declare,

		// maze
		mazelib.Declare,

		// duel
		duellib.Declare,

		// drawing
		drawlib.Declare,

		sweeplib.Declare,
		sandboxlib.Declare,
		gradelib.Declare,
		demolib.Declare,
		joblib.Declare,
		datalib.Declare,
		heaplib.Declare,
		shelllib.Declare,
		sortGlobals,
	)
}

func sortGlobals(r *api.Registry) {
	r.Globals().Uses = [][2]string{
		{"to draw", "show, animate, view, plot, film"},
		{"to experiment", "sweep, summarize, merge"},
		{"to teach", "demo, demos, grade, sandbox"},
	}
}

// ServeIfChild must be called first thing in main. Bot files, submissions and SAT searches are run by
// further copies of the running program; in such a copy ServeIfChild does the
// work and exits, and otherwise it returns at once.
func ServeIfChild() {
	luabot.ServeWorker()
	sandboxlib.ServeWorker()
	workbenchlib.ServeSolver()
	supervisor.ServeJanitor()
}

// SetVersion tells the libraries which release they are part of.
func SetVersion(version string) { demolib.Version = version }

// IsGollyExit reports whether a script's error is only the one with which Golly's g.exit ends it.
func IsGollyExit(err error) bool { return gollylib.IsAbort(err) }

// CheckEnvironment reports a wrong value in an environment variable that the engines read.
func CheckEnvironment() error {
	_, err := life.Kernel()
	return err
}
