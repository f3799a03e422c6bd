package bytestep

import (
	"context"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/rules"
)

// A summer steps a rule that has a range, by the running sums of a stencil.
//
// The sums run through the source from its first byte, as if only zeros came
// before. That holds for a flat run of bytes just as for a rectangle, and the
// sum at a position is that of the window whose bottom right corner is there.
type summer struct {
	vectors
	reach, states   int
	stencils        []stencil // the second, if any, is for odd cells
	birth, survival []interval
	weigh           *byteMap

	weights []uint8 // of the source's cells, after zeros enough for any term
	zeros   int
	taps    [directions][]tap
	sums    [directions][]int32 // each a stride and one of history, then a chunk; alongRow holds the totals
	carry   int32               // the running sum along the row
	addends [directions]*int32
	flipped []uint8
}

// A tap is a term, for one stride. The layouts of these two are mirrored in engine/internal/asmgen/bytestep.
type tap = struct{ offset, weight int32 }

// An interval holds the sums from low to low+more.
type interval = struct{ low, more uint32 }

func newSummer(t *rules.Transition, v vectors) *summer {
	r := withCentreFilled(t.Ranged)
	k := &summer{
		vectors: v, reach: r.Reach, states: t.States, stencils: []stencil{newStencil(r.Spans)},
		birth: intervals(r.Birth), survival: intervals(r.Survival), weigh: newByteMap(&r.StateWeights, t.States, v),
	}
	if r.Flips {
		flipped := slices.Clone(r.Spans)
		for i := range flipped {
			flipped[i].Y = -flipped[i].Y
		}
		k.stencils = append(k.stencils, newStencil(flipped))
	}
	return k
}

// withCentreFilled closes the hole that most neighbourhoods have in the middle,
// which would cost four terms. Only a cell in state 1 then counts itself.
func withCentreFilled(r *rules.Ranged) *rules.Ranged {
	i := slices.IndexFunc(r.Spans, func(s rules.Span) bool { return s.Y == 0 && s.X1 == 0 })
	if i < 0 || i+1 == len(r.Spans) || r.StateWeights != [rules.MaxStates]uint8{1: 1} {
		return r
	}
	left, right := r.Spans[i], r.Spans[i+1]
	if right.Y != 0 || right.X0 != 1 || right.Weight != left.Weight {
		return r
	}
	filled := *r
	left.X1 = right.X1
	filled.Spans, filled.Survival = slices.Replace(slices.Clone(r.Spans), i, i+2, left), nil
	for _, sums := range r.Survival {
		filled.Survival = append(filled.Survival, rules.Interval{Low: sums.Low + left.Weight, High: sums.High + left.Weight})
	}
	return &filled
}

func intervals(sums []rules.Interval) (out []interval) {
	for _, i := range sums {
		out = append(out, interval{uint32(i.Low), uint32(i.High - i.Low)})
	}
	return out
}

func (k *summer) Cost() (cost float64) {
	for _, s := range k.stencils {
		cost += 0.2 + 0.03*float64(len(slices.Concat(s[:]...)))
	}
	return cost
}

func (k *summer) Step(ctx context.Context, dst, src []uint8, stride int, odd bool) {
	cells := src[k.reach*(stride+1):]
	k.load(src, stride)
	k.judgeAll(ctx, dst, cells, stride, &k.stencils[0])
	if len(k.stencils) > 1 {
		k.flipped = resized(k.flipped, len(dst))
		k.judgeAll(ctx, k.flipped, cells, stride, &k.stencils[1])
		for start := 0; start < len(dst); start, odd = start+stride, !odd {
			first := start + 1
			if odd {
				first = start
			}
			for i := first; i < min(start+stride, len(dst)); i += 2 {
				dst[i] = k.flipped[i]
			}
		}
	}
	if k.states > 2 {
		k.decay(dst, cells, k.states)
	}
}

// load fills in the weights of the cells.
func (k *summer) load(src []uint8, stride int) {
	if zeros := (2*k.reach+3)*(stride+1) + Slack; zeros > k.zeros {
		k.zeros, k.weights = zeros+zeros/8, nil
	}
	k.weights = resized(k.weights, k.zeros+len(src))
	k.weigh.apply(k.weights[k.zeros:], src)
}

// chunkCells is how many sums are worked out at a time, to stay in the first-level cache.
const chunkCells = 2048

// judgeAll writes 1 for each cell that is born or survives, and otherwise 0.
func (k *summer) judgeAll(ctx context.Context, lives, cells []uint8, stride int, s *stencil) {
	history, chunk := stride+1, max(chunkCells, 2*stride)&^(Slack-1)
	for d, terms := range s {
		k.taps[d] = k.taps[d][:0]
		for _, t := range terms {
			k.taps[d] = append(k.taps[d], tap{int32((t.Y-k.reach)*stride + t.X - k.reach), int32(t.weight)})
		}
		k.sums[d] = resized(k.sums[d], history+chunk)
		clear(k.sums[d][:history])
	}
	// Sums stay 0 until the first cell with a weight. Chunks are cut so that one starts at the first result.
	first := 2 * k.reach * (stride + 1)
	start := leadingZeros(k.weights[k.zeros:][:first])
	start -= (start - first) & (Slack - 1)
	k.carry = 0
	for at, end := start, first+len(lives); at < end && ctx.Err() == nil; {
		n := min(chunk, end-at)
		if at < first {
			n = min(n, first-at)
		}
		totals := k.sumChunk(k.zeros+at, n, stride)
		if at >= first {
			k.judge(lives[at-first:][:n], cells[at-first:], totals, k.birth, k.survival)
		}
		for d, sums := range k.sums {
			if at+n < end && (d == alongRow || d != alone && len(k.taps[d]) > 0) {
				copy(sums[:history], sums[n:])
			}
		}
		at += n
	}
}

// sumChunk returns the totals at n positions from the given one of the weights.
func (k *summer) sumChunk(at, n, stride int) []int32 {
	history := stride + 1
	room, carry := &k.addends, &k.carry
	addends := append(room[:0], &k.sums[alongRow][history-stride])
	for d := downRight; d < directions; d++ {
		if len(k.taps[d]) == 0 {
			continue
		}
		var earlier []*int32
		if d != alone {
			earlier = append(room[len(addends):len(addends)], &k.sums[d][history-stride-steps[d].X])
		}
		k.accumulate(k.sums[d][history:][:n], &k.weights[at], k.taps[d], nil, earlier)
		addends = append(addends, &k.sums[d][history])
	}
	totals := k.sums[alongRow][history:][:n]
	if len(k.taps[alongRow]) == 0 {
		carry = nil
	}
	k.accumulate(totals, &k.weights[at], k.taps[alongRow], carry, addends)
	return totals
}

func leadingZeros(cells []uint8) (n int) {
	for len(cells)-n >= Slack && [Slack]uint8(cells[n:]) == [Slack]uint8{} {
		n += Slack
	}
	return n
}
