package tiles

import (
	"context"
	"math/bits"
)

// As tiles fall asleep and wake, the queue loses all order. That costs nothing while they fit in a core's cache, and
// several times the work of stepping them when they do not. So a long queue is rebuilt after each stride in the order
// of the tiles' numbers, which is their order in memory, and each few are dealt with whole while they are at hand.

const (
	// longQueue is where a queue counts as long: its tiles take half a megabyte.
	longQueue = 1 << 11
	// handful is how many tiles are stepped before their signals are delivered.
	handful = 64
)

// A tileSet has a bit for each tile.
type tileSet []uint64

func (s tileSet) add(id uint32) { s[id/64] |= 1 << (id % 64) }

// withRoom returns the set, able to hold that many tiles.
func (s tileSet) withRoom(tiles int) tileSet {
	return append(s, make(tileSet, max(0, tiles/64+1-len(s)))...)
}

// advanceInOrder is advance for a long queue.
func (u *Universe) advanceInOrder(ctx context.Context) error {
	u.changed, u.woken = u.changed[:0].withRoom(len(u.tiles)), u.woken[:0]
	u.signals = roomy(u.signals[:0], directions*handful)
	for start := 0; start < len(u.queue); start += handful {
		part := u.queue[start:min(start+handful, len(u.queue))]
		if err := u.countWork(ctx, len(part)); err != nil {
			return err
		}
		changed, sent := u.kernel(u.tiles, part, u.signals[:cap(u.signals)], u.parity, u.stride)
		for _, id := range part[:changed] {
			u.changed.add(id)
		}
		woken := u.woken.withRoom(len(u.tiles) + sent)
		for _, signal := range u.signals[:sent] {
			from := &u.tiles[signal/directions]
			id := from.links[signal%directions]
			if id == 0 {
				var err error
				if id, err = u.create(toward(from.at, signal%directions)); err != nil {
					return err
				}
			}
			woken.add(id)
		}
		u.woken = woken
	}

	u.changed, u.queue = u.changed.withRoom(64*len(u.woken)), u.queue[:0]
	for i, woken := range u.woken {
		first := uint32(64 * i)
		for rest := woken &^ u.changed[i]; rest != 0; rest &= rest - 1 {
			u.tiles[first+uint32(bits.TrailingZeros64(rest))].queued = 1
		}
		u.queue = roomy(u.queue, 64)
		for rest := woken | u.changed[i]; rest != 0; rest &= rest - 1 {
			u.queue = append(u.queue, first+uint32(bits.TrailingZeros64(rest)))
		}
	}
	return nil
}
