package bytestep

import "unsafe"

// vectors holds the inner loops, for one set of instructions. All may overrun by Slack.
type vectors struct {
	// lookUp walks each cell through count tables, starting from entry 0. It is nil without vectors.
	lookUp    func(dst, src []uint8, tables *byte, count int)
	tableCost func(size int) float64

	// gather takes each cell through the inputs, starting from 0. A byte that is no
	// state counts as the highest, so whatever lies in the slack is safe. It is nil without vectors.
	gather func(dst, src []uint8, inputs []input, states int)

	// accumulate sets each sum to its taps on the weights. With a carry, those are
	// first summed from left to right. Then it adds the matching item of each
	// addend, which may be a part of sums that lies MinStride-1 or more back.
	accumulate func(sums []int32, weights *uint8, taps []tap, carry *int32, addends []*int32)

	// judge writes 1 where a cell's sum is among the births if it is dead, or
	// else the survivals, and otherwise 0.
	judge func(lives, cells []uint8, sums []int32, birth, survival []interval)

	// decay replaces each 0 or 1 that says whether a cell lives with its next state.
	decay func(lives, cells []uint8, states int)
}

var portable = vectors{accumulate: accumulatePortable, judge: judgePortable, decay: decayPortable}

func accumulatePortable(sums []int32, weights *uint8, taps []tap, carry *int32, addends []*int32) {
	clear(sums)
	for _, t := range taps {
		for i, weight := range unsafe.Slice((*uint8)(unsafe.Add(unsafe.Pointer(weights), t.offset)), len(sums)) {
			sums[i] += t.weight * int32(weight)
		}
	}
	if carry != nil {
		total := *carry
		for i, change := range sums {
			total += change
			sums[i] = total
		}
		*carry = total
	}
	// Only the first addend can be a part of sums, so it goes last.
	for k := len(addends) - 1; k >= 0; k-- {
		for i, more := range unsafe.Slice(addends[k], len(sums)) {
			sums[i] += more
		}
	}
}

func judgePortable(lives, cells []uint8, sums []int32, birth, survival []interval) {
	for i := range lives {
		among := birth
		if cells[i] != 0 {
			among = survival
		}
		var found uint8
		for _, in := range among {
			if uint32(sums[i])-in.low <= in.more {
				found = 1
			}
		}
		lives[i] = found
	}
}

func decayPortable(lives, cells []uint8, states int) {
	for i, state := range cells[:len(lives)] {
		switch {
		case state == 0 || state == 1 && lives[i] != 0:
		case int(state) == states-1:
			lives[i] = 0
		default:
			lives[i] = state + 1
		}
	}
}
