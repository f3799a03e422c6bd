package luabot

import (
	"cmp"

	"github.com/gridsh/gridsh/engine/duel"
	"github.com/gridsh/gridsh/engine/duel/bots"
	"github.com/gridsh/gridsh/interp/api"
)

// What the helpers of a search cost, in the unit of callCost.
const (
	squaresPerHashInstruction = 16
	playoutMoveCost           = 4
)

func (h *Host) declareSearch() {
	h.Game.Method("opponent", `The player who is not on turn: "X" or "O".`,
		api.Returns("string"),
		api.Example(`duel.new():opponent()`),
	).Do(h.costed(quick, func(c *api.Call, g *duel.Game) error { return c.Return(api.Str(g.Turn().Other().String())) }))

	hashing := func(g *duel.Game) int { return g.Squares() / squaresPerHashInstruction }
	h.Game.Method("hash", "A whole number under 2^46 that is the same for the same position, however it came about.",
		api.Returns("integer"),
		api.Example(`duel.new():move("south"):hash()`),
	).Do(h.costed(hashing, func(c *api.Call, g *duel.Game) error { return c.Return(api.Int(g.Hash())) }))

	h.Game.Method("territory", "How many free cells X can reach in fewer moves than O, and how many O can.",
		api.Returns("integer", "x", "o"),
		api.Example(`duel.new{variant = "cycles", starts = "random", seed = 1}:territory()`),
	).Do(h.costed((*duel.Game).Squares, func(c *api.Call, g *duel.Game) error {
		x, o := bots.Territory(c.Context(), g)
		if err := c.Context().Err(); err != nil {
			return err
		}
		return c.Return(api.Int(x), api.Int(o))
	}))

	h.Game.Method("playout", `The winner ("X", "O" or "draw") if both sides play on with safe moves, drawn from math.random. The game is unchanged.`,
		api.Returns("string"),
		api.Example(`duel.new{variant = "cycles"}:playout()`),
	).Do(h.costed(copying, h.playout))
}

func (h *Host) playout(c *api.Call, start *duel.Game) error {
	const movesAtOnce = 256
	g := start.Clone()
	for !g.Over() {
		before := len(g.History())
		bots.Playout(g, movesAtOnce, h.registry.Random.Uint64N)
		if err := cmp.Or(h.meter.Charge(playoutMoveCost*(len(g.History())-before)), c.Poll()); err != nil {
			return err
		}
	}
	result, _ := g.Result()
	return c.Return(api.Str(result.Winner.String()))
}
