package tiles

import (
	"context"
	"iter"
	"slices"
)

// A Trace records where a pattern has been over some generations, in order to
// cut it into parts that have had no effect on each other. Its memory is reused
// from one recording to the next.
type Trace struct {
	universe *Universe
	cells    []rows // by tile: those of the chosen generation
	envelope []rows // by tile: the cells alive at any time
	pending  []fragment
	cluster  Cluster
}

// A fragment is some cells of the envelope, in one row of one tile.
type fragment struct {
	id    uint32
	y     int32
	cells uint32
}

// A Cluster is a part of a pattern that stayed 3 or more cells from wherever the
// rest had been, and so evolved as it would have alone.
type Cluster struct {
	Cells    []Point // of the chosen generation, in no particular order
	Envelope Box     // holds the cells of every recorded generation
}

// Record advances u by before+after generations, one at a time, and traces them.
// The clusters' cells are those in between. On an error u has advanced by fewer.
func (t *Trace) Record(ctx context.Context, u *Universe, before, after int) error {
	t.universe, t.envelope = u, u.snapshot(t.envelope)
	if err := u.requeue(1); err != nil {
		return err
	}
	if err := t.follow(ctx, before); err != nil {
		return err
	}
	t.cells = u.snapshot(t.cells)
	if err := t.follow(ctx, after); err != nil {
		return err
	}
	t.cells, t.envelope = extend(t.cells, len(u.tiles)), extend(t.envelope, len(u.tiles))
	return nil
}

// snapshot copies the cells of every tile into a list, reusing its memory.
func (u *Universe) snapshot(list []rows) []rows {
	list = slices.Grow(list[:0], len(u.tiles))[:len(u.tiles)]
	for id := range list {
		list[id] = *u.tiles[id].cells(u.parity)
	}
	return list
}

// follow adds n generations to the envelope. Nothing is swept meanwhile, so
// that a tile keeps its number.
func (t *Trace) follow(ctx context.Context, n int) error {
	for u := t.universe; n > 0 && len(u.queue) > 0; n-- {
		if err := u.advance(ctx); err != nil {
			return err
		}
		t.envelope = extend(t.envelope, len(u.tiles))
		for _, id := range u.queue {
			envelope, cells := &t.envelope[id], u.tiles[id].cells(u.parity)
			for y := range side {
				envelope[y] |= cells[y]
			}
		}
	}
	return nil
}

// extend appends empty tiles until there are n.
func extend(list []rows, n int) []rows {
	old := len(list)
	list = slices.Grow(list, n-old)[:n]
	clear(list[old:])
	return list
}

// Clusters yields each cluster once, using up the recording. The universe must
// not have changed since Record, and the cluster's memory is reused.
func (t *Trace) Clusters() iter.Seq[*Cluster] {
	return func(yield func(*Cluster) bool) {
		for id := range t.envelope {
			envelope := &t.envelope[id]
			if *envelope == (rows{}) {
				continue
			}
			for y := range envelope {
				for envelope[y] != 0 {
					t.flood(uint32(id), y, envelope[y]&-envelope[y])
					if len(t.cluster.Cells) > 0 && !yield(&t.cluster) {
						return
					}
				}
			}
		}
	}
}

// flood takes out of the envelope the cluster that holds the given cell.
func (t *Trace) flood(id uint32, y int, cell uint32) {
	tiles, c := t.universe.tiles, &t.cluster
	c.Cells, c.Envelope = c.Cells[:0], tiles[id].span(cell, y, y)
	t.take(id, y, cell)
	for len(t.pending) > 0 {
		f := t.pending[len(t.pending)-1]
		t.pending = t.pending[:len(t.pending)-1]
		from, y := &tiles[f.id], int(f.y)
		c.Cells = from.appendRow(c.Cells, y, t.cells[f.id][y]&f.cells)
		c.Envelope = c.Envelope.Union(from.span(f.cells, y, y))

		reach := f.cells | f.cells<<1 | f.cells>>1
		reach |= reach<<1 | reach>>1
		for near := y - 2; near <= y+2; near++ {
			left, centre, right, row := from.links[west], f.id, from.links[east], near
			if near < 0 {
				left, centre, right, row = from.links[northWest], from.links[north], from.links[northEast], near+side
			} else if near >= side {
				left, centre, right, row = from.links[southWest], from.links[south], from.links[southEast], near-side
			}
			t.take(centre, row, reach)
			if reach&^interior != 0 {
				t.take(left, row, reach<<side)
				t.take(right, row, reach>>side)
			}
		}
	}
}

// take moves to the pending list those of the given cells that are in the envelope.
func (t *Trace) take(id uint32, y int, cells uint32) {
	if row := &t.envelope[id][y]; *row&cells != 0 {
		t.pending = append(t.pending, fragment{id, int32(y), *row & cells})
		*row &^= cells
	}
}
