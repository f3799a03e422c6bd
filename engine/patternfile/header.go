package patternfile

import (
	"bytes"
	"strconv"
	"strings"
)

// This file finds where RLE begins, and reads its header.

func isRLEHeader(line []byte) bool {
	key, _, found := bytes.Cut(line[:min(len(line), 16)], []byte{'='})
	key = bytes.TrimFunc(key, isBlank)
	return found && (bytes.EqualFold(key, []byte("x")) || bytes.EqualFold(key, []byte("rule")))
}

// isFullRLEHeader is for text that may be about something else, where "x = 5" is not enough.
func isFullRLEHeader(line []byte) bool {
	return isRLEHeader(line) && parseHeader(string(line)).sizes == 2
}

func (d *decoder) isRLE() bool {
	return isRLEHeader(d.line) || d.stated != life106 && d.isBareRLE()
}

// skipToRLEHeader passes over the prose that was copied along with a pattern, and reports whether there is one.
func (d *decoder) skipToRLEHeader() bool {
	header := 0
	for line := range d.ahead() {
		if line[0] == '<' {
			break
		}
		if isFullRLEHeader(line) {
			header = d.number
			break
		}
	}
	if header == 0 {
		return false
	}
	d.warnf("the text before line %d is not part of the pattern, and is read as a comment", header)
	for ; d.number < header && !d.done; d.advance() {
		if len(d.line) > 0 && (!d.atComment() || d.readComment() != nil) {
			d.keepComment(d.line)
		}
	}
	return true
}

// isBareRLE reports whether the text is RLE without a header. Any letter may
// stand for a live cell, so it takes some care not to find a pattern in prose
// or in a mistyped name such as "bob".
func (d *decoder) isBareRLE() bool {
	body, _, ended := bytes.Cut(d.line, []byte{'!'})
	punctuated := bytes.IndexByte(body, '$') >= 0
	switch {
	case len(body) == 0:
		return false
	case hasOnly(body, "0123456789bo$ \t"):
		counted := bytes.ContainsAny(body, "0123456789") && bytes.ContainsAny(body, "o")
		return ended || punctuated || counted || continuesRLE(d.rest)
	case hasOnly(body, "0123456789BO") && ended:
		return true
	case hasOnly(body, "0123456789.$pqrstuvwxy"+stateLetters) && (ended || punctuated) && d.wantsStates():
		return true
	}
	for _, c := range body {
		if !isLetter(c) && !isDigit(c) && c != '$' && c != '.' {
			return false
		}
	}
	return punctuated && (ended || bytes.IndexByte(d.rest, '!') >= 0)
}

// wantsStates reports whether the reader was given a rule of more than two states.
func (d *decoder) wantsStates() bool { return d.Rule != nil && d.Rule.States() > 2 }

// continuesRLE reports whether text, after a line that could begin anything,
// has the punctuation of RLE before anything foreign to it.
func continuesRLE(text []byte) bool {
	text = bytes.TrimLeft(text, "0123456789bo \t\n")
	return len(text) > 0 && (text[0] == '$' || text[0] == '!')
}

// A header is a line such as "x = 3, y = 3, rule = B3/S23". The sizes only
// place the pattern on a bounded grid and reveal a file that is cut short.
type header struct {
	width, height int64 // 0 for one that is no count
	sizes         int   // how many of the two it gives
	rule          string
}

// parseHeader, like Golly, takes what it can from a line and finds no fault with it.
func parseHeader(line string) (h header) {
	isSeparator := func(r rune) bool { return isBlank(r) || strings.ContainsRune("=,;", r) }
	for i := 0; i+len("rule") <= len(line); i++ {
		if strings.EqualFold(line[i:i+len("rule")], "rule") {
			line, h.rule = line[:i], strings.TrimLeftFunc(line[i+len("rule"):], isSeparator)
			break
		}
	}
	words := strings.FieldsFunc(strings.ToLower(line), isSeparator)
	for i := 1; i < len(words); i++ {
		size, _ := strconv.ParseUint(words[i], 10, 62)
		switch words[i-1] {
		case "x":
			h.width, h.sizes = int64(size), h.sizes+1
		case "y":
			h.height, h.sizes = int64(size), h.sizes+1
		}
	}
	return h
}

// readRLEHeader moves to the first cells, past any header and the comments among its lines.
func (d *decoder) readRLEHeader() (h header) {
	for ; !d.done; d.advance() {
		switch {
		case len(d.line) == 0:
		case d.line[0] == '#':
			if d.ruleText != "" || !bytes.HasPrefix(d.line, []byte("#r")) || !d.readRuleComment() {
				d.keepComment(d.line)
			}
		case !isRLEHeader(d.line):
			return h
		default:
			line, cells := splitJoinedCells(d.line)
			part := parseHeader(string(line))
			if part.sizes > 0 {
				h = part
			}
			if part.rule != "" {
				d.setRule(part.rule)
			}
			if cells != nil {
				d.line = cells
				return h
			}
		}
	}
	return h
}

// splitJoinedCells separates the cells that pasting has joined to the header's line, if there are any.
func splitJoinedCells(line []byte) (header, cells []byte) {
	end := bytes.IndexAny(line, "$!")
	if end < 0 || bytes.ContainsAny(line[:end], "(#") {
		return line, nil
	}
	// Each line break has become a blank.
	cut := bytes.LastIndexAny(line[:end], " \t") + 1
	return line[:cut], line[cut:]
}

// centre places an RLE file with no stated position within its bounds as Golly does:
// in the middle if the size in its header fits, and otherwise at the top left.
func (c *canvas) centre(h header) {
	if c.left != nil || c.across.side == 0 && c.down.side == 0 {
		return
	}
	fits := func(size int64, a axis) bool { return size > 0 && (size <= a.side || a.side == 0) }
	if !fits(h.width, c.across) || !fits(h.height, c.down) {
		h.width, h.height = c.across.side, c.down.side
	}
	c.across.shift -= h.width / 2
	c.down.shift -= h.height / 2
}
