package child

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// dieWithParent covers the moment before the janitor hears of a process.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }

// killMarked kills the processes that have the entry in their environment. It
// looks again after any kill, since the victim may just have forked.
func killMarked(entry string) {
	killed := map[int]bool{}
	for again := true; again; {
		again = false
		folders, _ := os.ReadDir("/proc")
		for _, folder := range folders {
			pid, err := strconv.Atoi(folder.Name())
			if err != nil || killed[pid] {
				continue
			}
			if environment, _ := os.ReadFile("/proc/" + folder.Name() + "/environ"); bytes.Contains(environment, []byte(entry+"\x00")) {
				_ = syscall.Kill(pid, syscall.SIGKILL)
				killed[pid], again = true, true
			}
		}
	}
}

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

// processorTime returns how long a process's first thread has run, and whether
// it is running or waiting for a processor now.
func processorTime(pid int) (ran time.Duration, runnable bool) {
	folder := "/proc/" + strconv.Itoa(pid)
	times, _ := os.ReadFile(folder + "/schedstat")
	if _, err := fmt.Sscan(string(times), &ran); err != nil {
		return 0, false
	}
	stat, _ := os.ReadFile(folder + "/stat")
	afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
	return ran, bytes.HasPrefix(afterName, []byte(" R"))
}

// LimitGrowth has the system refuse this process more than so many further
// bytes, where it can. The limit is on address space and not on data, because
// Go reserves memory before it maps it, and so slips one allocation of any size
// past a limit on data.
func LimitGrowth(more int64) {
	if mapped, _ := footprint("self"); mapped > 0 {
		limit := uint64(mapped + more)
		_ = syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}) // fails if it is lower already
	}
}
