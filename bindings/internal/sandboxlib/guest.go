package sandboxlib

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/datalib"
	"github.com/gridsh/gridsh/bindings/internal/duellib/luabot"
	"github.com/gridsh/gridsh/bindings/internal/heaplib"
	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/bindings/internal/mazelib"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/lua51"
)

// service calls submissions. A question is the message of the arguments.
var service = &sandbox.Service[setup, []byte, answer]{
	Name: "submission", Unit: "call", Parameters: "...",
	NewGuest: func() sandbox.Guest[setup, []byte, answer] { return guest{} },
}

// ServeWorker calls submissions for the process that started this one and
// exits, if it was started for that. Otherwise it returns at once.
func ServeWorker() { service.Serve() }

// shortcuts are the methods that would do an exercise for the student.
var shortcuts = []string{"solve", "distances", "follow_wall", "statistics"}

type setup struct {
	Allow  []string
	Memory int64
}

// An answer comes back even from a call that failed, so that a trace shows how far it got.
type answer struct {
	Results []byte         // a message
	Updates map[int][]byte // the traces and walkers among the arguments, by number
	Altered bool           // a maze among the arguments was changed
}

// guest is the worker's side of a submission.
type guest struct{}

func (guest) Prepare(r *api.Registry, s *setup) error {
	lifelib.Declare(r)
	mazelib.Declare(r)
	luabot.Declare(r)
	heaplib.Declare(r)
	datalib.DeclareJSON(r)
	for _, class := range r.Classes() {
		for _, f := range class.Methods {
			if slices.Contains(shortcuts, f.Name) && !slices.Contains(s.Allow, f.Name) {
				f.Value.GFunction = refusal(f.Name)
			}
		}
	}
	return plane.SetBudget(s.Memory) // patterns lie outside the heap that the cap measures
}

func refusal(name string) lua.LGFunction {
	return func(L *lua.LState) int {
		lua51.Raise(L, fmt.Errorf("the method '%s' is not allowed in this exercise: do that work in your own code", name))
		return 0
	}
}

func (guest) Answer(f *sandbox.Function, question []byte) (a answer, err error) {
	var args []lua.LValue
	var objects []object
	err = inState(f, func(c *api.Call) (err error) {
		args, objects, err = unpack(c, question, nil)
		return err
	})
	if err != nil {
		return a, &sandbox.Fault{Why: "could not be given its arguments: " + sandbox.OneLine(err.Error())}
	}
	results, fault := f.Call(context.Background(), args...)
	err = inState(f, func(c *api.Call) (err error) {
		if err = a.noteChanges(c, objects); err == nil {
			a.Results, _, err = pack(c, results, objects)
		}
		return err
	})
	if fault == nil && err != nil {
		fault = &sandbox.Fault{Why: "returned what cannot leave the sandbox: " + sandbox.OneLine(err.Error())}
	}
	return a, fault
}

// inState runs Go code that may raise a Lua error, outside the function's budget.
func inState(f *sandbox.Function, body func(*api.Call) error) error {
	return f.Registry.Run(context.Background(), body)
}

func (a *answer) noteChanges(c *api.Call, arguments []object) error {
	a.Updates = map[int][]byte{}
	for number, o := range arguments {
		if codecs[o.kind].update == nil && o.kind != mazeKind {
			continue
		}
		packed, err := codecs[o.kind].pack(c, o.value)
		switch {
		case err != nil:
			return err
		case bytes.Equal(packed, o.packed):
		case o.kind == mazeKind:
			a.Altered = true
		case len(packed) > largestMessage:
			return fmt.Errorf("%s of more than %s cannot be copied", api.Describe(o.value), api.FormatBytes(largestMessage))
		default:
			a.Updates[number] = packed
		}
	}
	return nil
}
