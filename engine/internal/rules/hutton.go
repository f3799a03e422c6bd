package rules

import "math/bits"

// Hutton's rule builds relative to the arm that feeds it, so that a machine works
// in any orientation, and the arm withdraws by itself from what it has built.

// A huttonView is all that the rule can tell of a neighbour.
type huttonView struct {
	signal
	stage        uint8 // of a sensitised cell; ordinary for any arrow or confluent cell
	quietSpecial bool
}

func huttonViewOf(side int, state uint8) huttonView {
	return huttonView{signalFrom(side, state), min(state, ordinary), isSpecial(state) && !isExcited(state)}
}

func huttonNext(b *Block) uint8 {
	cell, s := b[centre], signalsOf(b)
	switch {
	case cell < ordinary:
		return huttonBuilt(b, s)
	case cell < special:
		return huttonOrdinary(cell, b[sides[heading(cell)]], s)
	case cell < confluent:
		return huttonSpecial(cell, b[sides[heading(cell)]], s)
	case s.specialPulse != 0:
		return ground
	case cell >= crossing, cell == confluent && bits.OnesCount8(s.in) == 2 && bits.OnesCount8(s.out) == 2:
		return s.crossed()
	}
	return s.delayed(cell)
}

// huttonBuilt steps a ground or sensitised cell.
func huttonBuilt(b *Block, s signals) uint8 {
	// The arm is the first excited arrow that points in, looking west, south, east and north.
	var arm uint8
	for _, side := range [...]int{1, 0, 3, 2} {
		if (s.ordinaryPulse|s.specialPulse)>>side&1 != 0 {
			arm = quiet(b[sides[side]])
		}
	}
	turned := func(kind uint8, lefts int) uint8 { return kind + uint8(heading(arm)+lefts)%4 }
	train := 2*b[centre] + min(s.ordinaryPulse, 1)
	switch {
	case train == 0 && arm != 0:
		return turned(ordinary, 0)
	case train <= 8:
		return train
	case arm == 0: // there is nothing to turn from, and Golly gives these
		return [...]uint8{10: 7, 12: special, 14: 15, 16: 8}[train]
	case train == 11:
		return arm + special - ordinary
	}
	return [...]uint8{
		9: turned(ordinary, 2), 10: turned(ordinary, 3), 12: turned(special, 1), 13: turned(special, 2),
		14: turned(special, 3), 15: confluent, 16: turned(ordinary, 0), 17: turned(ordinary, 1),
	}[train]
}

// huttonOrdinary steps an ordinary arrow that points at a cell in the state target.
func huttonOrdinary(cell, target uint8, s signals) uint8 {
	next, sending := s.transmitted(cell), isExcited(cell)
	makesArrow := target == 8 || target == 4 && sending || target == 5 && !sending
	makesConfluent := target == 7 && sending
	switch {
	case next == ground:
		return ground
	case isExcited(next) && (makesArrow || isSpecial(target) && !isExcited(target)):
		return ground
	case isExcited(next) && makesConfluent:
		return 1
	case makesConfluent:
		return ground
	case !isExcited(next) && sending && target <= 3:
		// Between pulses, the end of the arm is marked by an excited special arrow.
		return cell + special - ordinary
	}
	return next
}

// huttonSpecial steps a special arrow that points at a cell in the state target.
func huttonSpecial(cell, target uint8, s signals) uint8 {
	endOfArm := isExcited(cell) && target != ground && target < ordinary && s.ordinaryIn != 0
	fed := s.ordinaryPulse != 0
	switch {
	case endOfArm && target <= 4 && fed:
		return cell - (special - ordinary)
	case endOfArm && target <= 4:
		return cell
	case endOfArm && !fed:
		return quiet(cell) - (special - ordinary)
	case isExcited(cell) && target == ground && s.specialPulse&^s.ahead != 0:
		return cell
	case isExcited(cell) && target == ground:
		return quiet(cell)
	}
	return s.transmitted(cell)
}
