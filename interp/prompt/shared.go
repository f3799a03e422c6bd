package prompt

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/gridsh/gridsh/interp"
	"github.com/gridsh/gridsh/interp/api"
	"github.com/gridsh/gridsh/interp/internal/editor"
)

// sharedState is what the sessions of one shell share: the prompt, and the lessons and debuggers opened from it.
type sharedState struct {
	editor    *editor.Editor // nil until a session begins on a terminal
	debugging bool
	hinted    bool // the user has been told of .debug

	watching bool
	called   []*liveFunction // since it was last emptied
	skipped  []string        // the functions that do nothing for now
}

func sharedStateOf(shell *interp.Shell) *sharedState { return api.Shared[sharedState](shell.Registry) }

// liveFunction is a function whose effect depends on the moment or on the user, so that a script cannot repeat it.
type liveFunction struct {
	api.Place
	dependsOn string
	waits     bool // for the user, and returns nothing
}

var liveFunctions = []liveFunction{
	{api.Place{Key: "view"}, "what was done in the viewer", true},
	{api.Place{Key: "demo"}, "what was done in the lesson", true},
	{api.Place{Key: "breakpoint"}, "what was done in the debugger", true},
	{api.Place{Table: "io", Key: "read"}, "what was typed for io.read", false},
	{api.Place{Table: "term", Key: "read_key"}, "what was typed for term.read_key", false},
	{api.Place{Key: "clock"}, "the time that clock gave", false},
	{api.Place{Table: "os", Key: "clock"}, "the time that os.clock gave", false},
	{api.Place{Table: "os", Key: "time"}, "the time that os.time gave", false},
	{api.Place{Table: "os", Key: "date"}, "the time that os.date gave", false},
}

// watch makes the live functions note their calls, under whatever name they are called.
func (st *sharedState) watch(r *api.Registry) {
	if st.watching {
		return
	}
	st.watching = true
	for i := range liveFunctions {
		live := &liveFunctions[i]
		intercept(r, live.Place, func() bool {
			if !slices.Contains(st.called, live) {
				st.called = append(st.called, live)
			}
			return !slices.Contains(st.skipped, live.Key)
		})
	}
	intercept(r, api.Place{Key: "sleep"}, func() bool { return !slices.Contains(st.skipped, "sleep") })
}

// skip makes sleep, or live functions, do nothing until resume is called.
func (st *sharedState) skip(names ...string) (resume func()) {
	before := st.skipped
	st.skipped = slices.Concat(before, names)
	return func() { st.skipped = before }
}

// intercept asks allow before each call of a built-in function.
func intercept(r *api.Registry, place api.Place, allow func() bool) {
	function, ok := r.Builtin(place).(*lua.LFunction)
	if !ok {
		return
	}
	body := function.GFunction
	function.GFunction = func(L *lua.LState) int {
		if !allow() {
			return 0
		}
		return body(L)
	}
}
