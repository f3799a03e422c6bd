// Package sandbox runs Lua functions that cannot be trusted to behave.
//
// A Function is called within a budget of instructions, in any Lua state. A
// File that returns a function is loaded in a worker process, which has no
// files, no other processes and a cap on its memory.
//
// Each use of the workers is a Service. It says what a file may use, and turns
// a question into the function's arguments and its results into an answer:
//
//	var service = &sandbox.Service[setup, question, answer]{Name: "bot", Unit: "move", NewGuest: ...}
//
//	service.Serve() // first thing in main
//
//	pool := service.NewPool(&family)
//	defer pool.Close()
//	session, err := pool.Load(ctx, file, &setup{...}, sandbox.Terms{Limits: limits, Seed: 1})
//	defer session.Close()
//	answer, err := session.Ask(ctx, question{...})
package sandbox

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gridsh/gridsh/interp/api"
)

// A Service is one use of the worker processes. Setups, questions and answers
// travel as JSON.
type Service[Setup, Question, Answer any] struct {
	Name       string // of what a file is, for messages: "bot"
	Unit       string // what one question asks for: "move"
	Parameters string // of the function, for a file that returns none: "game"
	// NewGuest is called once in each worker.
	NewGuest func() Guest[Setup, Question, Answer]
}

// A Guest is a service's side of a worker.
type Guest[Setup, Question, Answer any] interface {
	// Prepare declares what a file may use, in the fresh state that it is about
	// to be loaded in. Two loads with one setup are given the same pointer.
	Prepare(r *api.Registry, setup *Setup) error
	// Answer calls the file's function. Any error but a *Fault ends the worker.
	Answer(f *Function, question Question) (Answer, error)
}

// A Fault is a failure that is the doing of the code that was run.
type Fault struct {
	Why       string // on one line, such as "raised an error: ..."
	Traceback string // empty if none is known
	Output    string // the end of what a file printed
}

// Crashed is the Why of a file whose worker died of no known cause, as when the system kills it.
const Crashed = "crashed its worker process"

func (f *Fault) Error() string { return f.Why }

// Limits are what a file may use.
type Limits struct {
	Instructions int64   // for each question, and for loading
	Seconds      float64 // likewise, for work that instructions do not count
	Memory       int64   // in bytes
}

// backstop adds some twenty times what the instructions should take, so that a
// busy machine does not trip it.
func (l Limits) backstop() time.Duration {
	const slowestRate = 2.5e6
	seconds := min(2+l.Seconds+float64(l.Instructions)/slowestRate, 1e9)
	return time.Duration(seconds * float64(time.Second))
}

// A File is Lua source, read once so that edits during a run change nothing.
type File struct {
	Name   string // for error messages
	Source []byte
}

const largestFile = 16 << 20

// ReadFile reads a file to be loaded.
func ReadFile(path string) (*File, error) {
	if err := CheckRegular(path); err != nil {
		return nil, err
	}
	return api.ReadFile(path, func(r io.Reader) (*File, error) {
		source, err := io.ReadAll(io.LimitReader(r, largestFile+1))
		if len(source) > largestFile {
			return nil, fmt.Errorf("the file is past the limit of %s", api.FormatBytes(largestFile))
		}
		return &File{Name: filepath.Base(path), Source: source}, err
	})
}

// CheckRegular keeps a pipe or a device from being read without end.
func CheckRegular(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return api.FileError(path, err)
	case info.IsDir():
		return fmt.Errorf("%s: it is a folder; name a file in it", path)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: not a regular file", path)
	}
	return nil
}
