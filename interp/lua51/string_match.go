package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp/lua51/internal/pattern"
)

type patternKey struct {
	text      string
	mayAnchor bool
}

// matcher prepares a search of argument 1 for the pattern in argument 2.
func (t *thread) matcher(mayAnchor bool) pattern.Matcher {
	const mostCached = 128
	s := t.shared
	text, key := t.checkString(1), patternKey{t.checkString(2), mayAnchor}
	compiled := s.patterns[key]
	if compiled == nil {
		if s.patterns == nil || len(s.patterns) == mostCached {
			s.patterns = map[patternKey]*pattern.Pattern{}
		}
		compiled = pattern.Compile(key.text, mayAnchor)
		s.patterns[key] = compiled
	}
	return pattern.Matcher{Pattern: compiled, Text: text}
}

func (t *thread) search(m *pattern.Matcher, from int) bool {
	found, err := m.Find(t.shared.ctx, from)
	if err != nil {
		t.poll()
		t.fail("%v", err)
	}
	return found
}

func (t *thread) capture(m *pattern.Matcher, n int) lua.LValue {
	text, position, err := m.Capture(n)
	if err != nil {
		t.fail("%v", err)
	}
	if position > 0 {
		return t.boxInt(position)
	}
	return lua.LString(text)
}

func (t *thread) giveCaptures(m *pattern.Matcher, atLeast int) int {
	count := max(m.Pattern.Captures(), atLeast)
	for n := range count {
		t.Push(t.capture(m, n))
	}
	return count
}

// searchStart gives the offset in text that the optional argument 3 names.
func (t *thread) searchStart(text string) int {
	return min(max(fromStart(t.optionalInt(3, 1), text)-1, 0), len(text))
}

func stringFind(t *thread) int {
	text, wanted := t.checkString(1), t.checkString(2)
	from := t.searchStart(text)
	if t.ToBool(4) || pattern.IsPlain(wanted) {
		skipped := strings.Index(text[from:], wanted)
		if skipped < 0 {
			return t.give(lua.LNil)
		}
		return t.give(t.boxInt(from+skipped+1), t.boxInt(from+skipped+len(wanted)))
	}
	m := t.matcher(true)
	if !t.search(&m, from) {
		return t.give(lua.LNil)
	}
	return t.give(t.boxInt(m.Start+1), t.boxInt(m.End)) + t.giveCaptures(&m, 0)
}

func stringMatch(t *thread) int {
	m := t.matcher(true)
	if !t.search(&m, t.searchStart(m.Text)) {
		return t.give(lua.LNil)
	}
	return t.giveCaptures(&m, 1)
}

func stringGmatch(t *thread) int {
	m, from := t.matcher(false), 0
	return t.give(t.function(func(t *thread) int {
		if !t.search(&m, from) {
			return 0
		}
		from = max(m.End, m.Start+1)
		return t.giveCaptures(&m, 1)
	}))
}

func stringGsub(t *thread) int {
	m, replacement := t.matcher(true), t.Get(3)
	most := t.optionalInt(4, len(m.Text)+1)
	template, isTemplate := asString(replacement)
	if kind := replacement.Type(); !isTemplate && kind != lua.LTFunction && kind != lua.LTTable {
		t.failArgument(3, "string/function/table expected")
	}
	if m.Pattern.Anchored() {
		most = min(most, 1)
	}
	var result strings.Builder
	count, copied := 0, 0
	for from := 0; count < most && t.search(&m, from); count++ {
		if count == 0 {
			result.Grow(len(m.Text))
		}
		t.write(&result, m.Text[copied:m.Start])
		if isTemplate {
			t.expand(&result, template, &m)
		} else {
			t.write(&result, t.lookUp(replacement, &m))
		}
		copied, from = m.End, max(m.End, m.Start+1)
	}
	if count == 0 {
		return t.give(lua.LString(m.Text), t.boxInt(0))
	}
	t.write(&result, m.Text[copied:])
	return t.give(lua.LString(result.String()), t.boxInt(count))
}

// expand writes a replacement string, with captures in place of %0 to %9.
func (t *thread) expand(result *strings.Builder, template string, m *pattern.Matcher) {
	for {
		plain, rest, found := strings.Cut(template, "%")
		t.write(result, plain)
		switch {
		case !found:
			return
		case rest == "":
			t.fail("invalid use of '%%' in replacement string")
		case rest[0] == '0':
			t.write(result, m.Text[m.Start:m.End])
		case '1' <= rest[0] && rest[0] <= '9':
			text, _ := asString(t.capture(m, int(rest[0]-'1')))
			t.write(result, text)
		default:
			t.write(result, rest[:1])
		}
		template = rest[1:]
	}
}

// lookUp asks a table or a function what should replace a match.
func (t *thread) lookUp(replacement lua.LValue, m *pattern.Matcher) string {
	var value lua.LValue
	if replacement.Type() == lua.LTTable {
		value = t.index(replacement, t.capture(m, 0))
	} else {
		t.Push(replacement)
		t.call(t.giveCaptures(m, 1), 1)
		value = t.Get(-1)
		t.Pop(1)
	}
	if lua.LVIsFalse(value) {
		return m.Text[m.Start:m.End]
	}
	text, ok := asString(value)
	if !ok {
		t.fail("invalid replacement value (a %s)", value.Type())
	}
	return text
}
