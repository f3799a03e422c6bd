package term

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// Key is something that the user did.
//
// Name is the character typed ("a", "?", " "), or one of: enter, tab, backspace,
// escape, delete, up, down, left, right, home, end, page_up, page_down; any of
// those after "ctrl-", "alt-" or "shift-"; or an event: resize, paste, click,
// drag, release, wheel_up, wheel_down.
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
	case first == 0x1b:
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

func (in *Input) decodeEscape() Key {
	b, ok := in.follow(escapeWait)
	switch {
	case !ok:
		return Key{Name: "escape"}
	case b == 0x1b:
		in.next--
		return Key{Name: "escape"}
	case b != '[' && b != 'O':
		return Key{Name: "alt-" + in.decode(b).Name}
	}
	var parameters []byte
	for len(parameters) < 32 {
		if b, ok = in.follow(time.Second); !ok {
			break
		}
		if endsSequence(rune(b)) {
			return in.decodeSequence(string(parameters), b)
		}
		parameters = append(parameters, b)
	}
	return Key{}
}

func (in *Input) decodeSequence(parameters string, final byte) Key {
	if strings.HasPrefix(parameters, "<") {
		return decodeMouse(parameters, final)
	}
	code, modifier, _ := strings.Cut(parameters, ";")
	if final != '~' {
		code = string(rune(final))
	}
	if code == "200" {
		return in.readPaste()
	}
	name, known := map[string]string{
		"A": "up", "B": "down", "C": "right", "D": "left", "Z": "shift-tab",
		"H": "home", "1": "home", "7": "home", "F": "end", "4": "end", "8": "end",
		"3": "delete", "5": "page_up", "6": "page_down", "M": "enter",
	}[code]
	if !known {
		return Key{}
	}
	return Key{Name: map[string]string{"2": "shift-", "3": "alt-", "5": "ctrl-"}[modifier] + name}
}

// decodeMouse reads a report in the SGR encoding.
func decodeMouse(parameters string, final byte) Key {
	const moved, wheel = 32, 64
	var code, x, y int
	if _, err := fmt.Sscanf(parameters, "<%d;%d;%d", &code, &x, &y); err != nil {
		return Key{}
	}
	key := Key{Name: "click", X: x - 1, Y: y - 1, Button: code & 3}
	switch {
	case code&wheel != 0:
		key.Name = [4]string{"wheel_up", "wheel_down"}[key.Button]
	case final == 'm':
		key.Name = "release"
	case code&moved != 0:
		key.Name = "drag"
	}
	return key
}

func (in *Input) readPaste() Key {
	const end = "\x1b[201~"
	var text []byte
	for !bytes.HasSuffix(text, []byte(end)) {
		b, ok := in.follow(2 * time.Second)
		if !ok {
			break
		}
		text = append(text, b)
	}
	return Key{Name: "paste", Text: strings.NewReplacer(end, "", "\r\n", "\n", "\r", "\n").Replace(string(text))}
}
