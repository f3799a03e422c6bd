package tiles

import (
	"github.com/gridsh/gridsh/engine/internal/rowstep"
	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// anyRuleKernel returns a kernel for any rule at all. It lays windows end to end
// and steps them in one call, each between copies of the words that close its ring.
func anyRuleKernel(rule life.Rule, level simd.Level) kernel {
	const (
		gang  = 16
		words = len(window{})
		pitch = words + 2
	)
	step, strip := rowstep.New(rule.Next, level), make([]uint64, gang*pitch)
	return func(tiles []tile, queue, signals []uint32, parity, stride int) (changed, sent int) {
		for start := 0; start < len(queue); start += gang {
			ids := queue[start:min(start+gang, len(queue))]
			for i, id := range ids {
				(*window)(strip[i*pitch+1:]).load(tiles, id, parity)
			}
			for range stride {
				for i := range ids {
					w := (*[pitch]uint64)(strip[i*pitch:])
					w[0], w[words+1] = halfTurn(w[words]), halfTurn(w[1])
				}
				step(strip[:len(ids)*pitch])
			}
			for i, id := range ids {
				differs, n := (*window)(strip[i*pitch+1:]).store(&tiles[id], id, parity, signals[sent:])
				queue[changed] = id
				changed, sent = changed+differs, sent+n
			}
		}
		return changed, sent
	}
}
