package sandboxlib

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/bindings/internal/host/supervisor"
)

// loaded is the submissions that sandbox has loaded. Each has a process for as
// long as Lua holds its function. The garbage collector does not count a process's
// memory, so a collection is forced each time their number has doubled.
var loaded loadedSubmissions

type loadedSubmissions struct {
	family supervisor.Family // which ends with the program

	mu      sync.Mutex
	all     []loadedSubmission
	checkAt int
}

type loadedSubmission struct {
	*Submission
	function weak.Pointer[lua.LFunction]
}

func (l *loadedSubmissions) add(function *lua.LFunction, s *Submission) {
	const fewest = 8
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.all) >= max(l.checkAt, fewest) {
		runtime.GC()
		l.all = slices.DeleteFunc(l.all, loadedSubmission.stopIfDropped)
		l.checkAt = 2 * len(l.all)
	}
	l.all = append(l.all, loadedSubmission{s, weak.Make(function)})
}

func (s loadedSubmission) stopIfDropped() bool {
	if s.function.Value() != nil {
		return false
	}
	s.Close()
	s.workers.Close()
	return true
}
