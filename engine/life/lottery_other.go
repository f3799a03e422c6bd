//go:build !amd64

package life

func (l *lottery) draw(next, old []uint64, rowA, rowB uint32) { l.drawPortable(next, old, rowA, rowB) }
