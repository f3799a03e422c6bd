package circuit

import "github.com/gridsh/gridsh/engine/internal/simd"

// execute runs the program on at least the first n words of each register.
func (m *Machine) execute(n int) {
	switch code := m.program.code; {
	case len(code) == 0 || m.level == simd.Portable:
		m.executePortable(n)
	case m.level == simd.AVX2:
		selectionsAVX2(&m.registers[0][0], &code[0].to, len(code))
	default:
		selectionsAVX512(&m.registers[0][0], &code[0].to, len(code))
	}
}
