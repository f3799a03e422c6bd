package censuslib

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/joblib"
	"github.com/gridsh/gridsh/bindings/internal/lifelib"
	"github.com/gridsh/gridsh/engine/census"
	"github.com/gridsh/gridsh/engine/job"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/random"
	"github.com/gridsh/gridsh/interp/api"
)

const jobKind = "census"

// A plan is all that a census depends on, as its log's header holds it.
type plan struct {
	Soups uint64 `json:"soups"`
	Root  string `json:"root"`
	Rule  string `json:"rule"`
	// Symmetry is empty for C1.
	Symmetry string `json:"symmetry,omitempty"`
	// Own says that a function of the user's makes the soups, from the header's seed.
	Own bool `json:"own_soups,omitempty"`
}

const noSymmetry = "C1"

func (p plan) symmetry() string { return cmp.Or(p.Symmetry, noSymmetry) }

var rootKind = api.NewKind("a string of printable characters", "string", func(c *api.Call, v lua.LValue) (string, error) {
	root, err := api.Text.Convert(c, v)
	if err == nil && (!utf8.ValidString(root) || strings.ContainsFunc(root, unicode.IsControl)) {
		err = api.ErrKind
	}
	return root, err
})

func declareCensus(r *api.Registry) {
	result := api.NewType[*report](r, "life census", "The objects that some soups left.")
	result.Has("soups", "integer")
	result.Has("root", "string?")
	result.Has("symmetry", "string?")
	result.Has("seed", "integer?")
	result.Has("rule", "string")
	result.Has("explosive", "boolean")
	result.Has("objects", objectsType)
	result.Has("unsettled", `{kind: "explosive"|"growing"|"unresolved", count: integer, soup: string|integer}[]`)
	result.Has("longest", `{soup: string|integer, lifespan: integer}[]?`)

	m, pattern := r.Module("life", ""), api.TypeOf[*plane.Pattern](r)
	rule := api.Option("rule", lifelib.AnyRule, "the rule to follow").Default(api.Str("B3/S23"))
	symmetry := api.Option("symmetry", api.Choice("symmetry", census.Symmetries()...), "one of Catagolue's; by default C1, which is none")
	m.Func("soup", "Make the random 16x16 pattern that has this name, as on Catagolue.",
		api.Arg("name", api.Text), rule, symmetry, api.Returns(pattern.Class()),
		api.Example(`life.soup("abc"):fate()`),
	).Do(func(c *api.Call) error {
		p, err := census.SymmetricSoup(c.Context(), lifelib.Store(c), api.Get[life.Rule](c, "rule"), c.String("name"),
			cmp.Or(c.String("symmetry"), noSymmetry))
		if err != nil {
			return err
		}
		return c.Return(pattern.New(p))
	})

	m.Func("census", "Run soups until they settle, and count the objects that they leave, commonest first.",
		api.Option("soups", api.Count, "how many soups to run").Default(api.Int(10_000)),
		api.Option("root", rootKind, "the soups' names are this followed by 0, 1, 2 and so on; by default it is drawn at random"),
		api.Option("seed", api.Seed, "draw the root from this seed, or fix the random numbers of soup"),
		api.Option("soup", api.Function, "makes soup i, counted from 0, in place of a root's; it works on copies, as a sweep's function does"),
		rule, symmetry, joblib.Options(), api.Returns(result.Class()),
		api.Example(`life.census{soups = 100, root = "example"}`),
	).Do(func(c *api.Call) error {
		rep, err := runCensus(c)
		if err != nil {
			return err
		}
		return c.Return(result.Record(rep, rep.fields()))
	})

	joblib.OnMerge(r, jobKind, func(c *api.Call, shards *job.Shards) (lua.LValue, error) {
		rep, err := mergeCensus(c, shards)
		if err != nil {
			return nil, err
		}
		return result.Record(rep, rep.fields()), nil
	})
}

func runCensus(c *api.Call) (*report, error) {
	rep := &report{rule: api.Get[life.Rule](c, "rule")}
	if err := plane.CheckRule(rep.rule); err != nil {
		return nil, err
	}
	rep.plan = plan{Soups: uint64(c.Int("soups")), Rule: rep.rule.String(), Own: c.Has("soup")}
	if rep.Own && (c.Has("root") || c.Has("symmetry")) {
		return nil, errors.New("a root and a symmetry are for the built-in soups, so they cannot go with soup")
	}
	if c.String("symmetry") != noSymmetry {
		rep.Symmetry = c.String("symmetry")
	}
	run, err := joblib.Open(c)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	if rep.Own {
		rep.seed, err = run.Seed()
	} else {
		rep.Root, err = chooseRoot(c, run)
	}
	if err != nil {
		return nil, err
	}
	options, err := json.Marshal(rep.plan)
	if err != nil {
		return nil, err
	}
	batches := int64((rep.Soups + census.BatchSize - 1) / census.BatchSize)
	err = joblib.Do(run, job.Work[census.Tally]{
		Header:    job.Header{Kind: jobKind, Seed: rep.seed, Units: batches, Options: options},
		NewWorker: func() (job.Worker[census.Tally], error) { return newSearcher(c, rep) },
		Fold:      rep.fold,
	})
	if err != nil && c.Context().Err() != nil {
		showPartial(c, rep)
	}
	return rep, joblib.KeepTraceback(c, err, "life.census", "a soup of the census")
}

// showPartial tells what an interrupted census had counted. It is no result, so it goes to standard error.
func showPartial(c *api.Call, rep *report) {
	t := c.Registry.Terminal
	if rep.tally.Soups == 0 || !c.Registry.HasInput() {
		return
	}
	t.FreshLine()
	fmt.Fprintf(t.Err, "%v\nThis report is partial: the census was stopped after %d of %d soups.\n", rep, rep.tally.Soups, rep.Soups)
}

// chooseRoot returns the call's root, or else its seed's, or else the log's, or else a fresh one.
func chooseRoot(c *api.Call, run *joblib.Run) (string, error) {
	if c.Has("root") {
		if c.Has("seed") {
			return "", errors.New("give a root or a seed, not both: a seed only chooses the root")
		}
		return c.String("root"), nil
	}
	seed := c.Seed() // drawn even when resuming, so that the script's later draws are the same
	if !c.Has("seed") {
		var logged plan
		if run.Logged != nil && json.Unmarshal(run.Logged.Options, &logged) == nil {
			return logged.Root, nil
		}
		if !run.Shard.Whole() {
			return "", errors.New("a shard needs a root, the same for all the shards of a census")
		}
	}
	return strconv.FormatUint(random.New(seed).Uint64()>>23, 36) + "_", nil
}

func mergeCensus(c *api.Call, shards *job.Shards) (*report, error) {
	var logged plan
	if json.Unmarshal(shards.Options, &logged) != nil {
		return nil, errors.New("the first line of the logs does not describe a census")
	}
	rule, err := life.ParseRule(logged.Rule)
	if err != nil {
		return nil, fmt.Errorf("the rule in the logs: %w", err)
	}
	rep := &report{plan: logged, rule: rule, seed: shards.Seed}
	return rep, job.Merge(c.Context(), shards, rep.fold)
}
