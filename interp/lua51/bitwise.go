package lua51

import (
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/compile"
	"github.com/gridsh/gridsh/interp/lua51/internal/peek"
)

// maxInteger bounds the range in which a number holds every whole value.
const maxInteger = 1 << 53

// wide is a whole number beyond that range. It lives only in a temporary
// register, on its way from one bitwise operator to the next.
type wide int64

func (w wide) String() string     { return strconv.FormatInt(int64(w), 10) }
func (wide) Type() lua.LValueType { return lua.LTNumber }

func asInteger(x float64) (int64, bool) {
	n := int64(x)
	return n, float64(n) == x && math.Abs(x) <= maxInteger
}

func asBits(v lua.LValue) (int64, bool) {
	if x, ok := v.(lua.LNumber); ok {
		return asInteger(float64(x))
	}
	w, ok := v.(wide)
	return int64(w), ok
}

func shiftLeft(x, by int64) int64 {
	if by < 0 {
		return int64(uint64(x) >> -uint64(by))
	}
	return x << by
}

// bitwise gives the result of a bitwise instruction, or Go's nil unless its operands are whole numbers and the result may stand.
func (t *thread) bitwise(i compile.Instruction, left, right lua.LValue) lua.LValue {
	x, leftOK := asBits(left)
	y, rightOK := asBits(right)
	if !leftOK || !rightOK {
		return nil
	}
	op, isInner := i.Bitwise()
	switch op {
	case compile.OpAnd:
		x &= y
	case compile.OpOr:
		x |= y
	case compile.OpXor:
		x ^= y
	case compile.OpShiftLeft:
		x = shiftLeft(x, y)
	case compile.OpShiftRight:
		x = shiftLeft(x, -y)
	case compile.OpNot:
		x = ^x
	}
	switch {
	case -maxInteger <= x && x <= maxInteger:
		return t.Box(float64(x))
	case isInner:
		return wide(x)
	}
	return nil
}

// bitwiseEvents is in the order of the instructions.
var bitwiseEvents = [...]string{"__band", "__bor", "__bxor", "__shl", "__shr", "__bnot"}

const beyondIntegers = " of a bitwise operation is beyond 2^53, where numbers are not exact"

// bitwiseOnAny is bitwise for any operands: it uses metamethods and raises errors.
func (t *thread) bitwiseOnAny(frame *peek.Frame, i compile.Instruction) lua.LValue {
	first, second := compile.OperandsAt(frame.Fn.Proto, frame.Pc-1)
	left, right := t.valueOf(frame, first), t.valueOf(frame, second)
	left, right = t.shared.bitwiseOperand(left), t.shared.bitwiseOperand(right)
	if left.Type() == lua.LTNumber && right.Type() == lua.LTNumber {
		if result := t.bitwise(i, left, right); result != nil {
			return result
		}
		panic(errorAt(frame, integerFault(left, right)))
	}
	op, _ := i.Bitwise()
	method := t.binaryMethod(left, right, bitwiseEvents[op-compile.OpAnd])
	if isNil(method) {
		if left.Type() == lua.LTNumber {
			first = second
		}
		panic(t.operandFault("perform bitwise operation on", frame, first).at(frame))
	}
	if isWide(left) || isWide(right) {
		panic(errorAt(frame, "an operand"+beyondIntegers))
	}
	return t.apply(method, left, right)
}

func isWide(v lua.LValue) bool {
	_, ok := v.(wide)
	return ok
}

// integerFault says why a bitwise operation on numbers has no result.
func integerFault(operands ...lua.LValue) string {
	for _, v := range operands {
		x, _ := asNumber(v)
		if x != math.Floor(x) || math.IsInf(x, 0) {
			return "number has no integer representation"
		}
		if math.Abs(x) > maxInteger {
			return "an operand" + beyondIntegers
		}
	}
	return "the result" + beyondIntegers + "; mask it with & in the same expression"
}

// floorDivide is // for any operands.
func (t *thread) floorDivide(frame *peek.Frame) lua.LValue {
	first, second := compile.OperandsAt(frame.Fn.Proto, frame.Pc-1)
	left, right := t.valueOf(frame, first), t.valueOf(frame, second)
	x, leftOK := asNumber(left)
	y, rightOK := asNumber(right)
	if leftOK && rightOK {
		return t.Box(math.Floor(x / y))
	}
	if method := t.binaryMethod(left, right, "__idiv"); !isNil(method) {
		return t.apply(method, left, right)
	}
	failure := t.arithmeticFault(frame)
	if t.operandFault(doArithmetic, frame, second).Global != "" {
		failure.Cause += "; " + compile.CommentHint
	}
	panic(failure.at(frame))
}
