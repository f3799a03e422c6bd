package compile

import lua "github.com/yuin/gopher-lua"

// The fields of an instruction are, from the top bit down: opcode (6), A (8), C (9) and B (9).
// Bx is C and B read together.
const (
	maxBC       = 1<<9 - 1
	maxBx       = 1<<18 - 1
	jumpBias    = maxBx >> 1
	ConstantBit = 1 << 8 // marks a B or C that names a constant, not a register
)

// The instructions that gopher-lua lacks, for Lua 5.4's operators. Each sets register A from
// operands B and C, which for OpNot are the same. The result of a bitwise one must be within ±2^53.
const (
	OpFloorDivide = lua.OP_NOP + 1 + iota
	OpAnd
	OpOr
	OpXor
	OpShiftLeft
	OpShiftRight
	OpNot

	// inner, added to a bitwise instruction, makes one whose result goes to another and may have 64 bits.
	inner = OpNot - OpFloorDivide
)

// Instruction is one word of a prototype's code.
type Instruction uint32

func encode(op, a, b, c int) uint32 { return uint32(op<<26 | a<<18 | c<<9 | b) }

func (i Instruction) Op() int   { return int(i >> 26) }
func (i Instruction) A() int    { return int(i>>18) & 0xff }
func (i Instruction) B() int    { return int(i) & maxBC }
func (i Instruction) C() int    { return int(i>>9) & maxBC }
func (i Instruction) Bx() int   { return int(i) & maxBx }
func (i Instruction) Jump() int { return i.Bx() - jumpBias }

// TakesAll reports whether the instruction uses the values that the one before left, up to the top of the stack.
func (i Instruction) TakesAll() bool {
	return i.B() == 0 && i.Op() >= lua.OP_CALL && i.Op() <= lua.OP_RETURN
}

// Bitwise tells which bitwise instruction this is, and whether it is an inner one.
func (i Instruction) Bitwise() (op int, isInner bool) {
	if i.Op() > OpNot {
		return i.Op() - inner, true
	}
	return i.Op(), false
}
