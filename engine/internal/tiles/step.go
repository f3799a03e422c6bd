package tiles

import (
	"context"
	"slices"
)

// batch is the most tiles stepped between two looks at the context.
const batch = 1 << 13

// Step advances n generations. If the context ends or memory runs out it stops
// early, and the universe is then whole at the generation that done counts.
// Multiples of 4 are the cheapest.
func (u *Universe) Step(ctx context.Context, n uint64) (done uint64, err error) {
	for done < n {
		stride := int(min(n-done, margin))
		if u.stride != stride {
			if err := u.requeue(stride); err != nil {
				return done, err
			}
		}
		if len(u.queue) == 0 {
			done = n - (n-done)%uint64(stride)
			continue
		}
		if u.inUse() >= u.sweepAt {
			u.sweep()
		}
		if err := u.advance(ctx); err != nil {
			return done, err
		}
		done += uint64(stride)
	}
	return done, nil
}

// advance takes one stride. When it fails, the present generation is untouched.
func (u *Universe) advance(ctx context.Context) error {
	kept := 0
	u.signals = u.signals[:0]
	for start := 0; start < len(u.queue); start += batch {
		part := u.queue[start:min(start+batch, len(u.queue))]
		if (u.work+uint64(len(part)))/batch != u.work/batch {
			if err := ctx.Err(); err != nil {
				u.stride = 0
				return err
			}
		}
		u.work += uint64(len(part))
		sent := len(u.signals)
		u.signals = slices.Grow(u.signals, directions*len(part))
		changed, signals := u.kernel(u.tiles, part, u.signals[sent:cap(u.signals)], u.parity, u.stride)
		if start > 0 {
			copy(u.queue[kept:], part[:changed])
		}
		kept += changed
		u.signals = u.signals[:sent+signals]
	}
	u.queue = u.queue[:kept]
	if err := u.deliver(); err != nil {
		u.stride = 0
		return err
	}
	u.parity ^= 1
	return nil
}

// deliver queues the tiles that the signals point at, making those missing.
// Whether one is queued already is unpredictable, so nothing branches on it.
func (u *Universe) deliver() error {
	n := len(u.queue)
	queue := slices.Grow(u.queue, len(u.signals))[:n+len(u.signals)]
	tiles := u.tiles
	for _, signal := range u.signals {
		from := &tiles[signal/directions]
		id := from.links[signal%directions]
		if id == 0 {
			var err error
			if id, err = u.create(toward(from.at, signal%directions)); err != nil {
				return err
			}
			tiles = u.tiles
		}
		t := &tiles[id]
		queue[n] = id
		n += int(t.queued ^ 1)
		t.queued = 1
	}
	u.queue = queue[:n]
	return nil
}

// requeue restores the invariant for a length of stride. Empty space stays
// empty, so it treats every live cell as a change from that.
func (u *Universe) requeue(stride int) error {
	u.queue, u.signals, u.stride = u.queue[:0], u.signals[:0], 0
	var signals [directions]uint32
	for id := range u.tiles {
		t := &u.tiles[id]
		alive, n := announce(uint32(id), t.cells(u.parity), signals[:])
		if !alive {
			t.queued, *t.cells(u.parity ^ 1) = 0, rows{}
			continue
		}
		t.queued = 1
		u.queue = append(u.queue, uint32(id))
		u.signals = append(u.signals, signals[:n]...)
	}
	if err := u.deliver(); err != nil {
		return err
	}
	u.stride = stride
	return nil
}

// announce reports whether tile id has any changes, and writes n signals, one
// for each neighbour whose window holds some of them.
func announce(id uint32, changes *rows, signals []uint32) (changed bool, n int) {
	top := changes[0] | changes[1] | changes[2] | changes[3]
	bottom := changes[side-4] | changes[side-3] | changes[side-2] | changes[side-1]
	all := top | bottom
	for y := margin; y < side-margin; y += 4 {
		all |= changes[y] | changes[y+1] | changes[y+2] | changes[y+3]
	}
	if all == 0 {
		return false, 0
	}
	for d, seen := range &[directions]uint32{
		top & westEdge, top, top & eastEdge,
		all & westEdge, all & eastEdge,
		bottom & westEdge, bottom, bottom & eastEdge,
	} {
		signals[n] = id*directions + uint32(d)
		n += int((seen | -seen) >> 31)
	}
	return true, n
}
