package supervisor

import (
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Windows needs no janitor: it kills a job's processes when the last handle
// to the job closes, as happens however gridsh dies.
type janitor struct{}

// ServeJanitor has nothing to do on Windows.
func ServeJanitor() {}

// ownGroup keeps Ctrl-C from a process, whose end is ours to decide.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

func (*janitor) hire() error { return nil }

func (*janitor) dismiss() {}

func (*janitor) launch(cmd *exec.Cmd) (killGroup func(), err error) {
	cmd.SysProcAttr = ownGroup()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return func() {}, nil // the program itself can still be killed
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return func() { _ = windows.CloseHandle(job) }, nil
}
