package tiles

import (
	"github.com/gridsh/gridsh/engine/internal/circuit"
	"github.com/gridsh/gridsh/engine/life"
)

// gang is how many windows go through the circuit together, to spread the cost
// of interpreting it.
const gang = 16

// circuitKernel returns a kernel for any rule at all.
func circuitKernel(rule life.Rule) kernel {
	machine := circuit.Compile(rule.Next).NewMachine()
	const words = len(window{})
	var planes [9][gang * words]uint64 // the cell's neighbours, in reading order
	var cells [gang * words]uint64
	return func(tiles []tile, queue, signals []uint32, parity, stride int) (changed, sent int) {
		for start := 0; start < len(queue); start += gang {
			ids := queue[start:min(start+gang, len(queue))]
			var inputs [9][]uint64
			for i := range inputs {
				inputs[i] = planes[i][:len(ids)*words]
			}
			for i, id := range ids {
				(*window)(cells[i*words:]).load(tiles, id, parity)
			}
			for range stride {
				for i := range ids {
					w := (*window)(cells[i*words:])
					above, below := (*window)(planes[1][i*words:]), (*window)(planes[7][i*words:])
					above[0], below[words-1] = halfTurn(w[words-1]), halfTurn(w[0])
					copy(above[1:], w[:])
					copy(below[:], w[1:])
				}
				copy(inputs[4], cells[:])
				for middle := 1; middle < len(inputs); middle += 3 {
					row := inputs[middle]
					left, right := inputs[middle-1][:len(row)], inputs[middle+1][:len(row)]
					for i, word := range row {
						left[i], right[i] = word<<1, word>>1
					}
				}
				machine.Run(cells[:len(ids)*words], &inputs)
			}
			for i, id := range ids {
				differs, n := (*window)(cells[i*words:]).store(&tiles[id], id, parity, signals[sent:])
				queue[changed] = id
				changed, sent = changed+differs, sent+n
			}
		}
		return changed, sent
	}
}
