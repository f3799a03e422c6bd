//go:build !js

package editor

import (
	"io"

	"github.com/chzyer/readline"
)

// core is readline, which keeps the text and cursor, and walks and searches the
// history. It neither reads the terminal nor draws: its own reader would hold on
// to standard input, and its drawing knows nothing of text with several lines.
// Its editing keys are left unused, since they cut more than GNU readline's do.
//
// readline works on goroutines of its own. core hands it one key at a time and
// waits for its listener to report the outcome, so to its caller it is synchronous.
type core struct {
	state

	instance *readline.Instance
	keys     *io.PipeWriter
	actions  chan func(*state) // what the listener is to do after the key in hand
	outcomes chan state
	finished chan struct{}
}

// The keys as readline knows them.
const (
	keyAbort     = string(rune(readline.CharBell))
	keyEnter     = string(rune(readline.CharEnter))
	keyInterrupt = string(rune(readline.CharInterrupt))
	keyPrevious  = string(rune(readline.CharPrev))
	keyNext      = string(rune(readline.CharNext))
	keyBackspace = string(rune(readline.CharBackspace))
	keySearch    = string(rune(readline.CharBckSearch))
	// keyIdle does nothing when no completer is set, except end a search.
	keyIdle = string(rune(readline.CharTab))
)

func newCore(history []string) (*core, error) {
	keys, feed := io.Pipe()
	c := &core{keys: feed, actions: make(chan func(*state), 1), outcomes: make(chan state), finished: make(chan struct{})}
	nothing := func() error { return nil }
	var err error
	c.instance, err = readline.NewEx(&readline.Config{
		Stdin: keys, Stdout: io.Discard, Stderr: io.Discard,
		HistoryLimit: historyLength, DisableAutoSaveHistory: true, HistorySearchFold: true,
		Listener:       c,
		FuncIsTerminal: func() bool { return false },
		FuncGetWidth:   func() int { return 80 }, // a width of 0 would hang it
		FuncMakeRaw:    nothing, FuncExitRaw: nothing, FuncOnWidthChanged: func(func()) {},
	})
	if err != nil {
		return nil, err
	}
	c.instance.Config.AutoComplete = nil
	// Without a first, empty entry, leaving a search panics.
	for _, entry := range append([]string{""}, history...) {
		_ = c.instance.SaveHistory(entry) // only a history file can fail, and it has none
	}
	return c, nil
}

// OnChange is readline's listener, called on its goroutine after each key.
func (c *core) OnChange(text []rune, pos int, _ rune) ([]rune, int, bool) {
	s, act := state{text, pos}, <-c.actions
	if act != nil {
		act(&s)
	}
	c.outcomes <- state{append([]rune(nil), s.text...), s.pos}
	return s.text, s.pos, act != nil
}

// exchange lets readline do one thing, then act, and takes the outcome.
func (c *core) exchange(start func(), act func(*state)) {
	c.actions <- act
	start()
	c.state = <-c.outcomes
}

func (c *core) pressAnd(key string, act func(*state)) {
	c.exchange(func() { _, _ = io.WriteString(c.keys, key) }, act)
}

func (c *core) press(key string) { c.pressAnd(key, nil) }

// begin starts an entry.
func (c *core) begin() {
	c.exchange(func() {
		go func() {
			_, _ = c.instance.Readline() // the listener has told us all that it returns
			c.finished <- struct{}{}
		}()
	}, nil)
}

// end finishes the entry, and adds remember to the history unless it is empty.
func (c *core) end(remember string) {
	c.press(keyIdle)
	if remember == "" {
		c.press(keyInterrupt)
	} else {
		c.pressAnd(keyEnter, func(*state) { _ = c.instance.SaveHistory(remember) })
	}
	<-c.finished
}

func (c *core) set(to state) { c.pressAnd(keyIdle, func(s *state) { *s = to }) }
