package gollylib

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/textfile"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// A script is the state of one run_script.
type script struct {
	input
	running    bool
	exitCalled bool
	userFolder string // the working folder from before it began
	caught     string // the error that it passed to continue, which is raised when it ends

	answers        []string
	unanswered     int // questions that have taken their defaults since a world last changed
	lastUnanswered string

	stopWatching func()
	resumed      func() bool // after Ctrl-Z, while watching
}

// runScript is g.run_script(path, {answers = list, events = list, clipboard = path}).
func runScript(c call) int {
	path, options := c.text(1), api.Table()
	if c.L.Get(2) != lua.LNil {
		options = c.table(2)
	}
	if c.running {
		c.fail("a script is already running; it can run another with g.open")
	}
	next, clipboardPath := c.readOptions(options)
	if clipboardPath != "" {
		c.loadClipboard(clipboardPath)
	}
	loaded := c.clipboard
	if err := c.runAsGolly(path, next); err != nil {
		lua51.Raise(c.L, err)
	}
	if clipboardPath != "" && c.clipboard != loaded {
		c.check(c.lifeCall().Save(clipboardPath, func(file io.Writer) error {
			_, err := io.WriteString(file, c.clipboard)
			return err
		}))
	}
	return 0
}

// openScript runs a script as part of the one that is running, or else by itself.
func (c call) openScript(path string) {
	var err error
	if c.running {
		err = c.runFile(path)
	} else {
		err = c.runAsGolly(path, script{})
	}
	if err != nil {
		lua51.Raise(c.L, err)
	}
}

func (c call) readOptions(options *lua.LTable) (next script, clipboardPath string) {
	for key, value := range lua51.Pairs(options) {
		var err error
		switch name := c.choice(lua.LVAsString(key), "option", "answers", "events", "clipboard"); name {
		case "answers":
			next.answers, err = api.ListOf(api.Text).Check(c.lifeCall(), name, value)
		case "events":
			next.events, err = api.ListOf(api.Text).Check(c.lifeCall(), name, value)
		default:
			clipboardPath, err = api.Path.Check(c.lifeCall(), name, value)
		}
		c.check(err)
	}
	return next, clipboardPath
}

// loadClipboard takes a file that does not exist yet as empty.
func (c call) loadClipboard(path string) {
	text, err := api.Read(c.lifeCall(), path, textfile.Read)
	if !errors.Is(err, fs.ErrNotExist) {
		c.check(err)
	}
	c.clipboard = string(text)
}

// runAsGolly runs a script from start to end. exit, Escape and os.exit(0) are no errors.
func (c call) runAsGolly(path string, next script) error {
	defer lua51.PreferLua54(c.L)()
	defer c.extendModulePath()()
	c.script = next
	c.running, c.userFolder = true, fullPath(".")
	defer c.endScript()
	if c.hasKeys() && inForeground() {
		c.watchKeys()
	}
	c.L.G.Global.RawSetString("golly", portable(c.L, giveModule))

	err := c.runFile(path)
	if c.ctx().Err() != nil {
		return err
	}
	c.finishScreen()
	exit, exited := errors.AsType[*lua51.Exit](err)
	switch {
	case exited && exit.Code != 0:
		return err
	case err != nil && !exited && !IsAbort(err):
		return err
	case c.caught != "" && !strings.Contains(c.caught, abortText):
		text := withoutCommand(c.caught)
		return &lua51.Error{Value: api.Str(text), Message: text, Cause: text}
	case !c.exitCalled && (IsAbort(err) || c.caught != ""):
		c.say("Script aborted.")
	case len(c.answers) > 0:
		c.lifeCall().Warnf("the script asked no question for the answer %s", api.Quote(c.answers[0]))
	}
	return nil
}

// withoutCommand takes the bundled command's own line off a traceback that a script has made.
func withoutCommand(traceback string) string {
	lines := slices.Collect(strings.Lines(traceback))
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "gridsh golly:") })
	return strings.TrimSpace(strings.Join(lines, ""))
}

func (s *session) endScript() {
	if s.watching {
		s.stopWatching()
	}
	if temporary := s.folders["temp"]; temporary != "" {
		_ = os.RemoveAll(temporary) // it is only litter
		maps.DeleteFunc(s.folders, func(_, path string) bool { return strings.HasPrefix(path, temporary) })
	}
	s.script, s.screen = script{}, screen{}
}

// watchKeys has every function look for Escape, and keeps typing from spoiling the picture.
func (s *session) watchKeys() {
	leave, err := s.registry.Terminal.Enter(term.Unechoed)
	if err != nil {
		return
	}
	resumed, stop := s.registry.Terminal.WatchResume()
	s.watching, s.resumed = true, resumed
	s.stopWatching = func() {
		s.watching = false
		stop()
		leave()
	}
}

// extendModulePath lets require find every module in Golly's folder of scripts.
func (c call) extendModulePath() (restore func()) {
	library, ok := c.L.G.Global.RawGetString("package").(*lua.LTable)
	if !ok || c.gollyFolder == "" {
		return func() {}
	}
	before := library.RawGetString("path")
	library.RawSetString("path", api.Str(lua.LVAsString(before)+";"+strings.Join(modulePaths(c.gollyFolder), ";")))
	return func() { library.RawSetString("path", before) }
}

// runFile runs a script in its own folder, as Golly does.
func (c call) runFile(path string) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	folder := filepath.Dir(path)
	if folder != "." {
		path = fullPath(path) // which the script may read from the debug library
	}
	chunk, err := lua51.LoadFile(c.L, path)
	if err != nil {
		return err
	}
	if c.registry.HasInput() { // the rows of a sweep share one working folder
		if err := os.Chdir(folder); err != nil {
			return err
		}
		defer os.Chdir(here) //nolint:errcheck // if the script has removed it, the next file that is needed says so
	}
	_, err = lua51.Call(c.ctx(), c.L, chunk)
	return err
}
