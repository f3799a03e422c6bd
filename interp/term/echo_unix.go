//go:build unix

package term

import "golang.org/x/sys/unix"

// setEcho turns the terminal's echo of typing on or off, and reports whether it was on.
func setEcho(fd int, on bool) (was bool) {
	settings, err := unix.IoctlGetTermios(fd, getSettings)
	if err != nil {
		return false
	}
	was = settings.Lflag&unix.ECHO != 0
	if settings.Lflag &^= unix.ECHO; on {
		settings.Lflag |= unix.ECHO
	}
	_ = unix.IoctlSetTermios(fd, setSettings, settings) // echo is a matter of looks
	return was
}
