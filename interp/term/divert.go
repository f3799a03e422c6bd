package term

import (
	"io"
	"strings"
)

// Divert sends both outputs to w, as plain text, and makes the input empty, until restore is called.
func (t *Terminal) Divert(w io.Writer) (restore func()) {
	t.screen.Lock()
	defer t.screen.Unlock()
	t.hideProgress()
	_ = t.Out.flush() // a failure is kept, and reported by Out
	in, out, err, progress := t.In, *t.Out, *t.Err, t.progress
	host, terminal, buffer, next := in.host, in.terminal, in.buffer, in.next
	in.host, in.terminal, in.buffer, in.next = strings.NewReader(""), false, nil, 0
	*t.Out, *t.Err, t.progress = Output{owner: t, writer: w}, Output{owner: t, writer: w}, nil
	return func() {
		t.screen.Lock()
		defer t.screen.Unlock()
		in.host, in.terminal, in.buffer, in.next = host, terminal, buffer, next
		*t.Out, *t.Err, t.progress = out, err, progress
	}
}
