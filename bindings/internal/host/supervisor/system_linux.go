package supervisor

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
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

// footprint returns the bytes of address space, and of memory of its own, of
// the process or thread that has this folder. Both are 0 once it has gone.
func footprint(folder string) (mapped, private int64) {
	var resident, shared int64
	text, _ := os.ReadFile(folder + "/statm")
	_, _ = fmt.Sscan(string(text), &mapped, &resident, &shared)
	page := int64(os.Getpagesize())
	return mapped * page, (resident - shared) * page
}

// processTree returns the folders of the threads of a process and of each of
// its descendants. A child is listed only under the thread that started it.
func processTree(root int) map[int][]string {
	const mostProcesses = 1000
	tree := map[int][]string{}
	for queue := []int{root}; len(queue) > 0 && len(tree) < mostProcesses; queue = queue[1:] {
		pid := queue[0]
		tasks := "/proc/" + strconv.Itoa(pid) + "/task/"
		threads, _ := os.ReadDir(tasks)
		tree[pid] = nil
		for _, thread := range threads {
			folder := tasks + thread.Name()
			tree[pid] = append(tree[pid], folder)
			children, _ := os.ReadFile(folder + "/children")
			for word := range strings.FieldsSeq(string(children)) {
				child, _ := strconv.Atoi(word)
				queue = append(queue, child)
			}
		}
	}
	return tree
}

// memoryInUse returns the bytes held by a process and its descendants.
func memoryInUse(root int) (total int64) {
	for _, threads := range processTree(root) {
		// Threads share their memory, but one that has ended shows none.
		for _, thread := range threads {
			if mapped, private := footprint(thread); mapped > 0 {
				total += private
				break
			}
		}
	}
	return total
}

// processorUse returns the usage of a process and of each of its descendants.
func processorUse(root int) map[int]usage {
	usages := map[int]usage{}
	for pid, threads := range processTree(root) {
		const schedulerClock = 2 // as in clock_getcpuclockid(3)
		var ran unix.Timespec
		if err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &ran); err == nil {
			usages[pid] = usage{time.Duration(ran.Nano()), slices.ContainsFunc(threads, isRunnable)}
		}
	}
	return usages
}

func isRunnable(thread string) bool {
	stat, _ := os.ReadFile(thread + "/stat")
	afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
	return bytes.HasPrefix(afterName, []byte(" R"))
}

// LimitGrowth has the system refuse this process more than so many further
// bytes, where it can. The limit is on address space and not on data, because
// Go reserves memory before it maps it, and so slips one allocation of any size
// past a limit on data.
func LimitGrowth(more int64) {
	if mapped, _ := footprint("/proc/self"); mapped > 0 {
		limit := uint64(mapped + more)
		_ = syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}) // fails if it is lower already
	}
}
