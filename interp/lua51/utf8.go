package lua51

import (
	"math/bits"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
)

// Lua's UTF-8 is the original one, of up to six bytes and 31 bits, which Go's package cannot read or write.
// Unless a function is asked to be lax, it reads only what is Unicode.
const (
	lastCode    = 1<<31 - 1
	invalidCode = "invalid UTF-8 code"
)

func (t *thread) openUTF8() {
	table := t.open("utf8", library{
		{"char", utf8Char}, {"codepoint", utf8Codepoint}, {"codes", utf8Codes}, {"len", utf8Len}, {"offset", utf8Offset},
	})
	table.RawSetString("charpattern", lua.LString("[\x00-\x7F\xC2-\xFD][\x80-\xBF]*"))
}

// codeSize is how many bytes a code takes. Each one more adds five bits.
func codeSize(code int) int {
	if code < utf8.RuneSelf {
		return 1
	}
	return (bits.Len(uint(code)) + 3) / 5
}

// continues reports whether s has a byte at i that is not the first of its character.
func continues(s string, i int) bool { return i < len(s) && !utf8.RuneStart(s[i]) }

// decodeCode reads the first character of s. The size is 0 if it is invalid.
func decodeCode(s string, lax bool) (code, size int) {
	size = bits.LeadingZeros8(^s[0])
	if size == 0 {
		return int(s[0]), 1
	}
	code = int(s[0]) & (0x7f >> size)
	for i := 1; i < size; i++ {
		if !continues(s, i) {
			return 0, 0
		}
		code = code<<6 | int(s[i])&0x3f
	}
	if size == 1 || size != codeSize(code) || code > lastCode || !lax && !utf8.ValidRune(rune(code)) {
		return 0, 0
	}
	return code, size
}

func utf8Char(t *thread) int {
	var text []byte
	for n := 1; n <= t.GetTop(); n++ {
		code := t.checkInteger(n)
		if code < 0 || code > lastCode {
			t.failArgument(n, "value out of range")
		}
		size, lead := codeSize(code), 0
		if size > 1 {
			lead = 0xff00 >> size
		}
		text = append(text, byte(lead|code>>(6*(size-1))))
		for rest := size - 2; rest >= 0; rest-- {
			text = append(text, byte(0x80|code>>(6*rest)&0x3f))
		}
	}
	return t.giveString(string(text))
}

func utf8Codepoint(t *thread) int {
	s, lax := t.checkString(1), t.ToBool(4)
	first := fromStart(t.optionalInteger(2, 1), s)
	last := fromStart(t.optionalInteger(3, first), s)
	if first < 1 {
		t.failArgument(2, "out of bounds")
	}
	if last > len(s) {
		t.failArgument(3, "out of bounds")
	}
	t.reserve(max(last-first+1, 0), "string slice too long")
	count := 0
	for at := first - 1; at < last; count++ {
		code, size := decodeCode(s[at:], lax)
		if size == 0 {
			t.fail(invalidCode)
		}
		t.Push(t.boxInt(code))
		at += size
	}
	return count
}

func utf8Len(t *thread) int {
	s, lax := t.checkString(1), t.ToBool(4)
	first, last := fromStart(t.optionalInteger(2, 1), s), fromStart(t.optionalInteger(3, -1), s)
	if first < 1 || first > len(s)+1 {
		t.failArgument(2, "initial position out of bounds")
	}
	if last > len(s) {
		t.failArgument(3, "final position out of bounds")
	}
	count := 0
	for at := first - 1; at < last; count++ {
		t.pollAt(count)
		_, size := decodeCode(s[at:], lax)
		if size == 0 {
			return t.give(lua.LNil, t.boxInt(at+1))
		}
		at += size
	}
	return t.give(t.boxInt(count))
}

func utf8Codes(t *thread) int {
	lax := t.ToBool(2)
	if continues(t.checkString(1), 0) {
		t.failArgument(1, invalidCode)
	}
	next := func(t *thread) int {
		s, at := t.checkString(1), t.checkInt(2)
		for at >= 0 && continues(s, at) {
			at++
		}
		if at < 0 || at >= len(s) {
			return 0
		}
		code, size := decodeCode(s[at:], lax)
		if size == 0 || continues(s, at+size) {
			t.fail(invalidCode)
		}
		return t.give(t.boxInt(at+1), t.boxInt(code))
	}
	return t.give(t.function(next), t.Get(1), t.boxInt(0))
}

func utf8Offset(t *thread) int {
	s, n, start := t.checkString(1), t.checkInteger(2), 1
	if n < 0 {
		start = len(s) + 1
	}
	at := fromStart(t.optionalInteger(3, start), s) - 1
	if at < 0 || at > len(s) {
		t.failArgument(3, "position out of bounds")
	}
	if n != 0 && continues(s, at) {
		t.fail("initial position is a continuation byte")
	}
	for n == 0 && at > 0 && continues(s, at) {
		at--
	}
	for n < 0 && at > 0 {
		t.pollAt(at)
		if at--; at == 0 || !continues(s, at) {
			n++
		}
	}
	for n > 1 && at < len(s) {
		t.pollAt(at)
		if at++; !continues(s, at) {
			n--
		}
	}
	if n < 0 || n > 1 {
		return t.give(lua.LNil)
	}
	return t.give(t.boxInt(at + 1))
}
