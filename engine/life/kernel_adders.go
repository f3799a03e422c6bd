package life

import "github.com/gridsh/gridsh/engine/internal/simd"

// A sum counts live cells in 64 places at once, as two binary digits.
type sum struct{ ones, twos uint64 }

// add is a full adder.
func add(a, b, c uint64) sum {
	differ := a ^ b
	return sum{differ ^ c, a&b | differ&c}
}

// adderBlock steps a B/S rule by counting neighbours, 64 cells at a time. Its
// rows have no padding.
func adderBlock(s rowShape, rule Rule) blockStepper {
	sums := make([]sum, s.blockSize())
	if rule == Conway() {
		return func(out, rows []uint64) {
			s.sumRows(sums, rows)
			conwayWords(out, rows[s.stride:], sums, s.stride)
		}
	}
	birth, survival, _ := rule.Totalistic()
	masks := simd.RuleMasks(simd.Portable, birth, survival)
	return func(out, rows []uint64) {
		s.sumRows(sums, rows)
		totalisticWords(out, rows[s.stride:], sums, s.stride, &masks)
	}
}

// sumRows adds each cell to its left and right neighbours.
func (s *rowShape) sumRows(sums []sum, rows []uint64) {
	if s.stride == 1 {
		sums = sums[:len(rows)]
		for i, word := range rows {
			fromWest, fromEast := s.outside(word, word)
			sums[i] = add(word<<1|fromWest, word>>1|fromEast, word)
		}
		return
	}
	for at := 0; at < len(rows); at += s.stride {
		row := rows[at : at+s.words]
		fromWest, fromEast := s.outside(row[s.before/wordBits], row[s.after/wordBits])
		sumRow(sums[at:], row, fromWest, fromEast)
	}
}

func sumRow(sums []sum, row []uint64, fromWest, fromEast uint64) {
	sums = sums[:len(row)]
	word := row[0]
	for i := 1; i < len(row); i++ {
		next := row[i]
		sums[i-1] = add(word<<1|fromWest, word>>1|next<<(wordBits-1), word)
		word, fromWest = next, word>>(wordBits-1)
	}
	sums[len(row)-1] = add(word<<1|fromWest, word>>1|fromEast, word)
}

// conwayWords applies B3/S23: alive where a 3x3 block holds 3, or 4 with a live centre.
func conwayWords(out, centre []uint64, sums []sum, stride int) {
	n := len(out)
	above, row, below := sums[:n], sums[stride:][:n], sums[2*stride:][:n]
	for i, c := range centre[:n] {
		low := add(above[i].ones, row[i].ones, below[i].ones)
		high := add(above[i].twos, row[i].twos, below[i].twos)
		// Of the totals from 2 to 5, the two lowest digits differ in 2 and 5.
		twoToFive := high.twos ^ (low.twos | high.ones)
		out[i] = twoToFive &^ (low.ones ^ low.twos ^ high.ones) & (low.ones | c)
	}
}

// totalisticWords applies any B/S rule, as the polynomial of simd.RuleMasks.
func totalisticWords(out, centre []uint64, sums []sum, stride int, m *[20]uint64) {
	n := len(out)
	above, row, below := sums[:n], sums[stride:][:n], sums[2*stride:][:n]
	for i, c := range centre[:n] {
		low := add(above[i].ones, row[i].ones, below[i].ones)
		high := add(above[i].twos, row[i].twos, below[i].twos)
		one, two, carry := low.ones, low.twos^high.ones, low.twos&high.ones
		four, eight := high.twos^carry, high.twos&carry
		small := m[0] ^ c&m[1] ^ one&(m[2]^c&m[3]) ^ two&(m[4]^c&m[5]^one&(m[6]^c&m[7]))
		large := m[8] ^ c&m[9] ^ one&(m[10]^c&m[11]) ^ two&(m[12]^c&m[13]^one&(m[14]^c&m[15]))
		out[i] = small ^ four&large ^ eight&(m[16]^c&m[17]^one&m[18])
	}
}
