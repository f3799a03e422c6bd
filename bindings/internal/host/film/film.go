// Package film keeps snapshots of anything that can be drawn, and plays them back as one recording.
package film

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/engine/textutil"
)

// maxBytes caps the memory of one film.
const maxBytes = 256 << 20

// A Film is a list of frames, which only grows. The zero value is empty.
type Film struct {
	frames []frame
	look   picture.Look // has the styles of every frame
	parts  []part
	bytes  int64
}

// A frame is a picture that never changes, and the places of its inks among the film's.
type frame struct {
	picture.Picture
	caption    string
	basic, own picture.Ink // where its inks below picture.Own start, and the rest
}

// A part is a run of the film's styles that came from some frame.
type part struct{ start, end int }

// frameOverhead is charged for each frame, so that a film of tiny ones is bounded too.
const frameOverhead = 256

// Add keeps p as it now stands. If it fails, the film is as it was.
func (f *Film) Add(ctx context.Context, p picture.Picture, caption string) error {
	kept, bytes, err := f.snapshot(ctx, p)
	if err != nil {
		return err
	}
	next, look := *f, p.Look()
	next.bytes += bytes + frameOverhead + int64(len(caption))
	if next.bytes > maxBytes {
		return f.full()
	}
	if len(f.frames) == 0 {
		next.look = look
		next.look.Styles, next.look.States, next.look.Exact = nil, nil, false
	}
	added := frame{kept, caption, next.include(look.Styles[:picture.Own]), next.include(look.Styles[picture.Own:])}
	// A GIF's palette is made before the frames are played, so it learns the colours of their lines from the styles.
	for _, line := range added.lines() {
		next.include([]picture.Style{{Color: line.Color}})
	}
	if len(next.look.Styles) > math.MaxUint16 {
		return fmt.Errorf("a film's frames have at most %d colours between them, shades included", math.MaxUint16)
	}
	next.look.Endless = next.look.Endless || look.Endless
	next.look.LabelWidth = max(next.look.LabelWidth, look.LabelWidth)
	next.frames = append(next.frames, added)
	*f = next
	return nil
}

func (f *Film) full() error {
	return fmt.Errorf("a film holds at most %d MiB, and frame %d would pass that; add fewer frames, or smaller ones",
		maxBytes>>20, len(f.frames)+1)
}

func (f *Film) snapshot(ctx context.Context, p picture.Picture) (kept picture.Picture, bytes int64, err error) {
	room := maxBytes - f.bytes
	if world, ok := p.(picture.World); ok {
		if bytes = world.Bytes(); bytes > room {
			return nil, 0, f.full()
		}
		return world.Copy(), bytes, nil
	}
	var previous *still
	if len(f.frames) > 0 {
		previous, _ = f.frames[len(f.frames)-1].Picture.(*still)
	}
	s, err := newStill(ctx, p, previous, room)
	if err != nil {
		return nil, 0, err
	}
	if s == nil {
		return nil, 0, f.full()
	}
	return s, s.bytes, nil
}

// include returns the ink at which some styles start among the film's, adding them if they are new.
func (f *Film) include(styles []picture.Style) picture.Ink {
	for _, p := range slices.Backward(f.parts) {
		if slices.Equal(f.look.Styles[p.start:p.end], styles) {
			return picture.Ink(p.start)
		}
	}
	start := len(f.look.Styles)
	f.look.Styles = append(f.look.Styles, styles...)
	f.parts = append(f.parts, part{start, len(f.look.Styles)})
	return picture.Ink(start)
}

// Len returns the number of frames.
func (f *Film) Len() int { return len(f.frames) }

// Clone returns a film that shares the frames so far, and grows by itself.
func (f *Film) Clone() *Film {
	clone := *f
	clone.frames, clone.parts, clone.look.Styles = slices.Clip(f.frames), slices.Clip(f.parts), slices.Clip(f.look.Styles)
	return &clone
}

// Caption describes the film in one line.
func (f *Film) Caption() string {
	return "film of " + textutil.Count(len(f.frames), "frame")
}

func (f frame) lines() []picture.Line {
	if lined, ok := f.Picture.(picture.Lined); ok {
		return lined.Lines()
	}
	return nil
}
