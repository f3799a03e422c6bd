package lua51

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

func (t *thread) openOS() {
	t.open("os", library{
		{"clock", osClock}, {"date", osDate}, {"time", osTime}, {"difftime", osDifftime},
		{"execute", either(osExecute, osExecute54)}, {"exit", osExit}, {"getenv", osGetenv}, {"setlocale", osSetlocale},
		{"remove", osRemove}, {"rename", osRename}, {"tmpname", osTmpname},
	})
}

func osClock(t *thread) int {
	used, err := processorTime()
	if err != nil {
		t.fail("%v", err)
	}
	return t.giveNumber(used.Seconds())
}

// osExit also takes true and false, as later versions of Lua do.
func osExit(t *thread) int {
	code := 0
	if status := t.Get(1); status == lua.LFalse {
		code = 1
	} else if status != lua.LTrue {
		code = t.optionalInt(1, 0)
	}
	t.stop(&Exit{Code: code})
	return 0
}

func osGetenv(t *thread) int {
	if value, ok := os.LookupEnv(t.checkString(1)); ok {
		return t.giveString(value)
	}
	return t.give(lua.LNil)
}

func osSetlocale(t *thread) int {
	locale := t.optionalString(1, "")
	t.checkChoice(2, "all", "all", "collate", "ctype", "monetary", "numeric", "time")
	if locale == "" || locale == "C" || locale == "POSIX" {
		return t.giveString("C")
	}
	return t.give(lua.LNil)
}

func osRemove(t *thread) int {
	path := t.checkString(1)
	return t.giveStatus(path, os.Remove(path))
}

func osRename(t *thread) int {
	path := t.checkString(1)
	return t.giveStatus(path, os.Rename(path, t.checkString(2)))
}

func osTmpname(t *thread) int {
	handle, err := os.CreateTemp("", "lua_")
	if err != nil {
		t.fail("%v", &fileError{"unable to generate a unique filename", err})
	}
	defer handle.Close()
	return t.giveString(handle.Name())
}
