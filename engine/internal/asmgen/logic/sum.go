package logic

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A Sum counts the live cells among three, from 0 to 3.
type Sum struct{ Ones, Twos reg.VecVirtual }

// A Total counts the live cells of a 3x3 block, the centre included, with the
// carries not yet propagated: Ones + 2*TwosA + 2*TwosB + 4*Fours.
type Total struct{ Ones, TwosA, TwosB, Fours reg.VecVirtual }

// Add is a full adder that works in place: the ones replace a and the twos replace b.
func (u Unit) Add(a, b, c reg.VecVirtual) Sum {
	if u.Ternary {
		u.Apply(A^B^C, a, b, c)
		// Where b and c differ the carry is the old a, which is the sum inverted.
		u.Apply(A&B|(A^B)&^C, b, c, a)
		return Sum{a, b}
	}
	both := u.And(a, b, u.Vector())
	u.Xor(a, b, a)
	u.And(a, c, b)
	u.Xor(a, c, a)
	u.Or(both, b, b)
	return Sum{a, b}
}

// AddInto sets sides to a + b, and three to that + centre. It leaves its operands alone, unless they are three's.
func (u Unit) AddInto(three, sides Sum, a, b, centre reg.VecVirtual) {
	u.And(a, b, sides.Twos)
	u.Xor(a, b, sides.Ones)
	u.Xor(centre, sides.Ones, three.Ones)
	u.Or(sides.Twos, u.And(centre, sides.Ones, three.Twos), three.Twos)
}

// NewSum returns two new registers.
func (u Unit) NewSum() Sum { return Sum{u.Vector(), u.Vector()} }

// Prime prepares the sums of the first two rows for Slide. It may change above.
func (u Unit) Prime(above, row Sum) {
	if !u.Ternary {
		u.Xor(row.Ones, above.Ones, above.Ones)
		u.Xor(row.Twos, above.Twos, above.Twos)
	}
}

// Slide adds the sums of three rows, of which the first two have been primed.
// It uses up above, and leaves row and below primed for the next call, so that
// a kernel walking down a column adds up each row once and uses it three times.
func (u Unit) Slide(above, row, below Sum) Total {
	ones := u.slide(above.Ones, row.Ones, below.Ones)
	twos := u.slide(above.Twos, row.Twos, below.Twos)
	return Total{ones.Ones, ones.Twos, twos.Ones, twos.Twos}
}

func (u Unit) slide(above, row, below reg.VecVirtual) Sum {
	if u.Ternary {
		return u.Add(above, u.Load(row), below)
	}
	// Priming replaces a row by its difference from the next. Each difference
	// serves two sums, which makes a full adder four operations, not five.
	sum := u.Xor(above, below, u.Vector())
	u.Xor(below, row, row)
	u.AndNot(row, above, above)
	return Sum{sum, u.Xor(below, above, above)}
}

// Life returns the next state under B3/S23: alive where the total is 3, or 4
// with a live centre. It uses up t. The centre may be in memory.
func (u Unit) Life(t Total, centre operand.Op) reg.VecVirtual {
	if u.Ternary {
		// The shortest circuit, found by trying them all. Its gates have no
		// meaning on their own.
		g := u.Apply(0b10111100, t.TwosA, t.TwosB, t.Fours)
		h := u.Apply(0b00001110, t.Ones, g, centre)
		return u.Apply(0b00110100, h, g, t.Fours)
	}
	twoToFive := u.Or(t.TwosA, t.TwosB, u.Vector())
	u.Xor(t.Fours, twoToFive, twoToFive)
	// Of those totals, 2 and 5 are the ones whose two lowest digits differ.
	differ := u.Xor(t.Ones, u.Xor(t.TwosA, t.TwosB, t.TwosA), t.TwosA)
	threeOrFour := u.AndNot(twoToFive, differ, twoToFive)
	return u.And(threeOrFour, u.Or(centre, t.Ones, t.Ones), t.Ones)
}

// LifeOfNeighbours is Life for the sums of the three cells above, the three below and the two at the sides, or the
// same turned on its side. Without ternary instructions it saves one operation. It uses up above and sides.
func (u Unit) LifeOfNeighbours(above, sides, below Sum, centre operand.Op) reg.VecVirtual {
	carry := u.And(above.Ones, below.Ones, u.Vector())
	ones := u.Xor(above.Ones, below.Ones, above.Ones)
	u.Or(u.And(ones, sides.Ones, u.Vector()), carry, carry)
	u.Xor(sides.Ones, ones, ones)
	// There are two or three neighbours where exactly one of the four twos is set.
	both := u.And(above.Twos, below.Twos, u.Vector())
	either := u.Or(above.Twos, below.Twos, above.Twos)
	u.Or(u.Or(sides.Twos, carry, u.Vector()), both, both)
	u.Or(u.And(sides.Twos, carry, sides.Twos), either, either)
	return u.And(u.Or(centre, ones, ones), u.Xor(both, either, both), both)
}

// RuleMasks returns Totalistic's masks, which lie 64 bytes apart from first. It loads those that can stay in registers.
func (u Unit) RuleMasks(first operand.Mem) (masks [20]operand.Op) {
	for i := range masks {
		// A selection overwrites its even mask, which is therefore loaded afresh.
		if masks[i] = first.Offset(64 * i); u.Ternary && i%2 == 1 && i > 1 {
			masks[i] = u.Load(masks[i])
		}
	}
	return masks
}

// Totalistic returns the next state under any B/S rule, by a tree of selections
// on the digits of the total. It uses up t.
//
// The rule arrives as vectors of all zeros or all ones, in registers or in
// memory: mask(i) holds in every lane element i of what simd.RuleMasks gives
// for this unit's level.
func (u Unit) Totalistic(t Total, centre reg.VecVirtual, mask func(i int) operand.Op) reg.VecVirtual {
	if !u.Ternary {
		return u.polynomial(t, centre, mask)
	}
	// A total of 0 has a dead centre and a total of 9 a live one.
	state := func(total int) reg.VecVirtual {
		return u.Select(centre, mask(2*total+1), u.Load(mask(2*total)))
	}
	pair := func(half int) reg.VecVirtual {
		switch half {
		case 0:
			return u.Apply(B&A|^B&C, state(1), t.Ones, mask(0))
		case 4:
			return u.Select(t.Ones, mask(19), state(8))
		}
		return u.Select(t.Ones, state(2*half+1), state(2*half))
	}
	// Half the total is TwosA + TwosB + 2*Fours: 0 or 4 where all three agree,
	// odd where the first two differ, and otherwise 2.
	odd := u.Xor(t.TwosA, t.TwosB, u.Vector())
	agree := u.Apply(A&B&C|^(A|B|C), t.TwosA, t.TwosB, t.Fours)
	even := u.Select(agree, u.Select(t.Fours, pair(4), pair(0)), pair(2))
	return u.Select(odd, u.Select(t.Fours, pair(3), pair(1)), even)
}

// polynomial evaluates the rule as an exclusive-or of products of the centre
// and the digits of the total, by Horner's scheme. That takes two operations
// where a selection would take three.
func (u Unit) polynomial(t Total, centre reg.VecVirtual, mask func(i int) operand.Op) reg.VecVirtual {
	carry := u.And(t.TwosA, t.TwosB, u.Vector())
	twos := u.Xor(t.TwosA, t.TwosB, t.TwosA)
	eights := u.And(carry, t.Fours, t.TwosB)
	fours := u.Xor(carry, t.Fours, t.Fours)
	variables := []reg.VecVirtual{centre, t.Ones, twos, fours}

	var terms func(first, depth int) reg.VecVirtual
	terms = func(first, depth int) reg.VecVirtual {
		if depth == 0 {
			v := u.And(mask(first+1), centre, u.Vector())
			return u.Xor(mask(first), v, v)
		}
		v := terms(first+1<<depth, depth-1)
		u.And(variables[depth], v, v)
		return u.Xor(terms(first, depth-1), v, v)
	}
	// With eights set, the centre is dead only when the ones are clear, so
	// three terms are enough.
	high := u.Xor(terms(16, 0), u.And(mask(18), t.Ones, u.Vector()), u.Vector())
	return u.Xor(terms(0, 3), u.And(eights, high, high), high)
}
