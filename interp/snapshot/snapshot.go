// Package snapshot takes a Lua state back to an earlier time, and copies a
// function from one state into another, engines' objects included. A sweep
// gives every row the same start, and a lesson goes back a step, this way.
package snapshot

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// Snapshot is a state as it was at one time, but for its coroutines and open files.
type Snapshot struct {
	variables *lua51.Checkpoint
	objects   []func(*api.Call) error // each restores one
}

// Take records all that can be reached from the globals of c's state, or from the roots.
func Take(c *api.Call, roots ...lua.LValue) (*Snapshot, error) {
	variables, userdata := lua51.NewCheckpoint(c.L, roots...)
	s := &Snapshot{variables: variables}
	for _, v := range userdata {
		if api.ClassOf(v) == nil {
			continue
		}
		restore, err := c.Preserve(v)
		if err == nil {
			err = c.Poll()
		}
		if err != nil {
			return nil, err
		}
		s.objects = append(s.objects, restore)
	}
	return s, nil
}

// Restore undoes every change since the snapshot. It may be called again and again.
func (s *Snapshot) Restore(c *api.Call) error {
	s.variables.Restore()
	for _, restore := range s.objects {
		if err := restore(c); err != nil {
			return err
		}
	}
	return nil
}
