package duellib

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gridsh/gridsh/bindings/internal/host/sandbox"
	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/engine/duel/tournament"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/interp/api"
)

const (
	defaultGames = 100
	// defaultTestGames only keeps a sequential test from running for ever.
	defaultTestGames = 100_000
	defaultOpening   = 4 // but none in cycles, whose random starts vary the games
)

// terms are all that a contest's results depend on, besides the seed. They
// head its log, so that a run under other terms cannot resume it.
type terms struct {
	tournament.Plan
	budgets
	Fingerprints map[string]string `json:"code"` // the same map as the plan's Code
	Skipped      []string          `json:"skipped,omitempty"`
}

// newTerms sets all but who plays.
func newTerms(c *api.Call, boards []board, test *rating.Test) *terms {
	t := &terms{budgets: budgetsOf(c)}
	t.Plan = tournament.Plan{Game: boards[0].Options(), Games: defaultGames, Opening: c.Int("opening"), SPRT: test}
	if c.Has("games") {
		t.Games = c.Int("games")
	} else if test != nil {
		t.Games = defaultTestGames
	}
	if !c.Has("opening") && t.Game.Variant != duel.Cycles {
		t.Opening = defaultOpening
	}
	for _, b := range boards[1:] {
		t.Arenas = append(t.Arenas, b.Options())
	}
	for _, b := range boards {
		t.RandomStarts = append(t.RandomStarts, b.randomStarts)
	}
	if !slices.Contains(t.RandomStarts, true) {
		t.RandomStarts = nil
	}
	return t
}

// enter sets who plays.
func (t *terms) enter(f *field) {
	t.Code = map[string]string{}
	t.Fingerprints = t.Code
	for _, e := range f.entrants {
		t.Bots, t.Code[e.name] = append(t.Bots, e.name), e.fingerprint
		if e.opponent {
			t.Against++
		}
	}
	for _, e := range f.skipped {
		t.Skipped = append(t.Skipped, e.name)
	}
}

// readTerms takes the terms from a log's header, which anyone may have edited.
func readTerms(header job.Header) (*terms, error) {
	if header.Kind != matchKind && header.Kind != tournamentKind {
		return nil, fmt.Errorf("the log is of %s, not of a tournament or a match", api.Quote(header.Kind))
	}
	t := new(terms)
	if json.Unmarshal(header.Options, t) != nil || t.Check() != nil || int64(t.Total()) != header.Units {
		return nil, errors.New("the log's first line is damaged")
	}
	for _, name := range slices.Concat(t.Bots, t.Skipped) {
		if !sandbox.Harmless(name) {
			return nil, fmt.Errorf("the log's first line is damaged: no bot can be named %s", api.Quote(name))
		}
	}
	first, err := t.Board(0)
	if err != nil {
		return nil, fmt.Errorf("the log's first line is damaged: %w", err)
	}
	t.Game, t.Code = first.Options(), t.Fingerprints
	return t, nil
}

// A count sums up a contest's games.
type count struct {
	*tournament.Tally
	shard  job.Shard
	reused int
}

func (t *terms) newCount(shard job.Shard) *count {
	return &count{Tally: tournament.NewTally(&t.Plan), shard: shard}
}

// fold counts a game. A shard sees only some of them, so it plays on whatever
// a sequential test makes of those; merging finds the true stop.
func (n *count) fold(unit int64, record tournament.Record) (bool, error) {
	record.Why = sandbox.OneLine(record.Why)
	if both := record.Both; both != nil {
		record.Both = &[2]bots.Fault{{Why: sandbox.OneLine(both[duel.X].Why)}, {Why: sandbox.OneLine(both[duel.O].Why)}}
	}
	if record.Reused {
		n.reused++
	}
	decided, err := n.Add(int(unit), record)
	return decided && n.shard.Whole(), err
}
