package patternfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridsh/gridsh/engine/textutil"
)

// An MCell file is all tagged lines. Those that begin with #L hold RLE whose prefixes are a to j.

// mcellTables are the rules that MCell gives as tables, and that have names elsewhere. A table may go on past these.
var mcellTables = [...]struct{ table, rule string }{
	{"1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2", "LifeHistory"},
	{"1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "B3/S23"},
}

// An mcellFile is what the lines other than #L say.
type mcellFile struct {
	game          string
	width, height int64 // of the board, or 0
	wraps         bool
	named         bool // a #GOLLY line gives the rule
	renumbered    bool // it has the longer table of LifeHistory, with other numbers for the marked states
}

func (d *decoder) isMCell() bool { return d.stated == mcell }

func (d *decoder) readMCell() error {
	f, err := d.readMCellTags()
	if err != nil {
		return err
	}
	width, height, err := d.measureMCell()
	if err != nil {
		return err
	}
	err = d.paint(func(c *canvas) error {
		if f.width > 0 {
			c.across.shift += centreOnBoard(f.width, width)
			c.down.shift += centreOnBoard(f.height, height)
		}
		return d.eachMCellRun(func(x, y, length int64, number int) error {
			if f.renumbered {
				number = cmp.Or(map[int]int{8: 4, 3: 5, 5: 3}[number], number)
			}
			state, err := c.state(number)
			if err != nil {
				state = 1 // as MCell has it
			}
			return c.add(x, y, length, state)
		})
	})
	if _, missing := errors.AsType[*noRuleError](err); missing && f.game != "" && !f.named {
		return d.ruleFault(fmt.Errorf("MCell's rule %s, of the family %s, is not one that gridsh runs",
			textutil.Quote(d.ruleText), textutil.Quote(f.game)))
	}
	return err
}

// centreOnBoard returns where MCell puts the first cell of a pattern, counted from the middle of the board.
func centreOnBoard(board, size int64) int64 { return (board+1-size)/2 - board/2 }

func (d *decoder) readMCellTags() (f mcellFile, err error) {
	for line := range d.ahead() {
		tag, rest := splitComment(line)
		value := string(rest)
		switch {
		case line[0] != '#':
		case tag == "D" || tag == "N":
			d.keepComment(line)
		case tag == "GAME":
			f.game = value
		case tag == "WRAP":
			f.wraps = value != "0"
		case tag == "BOARD":
			if f.width, f.height, err = parseBoard(value); err != nil {
				return f, d.fault(err)
			}
		case (tag == "RULE" || tag == "GOLLY") && d.ruleText == "":
			d.setRule(value)
			f.named = tag == "GOLLY"
			for _, known := range mcellTables {
				if strings.HasPrefix(value, known.table) {
					d.ruleText = known.rule
				}
			}
			f.renumbered = strings.HasPrefix(value, mcellTables[0].table+",")
		}
	}
	if f.width > 0 && !strings.Contains(d.ruleText, ":") {
		edges := "P"
		if f.wraps {
			edges = "T"
		}
		rule, _, _ := strings.Cut(d.ruleText, " ")
		d.ruleText = fmt.Sprintf("%s:%s%d,%d", rule, edges, f.width, f.height)
	}
	return f, nil
}

func parseBoard(text string) (width, height int64, err error) {
	across, down, _ := strings.Cut(strings.ToLower(text), "x")
	width, errWidth := strconv.ParseInt(strings.TrimSpace(across), 10, 32)
	height, errHeight := strconv.ParseInt(strings.TrimSpace(down), 10, 32)
	if errWidth != nil || errHeight != nil || min(width, height) < 0 || (width == 0) != (height == 0) {
		return 0, 0, fmt.Errorf("want a board such as 100x80, got %s", textutil.Quote(text))
	}
	return width, height, nil
}

// measureMCell returns the size of the bounds of the live cells.
func (d *decoder) measureMCell() (width, height int64, err error) {
	left, top, right, bottom := int64(math.MaxInt64), int64(math.MaxInt64), int64(0), int64(0)
	var cells int64
	err = d.eachMCellRun(func(x, y, length int64, _ int) error {
		left, top, right, bottom = min(left, x), min(top, y), max(right, x+length), y+1
		cells += length
		if cells > maxRLECells {
			return d.errorf("a run of %d takes the file past the limit of 2^32 live cells", length)
		}
		return nil
	})
	return max(right-left, 0), max(bottom-top, 0), err
}

// eachMCellRun visits the runs of live cells.
func (d *decoder) eachMCellRun(visit func(x, y, length int64, state int) error) error {
	var x, y, count int64
	for line := range d.ahead() {
		if !hasPrefixFold(line, "#L ") {
			continue
		}
		for text := bytes.ReplaceAll(line[3:], []byte{' '}, nil); len(text) > 0; {
			state, size := parseState(text, 'a')
			length := max(count, 1)
			switch {
			case isDigit(text[0]) && count < 1<<30:
				count, text = count*10+int64(text[0]-'0'), text[1:]
				continue
			case text[0] == '.':
				x += length
			case text[0] == '$':
				x, y = 0, y+length
			case size == 0 || max(x, y) > maxReach:
				return d.errorf("unexpected %s among the cells", textutil.Quote(text))
			default:
				if err := visit(x, y, length, state); err != nil {
					return err
				}
				x += length
			}
			count, text = 0, text[max(size, 1):]
		}
	}
	return nil
}
