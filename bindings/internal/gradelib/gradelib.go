// Package gradelib is the Lua function grade: every case of a marking file on
// every submission, as a job.
package gradelib

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/bindings/internal/sandboxlib"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

const jobKind = "grade"

// A plan is all that the marks depend on, as the log's header holds it. The unit
// of work n is case n mod len(Cases), on submission n / len(Cases).
type plan struct {
	Cases       []testCase        `json:"cases"`
	Spec        string            `json:"spec,omitempty"` // the marking file's fingerprint
	Submissions []string          `json:"submissions"`    // their names
	Files       map[string]string `json:"files"`          // the fingerprint of each, by name
}

func (p *plan) units() int64 { return int64(len(p.Cases)) * int64(len(p.Submissions)) }

func (p *plan) split(unit int64) (submission, number int) {
	n := int64(len(p.Cases))
	return int(unit / n), int(unit % n)
}

func fingerprint(source []byte) string { return fmt.Sprintf("%x", sha256.Sum256(source)) }

// Declare adds grade, and teaches merge its logs.
func Declare(r *api.Registry) {
	result := api.NewType[*report](r, "grade report", "The marks of some submissions.")
	result.Has("submissions", submissionsType)
	result.Method("marks", "The rows and columns of a CSV of marks: each submission's name, its points in all and for each case, and why it failed any.",
		api.Returns("table[]", "rows"), api.Returns("string[]", "columns"),
		api.Example(sandboxlib.SampleFile+`local rows, columns = grade({{check = function(add) assert(add(1, 2) == 3) end}}, {"add.lua"}):marks()`+"\n"+
			`csv.save("marks.csv", rows, {columns = columns})`),
	).Do(func(c *api.Call, rep *report) error { return c.Return(rep.marks()) })

	r.Globals().Func("grade", "Run every case on every file, on all cores, and give the marks. The cases are a list of "+
		"{name=, points=, check=}, or the path of a file that returns one. A case passes if its check, given the file's "+
		"function as sandbox gives it, raises nothing. A case may carry budgets and allow of its own.",
		api.Arg("cases", specKind), api.Arg("files", api.ListOf(api.Path)),
		sandboxlib.BudgetOptions(),
		api.Option("seed", api.Seed, "fixes the random numbers of the cases and the files; by default 1, so that marks repeat"),
		joblib.Options(),
		api.Returns(result.Class()),
		api.Example(sandboxlib.SampleFile+
			`print(grade({{name = "small", check = function(add) assert(add(1, 2) == 3, "1 + 2 is 3") end}}, {"add.lua"}))`),
	).Do(func(c *api.Call) error {
		rep, err := grade(c)
		if err != nil {
			return err
		}
		return c.Return(result.Record(rep, rep.fields()))
	})

	joblib.OnMerge(r, jobKind, func(c *api.Call, shards *job.Shards) (lua.LValue, error) {
		var logged plan
		if json.Unmarshal(shards.Options, &logged) != nil || logged.units() != shards.Units {
			return nil, errors.New("the first line of the logs does not describe a grading")
		}
		rep := newReport(&logged)
		if err := job.Merge(c.Context(), shards, rep.fold); err != nil {
			return nil, err
		}
		return result.Record(rep, rep.fields()), nil
	})
}

func grade(c *api.Call) (*report, error) {
	run, err := joblib.Open(c)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	seed := chooseSeed(c, run)
	var family supervisor.Family
	defer family.Close()
	p := new(plan)
	if err := p.readSpec(c, seed, &family); err != nil {
		return nil, err
	}
	entries := p.readSubmissions(c)
	options, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	rep := newReport(p)
	shared := &sharedState{saidFalse: make([]atomic.Bool, len(p.Cases))}
	defer shared.warn(c, p.Cases)
	return rep, joblib.Do(run, job.Work[outcome]{
		Header: job.Header{Kind: jobKind, Seed: seed, Units: p.units(), Options: options},
		Fold:   rep.fold,
		NewWorker: func() (job.Worker[outcome], error) {
			return newMarker(c, p, entries, seed, &family, shared)
		},
	})
}

// chooseSeed differs from other jobs' in drawing none: marking twice must give the same marks.
func chooseSeed(c *api.Call, run *joblib.Run) uint64 {
	switch {
	case c.Has("seed"):
		return c.Seed()
	case run.Logged != nil:
		return run.Logged.Seed
	}
	return 1
}

// An entry is a submission's file, or why it cannot be read.
type entry struct {
	file       *sandbox.File
	unreadable error
}

func (p *plan) readSubmissions(c *api.Call) []entry {
	paths := api.Get[[]string](c, "files")
	choices := make([][]string, len(paths))
	for i, path := range paths {
		choices[i] = sandbox.PathNames(path)
	}
	p.Submissions, p.Files = sandbox.ChooseNames(choices), map[string]string{}
	entries := make([]entry, len(paths))
	for i, path := range paths {
		file, err := sandbox.ReadFile(path)
		entries[i] = entry{file, err}
		if err != nil {
			c.Warnf("%s; it gets no marks", sandbox.OneLine(err.Error()))
			continue
		}
		p.Files[p.Submissions[i]] = fingerprint(file.Source)
	}
	return entries
}
