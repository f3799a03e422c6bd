package api

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner does nothing: a new file takes its rights from its folder.
func keepOwner(*os.File, fs.FileInfo) {}

// fileKey is the same for one file under any name, and seldom the same for two.
func fileKey(info fs.FileInfo) uint64 {
	if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		return uint64(data.CreationTime.Nanoseconds())
	}
	return 0
}
