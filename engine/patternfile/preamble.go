package patternfile

import (
	"bytes"
	"math/big"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/internal/rulefile"
	"github.com/gridsh/gridsh/engine/life"
	"github.com/gridsh/gridsh/engine/textutil"
	"github.com/gridsh/gridsh/engine/world"
)

// statedFormat is a format that a file's first line announces.
type statedFormat int

const (
	unstated statedFormat = iota
	life105
	life106
	macrocell
	mcell
)

// noteVersion is the version of our own comment line, which carries whatever a
// format has no field for:
//
//	#C gridsh 1 border=mirror generation=12
const noteVersion = 1

// ruleFileMark follows the # or ! of each comment that holds a line of a rule file.
// Only RLE has an end, after which such lines can stand bare.
const ruleFileMark = "@ "

// maxDigits bounds a position or a generation, since reading a decimal number
// takes quadratic time. It is room enough for any that the plane can reach.
const maxDigits = 20000

// A preamble is what a file says before its cells.
type preamble struct {
	stated         statedFormat
	ruleText       string
	ruleLine       int
	ruleIsSure     bool     // ruleText is not from a #R line, which in RLE may be a remark
	left, top      *big.Int // the stated position, or nil
	generation     *big.Int // or nil
	lateCXRLE      bool     // they come from a #CXRLE line that is below a comment
	border         *life.Border
	block          *block // the last #P line, or nil
	firstHashRow   int    // the line from which # is a cell, or 0
	doubtedComment bool   // a comment that looks like cells has been warned of
}

// readPreamble stops at the first line that is neither blank nor a comment.
func (d *decoder) readPreamble() error {
	for ; !d.done && d.stated != mcell; d.advance() {
		var err error
		switch {
		case len(d.line) == 0:
		case hasPrefixFold(d.line, "[M2]"):
			d.stated = macrocell
		case !d.atComment():
			return nil
		case opensRuleComment(d.line[1:]):
			d.readRuleFile()
		default:
			err = d.readComment()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// atComment reports whether the current line, which is not blank, is a comment.
func (d *decoder) atComment() bool {
	if d.firstHashRow > 0 && d.number >= d.firstHashRow && isHashRow(d.line) {
		return false
	}
	return d.line[0] == '#' || d.line[0] == '!'
}

// opensRuleComment reports whether a comment, without its # or !, is the first of those that hold a rule file.
func opensRuleComment(text []byte) bool {
	line, marked := bytes.CutPrefix(text, []byte(ruleFileMark))
	return marked && opensRule(line)
}

// readRuleFile reads the comments that hold a rule file, and stops on the last of them.
func (d *decoder) readRuleFile() {
	var text strings.Builder
	first, last := d.number, d.cursor
	opening := string(d.line[:2])
	for ; !d.done && (len(d.line) == 0 || bytes.HasPrefix(d.line, []byte(opening))); d.advance() {
		if len(d.line) == 0 {
			continue
		}
		text.WriteString(strings.Repeat("\n", max(d.number-last.number-1, 0))) // so that a fault is told at its own line
		text.Write(bytes.TrimPrefix(d.line[2:], []byte{' '}))
		text.WriteByte('\n')
		last = d.cursor
	}
	d.cursor, d.ownRules = last, append(d.ownRules, rulefile.Split(text.String(), first)...)
}

// readComment obeys a comment that says something of the world, and keeps any other.
func (d *decoder) readComment() error {
	tag, value := "C", d.line[1:]
	if d.line[0] == '#' {
		tag, value = splitComment(d.line)
	}
	fields, isNote := parseNote(value)
	switch {
	case tag == "LIFE" && bytes.HasPrefix(value, []byte("1.05")):
		d.stated = life105
	case tag == "LIFE" && bytes.HasPrefix(value, []byte("1.06")):
		d.stated = life106
	case tag == "MCELL":
		d.stated = mcell
	case tag == "FRAMES" && d.stated == macrocell:
		return d.errorf("timelines (#FRAMES) are not supported; delete the timeline in Golly and save again")
	case tag == "G" && d.stated == macrocell:
		return d.setGeneration(string(value))
	case tag == "P":
		d.block = new(d.readBlock(value))
	case tag == "CXRLE":
		d.lateCXRLE = d.comments != nil
		return d.readFields(strings.Fields(string(value)))
	case (tag == "C" || tag == "D") && isNote:
		return d.readNote(fields)
	case !d.readRuleComment():
		d.warnIfCells()
		d.keepComment(d.line)
	}
	return nil
}

// readRuleComment reads the current line if it is a comment that gives the rule, and reports whether it is.
func (d *decoder) readRuleComment() bool {
	if d.line[0] != '#' {
		return false
	}
	tag, value := splitComment(d.line)
	switch {
	case tag == "N" && len(value) == 0 && (d.stated == life105 || d.stated == life106):
		d.ruleText = "" // "normal rules"
	case tag == "R" && (len(value) == 0 || isPoint(value)):
		// In old RLE files, #R is followed by a position, which Golly ignores too.
	case tag == "R":
		d.setRule(string(value))
		d.ruleIsSure = d.stated != unstated || d.line[1] == 'r'
	case strings.HasPrefix(tag, "R") && isRuleString(string(d.line[2:])):
		d.setRule(string(d.line[2:]))
	default:
		return false
	}
	return true
}

func isRuleString(text string) bool {
	_, err := world.ParseRule(text)
	return err == nil && strings.Contains(text, "/")
}

func (d *decoder) setRule(text string) { d.ruleText, d.ruleLine, d.ruleIsSure = text, d.number, true }

// parseNote returns the version and the fields of a comment if it is our own.
func parseNote(comment []byte) (words []string, ok bool) {
	comment = bytes.TrimSpace(comment)
	if !hasPrefixFold(comment, "gridsh ") {
		return nil, false
	}
	words = strings.Fields(string(comment))[1:]
	if len(words) < 2 || !strings.Contains(words[1], "=") {
		return nil, false
	}
	_, err := strconv.Atoi(words[0])
	return words, err == nil
}

func (d *decoder) readNote(words []string) error {
	if version, _ := strconv.Atoi(words[0]); version != noteVersion {
		return d.errorf("the file is in version %d of gridsh's format, and this gridsh reads version %d", version, noteVersion)
	}
	return d.readFields(words[1:])
}

// readFields reads the key=value words of a #CXRLE line or of our own comment.
func (d *decoder) readFields(words []string) error {
	for _, word := range words {
		var err error
		key, value, _ := strings.Cut(word, "=")
		switch strings.ToLower(key) {
		case "pos", "position":
			err = d.setPosition(value)
		case "gen", "generation":
			err = d.setGeneration(value)
		case "rule":
			d.setRule(value)
		case "history":
			d.History = d.History || strings.EqualFold(value, "true")
		case "border":
			d.border = new(life.Border)
			*d.border, err = life.ParseBorder(value)
			err = d.fault(err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) setPosition(text string) error {
	x, y, _ := strings.Cut(text, ",")
	d.left, d.top = parseBig(x), parseBig(y)
	if d.left == nil || d.top == nil {
		return d.errorf("the position %s is not two whole numbers, such as -3,4", textutil.Quote(text))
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
