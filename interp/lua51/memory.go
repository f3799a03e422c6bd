package lua51

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"
)

// A shortage is the panic of a memory guard, or of Go code that consults the same one.
type shortage interface {
	error
	NotEnoughMemory()
}

// GuardMemory makes L call claim with the size of each large string before making it, and with 0 every few
// dozen instructions. To refuse, claim panics with an error that has the method NotEnoughMemory(). Wherever
// such a panic comes from, it becomes a Lua error of the same text.
func GuardMemory(L *lua.LState, claim func(bytes int64)) { threadOf(L).shared.claim = claim }

// Claim tells L's guard, if it has one, that Go code is about to allocate so many bytes.
func Claim(L *lua.LState, bytes int) { threadOf(L).shared.claim(int64(bytes)) }

// sharedGuard is the guard of NewTable and of the compiler, which have no state to ask.
var sharedGuard atomic.Pointer[func(bytes int64)]

// GuardTables is GuardMemory for every table that NewTable makes and every script that is compiled, in the
// whole process. Go code that builds Lua values with NewTable needs no guard of its own, however many it builds.
func GuardTables(claim func(bytes int64)) { sharedGuard.Store(&claim) }

func claimShared(bytes int64) {
	if claim := sharedGuard.Load(); claim != nil {
		if bytes < largeString {
			bytes = 0 // which is quicker
		}
		(*claim)(bytes)
	}
}

// catchShortage, when deferred, turns a guard's refusal into an error.
func catchShortage(err *error, prefix string) {
	switch raised := recover().(type) {
	case nil:
	case shortage:
		*err = fmt.Errorf("%s%w", prefix, raised)
	default:
		panic(raised)
	}
}

// NewTable makes a table with room for so many items and named fields. With no room
// for either, the first one stored takes room for 32, which for fields is over a kilobyte.
func NewTable(items, fields int) *lua.LTable {
	const itemBytes, fieldBytes = 24, 128
	claimShared(int64(items)*itemBytes + int64(fields)*fieldBytes)
	return (*lua.LState)(nil).CreateTable(items, fields) // it makes no use of its state
}

// largeString is the size from which a string is worth a check.
const largeString = 1 << 16

// checkSize refuses to make a string of n bytes if that is too many, and polls before a large one.
func (t *thread) checkSize(n int) {
	if t.checkLength(n); n > largeString {
		t.shared.claim(int64(n))
	}
}

// checkLength is checkSize for a string whose memory is already taken.
func (t *thread) checkLength(n int) {
	if n > largeString {
		if n > maxString {
			t.fail("not enough memory (a string may hold at most %d MiB)", maxString>>20)
		}
		t.poll()
	}
}

// makeRoom is checkSize for n more bytes of text. It doubles a full buffer, where appending would add a quarter.
func (t *thread) makeRoom(text *strings.Builder, n int) {
	size := text.Len() + n
	if t.checkLength(size); size > text.Cap() {
		if size > largeString {
			t.shared.claim(int64(2*text.Cap() + n))
		}
		text.Grow(n)
	}
}

// readUpTo reads limit bytes, or all that there are.
func (t *thread) readUpTo(r io.Reader, limit int) (string, error) {
	var pieces []string
	total := 0
	for total < limit {
		piece := make([]byte, min(max(total, 4096), stride, limit-total))
		n, err := io.ReadFull(r, piece)
		t.checkSize(n)
		pieces, total = append(pieces, string(piece[:n])), total+n
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		} else if err != nil {
			return "", err
		}
	}
	t.checkSize(total)
	return strings.Join(pieces, ""), nil
}

// Builder makes a string of unknown length in Go code that Lua has called. Its
// Write raises an error if the string passes Lua's limit or does not fit in memory.
type Builder struct {
	thread *thread
	text   strings.Builder
}

// NewBuilder returns an empty Builder.
func NewBuilder(L *lua.LState) *Builder { return &Builder{thread: threadOf(L)} }

func (b *Builder) Write(p []byte) (int, error) {
	b.thread.makeRoom(&b.text, len(p))
	return b.text.Write(p)
}

func (b *Builder) String() string { return b.text.String() }
