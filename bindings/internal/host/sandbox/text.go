package sandbox

import (
	"io"
	"strings"

	"github.com/gridsh/gridsh/interp/term"
)

// OneLine makes an untrusted message fit for a line of a report.
func OneLine(message string) string {
	const columns = 300
	if message == "" {
		return ""
	}
	message = message[:min(len(message), 4*columns)]
	return term.Truncate(term.Clean(strings.Join(strings.Fields(message), " ")), columns)
}

// A CleanWriter keeps what untrusted code prints from controlling the terminal.
type CleanWriter struct{ To io.Writer }

// Write never fails. The next print of the user's own reports a failure of the output.
func (w CleanWriter) Write(p []byte) (int, error) {
	_, _ = io.WriteString(w.To, term.Clean(strings.ReplaceAll(string(p), "\r\n", "\n")))
	return len(p), nil
}
