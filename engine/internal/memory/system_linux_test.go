package memory

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"
)

func TestCgroupLimit(t *testing.T) {
	mount := t.TempDir()
	for name, text := range map[string]string{
		"a/memory.max": "3000\n", "a/b/memory.max": "max\n", "a/b/c/memory.max": "5000\n",
		"a/b/c/memory.high": "max\n", "a/slow/memory.high": "1000\n",
		"memory/old/memory.limit_in_bytes": "2000\n",
	} {
		file := filepath.Join(mount, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	for groups, want := range map[string]int64{
		"0::/a/b/c\n": 3000, "0::/a/slow/d\n": 1000, "5:cpu:/a\n4:memory:/old\n": 2000, "0::/\n": math.MaxInt64, "": math.MaxInt64,
	} {
		if got := cgroupLimit(mount, groups); got != want {
			t.Errorf("%q gives %d, want %d", groups, got, want)
		}
	}
}
