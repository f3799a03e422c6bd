package pattern

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gridsh/gridsh/engine/yield"
)

var errCaptureIndex = errors.New("invalid capture index")

// pollEvery is roughly how many bytes are examined between two looks at the context.
const pollEvery = 1 << 16

// Matcher searches one text for one pattern.
type Matcher struct {
	Pattern *Pattern
	Text    string

	Start, End int // of the latest match

	spans [maxCaptures]struct{ start, end int32 }
	ctx   context.Context
	work  int
	err   error
}

// Find looks for the first match that starts at or after from. It fails if the pattern is malformed or ctx ends.
func (m *Matcher) Find(ctx context.Context, from int) (bool, error) {
	m.ctx, m.err = ctx, nil
	for start := from; start <= len(m.Text); start++ {
		if !m.Pattern.anchored {
			start = m.candidate(start)
		}
		if end := m.match(m.Pattern.items, start); end >= 0 {
			m.Start, m.End = start, end
			return true, nil
		}
		if m.err != nil || m.Pattern.anchored {
			break
		}
	}
	return false, m.err
}

// Capture gives the text of capture n, from 0. For a () it gives the position instead, which is at least 1.
// A pattern that has no captures captures the whole match.
func (m *Matcher) Capture(n int) (text string, position int, err error) {
	switch {
	case n == 0 && m.Pattern.captures == 0:
		return m.Text[m.Start:m.End], 0, nil
	case n >= m.Pattern.captures:
		return "", 0, errCaptureIndex
	case slices.Contains(m.Pattern.unclosed, n):
		return "", 0, errors.New("unfinished capture")
	}
	text, position = m.captured(n)
	return text, position, nil
}

func (m *Matcher) captured(n int) (text string, position int) {
	span := m.spans[n]
	if m.Pattern.positions>>n&1 != 0 {
		return "", int(span.start) + 1
	}
	return m.Text[span.start:span.end], 0
}

// candidate skips the places at which the first item cannot match.
func (m *Matcher) candidate(at int) int {
	items := m.Pattern.items
	for len(items) > 0 && (items[0].op == open || items[0].op == position) {
		items = items[1:]
	}
	if len(items) == 0 {
		return at
	}
	switch first := &items[0]; first.op {
	case literal:
		if skipped := strings.Index(m.Text[at:], first.text); skipped >= 0 {
			return at + skipped
		}
		return len(m.Text)
	case one:
		for at < len(m.Text) && !first.set.has(m.Text[at]) {
			at++
		}
	}
	return at
}

// match gives where items end when they match from at, or -1.
func (m *Matcher) match(items []item, at int) int {
	yield.Stack()
	if m.work += len(items) + 1; m.work > pollEvery {
		m.work = 0
		if m.err = m.ctx.Err(); m.err != nil {
			return -1
		}
	}
	text := m.Text
	for i := range items {
		switch it := &items[i]; it.op {
		case literal:
			at = m.expect(it.text, at)
		case one:
			if at == len(text) || !it.set.has(text[at]) {
				return -1
			}
			at++
		case optional:
			return m.longest(&it.set, items[i+1:], at, min(at+1, len(text)))
		case greedy:
			return m.longest(&it.set, items[i+1:], at, len(text))
		case lazy:
			return m.shortest(&it.set, items[i+1:], at)
		case open, position:
			m.spans[it.capture].start = int32(at)
		case shut:
			m.spans[it.capture].end = int32(at)
		case balanced:
			at = m.balance(it.text[0], it.text[1], at)
		case frontier:
			if it.set.has(m.byteAt(at-1)) || !it.set.has(m.byteAt(at)) {
				return -1
			}
		case repeated:
			earlier, position := m.captured(it.capture)
			if position > 0 {
				return -1
			}
			at = m.expect(earlier, at)
		case atEnd:
			if at != len(text) {
				return -1
			}
		case malformed:
			m.err = errors.New(it.text)
			return -1
		}
		if at < 0 {
			break
		}
	}
	return at
}

// byteAt treats the text as lying between two zero bytes.
func (m *Matcher) byteAt(at int) byte {
	if at < 0 || at == len(m.Text) {
		return 0
	}
	return m.Text[at]
}

func (m *Matcher) expect(text string, at int) int {
	m.work += len(text) / 16
	if !strings.HasPrefix(m.Text[at:], text) {
		return -1
	}
	return at + len(text)
}

// longest takes as many bytes of the set as it can before limit, and gives them back until rest matches.
func (m *Matcher) longest(set *byteSet, rest []item, at, limit int) int {
	last := at
	for last < limit && set.has(m.Text[last]) {
		last++
	}
	m.work += last - at
	for ; last >= at && m.err == nil; last-- {
		if end := m.match(rest, last); end >= 0 {
			return end
		}
	}
	return -1
}

// shortest takes bytes of the set one at a time until rest matches.
func (m *Matcher) shortest(set *byteSet, rest []item, at int) int {
	for ; ; at++ {
		if end := m.match(rest, at); end >= 0 {
			return end
		}
		if m.err != nil || at == len(m.Text) || !set.has(m.Text[at]) {
			return -1
		}
	}
}

func (m *Matcher) balance(opening, closing byte, at int) int {
	if at == len(m.Text) || m.Text[at] != opening {
		return -1
	}
	depth := 1
	for end := at + 1; end < len(m.Text); end++ {
		m.work++
		switch m.Text[end] {
		case closing:
			if depth--; depth == 0 {
				return end + 1
			}
		case opening:
			depth++
		}
	}
	return -1
}
