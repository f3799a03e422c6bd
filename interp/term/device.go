//go:build !js

package term

import (
	"os"

	xterm "golang.org/x/term"
)

// settings are a terminal's, as Raw mode found them.
type settings = *xterm.State

func isTerminal(f *os.File) bool { return xterm.IsTerminal(int(f.Fd())) }

func windowSize(f *os.File) (columns, rows int, err error) { return xterm.GetSize(int(f.Fd())) }

func makeRaw(fd int) (settings, error) { return xterm.MakeRaw(fd) }

func restore(fd int, cooked settings) error { return xterm.Restore(fd, cooked) }

// listen has nothing to do where Ctrl-C is a signal.
func (*Terminal) listen() {}
