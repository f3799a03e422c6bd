package viewer

import (
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/gridsh/gridsh/engine/picture"
	"github.com/gridsh/gridsh/interp/term"
)

const (
	// WorldFrames is how long a world is animated unless the pace says otherwise.
	WorldFrames = 50
	// framesAhead is how far an endless pattern is run in advance, to find the room that it will need.
	framesAhead = 1000
)

// Animate plays the scene where the cursor is, and leaves the last frame there. Worlds advance. Off a terminal
// it does not wait, and shows the last frame alone.
func Animate(ctx context.Context, t *term.Terminal, s Scene, pace picture.Pace) error {
	g := newGallery(s, t.Out.ColorDepth() == term.NoColor)
	pace = pace.For(g.pictures(), WorldFrames)
	if t.Out.IsTerminal() {
		return g.animate(ctx, t, pace)
	}
	reel := g.play(0)
	for range pace.Frames {
		if err := reel.forward(ctx, pace.Step); err != nil {
			return err
		}
	}
	current := true
	for i, b := range reel {
		g.panels[i].extent = picture.RegionOf(b.Picture(), g.Region)
		_, evolving := b.Picture().(picture.World)
		current = current && (evolving || b.Ended())
	}
	return g.show(t, current)
}

func (g *gallery) animate(ctx context.Context, t *term.Terminal, pace picture.Pace) (err error) {
	for i := 0; i < len(g.panels) && g.Region.Empty(); i++ {
		p := &g.panels[i]
		if p.extent, err = picture.Span(ctx, p.picture, min(pace.Frames, framesAhead), pace.Step); err != nil {
			return err
		}
	}
	// An echoed Enter would move the cursor, which every frame is placed by.
	leave, err := t.Enter(term.Unechoed)
	if err != nil {
		return err
	}
	defer leave()
	resumed, stop := t.WatchResume()
	defer stop()
	t.FreshLine()
	reel, due := g.play(0), time.Now()
	var room image.Point
	var shown *picture.Page
	for frame := 0; ; frame++ {
		// Rows can be redrawn only while they are on the screen and unwrapped, so a new size or a
		// suspension starts afresh.
		window, asked := Scene{}.room(t), g.room(t)
		if now := image.Pt(min(window.X, asked.X), min(window.Y, asked.Y)); resumed() || now != room {
			room, shown = now, nil
			g.pack(room.Sub(image.Pt(0, g.captionRows(room.Y))))
		}
		page := g.frame(room)
		if _, err := t.Out.Write(appendInPlace(nil, shown, page, t.Out.ColorDepth())); err != nil || frame == pace.Frames {
			return err
		}
		shown = page
		// After a slow frame the pace resumes; it does not rush to catch up.
		due = due.Add(time.Duration(float64(time.Second) / pace.FPS))
		if err := reel.forward(ctx, pace.Step); err != nil {
			return err
		}
		if time.Now().After(due) {
			due = time.Now()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Until(due)):
		}
	}
}

// frame draws a packed gallery with its captions.
func (g *gallery) frame(room image.Point) *picture.Page {
	captions := g.captionRows(room.Y)
	page := picture.NewPage(room.X, max(1, min(g.size.Y+captions, room.Y)))
	g.draw(page)
	for i := range captions {
		g.writeCaption(page, g.size.Y+i, i)
	}
	return page
}

// appendInPlace appends what turns the rows above the cursor from one page into another of the same size.
func appendInPlace(text []byte, shown, page *picture.Page, depth term.ColorDepth) []byte {
	// The cursor is hidden for a frame at a time, so that Ctrl-Z never leaves it hidden.
	const hideCursor, showCursor = "\x1b[?25l", "\x1b[?25h"
	text = append(text, hideCursor...)
	_, rows := page.Size()
	if shown != nil {
		text = fmt.Appendf(text, "\r\x1b[%dA", rows)
	}
	for y := range rows {
		if shown == nil || !slices.Equal(shown.Row(y), page.Row(y)) {
			text = appendOver(text, page.Row(y), depth)
		}
		text = append(text, '\n')
	}
	return append(text, showCursor...)
}

// A reel is the playbacks of a gallery, which move together.
type reel []*picture.Playback

// play starts the gallery's playbacks, which share a budget of bytes for stepping back.
func (g *gallery) play(budget int64) reel {
	var r reel
	for _, p := range g.panels {
		r = append(r, picture.Play(p.picture, budget/int64(len(g.panels))))
	}
	return r
}

func (r reel) forward(ctx context.Context, n uint64) error {
	for _, b := range r {
		if err := b.Forward(ctx, n); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (r reel) ended() bool {
	return !slices.ContainsFunc(r, func(b *picture.Playback) bool { return !b.Ended() })
}

func (r reel) wind(toEnd bool) {
	for _, b := range r {
		b.Wind(toEnd)
	}
}

// back undoes the latest step or edit, in just the playbacks that took part in it. It reports whether any did.
func (r reel) back(ctx context.Context) (bool, error) {
	latest := slices.MaxFunc(r, (*picture.Playback).Compare)
	var behind reel
	for _, b := range r {
		if b.Compare(latest) == 0 {
			behind = append(behind, b)
		}
	}
	moved := false
	for _, b := range behind {
		ok, err := b.Back(ctx)
		if err != nil {
			return moved, err
		}
		moved = moved || ok
	}
	return moved, nil
}
