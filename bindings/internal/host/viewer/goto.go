package viewer

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/cli"
	"github.com/gridsh/gridsh/interp/term"
)

// A question is the status line while the user types where to go.
type question struct{ prompt, answer string }

func (v *viewer) ask() {
	v.running = false
	switch {
	case slices.ContainsFunc(v.pictures(), is[picture.World]):
		v.question = &question{prompt: "go to generation: "}
	case slices.ContainsFunc(v.pictures(), is[picture.Recording]):
		v.question = &question{prompt: "go to step: "}
	default:
		v.notice = "there is nothing to play"
	}
}

func is[T picture.Picture](p picture.Picture) bool {
	_, ok := p.(T)
	return ok
}

// answer handles a key while there is a question.
func (v *viewer) answer(ctx context.Context, key term.Key) {
	const longest = 24
	q := v.question
	switch key.Name {
	case "escape":
		v.question = nil
	case "backspace":
		q.answer = q.answer[:max(0, len(q.answer)-1)]
	case "enter":
		v.question = nil
		target, err := cli.Integer(q.answer)
		if err == nil && target >= 0 {
			v.attempt(ctx, func(ctx context.Context) error { return v.goTo(ctx, target) })
		} else if q.answer != "" {
			v.notice = fmt.Sprintf("%s is not a whole number up to 2^53, such as 500, 1e6 or 2^20", q.answer)
		}
	default:
		if len(key.Name) == 1 && strings.Contains("0123456789e^.", key.Name) && len(q.answer) < longest {
			q.answer += key.Name
		}
	}
}

// goTo takes each world to a generation, and each recording to a step.
func (v *viewer) goTo(ctx context.Context, target int64) error {
	for i, b := range v.reel {
		var steps uint64
		switch p := b.Picture().(type) {
		case picture.World:
			steps = v.rewind(i, big.NewInt(target))
		case picture.Recording:
			b.Wind(false)
			steps = uint64(target)
			if len(v.reel) == 1 && target > int64(p.Steps()) {
				v.notice = fmt.Sprintf("the last step is %d", p.Steps())
			}
		}
		if steps == 0 {
			continue
		}
		if err := b.Forward(ctx, steps); err != nil {
			return err
		}
	}
	if !v.steered {
		v.fit()
	}
	return nil
}

// rewind takes the ith world back to a generation no later than the target, as far as it is remembered. It returns
// the number of generations from there to the target.
func (v *viewer) rewind(i int, target *big.Int) uint64 {
	for generation(v.Objects[i]).Cmp(target) > 0 {
		if !v.reel[i].Rewind() {
			v.notice = fmt.Sprintf("cannot go back further than generation %d", generation(v.Objects[i]))
			return 0
		}
	}
	return new(big.Int).Sub(target, generation(v.Objects[i])).Uint64()
}

// generation returns a world's generation. One that does not count them is always at 0.
func generation(world picture.Subject) *big.Int {
	switch w := world.(type) {
	case interface{ Generation() *big.Int }:
		return w.Generation()
	case interface{ Generation() uint64 }:
		return new(big.Int).SetUint64(w.Generation())
	}
	return new(big.Int)
}
