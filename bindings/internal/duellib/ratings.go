package duellib

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/interp/api"
)

func scoreOptions() api.Group {
	return api.Group{
		api.Option("wins", api.Count, "games won").Default(api.Int(0)),
		api.Option("losses", api.Count, "games lost").Default(api.Int(0)),
		api.Option("draws", api.Count, "games drawn").Default(api.Int(0)),
		api.Option("pairs", api.NewKind("a list of five counts", "integer[]", toPairs), "in place of those, how many pairs of games scored 0, ½, 1, 1½ and 2"),
	}
}

func toPairs(c *api.Call, v lua.LValue) (pairs rating.Pairs, err error) {
	counts, err := api.ListOf(api.Count).Convert(c, v)
	if err == nil && len(counts) != len(pairs) {
		err = fmt.Errorf("pairs must hold five counts, for the scores 0, ½, 1, 1½ and 2; got %d", len(counts))
	}
	copy(pairs[:], counts)
	return pairs, err
}

// resultsOf reads scoreOptions, which give games or pairs.
func resultsOf(c *api.Call) (score rating.Score, pairs rating.Pairs, err error) {
	if c.Has("pairs") && slices.ContainsFunc([]string{"wins", "losses", "draws"}, c.Has) {
		err = errors.New("give pairs, or else wins, losses and draws")
	}
	return rating.Score{Wins: c.Int("wins"), Losses: c.Int("losses"), Draws: c.Int("draws")}, api.Get[rating.Pairs](c, "pairs"), err
}

func testOptions() api.Group {
	return api.Group{
		api.Option("elo0", api.Number, "the Elo advantage under the hypothesis h0").Needed(),
		api.Option("elo1", api.Number, "the greater advantage under h1").Needed(),
		api.Option("alpha", api.Fraction, "the accepted chance of wrongly choosing h1").Default(lua.LNumber(0.05)),
		api.Option("beta", api.Fraction, "the accepted chance of wrongly choosing h0").Default(lua.LNumber(0.05)),
	}
}

func testOf(c *api.Call) (*rating.Test, error) {
	test := &rating.Test{Elo0: c.Float("elo0"), Elo1: c.Float("elo1"), Alpha: c.Float("alpha"), Beta: c.Float("beta")}
	return test, test.Check()
}

func ratingFields(r rating.Rating) []api.Field {
	return []api.Field{api.F("elo", lua.LNumber(r.Elo)), api.F("error", lua.LNumber(r.Error))}
}

func strengthFields(s rating.Score) []api.Field {
	return append(ratingFields(s.Rating()), api.F("los", lua.LNumber(s.Superiority())))
}

func pairedFields(p rating.Pairs) []api.Field {
	r, superiority := p.Rating()
	return append(ratingFields(r), api.F("los", lua.LNumber(superiority)))
}

func evidenceFields(e rating.Evidence) []api.Field {
	return []api.Field{
		api.F("llr", lua.LNumber(e.LLR)), api.F("lower", lua.LNumber(e.Lower)), api.F("upper", lua.LNumber(e.Upper)),
		api.F("verdict", api.Str(e.Verdict)),
	}
}

func (l *library) declareRatings() {
	l.module.Func("elo", "The Elo advantage that a score shows, its 95% error, and the likelihood of superiority. If all games ended alike, half a win and half a loss are added.",
		scoreOptions(),
		api.Returns("{elo: number, error: number, los: number}"),
		api.Example(`duel.elo{wins = 136, losses = 96, draws = 111}`),
	).Do(func(c *api.Call) error {
		score, pairs, err := resultsOf(c)
		switch {
		case err != nil:
			return err
		case pairs != rating.Pairs{}:
			return c.Return(api.Table(pairedFields(pairs)...))
		case score.Games() == 0:
			return errors.New("there are no games to rate; give wins, losses and draws, or pairs")
		}
		return c.Return(api.Table(strengthFields(score)...))
	})

	l.module.Func("sprt", "Weigh a score by the sequential probability ratio test. The verdict is h1, h0 or continue.",
		scoreOptions(),
		testOptions(),
		api.Returns("{llr: number, lower: number, upper: number, verdict: string}"),
		api.Example(`duel.sprt{wins = 136, losses = 96, draws = 111, elo0 = 0, elo1 = 20}`),
	).Do(func(c *api.Call) error {
		test, err := testOf(c)
		if err != nil {
			return err
		}
		score, pairs, err := resultsOf(c)
		switch {
		case err != nil:
			return err
		case c.Has("pairs"):
			return c.Return(api.Table(evidenceFields(test.WeighPairs(pairs))...))
		}
		return c.Return(api.Table(evidenceFields(test.Weigh(score))...))
	})
}
