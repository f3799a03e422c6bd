package editor

import (
	"slices"
	"unicode/utf8"
)

// An action is the kind of edit that a key made. The next key may extend or replace that edit.
type action uint8

const (
	other action = iota
	typed
	killed
	yanked
)

// killRing is the latest texts that were cut, newest first. It outlives an entry.
type killRing struct {
	texts  []string
	chosen int // the one that Ctrl-Y puts back
}

const killRingLength = 10

// add keeps a text. Cuts in a row make one.
func (k *killRing) add(text string, join, backwards bool) {
	switch {
	case !join:
		k.texts = slices.Insert(k.texts[:min(len(k.texts), killRingLength-1)], 0, text)
	case backwards:
		k.texts[0] = text + k.texts[0]
	default:
		k.texts[0] += text
	}
	k.chosen = 0
}

// edit applies a key that moves the cursor or changes the text. Any other does nothing.
func (e *Editor) edit(key string, before action) action {
	b, did := bufferOf(e.core.state), other
	if to, moves := b.motion(key); moves {
		b.cursor = to
	} else if to, cuts := b.reach(key); cuts && to != b.cursor {
		start, end := min(to, b.cursor), max(to, b.cursor)
		e.kills.add(b.text(start, end), before == killed, to < b.cursor)
		b.replace(start, end, "")
		did = killed
	} else {
		b.change(key)
	}
	e.core.set(b.state())
	return did
}

// yank puts back the text that was cut last.
func (e *Editor) yank() action {
	if len(e.kills.texts) == 0 {
		return other
	}
	e.core.insert(e.kills.texts[e.kills.chosen])
	return yanked
}

// yankEarlier swaps the text that has just been put back for the one cut before it.
func (e *Editor) yankEarlier() {
	c, k := e.core, &e.kills
	start := c.pos - utf8.RuneCountInString(k.texts[k.chosen])
	k.chosen = (k.chosen + 1) % len(k.texts)
	c.replace(start, c.pos, k.texts[k.chosen])
}

// undoLength bounds the copies of an entry that are kept.
const undoLength = 200

// noteChange keeps the entry as it was before a key, if the key changed it. Typing is undone a run at a time.
func (e *Editor) noteChange(was state, before action) {
	if !slices.Equal(was.text, e.core.text) && (e.last != typed || before != typed) {
		e.undos = append(e.undos[max(0, len(e.undos)-undoLength+1):], was)
	}
}

func (e *Editor) undo() {
	if last := len(e.undos) - 1; last >= 0 {
		e.core.set(e.undos[last])
		e.undos = e.undos[:last]
	}
}
