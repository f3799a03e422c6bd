package maze

import (
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"sync/atomic"

	"github.com/gridsh/gridsh/engine/machine"
)

// A cell numbers a place in reading order, on the map with a frame of wall around it. Thanks to the frame,
// a neighbour is an addition away and needs no test against the edges.
type cell int32

const (
	// margin is the number of unused cells before and after the frame, so that a word can be read around any cell.
	margin = 64
	// nowhere is no cell of any map.
	nowhere cell = 0
	// pollEvery is how many steps a long loop takes between two looks at its context.
	pollEvery = 1 << 14
)

// among reports whether c is in a sorted list.
func among(sorted []cell, c cell) bool {
	if len(sorted) == 1 {
		return sorted[0] == c
	}
	_, found := slices.BinarySearch(sorted, c)
	return found
}

// A cellSet has a bit for each cell.
type cellSet []byte

func (s cellSet) has(c cell) bool { return s[c>>3]>>(c&7)&1 != 0 }
func (s cellSet) set(c cell)      { s[c>>3] |= 1 << (c & 7) }
func (s cellSet) unset(c cell)    { s[c>>3] &^= 1 << (c & 7) }
func (s cellSet) flip(c cell)     { s[c>>3] ^= 1 << (c & 7) }

// from returns the bits of at least 57 cells, with c in the lowest bit.
func (s cellSet) from(c cell) uint64 {
	return binary.LittleEndian.Uint64(s[c>>3:]) >> (c & 7)
}

// add puts up to 57 cells in the set: those whose bits are set, counting from c.
func (s cellSet) add(c cell, cells uint64) {
	word := s[c>>3:]
	binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|cells<<(c&7))
}

// upTo returns the bits of at least 57 cells, with c in the highest bit.
func (s cellSet) upTo(c cell) uint64 {
	return binary.LittleEndian.Uint64(s[c>>3-7:]) << (7 - c&7)
}

// A floorPlan is the walls of a maze. Once shared it never changes.
type floorPlan struct {
	width, height int
	stride        cell // from a cell to the one below
	floor         cellSet
	shared        atomic.Bool
}

func newFloorPlan(width, height int) *floorPlan {
	p := &floorPlan{width: width, height: height, stride: cell(width + 2)}
	p.floor = p.newSet()
	return p
}

func (p *floorPlan) duplicate() *floorPlan {
	machine.Claim(int64(len(p.floor)))
	return &floorPlan{width: p.width, height: p.height, stride: p.stride, floor: slices.Clone(p.floor)}
}

// span is the length of an array indexed by cell.
func (p *floorPlan) span() int { return int(p.stride)*(p.height+2) + 2*margin }

func (p *floorPlan) newSet() cellSet {
	machine.Claim(int64(p.span() / 8))
	return make(cellSet, p.span()/8+1)
}

func (p *floorPlan) contains(x, y int) bool {
	return x >= 0 && x < p.width && y >= 0 && y < p.height
}

// holds reports whether a number is that of a cell on the map.
func (p *floorPlan) holds(c cell) bool {
	at := p.point(c)
	return c >= margin && p.contains(at.X, at.Y)
}

func (p *floorPlan) cellAt(x, y int) cell { return margin + cell(y+1)*p.stride + cell(x+1) }

func (p *floorPlan) point(c cell) image.Point {
	n, stride := uint32(c-margin), uint32(p.stride)
	return image.Pt(int(n%stride)-1, int(n/stride)-1)
}

func (p *floorPlan) points(cells []cell) []image.Point {
	points := make([]image.Point, len(cells))
	for i, c := range cells {
		points[i] = p.point(c)
	}
	return points
}

// name writes a cell as messages do.
func (p *floorPlan) name(c cell) string { return pointName(p.point(c)) }

func pointName(p image.Point) string { return fmt.Sprintf("(%d, %d)", p.X, p.Y) }

// steps gives what a move in each direction adds to a cell.
func (p *floorPlan) steps() [4]cell { return [4]cell{-p.stride, 1, p.stride, -1} }
