package workbench

import (
	"context"
	"math/big"
	"math/bits"

	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/world"
)

// The hash is the sum of state · columnBase^x · rowBase^y over the cells, modulo a prime, with x and y counted from
// the corner of the bounds. A square's sum follows from its quarters', so the cost is that of the tree, and the
// value does not depend on how the cells are stored.
const (
	hashPrime  = 1<<53 - 111
	columnBase = 0x13c6ef372fe94f
	rowBase    = 0x0a54ff53a5f1d3
)

// Hash returns a number under 2^53 that is the same for the same cells, wherever they stand.
func Hash(ctx context.Context, p world.Pattern) (uint64, error) {
	box, ok := p.Bounds()
	if !ok {
		return 0, nil
	}
	nodes := p.Nodes
	if p.Rule().States() == 2 {
		nodes = p.Live().Nodes
	}
	// across[k] and down[k] are the bases to the power 2^k.
	across, down := []uint64{columnBase}, []uint64{rowBase}
	sums, level := []uint64{0}, 0
	err := nodes(ctx, func(n plane.Node) error {
		for len(across) < n.Level {
			last := len(across) - 1
			across, down = append(across, mulMod(across[last], across[last])), append(down, mulMod(down[last], down[last]))
		}
		var quarters [4]uint64
		for i, child := range n.Children {
			quarters[i] = uint64(child)
			if n.Level > 1 {
				quarters[i] = sums[child]
			}
		}
		right, below := across[n.Level-1], down[n.Level-1]
		sum := quarters[0] + mulMod(quarters[1], right) + mulMod(quarters[2]+mulMod(quarters[3], right), below)
		sums, level = append(sums, (sum+leafSum(n.Cells))%hashPrime), n.Level
		return nil
	})
	if err != nil {
		return 0, err
	}
	half := new(big.Int).Lsh(big.NewInt(1), uint(level-1)) // the root's corner is this far up and left of the origin
	sum := mulMod(sums[len(sums)-1], inversePower(columnBase, box.X.Add(box.X, half)))
	return mulMod(sum, inversePower(rowBase, box.Y.Add(box.Y, half))), nil
}

// leafSum is the sum for 8x8 cells, by Horner's rule.
func leafSum(cells uint64) (sum uint64) {
	for y := (bits.Len64(cells) - 1) >> 3; y >= 0; y-- {
		row, rowSum := uint8(cells>>(8*y)), uint64(0)
		for x := bits.Len8(row) - 1; x >= 0; x-- {
			rowSum = mulMod(rowSum, columnBase) + uint64(row>>x&1)
		}
		sum = mulMod(sum, rowBase) + rowSum
	}
	return sum
}

func mulMod(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return bits.Rem64(high, low, hashPrime)
}

// inversePower returns base^-n, which by Fermat's theorem is base^(-n mod (hashPrime - 1)).
func inversePower(base uint64, n *big.Int) uint64 {
	power := uint64(1)
	for exponent := n.Mod(n.Neg(n), big.NewInt(hashPrime-1)).Uint64(); exponent > 0; exponent >>= 1 {
		if exponent&1 != 0 {
			power = mulMod(power, base)
		}
		base = mulMod(base, base)
	}
	return power
}
