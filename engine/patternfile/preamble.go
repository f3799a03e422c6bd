package patternfile

import (
	"bytes"
	"errors"
	"math/big"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/plane"
	"github.com/gridsh/gridsh/engine/textutil"
)

// statedFormat is a format that a file's first line announces.
type statedFormat int

const (
	unstated statedFormat = iota
	life105
	life106
	macrocell
)

// noteVersion is the version of our own comment line, which carries whatever a
// format has no field for:
//
//	#C gridsh 1 border=mirror generation=12
const noteVersion = 1

// maxDigits bounds a position or a generation, since reading a decimal number
// takes quadratic time. It is room enough for any that the plane can reach.
const maxDigits = 20000

// A preamble is what a file says before its cells.
type preamble struct {
	format     statedFormat
	ruleText   string
	ruleLine   int
	left, top  *big.Int // the stated position, or nil
	generation *big.Int // or nil
	border     *life.Border
	block      *block // the last #P line, or nil
}

// readPreamble stops at the first line that is neither blank nor a comment.
func (d *decoder) readPreamble() error {
	for ; !d.done; d.advance() {
		var err error
		switch {
		case len(d.line) == 0:
		case hasPrefixFold(d.line, "[M2]"):
			d.format = macrocell
		case d.line[0] == '#':
			err = d.readComment()
		case d.line[0] == '!':
			err = d.readNote(d.line[1:])
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && bytes.EqualFold(text[:len(prefix)], []byte(prefix))
}

// splitComment separates a line such as "#P 3 4" into "P" and "3 4".
func splitComment(line []byte) (tag string, value []byte) {
	end := 1
	for end < len(line) && isLetter(line[end]) {
		end++
	}
	return strings.ToUpper(string(line[1:end])), bytes.TrimLeftFunc(line[end:], isBlank)
}

func (d *decoder) readComment() error {
	switch tag, value := splitComment(d.line); tag {
	case "LIFE":
		if bytes.HasPrefix(value, []byte("1.05")) {
			d.format = life105
		} else if bytes.HasPrefix(value, []byte("1.06")) {
			d.format = life106
		}
	case "MCELL":
		return d.refuseMCell()
	case "FRAMES":
		if d.format == macrocell {
			return d.errorf("timelines (#FRAMES) are not supported; delete the timeline in Golly and save again")
		}
	case "R":
		// In old RLE files, #R is followed by a position, which Golly ignores too.
		if len(value) > 0 && !isPoint(value) {
			d.ruleText, d.ruleLine = string(value), d.number
		}
	case "P":
		d.block = new(d.readBlock(value))
	case "G":
		if d.format == macrocell {
			return d.setGeneration(string(value))
		}
	case "CXRLE":
		return d.readFields(strings.Fields(string(value)))
	case "C", "D":
		return d.readNote(value)
	}
	return nil
}

// refuseMCell names the rule as well as the format, since converting the file
// would not help if the rule cannot be run.
func (d *decoder) refuseMCell() error {
	const refusal = "MCell files are not supported"
	if _, after, found := bytes.Cut(d.rest, []byte("#GAME")); found {
		game, _, _ := bytes.Cut(after, []byte{'\n'})
		return d.errorf("%s (this one's family of rules is %s)", refusal, textutil.Quote(bytes.TrimSpace(game)))
	}
	return d.errorf(refusal)
}

// readNote reads a comment if it is our own, and ignores any other.
func (d *decoder) readNote(comment []byte) error {
	if comment = bytes.TrimSpace(comment); !hasPrefixFold(comment, "gridsh ") {
		return nil
	}
	words := strings.Fields(string(comment))[1:]
	if len(words) < 2 || !strings.Contains(words[1], "=") {
		return nil
	}
	version, err := strconv.Atoi(words[0])
	switch {
	case err != nil:
		return nil //nolint:nilerr // somebody's remark about gridsh
	case version != noteVersion:
		return d.errorf("the file is in version %d of gridsh's format, and this gridsh reads version %d", version, noteVersion)
	}
	return d.readFields(words[1:])
}

// readFields reads the key=value words of a #CXRLE line or of our own comment.
func (d *decoder) readFields(words []string) error {
	for _, word := range words {
		var err error
		switch key, value, _ := strings.Cut(word, "="); strings.ToLower(key) {
		case "pos", "position":
			x, y, _ := strings.Cut(value, ",")
			if d.left, d.top = parseBig(x), parseBig(y); d.left == nil || d.top == nil {
				err = d.errorf("the position %s is not two whole numbers, such as -3,4", textutil.Quote(value))
			}
		case "gen", "generation":
			err = d.setGeneration(value)
		case "rule":
			d.ruleText, d.ruleLine = value, d.number
		case "border":
			d.border = new(life.Border)
			if *d.border, err = life.ParseBorder(value); err != nil {
				err = d.errorf("%w", err)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) setGeneration(text string) error {
	d.generation = parseBig(strings.ReplaceAll(text, ",", ""))
	if d.generation == nil || d.generation.Sign() < 0 {
		return d.errorf("the generation %s is not a whole number from 0, of at most %d digits", textutil.Quote(text), maxDigits)
	}
	return nil
}

// parseBig returns nil for text that is not a whole number.
func parseBig(text string) *big.Int {
	if len(text) > maxDigits {
		return nil
	}
	n, _ := new(big.Int).SetString(text, 10)
	return n
}

// A setting is the rule of a file together with the space that it runs in.
type setting struct {
	rule    life.Rule
	history bool // the cells are states of LifeHistory, of which the odd are alive

	bounded       bool
	width, height int
	border        life.Border
}

// parseSetting reads a rule as files give it, with any bounds after a colon.
func (d *decoder) parseSetting() (setting, error) {
	s := setting{rule: life.Conway()}
	text, bounds, hasBounds := strings.Cut(d.ruleText, ":")
	var err error
	if text = strings.TrimSpace(text); text != "" {
		s.history = strings.HasSuffix(strings.ToLower(text), "history")
		if text[0]|0x20 == 'b' && len(text) > 1 && strings.Trim(text[1:], "012345678") == "" {
			text += "/S" // Life 1.05 files leave out an empty survival side
		}
		if s.rule, err = life.ParseRule(text); err != nil {
			return s, err
		}
	}
	if hasBounds {
		if err := s.parseBounds(strings.TrimSpace(bounds), d.border); err != nil {
			return s, errors.New("rule " + textutil.Quote(d.ruleText) + ": " + err.Error())
		}
	}
	if !s.bounded && !d.ForGrid {
		err = plane.CheckRule(s.rule)
	}
	return s, err
}

// parseBounds reads Golly's notation for a bounded grid. border is the one that
// our own comment gave, or nil; it refines a bounded plane.
func (s *setting) parseBounds(text string, border *life.Border) error {
	errSyntax := errors.New("want bounds such as :T100,80 (a torus) or :P100,80 (a bounded plane)")
	if text == "" {
		return errSyntax
	}
	switch text[0] &^ 0x20 {
	case 'T':
		s.border, border = life.Warping, nil
	case 'P':
		s.border = life.Open
	case 'K':
		return errors.New("Klein bottle bounds are not supported") //nolint:staticcheck // a proper name
	case 'C':
		return errors.New("cross-surface bounds are not supported")
	case 'S':
		return errors.New("sphere bounds are not supported")
	default:
		return errSyntax
	}
	if strings.ContainsAny(text, "+-") {
		return errors.New("shifted bounds are not supported")
	}
	across, down, both := strings.Cut(text[1:], ",")
	if !both {
		down = across
	}
	width, errWidth := strconv.ParseUint(strings.TrimSpace(across), 10, 62)
	height, errHeight := strconv.ParseUint(strings.TrimSpace(down), 10, 62)
	switch err := errors.Join(errWidth, errHeight); {
	case errors.Is(err, strconv.ErrRange):
		return errors.New("the grid is larger than the limit of 2^32 cells")
	case err != nil:
		return errSyntax
	case (width == 0) != (height == 0):
		return errors.New("half-infinite bounds are not supported")
	}
	// To Golly a side of 0 is endless, so only our own comment makes a 0x0 grid.
	s.bounded, s.width, s.height = width > 0 || border != nil, int(width), int(height)
	if border != nil {
		s.border = *border
	}
	return nil
}
