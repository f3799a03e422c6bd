// Package joblib gives every kind of job the same options in Lua (jobs, log and
// shard), the same log file and progress bar, and one merge.
//
//	run, err := joblib.Open(c)
//	if err != nil {
//		return err
//	}
//	defer run.Close()
//	seed, err := run.Seed()
//	...
//	err = joblib.Do(run, job.Work[R]{Header: job.Header{Kind, Seed, Units, Options}, NewWorker, Fold})
package joblib

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

// Options declares jobs, log and shard.
func Options() api.Clause {
	return api.Group{
		api.Option("jobs", api.IntegerIn(1, 4096), "how many workers to run; by default one for each core"),
		api.Option("log", api.Path, "a file that records the work as it goes; running again with it resumes"),
		api.Option("shard", api.NewKind(`a string such as "2/3"`, "string", toShard), "do only part I of N, for merge to join"),
	}
}

func toShard(c *api.Call, v lua.LValue) (job.Shard, error) {
	text, err := api.Text.Convert(c, v)
	if err != nil {
		return job.Shard{}, err
	}
	return job.ParseShard(text)
}

// Run is a job that a call with Options is about to do.
type Run struct {
	Shard job.Shard
	// Logged is the header of the log being resumed, or nil.
	Logged *job.Header

	call *api.Call
	log  *logFile
}

// Open reads the call's Options, and the header of its log if there is one
// already. It changes no file.
func Open(c *api.Call) (*Run, error) {
	run := &Run{call: c, Shard: api.Get[job.Shard](c, "shard")}
	if !c.Has("log") {
		return run, nil
	}
	var err error
	if run.log, err = openLogFile(c.String("log")); err != nil {
		return nil, err
	}
	if run.log.earlier != nil {
		run.Logged = &run.log.earlier.Header
	}
	return run, nil
}

// Close releases the log.
func (run *Run) Close() {
	if run.log != nil {
		run.log.close()
	}
}

// Seed is the call's option "seed", or else the log's, or else a fresh one.
func (run *Run) Seed() (uint64, error) {
	c := run.call
	seed := c.Seed() // drawn even when resuming, so that the script's later draws are the same
	switch {
	case c.Has("seed"):
	case run.Logged != nil:
		seed = run.Logged.Seed
	case !run.Shard.Whole():
		return 0, errors.New("a shard needs a seed, the same for all the shards of a job")
	}
	return seed, nil
}

// Do runs the work with the call's shard, log and progress bar, and with its
// number of workers unless work.Workers is set.
func Do[R any](run *Run, work job.Work[R]) error {
	c := run.call
	work.Shard = run.Shard
	if work.Workers == 0 {
		work.Workers = cmp.Or(c.Int("jobs"), runtime.GOMAXPROCS(0))
	}
	if run.log != nil {
		if err := run.log.begin(work.Header); err != nil {
			return err
		}
		work.Resume, work.Log = run.log.earlier, run.log
	}
	if work.Resume != nil {
		warnOfDamage(c, &work)
	}
	progress := c.Progress(work.Kind, float64(run.Shard.Size(work.Units)))
	defer progress.End()
	work.Progress = func(done int64) { progress.Set(float64(done)) }
	err := job.Run(c.Context(), work)
	if err != nil || run.log == nil {
		return err
	}
	return run.log.sync()
}

// warnOfDamage has the first worker tell of the log's damaged lines. One is made
// only after the log is read, and only if there is work left to do.
func warnOfDamage[R any](c *api.Call, work *job.Work[R]) {
	warn := sync.OnceFunc(func() {
		if damage := work.Resume.Damage(); damage != nil {
			c.Warnf("%v; the units that are missing are run again", damage)
		}
	})
	newWorker := work.NewWorker
	work.NewWorker = func() (job.Worker[R], error) {
		warn()
		return newWorker()
	}
}

// Merger makes a job's report from its shards, by way of job.Merge.
type Merger func(*api.Call, *job.Shards) (lua.LValue, error)

// An Aligner rewrites the headers of logs that describe one job in different words, so that they agree.
type Aligner func(*api.Call, []*job.Log)

type mergers struct {
	byKind   map[string]Merger
	aligners []Aligner
}

// BeforeMerge has align see the logs of every merge before their headers are compared.
func BeforeMerge(r *api.Registry, align Aligner) {
	known := api.Shared[mergers](r)
	known.aligners = append(known.aligners, align)
}

// OnMerge teaches merge a kind of job. The command prints the report's tostring.
func OnMerge(r *api.Registry, kind string, merge Merger) {
	known := api.Shared[mergers](r)
	if known.byKind == nil {
		known.byKind = map[string]Merger{}
	}
	known.byKind[kind] = merge
}

// Declare adds merge.
func Declare(r *api.Registry) {
	r.Globals().Func("merge", "Join the logs of a job's shards, and return what one unsharded run would have, with the kind of job.",
		api.Arg("logs", api.ListOf(api.Path)),
		api.Returns("table", "report"), api.Returns("string", "kind"),
		api.Example("for i = 1, 2 do\n"+
			`  sweep({n = {1, 2, 3}}, function(p) return {square = p.n ^ 2} end, {seed = 1, shard = i .. "/2", log = i .. ".jsonl"})`+
			"\nend\n"+`print(#merge{"1.jsonl", "2.jsonl"})`),
	).Do(merge)
}

func merge(c *api.Call) error {
	var logs []*job.Log
	for _, path := range api.Get[[]string](c, "logs") {
		log, done, err := Read(path)
		if err != nil {
			return err
		}
		defer done()
		logs = append(logs, log)
	}
	known := api.Shared[mergers](c.Registry)
	for _, align := range known.aligners {
		align(c, logs)
	}
	shards, err := job.Gather(logs)
	if err != nil {
		return err
	}
	merger := known.byKind[shards.Kind]
	if merger == nil {
		return fmt.Errorf("the logs are of an unknown kind of job, %s", api.Quote(shards.Kind))
	}
	c.Progress("merge", 0)
	report, err := merger(c, shards)
	if err != nil {
		return err
	}
	return c.Return(report, api.Str(shards.Kind))
}
