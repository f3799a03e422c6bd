package machine

import (
	"math"
	"os"
	"path"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// memory returns the most memory that this process can hope to get.
func memory() int64 {
	most := int64(math.MaxInt64)
	var info unix.Sysinfo_t
	if unix.Sysinfo(&info) == nil {
		most = int64(info.Totalram) * int64(info.Unit)
	}
	// The Go runtime has already reserved much address space, which counts.
	for resource, statmField := range map[int]int{unix.RLIMIT_AS: 0, unix.RLIMIT_DATA: 5} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil && limit.Cur < math.MaxInt64 {
			pages, _ := numberInFile("/proc/self/statm", statmField)
			most = min(most, int64(limit.Cur)-pages*int64(os.Getpagesize()))
		}
	}
	groups, _ := os.ReadFile("/proc/self/cgroup") // absent means no limit
	return min(most, cgroupLimit("/sys/fs/cgroup", string(groups)))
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
		file := "memory.max"
		if fields[1] == "memory" {
			file = "memory.limit_in_bytes"
		}
		for group := path.Clean("/" + fields[2]); ; group = path.Dir(group) {
			if bytes, ok := numberInFile(path.Join(mount, fields[1], group, file), 0); ok {
				limit = min(limit, bytes)
			}
			if group == "/" {
				break
			}
		}
	}
	return limit
}

func numberInFile(name string, field int) (int64, bool) {
	text, err := os.ReadFile(name)
	fields := strings.Fields(string(text))
	if err != nil || field >= len(fields) {
		return 0, false
	}
	n, err := strconv.ParseInt(fields[field], 10, 64)
	return n, err == nil
}
