package picture

import (
	"context"
	"image"
	"slices"
)

// A reelPanel is what the player is told of a panel.
type reelPanel struct {
	Label      string      `json:"label,omitempty"`
	Width      int         `json:"width"`
	Height     int         `json:"height"`
	Shrink     int         `json:"shrink"`
	Scale      int         `json:"scale,omitempty"` // if one was asked for
	Depth      int         `json:"depth"`
	Rule       string      `json:"rule,omitempty"` // the colour of lines between large cells
	LabelWidth int         `json:"labelWidth"`
	Styles     []reelStyle `json:"styles"`
}

type reelStyle struct {
	Color     Color  `json:"color"`
	Mark      string `json:"mark,omitempty"`
	MarkColor Color  `json:"markColor,omitempty"`
	Ground    Color  `json:"ground,omitempty"`
	Name      string `json:"name,omitempty"`
}

func describeStyle(s Style) reelStyle {
	if s.Mark == 0 {
		return reelStyle{Color: s.Color}
	}
	return reelStyle{Color: s.Color, Mark: string(s.Mark), MarkColor: s.MarkColor, Ground: s.Ground}
}

// A reelFrame is all of a panel's frame but its blocks.
type reelFrame struct {
	Caption string         `json:"caption"`
	Labels  map[int]string `json:"labels,omitempty"` // those that changed, by block
	Lines   []reelLine     `json:"lines,omitempty"`
}

type reelLine struct {
	Color  Color `json:"color"`
	Dotted bool  `json:"dotted,omitempty"`
	X      int   `json:"x"`
	Y      int   `json:"y"`
	// Moves has a digit for each step, 3(dy+1) + dx+1.
	Moves string `json:"moves"`
}

// mostLabeled is the size in cells of the largest picture whose labels a reel keeps.
const mostLabeled = 1 << 18

// A track turns the frames of one panel into a reel's form.
type track struct {
	panel
	depth          int
	indexes        []uint16 // of each ink among the styles that the player is given
	before, blocks []byte
	changes        []byte
	labels         []string
	frame          reelFrame
}

func newTrack(p panel) (*track, reelPanel) {
	w := p.window
	t := &track{panel: p, depth: 1, indexes: make([]uint16, len(p.look.Styles))}
	described := reelPanel{Width: w.Width, Height: w.Height, Shrink: w.Shrink, LabelWidth: p.look.labelWidth()}
	for ink := int(Empty); ink < len(p.look.Styles); ink++ {
		if w.Shrink > 0 || !p.look.Styles[ink].shade {
			t.indexes[ink] = uint16(len(described.Styles))
			described.Styles = append(described.Styles, describeStyle(p.look.Styles[ink]))
		}
	}
	if p.edged {
		t.indexes[Outside] = uint16(len(described.Styles))
		described.Styles = append(described.Styles, reelStyle{Color: p.fill(Outside)})
	}
	for 1<<t.depth < len(described.Styles) {
		t.depth *= 2
	}
	described.Depth = t.depth
	if p.look.Ruled {
		described.Rule = p.look.rule().String()
	}
	t.blocks = make([]byte, (w.Width*w.Height*t.depth+7)/8)
	t.before = slices.Clone(t.blocks)
	if p.look.LabelWidth > 0 && w.Shrink == 0 && w.Width*w.Height <= mostLabeled {
		t.labels = make([]string, w.Width*w.Height)
	}
	return t, described
}

// sample takes in the next frame.
func (t *track) sample(ctx context.Context, p Picture) error {
	t.before, t.blocks = t.blocks, t.before
	clear(t.blocks)
	t.frame = reelFrame{Caption: p.Caption(), Labels: map[int]string{}}
	for _, s := range strokes(p, t.window) {
		t.frame.Lines = append(t.frame.Lines, describeStroke(s))
	}
	return eachRow(ctx, p, t.window, func(y int, inks []Ink) {
		t.pack(y*len(inks)*t.depth, inks)
		if t.labels != nil {
			t.noteLabels(p, y, inks)
		}
	})
}

// pack adds some inks to the blocks, from the given bit on.
func (t *track) pack(bit int, inks []Ink) {
	blocks, indexes, depth := t.blocks, t.indexes, t.depth
	for _, ink := range inks {
		index := indexes[ink]
		blocks[bit>>3] |= byte(index) << (bit & 7)
		if index > 0xff {
			blocks[bit>>3+1] = byte(index >> 8)
		}
		bit += depth
	}
}

func (t *track) noteLabels(p Picture, y int, inks []Ink) {
	const room = 2 * longestLabel
	for x, ink := range inks {
		block := y*len(inks) + x
		label := t.look.label(p, t.window.X+int64(x), t.window.Y+int64(y), ink, room)
		if label != t.labels[block] {
			t.labels[block], t.frame.Labels[block] = label, label
		}
	}
}

func describeStroke(s stroke) reelLine {
	moves := make([]byte, len(s.cells)-1)
	for i, to := range s.cells[1:] {
		step := to.Sub(s.cells[i]).Add(image.Pt(1, 1))
		moves[i] = byte('0' + 3*step.Y + step.X)
	}
	return reelLine{s.color, s.dotted, s.cells[0].X, s.cells[0].Y, string(moves)}
}
