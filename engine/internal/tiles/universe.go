// Package tiles steps a pattern on the unbounded plane by brute force, which is
// the fastest way when the pattern is chaotic.
//
// The plane is cut into tiles of 24x24 cells. A tile and the 4 cells around it
// make a window of 32x32, which is two AVX-512 registers. Stepping a window
// spoils one more ring of its edge each generation, so after 4 generations
// exactly the tile is left: tiles meet only once for each stride of up to 4
// generations, and in between everything stays in registers.
//
// Each tile has two buffers, and a stride reads one and writes the other. Only
// the tiles in the queue are stepped. The invariant is that a tile outside the
// queue holds the same cells in both buffers, and that the next stride would
// not change them. A tile whose window is as it was a stride ago will give what
// it gave then, so it is enough to queue the tiles that changed, and the
// neighbours that can see the change. Whatever has period 1, 2 or 4 therefore
// costs nothing. A missing tile is an empty one outside the queue: it is made
// when a change comes into its view, and may be freed whenever it is so again.
//
// The invariant speaks of one length of stride. An edit, an interruption or
// another length voids it, and then the queue is rebuilt from the live cells.
package tiles

import (
	"errors"
	"math"
	"unsafe"

	"github.com/gridsh/gridsh/engine/internal/simd"
	"github.com/gridsh/gridsh/engine/life"
)

// ErrMemory reports that the pattern has outgrown the limit given to SetLimit.
var ErrMemory = errors.New("the pattern needs more memory than is allowed")

const (
	side   = 24 // of a tile, in cells
	margin = 4  // of a window, and so the longest stride

	// Cell x of a row is bit margin+x, where it is in the window.
	interior = (1<<side - 1) << margin
	westEdge = (1<<margin - 1) << margin
	eastEdge = (1<<margin - 1) << side
)

// The directions of a tile's links. The opposite of d is southEast-d.
const (
	northWest = iota
	north
	northEast
	west
	east
	southWest
	south
	southEast
	directions
)

// rows holds the cells of one tile.
type rows [side]uint32

// pair returns rows y and y+1 as one word.
func (r *rows) pair(y int) uint64 { return uint64(r[y]) | uint64(r[y+1])<<32 }

// A tile takes four cache lines. The assembly kernels know its layout.
type tile struct {
	even  rows
	links [directions]uint32 // 0 for a missing neighbour: tile 0 is always empty
	odd   rows

	at     Point  // in tiles
	queued uint32 // 0 or 1
	used   bool   // not on the free list
	_      [11]byte
}

// cells returns the buffer of that parity.
func (t *tile) cells(parity int) *rows {
	if parity == 0 {
		return &t.even
	}
	return &t.odd
}

// A Universe is a pattern on the plane. Coordinates must stay within ±2^62.
type Universe struct {
	kernel kernel
	tiles  []tile
	slots  []uint32 // open-addressed index of tiles by position, at most half full
	free   []uint32

	queue   []uint32
	signals []uint32 // scratch: tile<<3 | direction, for each neighbour to be queued
	parity  int      // of the buffers that hold the present generation
	stride  int      // that the queue is right for; 0 if none

	longQueue      int     // where advanceInOrder takes over; tests lower it
	changed, woken tileSet // its scratch

	sweepAt  int // the number of tiles in use at which the empty ones are freed
	maxTiles int
	work     uint64
}

const (
	// bytesPerTile counts a tile and its share of the index and the lists.
	bytesPerTile = int64(unsafe.Sizeof(tile{})) + 64
	// mostTiles keeps a signal within 32 bits.
	mostTiles  = 1 << 29
	firstSweep = 256
	firstSlots = 128
)

// New returns an empty universe. The rule must not have B0.
func New(rule life.Rule) *Universe { return newUniverse(rule, simd.Chosen()) }

func newUniverse(rule life.Rule, level simd.Level) *Universe {
	u := &Universe{longQueue: longQueue, kernel: newKernel(rule, level), tiles: make([]tile, 1, firstSlots/2)}
	u.SetLimit(math.MaxInt64)
	u.Reset()
	return u
}

// Reset empties the universe and zeroes Work. It keeps its memory for reuse, and
// takes a time that does not depend on how much that is.
func (u *Universe) Reset() {
	u.tiles, u.free, u.queue = u.tiles[:1], u.free[:0], u.queue[:0]
	u.parity, u.stride, u.work, u.sweepAt = 0, 0, 0, firstSweep
	u.reindex(firstSlots)
}

// SetLimit bounds Bytes. Past it, Add and Step return ErrMemory.
func (u *Universe) SetLimit(bytes int64) { u.maxTiles = int(min(bytes/bytesPerTile, mostTiles)) }

// Reserve makes room, within the limit, for about that many 32x32 blocks, which
// spares the copies of growing by degrees.
func (u *Universe) Reserve(blocks int) {
	if n := min(4*blocks, u.maxTiles); n > cap(u.tiles) {
		u.tiles = append(make([]tile, 0, n), u.tiles...)
	}
}

// Bytes returns the memory that the universe holds.
func (u *Universe) Bytes() int64 { return int64(cap(u.tiles)) * bytesPerTile }

// Work returns the number of times a tile has been stepped since Reset. It is
// the same on every machine.
func (u *Universe) Work() uint64 { return u.work }

// Active returns the number of tiles that the last step left awake.
func (u *Universe) Active() int { return len(u.queue) }
