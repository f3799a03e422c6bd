package joblib

import (
	"context"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
	"github.com/gridsh/gridsh/interp/snapshot"
	"github.com/gridsh/gridsh/interp/term"
)

// A State is a worker's own Lua state, with copies of some of the user's
// functions. It starts each piece of work from the same snapshot.
type State struct {
	Functions []lua.LValue

	registry *api.Registry
	random   *random.Source
	seed     uint64
	start    *snapshot.Snapshot
}

// NewState copies functions, and all that they use, from the state of the call.
func NewState(c *api.Call, seed uint64, functions ...*lua.LFunction) (*State, error) {
	// They are copied behind one function, so that they still share what they shared.
	chunk, err := lua51.Compile([]byte("local list = ... return function() return list end"), "job")
	if err != nil {
		return nil, err
	}
	holder, err := c.Invoke(c.L.NewFunctionFromProto(chunk), api.List(functions, func(f *lua.LFunction) lua.LValue { return f }))
	if err != nil {
		return nil, err
	}
	s := &State{random: random.New(seed), seed: seed}
	s.registry = c.Registry.Spawn(s.random)
	return s, s.inLua(c.Context(), func(own *api.Call) error {
		copied, err := snapshot.Import(own, c.Registry, holder[0].(*lua.LFunction))
		if err != nil {
			return err
		}
		list, err := own.Invoke(copied)
		if err != nil {
			return err
		}
		for _, f := range lua51.Pairs(list[0].(*lua.LTable)) {
			s.Functions = append(s.Functions, f)
		}
		s.start, err = snapshot.Take(own, s.Functions...)
		return err
	})
}

// Run calls body in the state as it was at first, with the seed's random stream of the given number.
func (s *State) Run(ctx context.Context, stream uint64, body func(*api.Call) error) error {
	*s.random = *random.Stream(s.seed, stream)
	return s.inLua(ctx, func(c *api.Call) error {
		if err := s.start.Restore(c); err != nil {
			return err
		}
		return body(c)
	})
}

// inLua returns body's error as it is.
func (s *State) inLua(ctx context.Context, body func(*api.Call) error) error {
	var err error
	raised := s.registry.Run(ctx, func(c *api.Call) error {
		err = body(c)
		return nil
	})
	return errors.Join(raised, err)
}

// Close flushes the files that the functions left open.
func (s *State) Close() { lua51.Close(s.registry.L) }

// KeepTraceback gives a job's error the calls that led to it in a State, which
// would otherwise give way to those that led to the job. The function is the
// job's, and the place ends the traceback: "a row of the sweep".
func KeepTraceback(c *api.Call, err error, function, place string) error {
	failure, ok := errors.AsType[*lua51.Error](err)
	if !ok || failure.Traceback == "" || c.Context().Err() != nil {
		return err
	}
	return &lua51.Error{Function: function, Cause: term.Clean(err.Error()), Traceback: failure.Traceback + "\n\tin " + place}
}
