// Package pattern matches Lua 5.1's string patterns.
//
// A pattern is compiled to a list of items, with each character class as a set of bytes, and
// matched by backtracking. Lua reports a malformed pattern only when a match gets as far as the
// fault, so the fault becomes the last item and compiling never fails.
package pattern

import (
	"errors"
	"slices"
	"strings"
)

const (
	maxCaptures = 32
	maxItems    = 5000 // also bounds the depth of recursion
)

type operation uint8

const (
	literal   operation = iota // text
	one                        // a byte of the set
	optional                   // ?
	greedy                     // *
	lazy                       // -
	open                       // (
	shut                       // )
	position                   // ()
	balanced                   // %bxy
	frontier                   // %f[set]
	repeated                   // %1
	atEnd                      // $
	malformed                  // text says why
)

type item struct {
	op      operation
	capture int
	text    string
	set     byteSet
}

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }

func (s *byteSet) add(first, last byte) {
	for c := int(first); c <= int(last); c++ {
		s[c>>6] |= 1 << (c & 63)
	}
}

func (s *byteSet) invert() {
	for i := range s {
		s[i] = ^s[i]
	}
}

// classRanges gives the bytes of a class such as %d in the C locale, as pairs of first and last.
func classRanges(letter byte) string {
	switch letter {
	case 'a':
		return "azAZ"
	case 'c':
		return "\x00\x1f\x7f\x7f"
	case 'd':
		return "09"
	case 'l':
		return "az"
	case 'p':
		return "!/:@[`{~"
	case 's':
		return "\t\r  "
	case 'u':
		return "AZ"
	case 'w':
		return "azAZ09"
	case 'x':
		return "afAF09"
	case 'z':
		return "\x00\x00"
	}
	return ""
}

// addEscaped adds what % followed by c stands for.
func (s *byteSet) addEscaped(c byte) {
	ranges := classRanges(c | 0x20)
	if ranges == "" {
		s.add(c, c)
		return
	}
	var class byteSet
	for i := 0; i < len(ranges); i += 2 {
		class.add(ranges[i], ranges[i+1])
	}
	if c < 'a' {
		class.invert()
	}
	for i := range s {
		s[i] |= class[i]
	}
}

// Pattern is a compiled pattern. It may be shared.
type Pattern struct {
	items     []item
	anchored  bool
	captures  int
	positions uint32 // a bit for each capture that is a ()
	unclosed  []int  // captures that have no )
}

// IsPlain reports whether text has no special characters, and so matches only itself.
func IsPlain(text string) bool { return !strings.ContainsAny(text, "^$*+?.([%-") }

// Compile prepares a pattern. A leading ^ anchors it only if mayAnchor, which gmatch does not allow.
func Compile(text string, mayAnchor bool) *Pattern {
	c := compiler{rest: text}
	if mayAnchor {
		c.rest, c.anchored = strings.CutPrefix(text, "^")
	}
	var err error
	for c.rest != "" && err == nil {
		err = c.next()
	}
	if err != nil {
		c.add(item{op: malformed, text: err.Error()})
	}
	return &c.Pattern
}

// Anchored reports whether the pattern can match only where the search starts.
func (p *Pattern) Anchored() bool { return p.anchored }

// Captures gives the number of captures.
func (p *Pattern) Captures() int { return p.captures }

type compiler struct {
	Pattern
	rest string
}

func (c *compiler) add(it item) { c.items = append(c.items, it) }

func (c *compiler) skip(prefix string) (found bool) {
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

func (c *compiler) next() error {
	switch {
	case len(c.items) >= maxItems:
		return errors.New("pattern too complex")
	case c.skip("("):
		return c.openCapture()
	case c.skip(")"):
		last := len(c.unclosed) - 1
		if last < 0 {
			return errors.New("invalid pattern capture")
		}
		c.add(item{op: shut, capture: c.unclosed[last]})
		c.unclosed = c.unclosed[:last]
	case c.rest == "$":
		c.rest = ""
		c.add(item{op: atEnd})
	case c.skip("%b"):
		if len(c.rest) < 2 {
			return errors.New("unbalanced pattern")
		}
		c.add(item{op: balanced, text: c.rest[:2]})
		c.rest = c.rest[2:]
	case c.skip("%f"):
		if !c.skip("[") {
			return errors.New("missing '[' after '%f' in pattern")
		}
		set, err := c.bracketed()
		if err != nil {
			return err
		}
		c.add(item{op: frontier, set: set})
	case len(c.rest) > 1 && c.rest[0] == '%' && '0' <= c.rest[1] && c.rest[1] <= '9':
		return c.backReference()
	default:
		return c.repetition()
	}
	return nil
}

func (c *compiler) openCapture() error {
	if c.captures == maxCaptures {
		return errors.New("too many captures")
	}
	if c.skip(")") {
		c.add(item{op: position, capture: c.captures})
		c.positions |= 1 << c.captures
	} else {
		c.add(item{op: open, capture: c.captures})
		c.unclosed = append(c.unclosed, c.captures)
	}
	c.captures++
	return nil
}

func (c *compiler) backReference() error {
	n := int(c.rest[1]) - '1'
	if n < 0 || n >= c.captures || slices.Contains(c.unclosed, n) {
		return errCaptureIndex
	}
	c.rest = c.rest[2:]
	c.add(item{op: repeated, capture: n})
	return nil
}

// repetition compiles a class or a run of ordinary bytes, and the suffix that says how many to take.
func (c *compiler) repetition() error {
	run := strings.IndexAny(c.rest, "$*+?.()[%-")
	if run < 0 {
		run = len(c.rest)
	} else if strings.IndexByte("*+?-", c.rest[run]) >= 0 {
		run-- // the byte before a suffix belongs to it
	}
	if run > 0 {
		c.add(item{op: literal, text: c.rest[:run]})
		c.rest = c.rest[run:]
		return nil
	}
	set, err := c.class()
	switch {
	case err != nil:
		return err
	case c.skip("?"):
		c.add(item{op: optional, set: set})
	case c.skip("*"):
		c.add(item{op: greedy, set: set})
	case c.skip("-"):
		c.add(item{op: lazy, set: set})
	default:
		c.add(item{op: one, set: set})
		if c.skip("+") {
			c.add(item{op: greedy, set: set})
		}
	}
	return nil
}

func (c *compiler) class() (set byteSet, err error) {
	switch {
	case c.skip("."):
		set.invert()
	case c.skip("["):
		return c.bracketed()
	case c.rest == "%":
		return set, errors.New("malformed pattern (ends with '%')")
	case c.skip("%"):
		set.addEscaped(c.rest[0])
		c.rest = c.rest[1:]
	default:
		set.add(c.rest[0], c.rest[0])
		c.rest = c.rest[1:]
	}
	return set, nil
}

// bracketed reads a set whose [ has been passed. A ] that comes first is a member.
func (c *compiler) bracketed() (set byteSet, err error) {
	inverted := c.skip("^")
	end := 0
	for ; end < len(c.rest) && (end == 0 || c.rest[end] != ']'); end++ {
		if c.rest[end] == '%' {
			end++
		}
	}
	if end >= len(c.rest) {
		return set, errors.New("malformed pattern (missing ']')")
	}
	for i := 0; i < end; i++ {
		switch first := c.rest[i]; {
		case first == '%':
			i++
			set.addEscaped(c.rest[i])
		case i+2 < end && c.rest[i+1] == '-':
			i += 2
			set.add(first, c.rest[i])
		default:
			set.add(first, first)
		}
	}
	if inverted {
		set.invert()
	}
	c.rest = c.rest[end+1:]
	return set, nil
}
