package duellib

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"os"
	"sync"

	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

// An earlierLog is the option "reuse". Both contests go round by round, so the
// log is read only as far as the workers have come, and memory stays bounded.
type earlierLog struct {
	*gameLog

	mutex    sync.Mutex
	next     func() (tournament.Record, error, bool) // the next game that the new contest has too
	stop     func()
	ready    map[int64]tournament.Record // by unit of the new contest
	perRound int64                       // its games in a round
	reached  int64                       // the round of the last game read
	folded   int64                       // the units before this are done with
	err      error
}

// openEarlier checks that the log was played under the same terms, whoever
// played. It returns nil if the call reuses none.
func openEarlier(c *api.Call, t *terms) (*earlierLog, error) {
	if !c.Has("reuse") {
		return nil, nil //nolint:nilnil // the methods take nil
	}
	path := c.String("reuse")
	if t.Game.Variant != duel.Cycles {
		return nil, fmt.Errorf("only games of cycles can be reused; those of %s depend on who else plays", t.Game.Variant)
	}
	if sameFile(path, c.String("log")) {
		return nil, fmt.Errorf("%s cannot be both the log and the one to reuse; name a new log", path)
	}
	log, err := openGameLog(path)
	if err != nil {
		return nil, err
	}
	seed := log.Seed
	if c.Has("seed") {
		seed = c.Seed()
	}
	if difference := log.terms.conditions(log.Seed).Difference(t.conditions(seed)); difference != "" {
		log.close()
		return nil, fmt.Errorf("%s cannot be reused: it has %s", path, difference)
	}
	return &earlierLog{gameLog: log}, nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, err2 := os.Stat(b)
	return err == nil && err2 == nil && os.SameFile(first, second)
}

// conditions is a header of what decides a game of cycles, besides its bots.
func (t *terms) conditions(seed uint64) job.Header {
	plan := tournament.Plan{Game: t.Game, Opening: t.Opening, Arenas: t.Arenas, RandomStarts: t.RandomStarts}
	options, _ := json.Marshal(terms{Plan: plan, budgets: t.budgets})
	return job.Header{Seed: seed, Options: options}
}

// seed is the run's, which by default is the earlier log's.
func (e *earlierLog) seed(c *api.Call, run *joblib.Run) (uint64, error) {
	if e == nil {
		return run.Seed()
	}
	c.Seed() // drawn as in any run, so that the script's later draws are the same
	return e.Seed, nil
}

func (e *earlierLog) close() {
	if e == nil {
		return
	}
	if e.stop != nil {
		e.stop()
	}
	e.gameLog.close()
}

// start begins to read for a contest. It returns the fold to use, by which it
// learns what the contest's own log already held.
func (e *earlierLog) start(ctx context.Context, t *terms, shard job.Shard, fold job.Fold[tournament.Record]) job.Fold[tournament.Record] {
	e.ready, e.perRound = map[int64]tournament.Record{}, int64(t.Total()/t.Games*2)
	reuse := t.Reuse(&e.terms.Plan)
	e.next, e.stop = iter.Pull2(func(yield func(tournament.Record, error) bool) {
		err := e.each(ctx, func(old tournament.Record) (bool, error) {
			record, shared := reuse(old)
			if !shared || !shard.Whole() && (record.Number-1)%shard.Count != shard.Index-1 {
				return false, nil
			}
			if _, err := e.replay(old); err != nil {
				return true, err
			}
			return !yield(record, nil), nil
		})
		if err != nil {
			yield(tournament.Record{}, err)
		}
	})
	return func(unit int64, record tournament.Record) (bool, error) {
		e.mutex.Lock()
		delete(e.ready, unit)
		e.folded = unit + 1
		e.mutex.Unlock()
		return fold(unit, record)
	}
}

// take returns a unit's game, if the log has it.
func (e *earlierLog) take(unit int64) (record tournament.Record, found bool, err error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for e.err == nil && e.reached <= unit/e.perRound {
		next, err, more := e.next()
		if !more {
			break
		}
		n := int64(next.Number - 1)
		e.err, e.reached = err, n/e.perRound
		if n >= e.folded {
			e.ready[n] = next
		}
	}
	record, found = e.ready[unit]
	return record, found, e.err
}
