package maze

import (
	"encoding/binary"

	"github.com/gridsh/gridsh/engine/machine"
)

// A sheet is the text form of a maze, while a result is being drawn on it.
type sheet struct {
	m    *Maze
	text []byte // every row ends in a newline
}

// newSheet draws walls and floor with the two characters of legend.
func newSheet(m *Maze, legend [2]byte) sheet {
	const everyByte = 0x0101010101010101
	machine.Claim(int64(m.width+1) * int64(m.height))
	s := sheet{m, make([]byte, (m.width+1)*m.height)}
	for y := range m.height {
		row, first := s.row(y), m.cellAt(0, y)
		x := 0
		for ; x+8 <= len(row); x += 8 {
			// Byte i keeps bit i of the eight cells, and the addition carries that bit to the top of the byte.
			spread := m.floor.from(first+cell(x)) & 0xff * everyByte & 0x8040201008040201
			isFloor := (spread + 0x7f*everyByte) >> 7 & everyByte
			binary.LittleEndian.PutUint64(row[x:], uint64(legend[0])*everyByte^uint64(legend[0]^legend[1])*isFloor)
		}
		for ; x < len(row); x++ {
			row[x] = legend[m.floor.from(first+cell(x))&1]
		}
		s.text[y*(m.width+1)+m.width] = '\n'
	}
	return s
}

// sheet draws walls, floor and costs.
func (m *Maze) sheet() sheet {
	s := newSheet(m, [2]byte{'#', '.'})
	for c, extra := range m.extras() {
		if extra > 0 {
			s.put(cell(c), '1'+extra)
		}
	}
	return s
}

func (s sheet) row(y int) []byte { return s.text[y*(s.m.width+1):][:s.m.width] }

func (s sheet) put(c cell, char byte) {
	p := s.m.point(c)
	s.text[p.Y*(s.m.width+1)+p.X] = char
}

// withEnds draws the start and the goals.
func (s sheet) withEnds() sheet {
	for _, goal := range s.m.goals {
		s.put(goal, 'G')
	}
	if s.m.start != nowhere {
		s.put(s.m.start, 'S')
	}
	return s
}

func (s sheet) String() string {
	machine.Claim(int64(len(s.text)))
	return string(s.text[:len(s.text)-1])
}

// String returns the rows of the map, with no final newline.
func (m *Maze) String() string { return m.sheet().withEnds().String() }
