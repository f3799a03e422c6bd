package tiles

import "context"

// batch is about the most tiles stepped between two looks at the context.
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
func (u *Universe) advance(ctx context.Context) (err error) {
	if len(u.queue) >= u.longQueue {
		err = u.advanceInOrder(ctx)
	} else if err = u.countWork(ctx, len(u.queue)); err == nil {
		u.signals = roomy(u.signals[:0], directions*len(u.queue))
		changed, sent := u.kernel(u.tiles, u.queue, u.signals[:cap(u.signals)], u.parity, u.stride)
		u.queue, u.signals = u.queue[:changed], u.signals[:sent]
		err = u.deliver()
	}
	if err != nil {
		u.stride = 0
		return err
	}
	u.parity ^= 1
	return nil
}

// countWork notes that n tiles are about to be stepped, and now and then looks at the context.
func (u *Universe) countWork(ctx context.Context, n int) error {
	if (u.work+uint64(n))/batch != u.work/batch {
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	u.work += uint64(n)
	return nil
}

// deliver queues the tiles that the signals point at, making those missing.
// Whether one is queued already is unpredictable, so nothing branches on it.
func (u *Universe) deliver() error {
	n := len(u.queue)
	queue := roomy(u.queue, len(u.signals))[:n+len(u.signals)]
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
	for id := range u.tiles {
		t := &u.tiles[id]
		c, sent := t.cells(u.parity), len(u.signals)
		u.signals = roomy(u.signals, directions)
		middle := c.pair(4) | c.pair(6) | c.pair(8) | c.pair(10) | c.pair(12) | c.pair(14) | c.pair(16) | c.pair(18)
		alive, n := announce(uint32(id), c.pair(0)|c.pair(2), middle, c.pair(20)|c.pair(22), u.signals[sent:sent+directions])
		if !alive {
			t.queued, *t.cells(u.parity ^ 1) = 0, rows{}
			continue
		}
		t.queued = 1
		u.queue, u.signals = append(roomy(u.queue, 1), uint32(id)), u.signals[:sent+n]
	}
	if err := u.deliver(); err != nil {
		return err
	}
	u.stride = stride
	return nil
}

// announce reports whether tile id has any changes, and writes n signals, one
// for each neighbour whose window holds some of them. It takes the union of the
// changes in the first 4 rows, the middle ones and the last 4, two rows to a word.
func announce(id uint32, first, middle, last uint64, signals []uint32) (changed bool, n int) {
	top, bottom := uint32(first|first>>32), uint32(last|last>>32)
	all := top | bottom | uint32(middle|middle>>32)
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

// roomy returns the list with room for n more. It doubles, where append would
// leave five times as much garbage behind.
func roomy(list []uint32, n int) []uint32 {
	if len(list)+n <= cap(list) {
		return list
	}
	return append(make([]uint32, 0, max(len(list)+n, 2*cap(list))), list...)
}
