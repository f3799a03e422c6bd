package gollylib

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode"

	"github.com/gridsh/gridsh/interp/term"
)

// This file turns keys typed at the terminal into Golly's events.

// checkEscape raises the error with which Golly stops a script, if Escape has been pressed.
func (c call) checkEscape() {
	if c.watching && !c.unchecked {
		c.pollKeys()
	}
	if c.escaped && !c.unchecked {
		c.escaped = c.running // at the prompt, nothing would call continue
		c.abort()
	}
}

// pollKeys queues what has been typed, unless it has just looked.
//
// The terminal is raw only for that moment. So Ctrl-C is a signal the rest of the time, and stops
// a loop that calls none of Golly's functions.
func (s *session) pollKeys() {
	const pollTime, mostQueued = 20 * time.Millisecond, 1000
	now := time.Now()
	if now.Before(s.nextPoll) {
		return
	}
	s.nextPoll = now.Add(pollTime)
	if !inForeground() {
		return
	}
	if s.watching && s.resumed() {
		s.slate.Forget()
	}
	t := s.registry.Terminal
	leave, err := t.Enter(term.Raw)
	if err != nil {
		return
	}
	defer leave()
	done, cancel := context.WithCancel(context.Background())
	cancel()
	for {
		key, err := t.ReadKey(done)
		switch {
		case err != nil:
			return
		case key.Name == "ctrl-c":
			t.Interrupt()
		case key.Name == "escape":
			s.escaped = true
		case key.Name != "resize" && len(s.events) < mostQueued:
			s.events = append(s.events, keyEvent(key.Name))
		}
	}
}

// keyEvent spells a key as Golly does: "key a none", or "key pageup ctrlshift".
func keyEvent(name string) string {
	modifiers := ""
	for _, modifier := range [...]string{"alt", "ctrl", "shift"} {
		if strings.Contains(name, modifier+"-") {
			name, modifiers = strings.Replace(name, modifier+"-", "", 1), modifiers+modifier
		}
	}
	if len(name) == 1 && unicode.IsUpper(rune(name[0])) {
		name, modifiers = strings.ToLower(name), modifiers+"shift"
	}
	renamed := map[string]string{" ": "space", "enter": "return", "backspace": "delete", "page_up": "pageup", "page_down": "pagedown"}
	return "key " + cmp.Or(renamed[name], name) + " " + cmp.Or(modifiers, "none")
}
