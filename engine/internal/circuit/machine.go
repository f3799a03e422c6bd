package circuit

import "github.com/gridsh/gridsh/engine/internal/simd"

// chunkWords is the size of a register. The assembly knows it.
const chunkWords = 32

type chunk [chunkWords]uint64

// A Machine is a Program with memory to run in. It serves one goroutine at a time.
type Machine struct {
	program   *Program
	level     simd.Level
	registers []chunk
}

// NewMachine returns a machine that uses the given path, which must be supported.
func (p *Program) NewMachine(level simd.Level) *Machine {
	m := &Machine{p, level, simd.Aligned[chunk](p.registers)}
	for i := range chunkWords {
		m.registers[allAlive][i] = ^uint64(0)
	}
	return m
}

// Run writes to each bit of dst the next state of a cell, whose neighbourhood is
// that same bit of the nine inputs: north-west, north, north-east, west, the
// cell, and so on in reading order. No input may be shorter than dst. It is
// fastest on multiples of 32 words.
func (m *Machine) Run(dst []uint64, in *[9][]uint64) {
	for at := 0; at < len(dst); at += chunkWords {
		end := min(at+chunkWords, len(dst))
		for i := range in {
			copy(m.registers[i][:], in[i][at:end])
		}
		m.execute(end - at)
		copy(dst[at:end], m.registers[m.program.result][:])
	}
}

// executePortable runs the program on the first n words of each register.
func (m *Machine) executePortable(n int) {
	n = min(n, chunkWords)
	for _, in := range m.program.code {
		to, by := &m.registers[in.to], &m.registers[in.by]
		ifSet, ifClear := &m.registers[in.ifSet], &m.registers[in.ifClear]
		for i := range n {
			to[i] = ifClear[i] ^ by[i]&(ifSet[i]^ifClear[i])
		}
	}
}
