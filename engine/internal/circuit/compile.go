// Package circuit runs any rule on the 3x3 neighbourhood over many cells at once.
//
// A rule is a function of nine bits. Fixing those bits one after another, and
// sharing the functions that turn out alike, gives its ordered binary decision
// diagram: a circuit of selections, some dozens for the rules that people use.
// A selection is one bitwise operation on whole vectors of cells, and running
// each over a chunk of 2,048 cells makes the cost of interpreting it small.
package circuit

import "slices"

// A Program is a compiled rule. It never changes, and may be shared.
type Program struct {
	code      []instruction
	registers int
	result    register
}

// A register numbers a chunk of cells. The nine inputs come first.
type register = uint32

const inputs = 9

const (
	allDead register = inputs + iota
	allAlive
	firstTemporary
)

// An instruction sets to = by ? ifSet : ifClear. The assembly knows its layout.
type instruction struct{ to, by, ifSet, ifClear register }

// orders lists sequences in which to fix the inputs, last first. The size of a
// diagram depends on the order, and no one order is best for every rule.
var orders = [...][inputs]register{
	{0, 2, 8, 6, 1, 5, 7, 3, 4},
	{1, 5, 7, 3, 0, 2, 8, 6, 4},
	{0, 1, 2, 5, 8, 7, 6, 3, 4},
	{4, 0, 2, 8, 6, 1, 5, 7, 3},
	{4, 1, 5, 7, 3, 0, 2, 8, 6},
	{4, 0, 1, 2, 5, 8, 7, 6, 3},
}

// Compile returns the program for a rule, given as the next state of each
// neighbourhood: nine bits in reading order, from bit 0.
func Compile(next func(neighbourhood uint16) bool) *Program {
	var best *Program
	for _, order := range orders {
		if p := diagram(next, order); best == nil || len(p.code) < len(best.code) {
			best = p
		}
	}
	best.reuseRegisters()
	return best
}

// diagram builds the decision diagram for one order, giving each node a register of its own.
func diagram(next func(uint16) bool, order [inputs]register) *Program {
	p := &Program{}
	known := map[instruction]register{}
	var build func(free int, fixed uint16) register
	build = func(free int, fixed uint16) register {
		if free == 0 {
			if next(fixed) {
				return allAlive
			}
			return allDead
		}
		by := order[free-1]
		node := instruction{by: by, ifSet: build(free-1, fixed|1<<by), ifClear: build(free-1, fixed)}
		switch {
		case node.ifSet == node.ifClear:
			return node.ifSet
		case node.ifSet == allAlive && node.ifClear == allDead:
			return by
		}
		to, ok := known[node]
		if !ok {
			to = firstTemporary + register(len(p.code))
			known[node] = to
			node.to = to
			p.code = append(p.code, node)
		}
		return to
	}
	p.result = build(inputs, 0)
	// The nodes of one level do not read one another, so in this order the
	// processor need not wait for a store before starting the next.
	slices.SortStableFunc(p.code, func(a, b instruction) int {
		return slices.Index(order[:], a.by) - slices.Index(order[:], b.by)
	})
	return p
}

// reuseRegisters renumbers the temporaries so that one is used again after its
// last reader, which keeps a machine within the first-level cache.
func (p *Program) reuseRegisters() {
	lastReader := make([]int, int(firstTemporary)+len(p.code))
	for i, in := range p.code {
		lastReader[in.ifSet], lastReader[in.ifClear] = i, i
	}
	renamed := make([]register, len(lastReader))
	for r := range firstTemporary {
		renamed[r] = r
	}
	p.registers = int(firstTemporary)
	var free []register
	for i, in := range p.code {
		for _, source := range [...]register{in.ifSet, in.ifClear} {
			if source >= firstTemporary && lastReader[source] == i {
				free = append(free, renamed[source])
			}
		}
		if len(free) == 0 {
			free = append(free, register(p.registers))
			p.registers++
		}
		renamed[in.to], free = free[len(free)-1], free[:len(free)-1]
		p.code[i] = instruction{renamed[in.to], in.by, renamed[in.ifSet], renamed[in.ifClear]}
	}
	p.result = renamed[p.result]
}
