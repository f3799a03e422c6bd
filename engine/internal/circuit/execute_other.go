//go:build !amd64

package circuit

func (m *Machine) execute(n int) { m.executePortable(n) }
