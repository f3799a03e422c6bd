package picture

// A reel is the frames of a sheet as the player on a web page reads them. It is a zlib stream of chunks, each of
// which is its length as a varint and then its bytes. The first chunk is a reelHeader in JSON. Then each frame has
// two chunks for each panel: a reelFrame in JSON, and the changes to the panel's blocks.
//
// A block is an index into its panel's styles. Blocks are packed in reading order, depth bits each, low bits first,
// and all start at 0. Their changes are runs: a varint of bytes to pass over, a varint n, and n bytes to XOR with
// those that follow. So the same runs also take a frame back.

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"sync"
)

// The limits of a reel, which a browser must hold whole.
const (
	reelFrames = 20_000
	reelBlocks = 1 << 29 // in all frames together
	reelBytes  = 256 << 20
)

type reelHeader struct {
	Frames  int           `json:"frames"`
	FPS     float64       `json:"fps"`
	Columns int           `json:"columns"`
	Panels  []reelPanel   `json:"panels"`
	Legend  [][]reelStyle `json:"legend,omitempty"`
}

// WriteReel writes an animation for the player on a web page. It has the frames that [Sheet.WriteGIF] would write, or
// if pace is nil one frame of the sheet as it now stands. Memory does not grow with the frames.
func (s Sheet) WriteReel(ctx context.Context, w io.Writer, pace *Pace, progress func(share float64)) error {
	still, err := s.layout(s.extents(), movieLimits)
	if err != nil {
		return err
	}
	if pace == nil {
		out := newReelWriter(w, s, still, Pace{})
		return out.close(out.frame(ctx, s.Pictures))
	}
	// Finding the room that a pattern will need takes as long as playing it, so its present size is checked first.
	if err := checkReel(still, s.moviePace(*pace).Frames+1); err != nil {
		return err
	}
	m, err := s.movie(ctx, *pace)
	if err != nil {
		return err
	}
	if err := checkReel(m.layout, m.pace.Frames+1); err != nil {
		return err
	}
	out := newReelWriter(w, s, m.layout, m.pace)
	return out.close(m.play(ctx, progress, func(pictures []Picture, _ bool) error { return out.frame(ctx, pictures) }))
}

func checkReel(l layout, frames int) error {
	if frames > reelFrames {
		return fmt.Errorf("a page holds at most %d frames, not %d; give fewer frames and a larger step", reelFrames, frames)
	}
	blocks := 0
	for _, p := range l.panels {
		blocks += p.window.Width * p.window.Height
	}
	if most := reelBlocks / blocks; frames > most {
		return fmt.Errorf("%d frames of %d cells are past a page's limit of 2^29 cells in all; give frames = %d or fewer, a region, or a scale below 1",
			frames, blocks, most)
	}
	return nil
}

// compressors are kept because one is far larger than the reel of a game, and a league has thousands of those.
var compressors = sync.Pool{New: func() any {
	const level = 3                         // quick, since a page should be written in about the time that its frames take to make
	w, _ := zlib.NewWriterLevel(nil, level) // The level is valid.
	return w
}}

// A reelWriter keeps its first error, and writes nothing after it.
type reelWriter struct {
	to      *zlib.Writer
	tracks  []*track
	written int
	err     error
}

func newReelWriter(w io.Writer, s Sheet, l layout, pace Pace) *reelWriter {
	out := &reelWriter{to: compressors.Get().(*zlib.Writer)}
	out.to.Reset(w)
	header := reelHeader{Frames: pace.Frames + 1, FPS: pace.FPS, Columns: l.columns}
	for i, p := range l.panels {
		t, described := newTrack(p)
		described.Label = s.label(i)
		if s.Scale > 0 {
			described.Scale = p.scale
		}
		out.tracks, header.Panels = append(out.tracks, t), append(header.Panels, described)
	}
	for _, entry := range l.legend() {
		var styles []reelStyle
		for _, style := range entry {
			styles = append(styles, describeStyle(style))
		}
		styles[0].Name = entry[0].Name
		header.Legend = append(header.Legend, styles)
	}
	out.chunk(json.Marshal(header))
	return out
}

func (w *reelWriter) chunk(data []byte, err error) {
	if w.written += len(data); err == nil && w.written > reelBytes {
		err = fmt.Errorf("the frames change by more than a page's limit of %d MiB; give fewer frames, a region, or a scale below 1", reelBytes>>20)
	}
	if w.err == nil {
		w.err = err
	}
	for _, part := range [][]byte{binary.AppendUvarint(nil, uint64(len(data))), data} {
		if w.err == nil {
			_, w.err = w.to.Write(part)
		}
	}
}

func (w *reelWriter) frame(ctx context.Context, pictures []Picture) error {
	for i, t := range w.tracks {
		if err := t.sample(ctx, pictures[i]); err != nil {
			return err
		}
		w.chunk(json.Marshal(t.frame))
		t.changes = appendChanges(t.changes[:0], t.before, t.blocks)
		w.chunk(t.changes, nil)
	}
	return w.err
}

func (w *reelWriter) close(err error) error {
	defer compressors.Put(w.to)
	if err != nil {
		return err
	}
	return w.to.Close()
}

// appendChanges appends the runs that turn before into now. It overwrites before.
func appendChanges(runs, before, now []byte) []byte {
	// A shorter gap costs less as zeros within a run than as the start of another.
	gap := make([]byte, 16)
	for i, b := range now {
		before[i] ^= b
	}
	for rest := before; ; {
		skipped := 0
		for skipped < len(rest) && rest[skipped] == 0 {
			skipped++
		}
		if rest = rest[skipped:]; len(rest) == 0 {
			return runs
		}
		changed, _, _ := bytes.Cut(rest, gap)
		runs = binary.AppendUvarint(binary.AppendUvarint(runs, uint64(skipped)), uint64(len(changed)))
		runs, rest = append(runs, changed...), rest[len(changed):]
	}
}
