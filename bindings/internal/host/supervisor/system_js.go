package supervisor

import (
	"os/exec"
	"syscall"
)

// A web page has no processes, so it needs no janitor.
type janitor struct{}

// ServeJanitor has nothing to do.
func ServeJanitor() {}

// ForbidOpening has nothing to do.
func ForbidOpening() {}

func ownGroup() *syscall.SysProcAttr { return nil }

func (*janitor) hire() error { return Available() }

func (*janitor) dismiss() {}

func (*janitor) launch(*exec.Cmd) (killGroup func(), err error) { return nil, Available() }
