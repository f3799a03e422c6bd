package picture

import (
	"cmp"
	"context"
	"slices"
)

// HistoryBytes caps the memory that the playbacks of one viewer keep for stepping back.
const HistoryBytes = 64 << 20

const (
	// momentSpacing is the number of generations after which a world is copied again. Those in between are
	// recomputed from the copy, so history reaches this many times further for the same memory.
	momentSpacing = 32
	// momentOverhead is charged for each copy, so that the history of a tiny world is bounded too.
	momentOverhead = 4 << 10
)

// A Playback runs any picture forwards and backwards. A picture that does not move is always at its end.
type Playback struct {
	picture Picture
	step    uint64 // how far the picture has been played
	budget  int64
	held    int64
	history []moment // of a world, oldest first
}

// A moment is a copy of a world, and the number of generations that followed it with no other change.
type moment struct {
	world  World
	bytes  int64
	start  uint64 // the playback's step when the copy was made
	steps  uint64
	closed bool // the world no longer follows from the copy by stepping
}

// Play returns a playback of p, which keeps at most budget bytes for stepping back. It rewinds a recording.
func Play(p Picture, budget int64) *Playback {
	b := &Playback{picture: p, budget: budget}
	b.Wind(false)
	return b
}

// Wind takes a recording to its start or its end. It leaves any other picture alone.
func (b *Playback) Wind(toEnd bool) {
	if r, ok := b.picture.(Recording); ok {
		if b.step = 0; toEnd {
			b.step = uint64(r.Steps())
		}
		r.Seek(int(b.step))
	}
}

// Picture returns the picture being played.
func (b *Playback) Picture() Picture { return b.picture }

// Ended reports whether there is nothing left to play.
func (b *Playback) Ended() bool {
	switch p := b.picture.(type) {
	case World:
		return false
	case Recording:
		return b.step == uint64(p.Steps())
	}
	return true
}

// Forward advances n steps, or to the end of a recording.
func (b *Playback) Forward(ctx context.Context, n uint64) error {
	switch p := b.picture.(type) {
	case World:
		if last := b.last(); last == nil || last.closed || last.steps >= momentSpacing {
			b.remember(p)
		}
		b.step += n
		err := p.Step(ctx, n)
		if last := b.last(); last != nil {
			// A step that failed may have gone part of the way.
			if last.closed = err != nil; !last.closed {
				last.steps += n
			}
		}
		return err
	case Recording:
		b.step += min(n, uint64(p.Steps())-b.step)
		p.Seek(int(b.step))
	}
	return nil
}

// Back undoes one step, or one edit of a world. It returns false at the start of what is remembered.
func (b *Playback) Back(ctx context.Context) (bool, error) {
	switch p := b.picture.(type) {
	case World:
		return b.backWorld(ctx, p)
	case Recording:
		if b.step > 0 {
			b.step--
			p.Seek(int(b.step))
			return true, nil
		}
	}
	return false, nil
}

func (b *Playback) backWorld(ctx context.Context, w World) (bool, error) {
	last := b.last()
	if last == nil {
		return false, nil
	}
	w.Restore(last.world)
	if !last.closed {
		last.steps--
	}
	if b.step = last.start + last.steps; last.steps == 0 {
		b.forgetLast()
		return true, nil
	}
	err := w.Step(ctx, last.steps)
	last.closed = err != nil
	return true, err
}

// Rewind takes a world back to the latest copy that was kept of it, which it then forgets. It returns false if
// there is none.
func (b *Playback) Rewind() bool {
	last := b.last()
	if last == nil {
		return false
	}
	b.picture.(World).Restore(last.world)
	b.step = last.start
	b.forgetLast()
	return true
}

func (b *Playback) forgetLast() {
	b.held -= b.last().bytes
	b.history = slices.Delete(b.history, len(b.history)-1, len(b.history))
}

// Compare orders playbacks that run together by which changed last. A recording that has ended stays behind
// the others, and an edit comes after the step that it followed.
func (b *Playback) Compare(other *Playback) int {
	edited := func(b *Playback) int {
		if last := b.last(); last != nil && last.closed {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(b.step, other.step), edited(b)-edited(other))
}

// Editing must be called before a world is changed other than by stepping. Back then undoes the change.
func (b *Playback) Editing() {
	if w, ok := b.picture.(World); ok {
		b.remember(w)
		if last := b.last(); last != nil {
			last.closed = true
		}
	}
}

func (b *Playback) last() *moment {
	if len(b.history) == 0 {
		return nil
	}
	return &b.history[len(b.history)-1]
}

// remember copies the world, first forgetting the oldest copies as the budget demands.
func (b *Playback) remember(w World) {
	if b.budget == 0 {
		return
	}
	bytes := w.Bytes() + momentOverhead
	forget := 0
	for ; forget < len(b.history) && b.held+bytes > b.budget; forget++ {
		b.held -= b.history[forget].bytes
	}
	b.history = slices.Delete(b.history, 0, forget)
	if bytes <= b.budget {
		b.history = append(b.history, moment{world: w.Copy(), bytes: bytes, start: b.step})
		b.held += bytes
	}
}

// Span returns the extent that holds p now and after each of the next frames, of step generations each. It
// does not advance p.
func Span(ctx context.Context, p Picture, frames int, step uint64) (Extent, error) {
	extent := ExtentOf(p)
	w, ok := p.(World)
	if !ok || !extent.endless || frames == 0 {
		return extent, nil
	}
	w = w.Copy()
	for range frames {
		if err := ctx.Err(); err != nil {
			return Extent{}, err
		}
		if err := w.Step(ctx, step); err != nil {
			return Extent{}, err
		}
		extent.include(w)
	}
	return extent, nil
}

// A Pace is the timing of an animation. Fields left at zero are chosen by [Pace.For].
type Pace struct {
	Frames int     // how many times the pictures advance
	Step   uint64  // steps per frame
	FPS    float64 // frames per second
}

// For completes the pace for some pictures. Worlds run for worldFrames frames; recordings run to their end,
// in a quarter of a minute or less.
func (p Pace) For(pictures []Picture, worldFrames int) Pace {
	const defaultFPS, recordingFrames = 10, 150
	steps, evolving := 0, false
	for _, picture := range pictures {
		switch picture := picture.(type) {
		case World:
			evolving = true
		case Recording:
			steps = max(steps, picture.Steps())
		}
	}
	if p.FPS == 0 {
		p.FPS = defaultFPS
	}
	if p.Step == 0 {
		p.Step = 1
		if frames := cmp.Or(p.Frames, recordingFrames); !evolving && steps > frames {
			p.Step = uint64((steps + frames - 1) / frames)
		}
	}
	toEnd := int((uint64(steps) + p.Step - 1) / p.Step)
	switch {
	case evolving:
		p.Frames = cmp.Or(p.Frames, max(worldFrames, toEnd))
	case p.Frames == 0 || p.Frames > toEnd:
		p.Frames = toEnd
	}
	return p
}
