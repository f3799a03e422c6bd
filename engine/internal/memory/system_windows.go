package memory

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// installed returns the size of the machine's memory.
func installed() int64 {
	var status struct { // MEMORYSTATUSEX
		length, _ uint32
		physical  uint64
		_         [6]uint64
	}
	status.length = uint32(unsafe.Sizeof(status))
	query := windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx")
	if ok, _, _ := query.Call(uintptr(unsafe.Pointer(&status))); ok == 0 {
		return plenty
	}
	return int64(status.physical)
}
