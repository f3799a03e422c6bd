package child

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// dieWithParent covers the moment before the janitor hears of a process.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// footprint returns a process's bytes of address space, and of memory of its
// own. Both are 0 once it has gone.
func footprint(process string) (mapped, private int64) {
	var resident, shared int64
	text, _ := os.ReadFile("/proc/" + process + "/statm")
	_, _ = fmt.Sscan(string(text), &mapped, &resident, &shared)
	page := int64(os.Getpagesize())
	return mapped * page, (resident - shared) * page
}

// memoryInUse returns the bytes held by a process and its descendants.
func memoryInUse(pid int) (total int64) {
	const mostProcesses = 1000
	processes := []string{strconv.Itoa(pid)}
	for i := 0; i < len(processes) && i < mostProcesses; i++ {
		_, private := footprint(processes[i])
		total += private
		children, _ := os.ReadFile("/proc/" + processes[i] + "/task/" + processes[i] + "/children")
		processes = append(processes, strings.Fields(string(children))...)
	}
	return total
}

// LimitGrowth has the system refuse this process more than so many further
// bytes, where it can. The limit is on address space and not on data, because
// Go reserves memory before it maps it, and so slips one allocation of any size
// past a limit on data.
func LimitGrowth(bytes int64) {
	if mapped, _ := footprint("self"); mapped > 0 {
		limit := uint64(mapped + bytes)
		_ = syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}) // fails if it is lower already
	}
}
