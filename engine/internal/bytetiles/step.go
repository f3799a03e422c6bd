package bytetiles

import (
	"cmp"
	"context"
	"image"
	"math/bits"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/bytestep"
)

// A job is a rectangle to step, and where its next generation lies among the results.
type job struct {
	image.Rectangle
	start, stride int
}

// Costs, in about nanoseconds.
const jobCost, cellCost = 400, 0.15

// Still reports whether the cells will never change again.
func (u *Universe) Still() bool { return len(u.awake) == 0 }

// Step advances one generation. If it fails, nothing has changed.
func (u *Universe) Step(ctx context.Context) error {
	u.plan()
	u.results = u.results[:0]
	for i := range u.jobs {
		if err := u.compute(ctx, &u.jobs[i]); err != nil {
			return err
		}
	}
	clear(u.awake)
	for _, j := range u.jobs {
		u.commit(j)
	}
	u.phase = (u.phase + 1) % len(u.kernels)
	return nil
}

// plan turns the rectangles that are awake into jobs. Each job pays for a margin
// round it, so neighbours are joined where that saves work: first along rows of
// zones, and then down columns.
func (u *Universe) plan() {
	u.jobs = u.jobs[:0]
	for _, r := range u.awake {
		u.jobs = append(u.jobs, job{Rectangle: r})
	}
	if len(u.jobs) == 1 {
		return
	}
	slices.SortFunc(u.jobs, func(a, b job) int {
		return cmp.Or(cmp.Compare(a.Min.Y>>u.zoneLog, b.Min.Y>>u.zoneLog), cmp.Compare(a.Min.X, b.Min.X))
	})
	u.joinJobs()
	slices.SortFunc(u.jobs, func(a, b job) int {
		return cmp.Or(cmp.Compare(a.Min.X>>u.zoneLog, b.Min.X>>u.zoneLog), cmp.Compare(a.Min.Y, b.Min.Y))
	})
	u.joinJobs()
}

// joinJobs merges jobs that are next in the list. They may come to overlap others, which does no harm.
func (u *Universe) joinJobs() {
	// A job is kept short enough for the cache, and for an interruption to be seen soon.
	longest := max(4*Side, 6*u.reach)
	size := func(r image.Rectangle) int {
		return max(r.Dx()+2*u.reach, bytestep.MinStride)*(r.Dy()+2*u.reach) + 1024
	}
	joined := u.jobs[:0]
	for _, j := range u.jobs {
		if last := len(joined) - 1; last >= 0 {
			both := joined[last].Union(j.Rectangle)
			if max(both.Dx(), both.Dy()) <= longest && size(both) <= size(joined[last].Rectangle)+size(j.Rectangle) {
				joined[last].Rectangle = both
				continue
			}
		}
		joined = append(joined, j)
	}
	u.jobs = joined
}

// compute adds a job's next generation to the results.
func (u *Universe) compute(ctx context.Context, j *job) error {
	around := j.Inset(-u.reach)
	j.stride = u.strideFor(j.Rectangle)
	cells := (j.Dy()-1)*j.stride + j.Dx()
	source := cells + 2*u.reach*(j.stride+1)
	// Merging reads whole rows of tiles, and so up to a tile's side before and after.
	j.start = len(u.results) + Side
	if err := u.grow(&u.results, j.start+cells); err != nil {
		return err
	}
	if err := u.grow(&u.window, source); err != nil {
		return err
	}
	clear(u.window[:source+bytestep.Slack])
	u.gather(around, j.stride)
	kernel, from := u.kernels[u.phase], j.Min.Sub(u.corner)
	kernel.Step(ctx, u.results[j.start:], u.window, j.stride, (from.X+from.Y)&1 != 0)
	u.work += jobCost + float64(source)*(cellCost+kernel.Cost())
	return ctx.Err()
}

// grow sets the length of a buffer, and leaves slack after it.
func (u *Universe) grow(buffer *[]uint8, n int) error {
	if n+bytestep.Slack <= cap(*buffer) {
		*buffer = (*buffer)[:n]
		return u.settle(0)
	}
	room := n + n/4 + bytestep.Slack
	if err := u.settle(room); err != nil {
		return err
	}
	*buffer = append(make([]uint8, 0, room), *buffer...)[:n]
	return nil
}

// strideFor returns the distance between the rows of a job's window. A row's right
// margin can be the next row's left margin, as far as both are empty.
func (u *Universe) strideFor(r image.Rectangle) int {
	const worthTrimming = 16
	around := r.Inset(-u.reach)
	if u.reach < worthTrimming || !around.In(u.area) {
		return max(around.Dx(), u.minStride)
	}
	left, right := r.Min.X+u.reach, r.Max.X-u.reach
	for at, part := range squares(around, sideLog) {
		t := u.tiles[at]
		if t == nil || part.Min.X >= left && part.Max.X <= right {
			continue
		}
		var columns uint64
		for y := part.Min.Y; y < part.Max.Y; y++ {
			columns |= t.Live[y&(Side-1)]
		}
		if columns &= columnMask(part); columns != 0 {
			left = min(left, at.X*Side+bits.TrailingZeros64(columns))
			right = max(right, at.X*Side+bits.Len64(columns))
		}
	}
	return max(around.Max.X-left, right-around.Min.X, u.minStride)
}

// columnMask has a bit for each column of its tile that a rectangle covers.
func columnMask(r image.Rectangle) uint64 {
	return ^uint64(0) >> (Side - r.Dx()) << (r.Min.X & (Side - 1))
}

// gather copies the live cells of a rectangle to the window.
func (u *Universe) gather(r image.Rectangle, stride int) {
	offset := func(at image.Point) int { return (at.Y-r.Min.Y)*stride + at.X - r.Min.X }
	for piece, move := range u.pieces(r) {
		for at, part := range squares(piece, sideLog) {
			if t := u.tiles[at]; t != nil {
				t.copyOut(u.window, offset(part.Min.Add(move)), stride, part)
			}
		}
	}
	for at, from := range u.strays(r) {
		u.window[offset(at)] = u.State(from.X, from.Y)
	}
}

// copyOut writes a part of a tile from its first to its last live cell in each row, and nothing else.
func (t *Tile) copyOut(window []uint8, offset, stride int, part image.Rectangle) {
	mask, top := columnMask(part), part.Min.Y&(Side-1)
	offset -= part.Min.X & (Side - 1)
	for y := top; y < top+part.Dy(); y, offset = y+1, offset+stride {
		if live := t.Live[y] & mask; live != 0 {
			first := bits.TrailingZeros64(live)
			copy(window[offset+first:], t.Cells[y][first:bits.Len64(live)])
		}
	}
}

// commit writes a job's results to the tiles, and wakes what they affect.
func (u *Universe) commit(j job) {
	results := u.results[:cap(u.results)]
	for at, part := range squares(j.Rectangle, sideLog) {
		t, existed := u.tiles[at]
		if !existed {
			t = u.spareTile()
		}
		origin, top := at.Mul(Side), part.Min.Y&(Side-1)
		rows := results[j.start+(part.Min.Y-j.Min.Y)*j.stride+origin.X-j.Min.X:][:(part.Dy()-1)*j.stride+Side]
		changedColumns, changedRows, growth := u.merge(t.Cells[top:top+part.Dy()], &t.Live[top], &rows[0], j.stride, columnMask(part))
		t.population += growth
		u.population += int64(growth)
		// Where transitions take turns, cells that stayed as they were under one may not under the next.
		for y := 0; len(u.kernels) > 1 && y < part.Dy(); y++ {
			changedColumns |= t.Live[top+y]
			changedRows |= min(t.Live[top+y], 1) << y
		}
		if changedRows != 0 {
			u.wakeAround(image.Rect(bits.TrailingZeros64(changedColumns), top+bits.TrailingZeros64(changedRows),
				bits.Len64(changedColumns), top+bits.Len64(changedRows)).Add(origin))
		}
		u.file(at, t, existed)
	}
}

func (u *Universe) spareTile() *Tile {
	if len(u.spare) == 0 {
		return new(Tile)
	}
	t := u.spare[len(u.spare)-1]
	u.spare = u.spare[:len(u.spare)-1]
	return t
}

// file keeps a tile in the map just if it has live cells.
func (u *Universe) file(at image.Point, t *Tile, existed bool) {
	const mostSpare = 16
	switch {
	case t.population > 0 && !existed:
		u.tiles[at] = t
	case t.population == 0 && existed:
		delete(u.tiles, at)
	}
	if t.population == 0 && len(u.spare) < mostSpare {
		u.spare = append(u.spare, t)
	}
}

// wakeAround wakes the cells that have a neighbour in a rectangle. Being neighbours is mutual.
func (u *Universe) wakeAround(changed image.Rectangle) {
	around := changed.Inset(-u.reach)
	for piece := range u.pieces(around) {
		u.wakeZones(piece)
	}
	if u.mirrored {
		return // a reflection is never nearer than its original
	}
	for _, from := range u.strays(around) {
		u.wakeZones(image.Rectangle{from, from.Add(image.Pt(1, 1))})
	}
}

func (u *Universe) wakeZones(r image.Rectangle) {
	for at, part := range squares(r.Intersect(u.stepped), u.zoneLog) {
		u.awake[at] = part.Union(u.awake[at])
	}
}
