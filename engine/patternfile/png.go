package patternfile

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/gridsh/gridsh/engine/internal/imagefile"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/picture"
)

// samples are the pixels that stand for the cells of a picture.
type samples struct {
	img           image.RGBA64Image
	first         image.Point
	width, height int // in cells
	scale         int
}

// at returns a cell's colour as 0xRRGGBB, and whether it is at least half opaque.
func (s *samples) at(x, y int) (rgb uint32, opaque bool) {
	c := s.img.RGBA64At(s.first.X+x*s.scale, s.first.Y+y*s.scale)
	if c.A < 0x8000 {
		return 0, false
	}
	channel := func(premultiplied uint16) uint32 { return uint32(premultiplied) * 0xffff / uint32(c.A) >> 8 }
	return channel(c.R)<<16 | channel(c.G)<<8 | channel(c.B), true
}

func brightness(rgb uint32) uint8 {
	y, _, _ := color.RGBToYCbCr(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb))
	return y
}

// decodePNG reads a picture by the note that gridsh left in it, or else by its tones.
func (d *decoder) decodePNG(data []byte) error {
	format, _ := imagefile.FormatOf(data)
	header, err := format.Header(data)
	if err != nil {
		return err
	}
	area, ownScale := image.Rect(0, 0, header.Width, header.Height), picture.CellSize(data)
	note, noted := imagefile.CellsOf(data, area)
	if noted {
		area, ownScale = note.Area(), note.Scale
	}
	if noted && note.Scale == 0 && d.Scale == 0 {
		return errors.New("the picture was saved with many cells to a pixel; save it with a scale of 1, " +
			"or load it with a scale of 1 to make each pixel a cell")
	}
	scale := cmp.Or(d.Scale, ownScale, 1)
	s := &samples{nil, area.Min, area.Dx() / scale, area.Dy() / scale, scale}
	if s.width == 0 || s.height == 0 {
		return fmt.Errorf("a scale of %d leaves no cells in a picture of %dx%d pixels", scale, area.Dx(), area.Dy())
	}
	if _, err := life.NewGrid(s.width, s.height); err != nil { // far quicker than decoding
		return err
	}
	img, err := format.Read(d.ctx, data)
	if err != nil {
		return err
	}
	s.img = img.(image.RGBA64Image)
	if area.Dx()%scale > 1 || area.Dy()%scale > 1 { // one pixel may be the line that closes a ruled picture
		d.warnf("%dx%d pixels are not a whole number of cells of %d; the rest is left out", area.Dx(), area.Dy(), scale)
	}
	if scale != ownScale { // the middle of a cell is clear of any lines
		s.first = s.first.Add(image.Pt(scale/2, scale/2))
	} else if noted && d.Alive == "" {
		return d.readColors(s, note.Colors)
	}
	return d.readTones(s, scale == ownScale)
}

// readColors gives each cell the state whose colour is nearest.
func (d *decoder) readColors(s *samples, colors []uint32) error {
	palette := make(color.Palette, len(colors))
	for state, rgb := range colors {
		palette[state] = picture.Color(rgb)
	}
	rule, known := d.givenRule(), map[uint32]uint8{}
	return d.fillGrid(s.width, s.height, func(x, y int) (uint8, error) {
		rgb, opaque := s.at(x, y)
		if state, ok := known[rgb]; ok && opaque {
			return state, nil
		} else if !opaque {
			return 0, nil
		}
		state := palette.Index(picture.Color(rgb))
		if state >= rule.States() {
			return 0, fmt.Errorf("the picture is of a rule with %d states, and %s has %d; give its rule", len(colors), rule, rule.States())
		}
		if twin := slices.Index(colors[state+1:], colors[state]); twin >= 0 {
			d.warnf("states %d and %d have one colour in the picture, which is read as %[1]d", state, state+1+twin)
		}
		if len(known) < 1<<16 {
			known[rgb] = uint8(state)
		}
		return uint8(state), nil
	})
}

// readTones brings to life either the light cells or the dark. own is set if gridsh saved the picture.
func (d *decoder) readTones(s *samples, own bool) error {
	var t tones
	for y := range s.height {
		for x := range s.width {
			t.add(s.at(x, y))
		}
		if err := d.ctx.Err(); err != nil {
			return err
		}
	}
	threshold := t.threshold()
	lightLives := d.Alive == "light" || d.Alive == "" && t.lightLives(threshold, own)
	return d.fillGrid(s.width, s.height, func(x, y int) (uint8, error) {
		rgb, opaque := s.at(x, y)
		if opaque && int(brightness(rgb)) >= threshold == lightLives {
			return 1, nil
		}
		return 0, nil
	})
}

// tones counts a picture's cells by brightness.
type tones struct {
	opaque      [256]int
	transparent int
}

func (t *tones) add(rgb uint32, opaque bool) {
	if opaque {
		t.opaque[brightness(rgb)]++
	} else {
		t.transparent++
	}
}

// threshold returns the least brightness that is light: halfway between the extremes, if those can be told apart.
func (t *tones) threshold() int {
	const midGrey, leastContrast = 128, 16
	darkest, lightest := 255, 0
	for tone, count := range t.opaque {
		if count > 0 {
			darkest, lightest = min(darkest, tone), tone
		}
	}
	if lightest-darkest < leastContrast {
		return midGrey
	}
	return (darkest + lightest + 1) / 2
}

func (t *tones) lightLives(threshold int, own bool) bool {
	var light, dark int
	for tone, count := range t.opaque {
		if tone >= threshold {
			light += count
		} else {
			dark += count
		}
	}
	switch {
	case own && t.opaque[0]+t.opaque[255] == light+dark: // the usual colours, in a file that does not list them
		return true
	case t.transparent > 0 && min(light, dark) == 0: // one tone on nothing
		return light > 0
	}
	return light < dark
}
