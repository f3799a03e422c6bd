package memory

import (
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// installed returns the size of the machine's memory, or of the control group's.
var installed = sync.OnceValue(func() int64 {
	groups, _ := os.ReadFile("/proc/self/cgroup") // absent means no limit
	most := min(plenty, cgroupLimit("/sys/fs/cgroup", string(groups)))
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) == nil {
		most = min(most, int64(info.Totalram)*int64(info.Unit))
	}
	return most
})

func observe() outlook {
	statm := fieldsOf("/proc/self/statm")
	pages := func(field int) int64 {
		n, _ := numberAt(statm, field)
		return n * int64(os.Getpagesize())
	}
	o := outlook{resident: pages(1), available: plenty, unmapped: plenty}
	meminfo := fieldsOf("/proc/meminfo")
	if kibibytes, ok := numberAt(meminfo, slices.Index(meminfo, "MemAvailable:")+1); ok {
		o.available = kibibytes << 10
	}
	// The runtime reserves addresses 64 MiB at a time, and the C library as much for a new thread.
	// The collector's own tables cannot be made from idle heap either.
	const nextReservations, collectorTables = 128 << 20, 16 << 20
	for resource, used := range map[int]int64{unix.RLIMIT_AS: pages(0) + nextReservations, unix.RLIMIT_DATA: pages(5) + collectorTables} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil && limit.Cur < plenty {
			o.unmapped = min(o.unmapped, int64(limit.Cur)-used)
		}
	}
	return o
}

// cgroupLimit returns the tightest memory limit on the listed control groups
// and their ancestors, in either version of the interface.
func cgroupLimit(mount, groups string) int64 {
	limit := int64(math.MaxInt64)
	for line := range strings.Lines(groups) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 || fields[1] != "" && fields[1] != "memory" {
			continue
		}
		files := []string{"memory.max", "memory.high"} // past the second, the kernel all but stops the process
		if fields[1] == "memory" {
			files = []string{"memory.limit_in_bytes"}
		}
		for group := path.Clean("/" + fields[2]); ; group = path.Dir(group) {
			for _, file := range files {
				bytes, ok := numberAt(fieldsOf(path.Join(mount, fields[1], group, file)), 0)
				if ok {
					limit = min(limit, bytes)
				}
			}
			if group == "/" {
				break
			}
		}
	}
	return limit
}

// fieldsOf returns the words of a file, or none if it cannot be read.
func fieldsOf(name string) []string {
	text, _ := os.ReadFile(name)
	return strings.Fields(string(text))
}

func numberAt(fields []string, i int) (int64, bool) {
	if i >= len(fields) {
		return 0, false
	}
	n, err := strconv.ParseInt(fields[i], 10, 64)
	return n, err == nil
}
