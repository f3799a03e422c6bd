package lua51

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (t *thread) openString() {
	methods := t.open("string", library{
		{"byte", stringByte}, {"char", stringChar}, {"dump", stringDump}, {"format", stringFormat},
		{"len", stringLen}, {"rep", either(stringRep, stringRep54)}, {"reverse", stringReverse}, {"sub", stringSub},
		{"lower", func(t *thread) int { return t.switchCase('A') }},
		{"upper", func(t *thread) int { return t.switchCase('a') }},
		{"find", stringFind}, {"match", stringMatch}, {"gmatch", stringGmatch}, {"gsub", stringGsub},
	})
	quicken(methods, "byte", quickByte)
	quicken(methods, "sub", quickSub)
	methods.RawSetString("gfind", methods.RawGetString("gmatch"))
	metatable := t.CreateTable(0, 8)
	metatable.RawSetString("__index", methods)
	stringArithmetic(metatable)
	t.SetMetatable(lua.LString(""), metatable)
}

// stride is how many bytes are copied between two polls.
const stride = 1 << 20

// write adds to a string that is being built, within the limit.
func (t *thread) write(result *strings.Builder, text string) {
	if result.Cap()-result.Len() < len(text) {
		t.makeRoom(result, len(text))
	}
	for ; len(text) > stride; text = text[stride:] {
		result.WriteString(text[:stride])
		t.poll()
	}
	result.WriteString(text)
	t.checkLength(result.Len())
}

// fromStart turns a position that may count back from the end of s into one from its start, or 0.
func fromStart(position int, s string) int {
	if position < 0 {
		return max(position+len(s)+1, 0)
	}
	return position
}

// between gives the part of s from first to last, which count from 1 and may lie outside it.
func between(s string, first, last int) string {
	first, last = max(fromStart(first, s), 1), min(fromStart(last, s), len(s))
	if first > last {
		return ""
	}
	return s[first-1 : last]
}

func stringSub(t *thread) int {
	return t.giveString(between(t.checkString(1), t.checkInt(2), t.optionalInt(3, -1)))
}

func stringByte(t *thread) int {
	s, first := t.checkString(1), t.optionalInt(2, 1)
	part := between(s, first, t.optionalInt(3, first))
	if len(part) > 1 {
		t.reserve(len(part), "string slice too long")
	}
	for i := range len(part) {
		t.Push(t.Box(float64(part[i])))
	}
	return len(part)
}

func stringChar(t *thread) int {
	text := make([]byte, t.GetTop())
	for i := range text {
		code := t.checkInt(i + 1)
		if code < 0 || code > 255 {
			t.failArgument(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return t.giveString(string(text))
}

func stringDump(t *thread) int {
	t.checkFunction(1)
	t.fail("unable to dump given function")
	return 0
}

func stringLen(t *thread) int { return t.giveNumber(float64(len(t.checkString(1)))) }

func stringRep(t *thread) int { return t.giveString(t.repeat(t.checkString(1), t.checkInt(2))) }

func (t *thread) repeat(s string, count int) string {
	if s == "" || count <= 0 {
		return ""
	}
	size := len(s) * min(count, maxString+1)
	t.checkSize(size)
	piece := strings.Repeat(s, min(count, 1+stride/len(s)))
	if len(piece) == size {
		return piece
	}
	var result strings.Builder
	for result.Grow(size); result.Len() < size; {
		t.write(&result, piece[:min(len(piece), size-result.Len())])
	}
	return result.String()
}

func stringReverse(t *thread) int {
	s := t.checkString(1)
	var result strings.Builder
	for result.Grow(len(s)); s != ""; s = s[:max(len(s)-stride, 0)] {
		piece := []byte(s[max(len(s)-stride, 0):])
		slices.Reverse(piece)
		t.write(&result, string(piece))
	}
	return t.giveString(result.String())
}

// switchCase changes the case of the 26 letters from a, and leaves other bytes alone.
func (t *thread) switchCase(a byte) int {
	s := t.checkString(1)
	var result strings.Builder
	result.Grow(len(s))
	for i, c := range []byte(s) {
		t.pollAt(i)
		if c-a < 26 {
			c ^= 0x20
		}
		result.WriteByte(c)
	}
	return t.giveString(result.String())
}
