package compile

// The fields of an instruction are, from the top bit down: opcode (6), A (8), C (9) and B (9).
// Bx is C and B read together.
const (
	maxBC       = 1<<9 - 1
	maxBx       = 1<<18 - 1
	jumpBias    = maxBx >> 1
	constantBit = 1 << 8 // marks a B or C that names a constant, not a register
)

type instruction uint32

func encode(op, a, b, c int) uint32 { return uint32(op<<26 | a<<18 | c<<9 | b) }

func (i instruction) op() int   { return int(i >> 26) }
func (i instruction) a() int    { return int(i>>18) & 0xff }
func (i instruction) b() int    { return int(i) & maxBC }
func (i instruction) c() int    { return int(i>>9) & maxBC }
func (i instruction) bx() int   { return int(i) & maxBx }
func (i instruction) jump() int { return i.bx() - jumpBias }
