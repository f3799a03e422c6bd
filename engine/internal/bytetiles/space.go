package bytetiles

import (
	"image"
	"iter"

	"github.com/gridsh/gridsh/engine/life"
)

// A space is a topology as a rule of some reach sees it.
type space struct {
	topology life.Topology
	corner   image.Point
	reach    int
	area     image.Rectangle // all the cells
	stepped  image.Rectangle // those that can change
	torus    bool            // whole rectangles repeat beyond the edges
	twisted  bool            // the edges join in some other way
	mirrored bool
}

func newSpace(t life.Topology, corner image.Point, reach int) space {
	const endless = 2 * Limit
	s := space{topology: t, corner: corner, reach: reach, area: image.Rect(-endless, -endless, endless, endless)}
	if t.Width > 0 {
		s.area.Min.X, s.area.Max.X = corner.X, corner.X+t.Width
	}
	if t.Height > 0 {
		s.area.Min.Y, s.area.Max.Y = corner.Y, corner.Y+t.Height
	}
	s.stepped = s.area
	switch t.Border {
	case life.ImmutableAsIs, life.ForeverDead, life.ForeverAlive:
		s.stepped = s.area.Inset(1)
	case life.Open:
	default:
		s.torus = t == life.Topology{Border: life.Warping, Width: t.Width, Height: t.Height}
		s.twisted, s.mirrored = !s.torus, t.Border == life.Mirror
	}
	return s
}

// pieces lists rectangles of the area, each with how far it must move to cover a
// part of r. They cover all that is inside the area, and on a torus the rest too.
func (s *space) pieces(r image.Rectangle) iter.Seq2[image.Rectangle, image.Point] {
	return func(yield func(image.Rectangle, image.Point) bool) {
		if !s.torus || r.In(s.area) {
			yield(r.Intersect(s.area), image.Point{})
			return
		}
		for at := r.Min; at.Y < r.Max.Y; {
			from, _ := s.cell(at)
			piece := image.Rectangle{from, from.Add(r.Max.Sub(at))}.Intersect(s.area)
			if !yield(piece, at.Sub(from)) {
				return
			}
			at.X += piece.Dx()
			if at.X == r.Max.X {
				at = image.Pt(r.Min.X, at.Y+piece.Dy())
			}
		}
	}
}

// strays lists the cells of r that pieces leaves out and that stand for one of the area, each with that one.
func (s *space) strays(r image.Rectangle) iter.Seq2[image.Point, image.Point] {
	return func(yield func(at, from image.Point) bool) {
		if !s.twisted || r.In(s.area) {
			return
		}
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				at := image.Pt(x, y)
				if at.In(s.area) {
					x = s.area.Max.X - 1
					continue
				}
				if from, ok := s.cell(at); ok && !yield(at, from) {
					return
				}
			}
		}
	}
}

func (s *space) cell(at image.Point) (image.Point, bool) {
	x, y, ok := s.topology.Cell(at.X-s.corner.X, at.Y-s.corner.Y)
	return s.corner.Add(image.Pt(x, y)), ok
}
