package tiles

import "slices"

// toward returns the position next to p in a direction.
func toward(p Point, direction uint32) Point {
	n := int64(direction + direction/east) // in reading order, skipping the centre
	return Point{p.X + n%3 - 1, p.Y + n/3 - 1}
}

// slot returns the place in the index where the tile at p is, or would go.
func (u *Universe) slot(p Point) *uint32 {
	hash := (uint64(p.X)*0x9e3779b97f4a7c15 + uint64(p.Y)) * 0xd1342543de82ef95
	for i := hash >> 32; ; i++ {
		s := &u.slots[i&uint64(len(u.slots)-1)]
		if *s == 0 || u.tiles[*s].at == p {
			return s
		}
	}
}

// reindex builds the index anew with size slots, a power of two.
func (u *Universe) reindex(size int) {
	u.slots = slices.Grow(u.slots[:0], size)[:size]
	clear(u.slots)
	for id := range u.tiles {
		if t := &u.tiles[id]; t.used {
			*u.slot(t.at) = uint32(id)
		}
	}
}

// create makes an empty tile at p, where there is none. It may move u.tiles.
func (u *Universe) create(p Point) (uint32, error) {
	id, err := u.allocate()
	if err != nil {
		return 0, err
	}
	t := &u.tiles[id]
	*t = tile{at: p, used: true}
	*u.slot(p) = id
	for d := range uint32(directions) {
		if other := *u.slot(toward(p, d)); other != 0 {
			t.links[d], u.tiles[other].links[southEast-d] = other, id
		}
	}
	return id, nil
}

func (u *Universe) allocate() (uint32, error) {
	if n := len(u.free); n > 0 {
		id := u.free[n-1]
		u.free = u.free[:n-1]
		return id, nil
	}
	n := len(u.tiles)
	if n >= u.maxTiles {
		return 0, ErrMemory
	}
	if n == cap(u.tiles) {
		u.tiles = append(make([]tile, 0, min(2*n, u.maxTiles)), u.tiles...)
	}
	if 2*n >= len(u.slots) {
		u.reindex(2 * len(u.slots))
	}
	u.tiles = u.tiles[:n+1]
	return uint32(n), nil
}

func (u *Universe) inUse() int { return len(u.tiles) - 1 - len(u.free) }

// sweep frees the tiles that are empty and asleep. Waiting until the tiles have
// grown by half makes its cost a constant for each tile made.
func (u *Universe) sweep() {
	for id := range u.tiles {
		t := &u.tiles[id]
		if !t.used || t.queued != 0 || t.even != (rows{}) {
			continue
		}
		for d, other := range t.links {
			u.tiles[other].links[southEast-d] = 0
		}
		t.used = false
		u.free = append(u.free, uint32(id))
	}
	u.reindex(len(u.slots))
	u.sweepAt = max(firstSweep, u.inUse()+len(u.tiles)/2)
	u.sweepAt = min(u.sweepAt, (u.inUse()+u.maxTiles)/2+1)
}
