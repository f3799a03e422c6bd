package duellib

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/engine/duel/rating"
	"github.com/gridsh/gridsh/interp/api"
)

func scoreOptions() api.Group {
	return api.Group{
		api.Option("wins", api.Count, "games won").Default(api.Int(0)),
		api.Option("losses", api.Count, "games lost").Default(api.Int(0)),
		api.Option("draws", api.Count, "games drawn").Default(api.Int(0)),
	}
}

func scoreOf(c *api.Call) rating.Score {
	return rating.Score{Wins: c.Int("wins"), Losses: c.Int("losses"), Draws: c.Int("draws")}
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
		if scoreOf(c).Games() == 0 {
			return errors.New("there are no games to rate; give wins, losses and draws")
		}
		return c.Return(api.Table(strengthFields(scoreOf(c))...))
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
		return c.Return(api.Table(evidenceFields(test.Weigh(scoreOf(c)))...))
	})
}
