package term

import (
	"context"
	"errors"
	"strings"
	"time"
	"unicode/utf8"
)

// Key is something that the user did.
//
// Name is the character typed ("a", "?", " "), or one of: enter, tab, backspace,
// escape, delete, up, down, left, right, home, end, page_up, page_down; any of
// those after "ctrl-", "alt-" or "shift-"; or an event: resize, paste, click,
// drag, release, hover, wheel_up, wheel_down.
type Key struct {
	Name   string
	Text   string // what was pasted, with "\n" for line ends
	X, Y   int    // the mouse's column and row, from 0
	Button int    // 0 left, 1 middle, 2 right
}

const (
	// escapeWait tells the Escape key from the start of a sequence.
	escapeWait = 50 * time.Millisecond
	// resizeWait is how often a wait for a key looks at the window's size.
	resizeWait = 100 * time.Millisecond
)

// ReadKey waits for the next key, or for the context to end; a key that is
// already there is returned even so. Unknown sequences are skipped.
func (t *Terminal) ReadKey(ctx context.Context) (Key, error) {
	if key := t.In.waiting; key.Name != "" {
		t.In.waiting = Key{}
		return key, nil
	}
	for {
		if t.columns > 0 {
			if columns, rows := t.Size(); columns != t.columns || rows != t.rows {
				t.columns, t.rows = columns, rows
				return Key{Name: "resize"}, nil
			}
		}
		b, err := t.In.readByteWithin(ctx, resizeWait)
		if errors.Is(err, errNothingYet) {
			continue
		}
		if err != nil {
			return Key{}, err
		}
		if key := t.In.decode(b); key.Name != "" {
			return key, nil
		}
	}
}

var errNothingYet = errors.New("no input yet")

func (in *Input) readByteWithin(ctx context.Context, wait time.Duration) (byte, error) {
	if in.Buffered() == 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, wait, errNothingYet)
		defer cancel()
	}
	return in.readByte(ctx)
}

// follow returns the next byte of a sequence that has begun.
func (in *Input) follow(wait time.Duration) (byte, bool) {
	b, err := in.readByteWithin(context.Background(), wait)
	return b, err == nil
}

func (in *Input) decode(first byte) Key {
	switch {
	case first == '\r' || first == '\n':
		return Key{Name: "enter"}
	case first == '\t':
		return Key{Name: "tab"}
	case first == '\b' || first == 0x7f:
		return Key{Name: "backspace"}
	case first == escape:
		return in.decodeEscape()
	case first < ' ':
		return Key{Name: "ctrl-" + strings.ToLower(string(rune('@'+first)))}
	}
	encoded := []byte{first}
	for !utf8.FullRune(encoded) {
		b, ok := in.follow(time.Second)
		if !ok {
			break
		}
		if utf8.RuneStart(b) {
			in.next--
			break
		}
		encoded = append(encoded, b)
	}
	r, _ := utf8.DecodeRune(encoded)
	return Key{Name: string(r)}
}
