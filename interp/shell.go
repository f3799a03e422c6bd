// Package interp is the Lua shell: it runs scripts in a state of declared
// libraries, stops them on a signal, and reports how they ended. It knows
// nothing of what the libraries do.
package interp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/inspect"
	"github.com/gridsh/gridsh/interp/internal/notice"
	"github.com/gridsh/gridsh/interp/internal/stack"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/term"
)

// Shell is the program's main Lua state.
type Shell struct {
	*api.Registry
	watch *watch
}

// New makes a shell, and takes over the process's signals unless t is embedded.
func New(t *term.Terminal, random lua51.Random, libraries ...api.Library) *Shell {
	s := &Shell{api.New(t, random, append(libraries, inspect.DeclareResults)...), watchSignals(t)}
	*api.Shared[*Shell](s.Registry) = s
	return s
}

// Of returns the shell whose state r is, or nil for a worker's.
func Of(r *api.Registry) *Shell { return *api.Shared[*Shell](r) }

// Close flushes the files that scripts left open.
func (s *Shell) Close() { lua51.Close(s.L) }

// Interruptible runs work with a context that Ctrl-C ends, with ErrInterrupted
// as its cause.
func (s *Shell) Interruptible(work func(context.Context) error) error {
	ctx, done := s.watch.begin()
	defer done()
	err := work(ctx)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// SetArgs sets the global arg as Lua 5.1 does: words[script] goes at index 0,
// what follows above it, and what precedes below.
func (s *Shell) SetArgs(words []string, script int) {
	arg := s.L.NewTable()
	for i, word := range words {
		lua51.Set(arg, api.Int(i-script), lua.LString(word))
	}
	s.L.SetGlobal("arg", arg)
}

// RunFile runs a script, whose folder require then searches.
func (s *Shell) RunFile(path string, args ...string) error {
	chunk, err := lua51.LoadFile(s.L, path)
	if err != nil {
		return err
	}
	s.SetScriptDir(filepath.Dir(path))
	return s.run(chunk, args)
}

// Run runs Lua source, which errors call by the given name.
func (s *Shell) Run(name string, source []byte, args ...string) error {
	proto, err := lua51.Compile(source, name)
	if err != nil {
		return err
	}
	return s.run(s.L.NewFunctionFromProto(proto), args)
}

func (s *Shell) run(chunk *lua.LFunction, args []string) error {
	values := make([]lua.LValue, len(args))
	for i, arg := range args {
		values[i] = lua.LString(arg)
	}
	return s.Interruptible(func(ctx context.Context) error {
		_, err := lua51.Call(ctx, s.L, chunk, values...)
		return err
	})
}

// RunCommand is Run for a bundled command. Its user wrote no Lua, so an error
// keeps only its cause, without the line and the function that raised it.
func (s *Shell) RunCommand(name string, source []byte, args ...string) error {
	err := s.Run(name, source, args...)
	var failure *lua51.Error
	if !errors.As(err, &failure) {
		return err
	}
	if failure.Chunk != name && failure.Chunk != "" { // the fault is in a file of the user's
		return errors.New(failure.Message)
	}
	return errors.New(failure.Cause)
}

// Report tells the user of an error, on standard error, and keeps its calls for the debugger.
func (s *Shell) Report(prefix string, err error) {
	t := s.Terminal
	notice.Error(t, prefix+err.Error())
	var failure *lua51.Error
	if !errors.As(err, &failure) {
		return
	}
	failed := api.Shared[stack.Failed](s.Registry)
	*failed = nil
	if len(failure.Frames) > 0 && failure.Frames[0].Globals == s.L.G.Global { // a worker's values must stay in its state
		*failed = failure.Frames
	}
	// Under its heading, a traceback of one frame only repeats the message's position.
	if strings.Count(strings.TrimSpace(failure.Traceback), "\n") > 1 {
		fmt.Fprintln(t.Err, t.Err.Paint(term.Dim, term.Clean(strings.TrimSpace(failure.Traceback))))
	}
}
