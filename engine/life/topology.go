package life

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// A Topology is the space in which cells lie: its size, and how its edges join.
// The zero Topology is the endless plane. With the border Warping or Open and
// one side of 0, it is a tube or a strip that is endless in that direction.
// Topologies are comparable.
type Topology struct {
	Border        Border
	Width, Height int

	// One pair of edges may be joined with a shift, and on a Klein bottle with a
	// twist. It is the top and bottom if horizontal is set, and otherwise the sides.
	shift      int
	horizontal bool
}

// ParseTopology reads what follows the colon in a rule of Golly's: P30,20 (a
// bounded plane), T30,20 (a torus), T30+7,20 (with a shift), T0,68 (a tube),
// K30*,20 (a Klein bottle), C30,20 (a cross-surface) or S30 (a sphere). One size
// means a square, and no size the endless plane.
func ParseTopology(text string) (Topology, error) {
	t, err := parseTopology(strings.ToUpper(strings.ReplaceAll(text, " ", "")))
	if err != nil {
		return Topology{}, fmt.Errorf("invalid topology %s: %w", textutil.Quote(text), err)
	}
	return t, nil
}

// A side is one dimension of a topology as it is written, such as 30*+1.
type side struct {
	length, shift    int
	twisted, shifted bool
}

var errTopologySyntax = errors.New("want a letter and a size, such as T100,80 (a torus), P100,80 (a bounded plane), " +
	"K100,80* (a Klein bottle), C100,80 (a cross-surface) or S100 (a sphere)")

func parseTopology(text string) (Topology, error) {
	if text == "" {
		return Topology{}, nil
	}
	border, known := map[byte]Border{'P': Open, 'T': Warping, 'K': kleinBottle, 'C': crossSurface, 'S': sphere}[text[0]]
	if !known {
		return Topology{}, errTopologySyntax
	}
	first, second, _ := strings.Cut(text[1:], ",")
	across, err := parseSide(first)
	if err != nil {
		return Topology{}, err
	}
	down := side{length: across.length}
	if second != "" {
		down, err = parseSide(second)
		if err != nil {
			return Topology{}, err
		}
	}
	if err := checkMarks(border, across, down); err != nil {
		return Topology{}, err
	}
	if across.length == 0 && down.length == 0 && (border == Open || border == Warping || len(text) == 1) {
		return Topology{}, nil
	}
	if border > Open && (across.length == 0 || down.length == 0) {
		return Topology{}, errors.New("only T and P can have an endless side")
	}
	t := Topology{border, across.length, down.length, across.shift + down.shift, across.twisted || across.shift != 0}
	return t.reduced(), t.check()
}

func parseSide(text string) (side, error) {
	parts := regexp.MustCompile(`^(\d*)(\*?)([-+]\d*)?$`).FindStringSubmatch(text)
	if parts == nil {
		return side{}, errTopologySyntax
	}
	length, errLength := strconv.ParseInt("0"+parts[1], 10, 32)
	shift, errShift := strconv.ParseInt("0"+strings.TrimLeft(parts[3], "+-"), 10, 32)
	if errLength != nil || errShift != nil {
		return side{}, errors.New("the grid is larger than the limit of 2^32 cells")
	}
	if strings.HasPrefix(parts[3], "-") {
		shift = -shift
	}
	return side{int(length), int(shift), parts[2] != "", parts[3] != ""}, nil
}

// checkMarks refuses the twists and shifts that a border cannot have.
func checkMarks(border Border, across, down side) error {
	shifted := across.shifted || down.shifted
	switch {
	case (across.twisted || down.twisted) && border != kleinBottle:
		return errors.New("only a Klein bottle has a twist (*)")
	case across.twisted && down.twisted:
		return errors.New("a Klein bottle has one twist; for two, use a cross-surface (C)")
	case shifted && border != Warping && border != kleinBottle:
		return errors.New("only a torus or a Klein bottle has a shift")
	case border == kleinBottle && (across.shifted && !across.twisted || down.shifted && !down.twisted):
		return errors.New("a Klein bottle's shift must follow its twist, as in K30*+1,20")
	case across.shift != 0 && down.shifted:
		return errors.New("only one side can have a shift")
	case (across.shift != 0 || down.shift != 0) && (across.length == 0 || down.length == 0):
		return errors.New("a tube cannot have a shift")
	}
	return nil
}

func (t Topology) check() error {
	if t.Border == sphere && t.Width != t.Height {
		return fmt.Errorf("a sphere must be square, not %dx%d", t.Width, t.Height)
	}
	return nil
}

// reduced returns t without the marks that mean nothing at its size and border.
func (t Topology) reduced() Topology {
	length := t.Height
	if t.horizontal {
		length = t.Width
	}
	t.shift %= max(length, 1)
	switch {
	case t.Border == kleinBottle && length%2 == 1:
		t.shift = 0
	case t.Border == kleinBottle && t.shift != 0:
		t.shift = 1
	case t.Border != kleinBottle && (t.Border != Warping || t.shift == 0):
		t.shift, t.horizontal = 0, false
	}
	return t
}

// String returns the text that ParseTopology reads, as Golly spells it. It is
// empty for the plane. The borders that Golly lacks are given as a bounded plane.
func (t Topology) String() string {
	if t == (Topology{}) {
		return ""
	}
	t = t.reduced()
	letter, marks := "P", ""
	switch t.Border {
	case sphere:
		return fmt.Sprintf("S%d", t.Width)
	case crossSurface:
		letter = "C"
	case kleinBottle:
		letter, marks = "K", "*"
	case Warping:
		letter = "T"
	}
	if t.shift != 0 {
		marks += fmt.Sprintf("%+d", t.shift)
	}
	if t.horizontal {
		return fmt.Sprintf("%s%d%s,%d", letter, t.Width, marks, t.Height)
	}
	return fmt.Sprintf("%s%d,%d%s", letter, t.Width, t.Height, marks)
}

// Cell returns the cell that is read at (x, y), which may lie beyond the edges.
// Both count from the top left corner. ok is false if there is only dead space.
// On a cross-surface or a sphere, (x, y) must be at most one cell outside.
func (t Topology) Cell(x, y int) (cellX, cellY int, ok bool) {
	offX := t.Width > 0 && (x < 0 || x >= t.Width)
	offY := t.Height > 0 && (y < 0 || y >= t.Height)
	switch {
	case !offX && !offY:
		return x, y, true
	case t.Border == Mirror:
		return reflected(x, t.Width), reflected(y, t.Height), true
	case t.Border == Warping || t.Border == kleinBottle:
		if t.horizontal {
			x, y = t.joined(x, y, t.Width, t.Height)
		} else {
			y, x = t.joined(y, x, t.Height, t.Width)
		}
		return x, y, true
	case t.Border != crossSurface && t.Border != sphere:
		return 0, 0, false
	}
	nearX, nearY := min(max(x, 0), t.Width-1), min(max(y, 0), t.Height-1)
	switch {
	case offX && offY: // a corner is its own diagonal neighbour
		return nearX, nearY, true
	case t.Border == sphere:
		return nearY, nearX, t.Width == t.Height
	}
	return t.Width - 1 - nearX, t.Height - 1 - nearY, true
}

// joined is Cell for a torus or a Klein bottle. The first coordinate runs along
// the edges that have the shift and the twist, and the second across them.
func (t Topology) joined(along, across, length, breadth int) (int, int) {
	laps, across := floorDivide(across, breadth)
	if t.Border == Warping {
		along += laps * t.shift
	} else if laps%2 != 0 {
		along = length - 1 - along - t.shift
	}
	_, along = floorDivide(along, length)
	return along, across
}

// floorDivide rounds down, so the remainder is never negative. A side of 0 is endless.
func floorDivide(n, side int) (quotient, remainder int) {
	if side == 0 {
		return 0, n
	}
	quotient, remainder = n/side, n%side
	if remainder < 0 {
		return quotient - 1, remainder + side
	}
	return quotient, remainder
}

// reflected folds n back through the edge cells of a side.
func reflected(n, side int) int {
	period := max(2*(side-1), 1)
	_, n = floorDivide(n, period)
	return min(n, period-n)
}

// rectangular reports whether rows join only themselves, and columns likewise,
// which is what the kernels assume.
func (t Topology) rectangular() bool { return t.Border <= Open && t.shift == 0 }
