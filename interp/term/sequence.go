package term

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"
)

const escape = 0x1b

// peek returns the next byte if it comes soon enough to be part of a sequence, and leaves it unread.
func (in *Input) peek() (byte, bool) {
	b, ok := in.follow(escapeWait)
	if ok {
		in.next--
	}
	return b, ok
}

// decodeEscape reads what follows an escape byte. A sequence that it does not know gives a key with no name.
func (in *Input) decodeEscape() Key {
	b, ok := in.follow(escapeWait)
	switch {
	case !ok:
		return Key{Name: "escape"}
	case b == escape:
		return in.decodeSecondEscape()
	case b == '[' || b == 'O':
		return in.readSequence(b)
	case in.skipReply(b):
		return Key{}
	}
	return Key{Name: "alt-" + in.decode(b).Name}
}

// decodeSecondEscape tells Alt with a special key, as rxvt and PuTTY send it, from Escape and then something else.
func (in *Input) decodeSecondEscape() Key {
	b, ok := in.peek()
	if !ok || b != '[' && b != 'O' {
		in.unread(escape)
		return Key{Name: "escape"}
	}
	in.next++
	switch key := in.readSequence(b); key.Name {
	case "":
		return key
	case "paste", "click", "drag", "release", "wheel_up", "wheel_down":
		in.waiting = key
		return Key{Name: "escape"}
	default:
		return Key{Name: "alt-" + key.Name[strings.IndexByte(key.Name, '-')+1:]}
	}
}

// unread puts back a byte, which a later read may have pushed out of the buffer.
func (in *Input) unread(b byte) {
	if in.next == 0 {
		in.buffer, in.next = slices.Insert(in.buffer, 0, b), 1
	}
	in.next--
	in.buffer[in.next] = b
}

// skipReply drops a terminal's answer to some other program's question: an operating system
// command, such as a colour, or a device control string, such as a version.
func (in *Input) skipReply(introducer byte) bool {
	if introducer != ']' && introducer != 'P' {
		return false
	}
	if first, ok := in.peek(); !ok || !strings.ContainsRune("0123456789>!", rune(first)) {
		return false
	}
	for {
		b, ok := in.follow(escapeWait)
		switch {
		case !ok || b == '\a':
			return true
		case b == escape:
			if next, _ := in.peek(); next == '\\' {
				in.next++
			} else {
				in.unread(escape)
			}
			return true
		case b < ' ':
			in.next--
			return true
		}
	}
}

// readSequence reads the rest of a sequence that began with ESC [ or ESC O.
func (in *Input) readSequence(introducer byte) Key {
	const longest = 32
	var parameters []byte
	for {
		b, ok := in.follow(time.Second)
		switch {
		case !ok:
			return Key{}
		case b < ' ' || b > '~': // the sequence was cut short, and this is a key of its own
			in.next--
			return Key{}
		case introducer == '[' && len(parameters) == 0 && b == 'M':
			return in.readOldMouse()
		case introducer == '[' && len(parameters) == 0 && b == '[': // F1 to F5 on the Linux console
			return in.skipLetter()
		case endsSequence(rune(b)), b == '$' && isNumber(parameters):
			return in.decodeSequence(introducer, string(parameters), b)
		case len(parameters) < longest:
			parameters = append(parameters, b)
		}
	}
}

func isNumber(text []byte) bool { return len(text) > 0 && len(bytes.Trim(text, "0123456789")) == 0 }

func (in *Input) skipLetter() Key {
	if b, ok := in.peek(); ok && 'A' <= b && b <= 'Z' {
		in.next++
	}
	return Key{}
}

func (in *Input) decodeSequence(introducer byte, parameters string, final byte) Key {
	const shift, alt, ctrl, meta = "2", "3", "5", "9" // as xterm numbers them
	code, modifier, _ := strings.Cut(parameters, ";")
	switch {
	case strings.HasPrefix(parameters, "<"):
		return decodeMouse(parameters, final)
	case parameters == "200" && final == '~':
		return in.readPaste()
	case final == 'M' && introducer == '[':
		return Key{}
	case final == '~':
	// rxvt has the modifier in the last byte.
	case final == '$':
		modifier = shift
	case final == '^' || final == '@':
		modifier = ctrl
	case 'a' <= final && final <= 'd' && parameters == "":
		code, modifier = strings.ToUpper(string(rune(final))), shift
		if introducer == 'O' {
			modifier = ctrl
		}
	case introducer == 'O' && modifier == "": // older terminals leave out the "1;"
		code, modifier = string(rune(final)), code
	default:
		code = string(rune(final))
	}
	name, known := map[string]string{
		"A": "up", "B": "down", "C": "right", "D": "left", "Z": "tab",
		"H": "home", "1": "home", "7": "home", "F": "end", "4": "end", "8": "end",
		"3": "delete", "5": "page_up", "6": "page_down", "M": "enter",
	}[code]
	if !known {
		return Key{}
	}
	if code == "Z" {
		modifier = shift
	}
	return Key{Name: map[string]string{shift: "shift-", alt: "alt-", meta: "alt-", ctrl: "ctrl-"}[modifier] + name}
}

// decodeMouse reads a report in the SGR encoding.
func decodeMouse(parameters string, final byte) Key {
	var code, x, y int
	if _, err := fmt.Sscanf(parameters, "<%d;%d;%d", &code, &x, &y); err != nil || code < 0 {
		return Key{}
	}
	return mouseKey(code, x, y, final == 'm')
}

// readOldMouse reads a report in the X10 encoding, which is all that GNU screen has: a byte each
// for the button, the column and the row.
func (in *Input) readOldMouse() Key {
	const offset = 32
	var report [3]int
	for i := range report {
		b, ok := in.follow(time.Second)
		if !ok {
			return Key{}
		}
		report[i] = int(b - offset) // past column 223 the byte wraps round
	}
	code := report[0]
	released := code&(mouseWheel|mouseMoved|noButton) == noButton
	if released {
		code = code&^noButton | in.button
	}
	key := mouseKey(code, report[1], report[2], released)
	if key.Name == "click" {
		in.button = key.Button
	}
	return key
}

// Bits of a mouse report's code. The lowest two are the button.
const mouseMoved, mouseWheel, mouseExtraButton = 32, 64, 128

// noButton stands in a report for the button when none is down.
const noButton = 3

// mouseKey names a report whose column and row count from 1.
func mouseKey(code, x, y int, released bool) Key {
	key := Key{Name: "click", X: max(x-1, 0), Y: max(y-1, 0), Button: code & 3}
	switch {
	case code&mouseExtraButton != 0:
		return Key{}
	case code&mouseWheel != 0:
		key.Name = [4]string{"wheel_up", "wheel_down"}[key.Button]
	case released:
		key.Name = "release"
	case code&mouseMoved != 0 && key.Button == noButton:
		key.Name = "hover"
	case code&mouseMoved != 0:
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
