package patternfile

import (
	"bytes"
	"math"
	"strings"
	"unicode/utf8"
)

// This file works out from the whole of a picture what its signs mean.

// A survey is what a first look at all the rows of a picture finds.
type survey struct {
	used       [256]bool
	touching   bool // two signs have no separator between them
	gapped     bool // two have one
	uneven     int  // the number of a line that is indented unlike the first, or 0
	tabbed     bool // a tab is part of some indentation
	margin     int  // the least indentation
	oddColumns [2]bool
}

func (s *survey) usedOf(signs string) (used []byte) {
	for i := range len(signs) {
		if s.used[signs[i]] {
			used = append(used, signs[i])
		}
	}
	return used
}

func (d *decoder) surveyRows() *survey {
	var isSeparator [256]bool
	for i := range len(separators) {
		isSeparator[separators[i]] = true
	}
	s, first := &survey{margin: math.MaxInt}, d.indent
	for line := range d.ahead() {
		if d.atComment() || isDBLifeCommand(line) {
			continue
		}
		indent := utf8.RuneCount(d.indent)
		s.margin, s.tabbed = min(s.margin, indent), s.tabbed || bytes.IndexByte(d.indent, '\t') >= 0
		if s.uneven == 0 && len(d.indent) != len(first) {
			s.uneven = d.number
		}
		last := -2 // the column of the last sign
		for i, sign := range inASCII(line) {
			s.used[sign] = true
			if !isSeparator[sign] {
				s.touching, s.gapped = s.touching || last == i-1, s.gapped || last >= 0 && last < i-1
				s.oddColumns[(indent+i)%2], last = true, i
			}
		}
	}
	return s
}

// A drawing is the way in which a picture is drawn.
type drawing struct {
	legend
	counted   bool // a number repeats the sign after it, as in dblife
	separated bool
	margin    int // if blanks are dead cells, how many of them begin every row; otherwise -1
}

// readDrawing works out what the signs of a picture mean.
func (c *canvas) readDrawing() (*drawing, error) {
	s := c.surveyRows()
	w := &drawing{margin: -1}
	w.counted = c.rule.States() == 2 && s.usedOf("0123456789") != nil && s.usedOf("O*o") != nil
	live, dead := s.usedOf(liveSigns), s.usedOf(deadSigns)
	switch {
	case w.counted:
		live, dead = []byte("O*o"), []byte(".")
	case string(dead) == ".0" && live == nil && s.usedOf("23456789") == nil:
		live, dead = []byte("0"), []byte(".")
	case len(dead) > 1:
		return nil, c.errorf("the picture has both %c and %c, and only one sign can stand for a dead cell", dead[0], dead[1])
	case dead == nil && s.uneven > 0 && s.tabbed:
		c.number = s.uneven
		return nil, c.errorf("the rows are indented unevenly, with tabs; write a dead cell as a dot")
	case dead == nil && s.gapped && s.used[' '] && s.oddColumns[0] != s.oddColumns[1] && s.usedOf(",;|") == nil:
		return nil, c.errorf("the blanks could be dead cells or only set the cells apart; write a dead cell as a dot")
	case dead == nil && s.usedOf(separators[1:]) == nil:
		dead, w.margin = []byte(" "), s.margin
		if len(live) > 1 && c.lax {
			c.warnf("both %c and %c are read as alive; write a dead cell as a dot", live[0], live[1])
		}
	}
	w.separated = w.margin < 0 && !s.touching
	for _, sign := range live {
		w.legend[sign] = 2
	}
	if c.rule.States() > 2 {
		w.addStates(c.rule.States(), s.usedOf(strings.Replace(stateLetters, "O", "", 1)) != nil)
	}
	for _, sign := range dead {
		w.legend[sign] = 1
	}
	return w, nil
}

// printedSigns are those with which a world prints its states from 1, as far as they are distinct.
const printedSigns = "O23456789abcdefghijklmnopqrstuvwxyz"

// addStates adds the signs for a rule of many states: RLE's letters or else those that are printed, and digits.
// A sign that already means alive goes on doing so, unless the rule has its state.
func (l *legend) addStates(states int, lettered bool) {
	signs := printedSigns
	if lettered {
		signs = stateLetters
	}
	for _, signs := range [...]string{"123456789", signs} {
		for i, sign := range []byte(signs) {
			if i+1 < states || l[sign] == 0 {
				l[sign] = uint16(i + 2)
			}
		}
	}
}
