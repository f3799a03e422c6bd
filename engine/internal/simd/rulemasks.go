package simd

// RuleMasks spells a B/S rule as the words, all zeros or all ones, that the
// generated kernels of a level take. Bit n of birth and survival stands for n
// live neighbours.
//
// For AVX512, element 2*total+centre is the next state of a cell whose 3x3
// block holds total live cells. The other levels have no instruction that
// selects, so they take the same function as an exclusive-or of products:
// element i says whether it includes the product of the inputs picked by the
// bits of i, which are the centre and then the binary digits of the total.
func RuleMasks(level Level, birth, survival uint16) (masks [20]uint64) {
	for count := range 9 {
		masks[2*count] = -uint64(birth >> count & 1)
		masks[2*(count+1)+1] = -uint64(survival >> count & 1)
	}
	if level == AVX512 {
		return masks
	}
	for input := 1; input < len(masks); input *= 2 {
		for i := range masks {
			if i&input != 0 {
				masks[i] ^= masks[i^input]
			}
		}
	}
	// A total of 9 implies a live centre, so the last two products are the same.
	masks[18], masks[19] = masks[18]^masks[19], 0
	return masks
}

// RuleVectors holds each of RuleMasks in every lane of a vector.
type RuleVectors [20][8]uint64

// Set fills v for a B/S rule.
func (v *RuleVectors) Set(level Level, birth, survival uint16) {
	for i, mask := range RuleMasks(level, birth, survival) {
		for lane := range v[i] {
			v[i][lane] = mask
		}
	}
}
