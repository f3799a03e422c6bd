package picture

import (
	"context"
	"slices"
)

// A movie is a sheet laid out with room for all the frames of an animation.
type movie struct {
	layout
	pictures []Picture
	pace     Pace // its Frames counts advances, so there is one frame more
}

var movieLimits = limits{side: 1024}

// moviePace completes the pace of an animation of pace.Frames frames in all. The result counts advances.
func (s Sheet) moviePace(pace Pace) Pace {
	const worldFrames = 100
	single := pace.Frames == 1
	pace.Frames = max(pace.Frames-1, 0)
	pace = pace.For(s.Pictures, worldFrames-1)
	if single {
		pace.Frames = 0
	}
	return pace
}

// movie plans an animation of pace.Frames frames in all.
func (s Sheet) movie(ctx context.Context, pace Pace) (movie, error) {
	pace = s.moviePace(pace)
	extents := s.extents()
	for i, p := range s.Pictures {
		if !extents[i].endless {
			continue
		}
		var err error
		if extents[i], err = Span(ctx, p, pace.Frames, pace.Step); err != nil {
			return movie{}, err
		}
	}
	l, err := s.layout(extents, movieLimits)
	return movie{l, s.Pictures, pace}, err
}

// play calls frame with the pictures at each frame in turn, and whether they have all ended. It plays copies of
// the worlds.
func (m movie) play(ctx context.Context, progress func(share float64), frame func(pictures []Picture, ended bool) error) error {
	pictures, playbacks := slices.Clone(m.pictures), make([]*Playback, len(m.pictures))
	for i, p := range pictures {
		if world, ok := p.(World); ok {
			pictures[i] = world.Copy()
		}
		playbacks[i] = Play(pictures[i], 0)
	}
	for done := 0; ; done++ {
		playing := slices.ContainsFunc(playbacks, func(b *Playback) bool { return !b.Ended() })
		if err := frame(pictures, !playing); err != nil {
			return err
		}
		progress(float64(done+1) / float64(m.pace.Frames+1))
		if done == m.pace.Frames {
			return nil
		}
		for _, b := range playbacks {
			if err := b.Forward(ctx, m.pace.Step); err != nil {
				return err
			}
		}
	}
}
