package term

import (
	"io/fs"
	"os"
)

// OutputTo returns the standard stream that writes to a file, or nil if neither does.
func (t *Terminal) OutputTo(file fs.FileInfo) *Output {
	for _, out := range []*Output{t.Out, t.Err} {
		info, err := out.file.Stat()
		if err == nil && os.SameFile(info, file) {
			return out
		}
	}
	return nil
}
